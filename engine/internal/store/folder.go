// Package store keeps a run's folder: its journal, its locks, its copies of
// files and the names of its logs.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unicode"

	"github.com/google/renameio/v2"
)

// Run folders hold prompts and output, so only their owner may read them.
const (
	dirMode  = 0o700
	fileMode = 0o600
)

const (
	journalName = "events.ndjson"
	storeName   = ".store"
)

// Folder is the absolute path of a run folder.
type Folder string

// Path returns the path of a file in the folder.
func (f Folder) Path(name ...string) string {
	return filepath.Join(append([]string{string(f)}, name...)...)
}

// JournalPath returns the path of the journal.
func (f Folder) JournalPath() string { return f.Path(journalName) }

// Private returns the path of a file that only the engine reads.
func (f Folder) Private(name string) string { return f.Path(storeName, name) }

// ErrNotEmpty is returned by Create for a folder that has files in it.
var ErrNotEmpty = errors.New("the folder has files in it")

// checkFree fails unless a run can be created in the folder.
func (f Folder) checkFree() error {
	entries, err := os.ReadDir(string(f))
	// The Finder puts this file into any folder that it has shown.
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != ".DS_Store" }) {
		return ErrNotEmpty
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// Create makes the folder and an empty journal in it. Of two calls at once, one fails.
func (f Folder) Create() error {
	if err := f.checkFree(); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o755); err != nil {
		return err
	}
	if err := f.IgnoreInGit(); err != nil {
		return err
	}
	if err := os.MkdirAll(string(f), dirMode); err != nil {
		return err
	}
	if err := os.Mkdir(f.Path(storeName), dirMode); errors.Is(err, fs.ErrExist) {
		return ErrNotEmpty
	} else if err != nil {
		return err
	}
	return errors.Join(
		os.Chmod(string(f), dirMode),
		os.WriteFile(f.JournalPath(), nil, fileMode),
		syncDir(string(f)),
		syncDir(filepath.Dir(string(f))),
	)
}

// Remake makes the directories of a folder that was deleted.
func (f Folder) Remake() error {
	return errors.Join(os.MkdirAll(f.Path(storeName), dirMode), f.IgnoreInGit())
}

// IgnoreInGit makes a .loopdesk folder above the run ignore itself, so that a node's `git add .` leaves it out.
func (f Folder) IgnoreInGit() error {
	if home := f.Path("..", ".."); filepath.Base(home) == ".loopdesk" {
		return IgnoreAll(home)
	}
	return nil
}

// IgnoreAll has git ignore all of a folder, unless that has a .gitignore with something in it.
// The file is written whole or not at all, and one that a full disk left empty is mended.
func IgnoreAll(dir string) error {
	path := filepath.Join(dir, ".gitignore")
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		return nil
	}
	return renameio.WriteFile(path, []byte("*\n"), 0o644, renameio.WithTempDir(dir))
}

func syncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// VisitPath returns the path of one of a visit's files, such as its "log".
func (f Folder) VisitPath(index int, node, ext string) string {
	return f.Path(strconv.Itoa(index) + "-" + FileName(node) + "." + ext)
}

// FileName makes a node's id fit into a file name.
func FileName(node string) string {
	const longest = 50 // runes of up to four bytes, within the usual 255
	runes := []rune(node)
	return strings.Map(func(r rune) rune {
		if r == '/' || unicode.IsControl(r) {
			return '_'
		}
		return r
	}, string(runes[:min(len(runes), longest)]))
}

// Open opens a file of the folder for writing, and makes it if it is missing. flag is os.O_TRUNC or os.O_APPEND. O_NONBLOCK has
// no effect on a regular file, but saves package os four system calls.
func Open(path string, flag int) (*os.File, error) {
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|syscall.O_NONBLOCK|flag, fileMode)
}

// Write writes a file of the folder, and makes its directory if that is missing.
func Write(path string, data []byte) error {
	file, err := Open(path, os.O_TRUNC)
	if errors.Is(err, fs.ErrNotExist) && os.Mkdir(filepath.Dir(path), dirMode) == nil {
		file, err = Open(path, os.O_TRUNC)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Close())
}

// Tail returns at most that many bytes from the end of a file.
func Tail(path string, most int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	data := make([]byte, min(size, most))
	_, err = file.ReadAt(data, size-int64(len(data)))
	return data, err
}

// Timestamp formats a time for use in a file name.
func Timestamp(t time.Time) string {
	return strings.Replace(t.UTC().Format("2006-01-02T15-04-05.000Z"), ".", "-", 1)
}

// LinkLive points live/NODE.log at a visit's log.
func (f Folder) LinkLive(index int, node string) error {
	link := f.Path("live", FileName(node)+".log")
	target := filepath.Join("..", filepath.Base(f.VisitPath(index, node, "log")))
	err := os.Symlink(target, link)
	switch {
	case errors.Is(err, fs.ErrExist):
		err = errors.Join(os.Remove(link), os.Symlink(target, link))
	case errors.Is(err, fs.ErrNotExist):
		err = errors.Join(os.MkdirAll(filepath.Dir(link), dirMode), os.Symlink(target, link))
	}
	if err != nil {
		return fmt.Errorf("link the live log: %w", err)
	}
	return nil
}
