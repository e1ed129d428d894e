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
	Time       time.Time // when it was kept; set by Find
	stored     string
}

// Discard removes a draft that Find gave.
func (d Draft) Discard() error { return remove(d.stored) }

// Drafts keeps one editor's unsaved texts in the user's cache folder, so that they outlive it.
// While it has any it holds a lock, which tells other editors that they are not abandoned.
type Drafts struct {
	dir, owner string
	err        error // why there is no dir
	lock       *flock.Flock
	kept       map[string]string // texts by the file that stores them
}

// NewDrafts touches no file yet.
func NewDrafts() *Drafts {
	cache, err := os.UserCacheDir()
	d := &Drafts{dir: filepath.Join(cache, "loopdesk", "unsaved"), owner: rand.Text(), err: err, kept: map[string]string{}}
	d.lock = d.lockOf(d.owner)
	return d
}

func (d *Drafts) lockOf(owner string) *flock.Flock {
	return flock.New(filepath.Join(d.dir, owner+".lock"))
}

func draftKey(path string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(path))) }

// Keep makes these the editor's only drafts. Calls must not overlap.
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
	for name := range d.kept {
		if !wanted[name] {
			errs = append(errs, remove(name))
			delete(d.kept, name)
		}
	}
	return errors.Join(errs...)
}

func (d *Drafts) store(name, text string) error {
	if old, ok := d.kept[name]; d.err != nil || ok && old == text {
		return d.err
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
	d.kept[name] = text
	return nil
}

// Close leaves the drafts for another editor to find.
func (d *Drafts) Close() error {
	if !d.lock.Locked() {
		return nil
	}
	return errors.Join(remove(d.lock.Path()), d.lock.Close())
}

// Find gives the drafts of a file that editors have left behind, the newest first. It may overlap with Keep.
func (d *Drafts) Find(path string) []Draft {
	entries, _ := os.ReadDir(d.dir) // With no folder there are no drafts.
	var found []Draft
	for _, entry := range entries {
		parts := strings.Split(entry.Name(), ".")
		if len(parts) != 3 || parts[0] != draftKey(path) || !d.ended(parts[1]) {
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

func (d *Drafts) ended(owner string) bool {
	lock := d.lockOf(owner)
	free, _ := lock.TryRLock() // A lock that cannot be tried counts as held.
	if free {
		_ = errors.Join(remove(lock.Path()), lock.Close()) // An empty file that stays harms nothing.
	}
	return free
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
