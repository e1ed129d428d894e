package editor

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

// Draft is the unsaved text of the file at Path.
type Draft struct {
	Path, Text string
	Time       time.Time // when the draft was written; set by Find
	storedPath string
}

// Discard removes a draft that Find returned.
func (d Draft) Discard() error { return removeIfExists(d.storedPath) }

// Drafts stores one editor's unsaved texts in the user's cache folder, so that they survive a crash. From its first
// draft on it holds a lock, which tells other editors that the drafts are still in use.
type Drafts struct {
	dir, owner string
	dirErr     error // why the cache folder could not be found
	lock       *flock.Flock
	written    map[string]string // the text last written to each draft file
}

// NewDrafts returns an empty set of drafts. It creates no file until a draft is stored.
func NewDrafts() *Drafts {
	cache, err := os.UserCacheDir()
	d := &Drafts{dir: filepath.Join(cache, "loopdesk", "unsaved"), owner: rand.Text(), dirErr: err, written: map[string]string{}}
	d.lock = d.lockOf(d.owner)
	return d
}

func (d *Drafts) lockOf(owner string) *flock.Flock {
	return flock.New(filepath.Join(d.dir, owner+".lock"))
}

func draftKey(path string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(path))) }

// Keep stores the given drafts and removes this editor's other ones. It must not be called concurrently with itself.
func (d *Drafts) Keep(drafts []Draft) error {
	var errs []error
	wanted := map[string]bool{}
	for i, draft := range drafts {
		name := filepath.Join(d.dir, fmt.Sprintf("%s.%s.%d", draftKey(draft.Path), d.owner, i))
		wanted[name] = true
		errs = append(errs, d.store(name, draft.Text))
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("cannot keep a copy of the unsaved text: %w", err)
	}
	for name := range d.written {
		if !wanted[name] {
			errs = append(errs, removeIfExists(name))
			delete(d.written, name)
		}
	}
	return errors.Join(errs...)
}

func (d *Drafts) store(name, text string) error {
	if old, ok := d.written[name]; d.dirErr != nil || ok && old == text {
		return d.dirErr
	}
	if err := os.MkdirAll(d.dir, 0o700); err != nil {
		return err
	}
	if err := d.lock.Lock(); err != nil {
		return err
	}
	if err := renameio.WriteFile(name, []byte(text), 0o600, renameio.WithTempDir(d.dir)); err != nil {
		return err
	}
	d.written[name] = text
	return nil
}

// Close releases the lock and leaves the drafts on disk, where another editor can find them.
func (d *Drafts) Close() error {
	if !d.lock.Locked() {
		return nil
	}
	return errors.Join(removeIfExists(d.lock.Path()), d.lock.Close())
}

// Find returns the drafts of a file that were left by editors that have exited, newest first. It may be called
// concurrently with Keep.
func (d *Drafts) Find(path string) []Draft {
	entries, _ := os.ReadDir(d.dir) // With no folder there are no drafts.
	var found []Draft
	for _, entry := range entries {
		parts := strings.Split(entry.Name(), ".")
		if len(parts) != 3 || parts[0] != draftKey(path) || !d.ownerExited(parts[1]) {
			continue
		}
		name := filepath.Join(d.dir, entry.Name())
		info, statErr := entry.Info()
		if text, err := os.ReadFile(name); err == nil && statErr == nil {
			found = append(found, Draft{path, string(text), info.ModTime(), name})
		}
	}
	slices.SortFunc(found, func(a, b Draft) int { return b.Time.Compare(a.Time) })
	return found
}

func (d *Drafts) ownerExited(owner string) bool {
	lock := d.lockOf(owner)
	free, _ := lock.TryRLock() // If the attempt fails, assume that the lock is held.
	if free {
		_ = errors.Join(removeIfExists(lock.Path()), lock.Close()) // A leftover lock file is harmless.
	}
	return free
}

func removeIfExists(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
