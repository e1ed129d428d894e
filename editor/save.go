package editor

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

// folderLockWait limits the wait for the lock on a folder, which a stopped editor or another program may hold.
const folderLockWait = 2 * time.Second

// Save replaces the file atomically. It preserves the file's encoding and mode, and follows symbolic links. It does
// not check ChangedOnDisk. If it fails, neither the file nor the buffer is changed.
func (b *Buffer) Save() error { return b.SaveAs(b.file.path) }

// SaveAs saves to path, which becomes the buffer's file.
func (b *Buffer) SaveAs(path string) error {
	disk, err := b.prepareSave(path, func(Disk) bool { return true })()
	b.FinishSave(disk)
	return err
}

// PrepareSave returns a function that saves the present text to path. That function may be called from any goroutine,
// and its result must be passed to FinishSave before the next save is prepared.
//
// It replaces a file only if that is as the buffer last read or saved it, or as it was in overwrite, which may be the
// zero Disk. Otherwise it writes nothing, and returns the file that it found.
func (b *Buffer) PrepareSave(path string, overwrite Disk) func() (Disk, error) {
	return b.prepareSave(path, func(now Disk) bool {
		if now.err != nil {
			return now.Gone() || overwrite.err != nil
		}
		return now.found == now.expected || now.found == overwrite.found
	})
}

// FinishSave reports whether the save that returned d wrote the file. If so, it marks the text that was written as
// saved. Edits that were made since PrepareSave stay unsaved.
func (b *Buffer) FinishSave(d Disk) bool {
	if d.written {
		b.file, b.savedStep = d.found, d.step
	}
	return d.written
}

func (b *Buffer) prepareSave(path string, mayReplace func(Disk) bool) func() (Disk, error) {
	known, text, step := b.file, b.Text(), b.currentStep()
	b.typing = false // The next character must not join the step that is being saved.
	return func() (Disk, error) {
		var disk Disk
		body, err := known.codec().NewEncoder().String(text)
		data := []byte(known.bom + body)
		if err == nil && path == known.path {
			err = os.MkdirAll(filepath.Dir(path), 0o777) //nolint:gosec // The folder may have been deleted; the umask sets its mode.
		}
		if err == nil {
			err = writeFile(path, data, func() bool {
				disk = readDisk(path, known)
				return mayReplace(disk)
			})
		}
		switch {
		case errors.Is(err, errNotReplaced):
			return disk, nil
		case err != nil:
			return Disk{}, fmt.Errorf("cannot save %s: %w; your text is still in the editor: fix the cause and save again", path, err)
		}
		return Disk{expected: known, found: fileState{path, known.bom, sha256.Sum256(data)}, text: text, written: true, step: step}, nil
	}
}

var errNotReplaced = errors.New("the file was not replaced")

// writeFile replaces the file at path atomically, or returns errNotReplaced if confirm returns false. It calls confirm
// after the slow part of the write, and under a lock that makes two editors take turns.
func writeFile(path string, data []byte, confirm func() bool) error {
	target, err := writableTarget(path)
	if err != nil {
		return err
	}
	folder := filepath.Dir(target)
	pending, err := renameio.NewPendingFile(target, renameio.WithTempDir(folder), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer func() { _ = pending.Cleanup() }() // At worst, a temporary file is left.
	if _, err := pending.Write(data); err != nil {
		return err
	}
	if err := pending.Sync(); err != nil {
		return err
	}
	defer lockFolder(folder)()
	if !confirm() {
		return errNotReplaced
	}
	return pending.CloseAtomicallyReplace()
}

// lockFolder locks the folder itself, so that no lock file appears among the user's files.
func lockFolder(folder string) (unlock func()) {
	ctx, cancel := context.WithTimeout(context.Background(), folderLockWait)
	defer cancel()
	lock := flock.New(folder, flock.SetFlag(os.O_RDONLY))
	_, _ = lock.TryLockContext(ctx, 5*time.Millisecond) // A folder that cannot be locked must not prevent a save.
	return func() { _ = lock.Close() }
}

// writableTarget follows symbolic links, and returns the path of the file to replace.
func writableTarget(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Readlink(path); err == nil {
			return "", errors.New("it is a symbolic link to a file that does not exist")
		}
		return path, nil
	} else if err != nil {
		return "", err
	}
	// A rename would replace a read-only file without complaint.
	if info, err := os.Stat(target); err == nil && info.Mode().Perm()&0o222 == 0 {
		return "", errors.New("the file is read-only")
	}
	return target, nil
}
