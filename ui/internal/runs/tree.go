package runs

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
)

// RelativeDir returns the folder of another run of the tree that handle is in.
func RelativeDir(handle *engine.Run, id string) string {
	return filepath.Join(filepath.Dir(handle.Dir()), id)
}

// Descends reports whether a run is a child of ancestor, at any depth.
func Descends(snap, ancestor engine.Snapshot) bool {
	return snap.Parent != nil && snap.Root() == ancestor.Root() && strings.HasPrefix(snap.ID, ancestor.ID+".")
}

// RootOf returns the run at the top of r's tree if that is open, and else r, which may be nil.
func (t *Tracker) RootOf(r *Run) *Run {
	if r != nil && r.Snap.Parent != nil {
		if root := t.Find(RelativeDir(r.Handle, r.Snap.Root())); root != nil {
			return root
		}
	}
	return r
}

// WithRoot passes the run at the top of a run's tree to use. That may be the run itself.
func (t *Tracker) WithRoot(handle *engine.Run, snap engine.Snapshot, use func(*engine.Run, engine.Snapshot)) {
	if snap.Parent == nil {
		use(handle, snap)
	} else {
		t.Load(RelativeDir(handle, snap.Root()), use)
	}
}

// resumeChild takes an interrupted child on. Its tree may have a driver that is at work on the other children.
func (t *Tracker) resumeChild(child *Run) {
	t.WithRoot(child.Handle, child.Snap, func(handle *engine.Run, snap engine.Snapshot) {
		root := t.Open(handle, snap)
		if snap.Interrupted() || !snap.Driven {
			t.Resume(root)
			return
		}
		t.Record(func(ctx context.Context) (engine.Snapshot, error) {
			atOnce := make(chan struct{}) // The call only records the resume, and leaves the work to the root's driver.
			close(atOnce)
			after, err := child.Handle.Drive(ctx, engine.DriveOptions{Leave: atOnce})
			if errors.Is(err, engine.ErrDriven) {
				err = nil
			}
			return after, err
		}, func() { t.Drive(root) })
	})
}

// PausedWithChildren reports whether a pause of the run has brought all of its children to a halt.
func PausedWithChildren(snap engine.Snapshot) bool {
	return snap.Phase() == engine.Paused && snap.OpenSubloop() != nil
}

// PauseTree has every run of r's tree pause before its next visit.
func (t *Tracker) PauseTree(r *Run) {
	t.WithRoot(r.Handle, r.Snap, func(root *engine.Run, _ engine.Snapshot) { t.Record(root.Pause, func() {}) })
}

// ContinueTree lifts the pause of every run of r's tree, and drives the tree.
func (t *Tracker) ContinueTree(r *Run) {
	t.WithRoot(r.Handle, r.Snap, func(root *engine.Run, _ engine.Snapshot) { t.Record(root.Continue, func() { t.Drive(r) }) })
}

// CloseTree stops following the run in that folder and its children, which are about to be removed.
func (t *Tracker) CloseTree(dir string) {
	for _, r := range slices.Clone(t.open) {
		if r.Handle.Dir() == dir || r.Snap.Parent != nil && RelativeDir(r.Handle, r.Snap.Root()) == dir {
			t.Close(r)
		}
	}
	callAll(t.listeners.list)
}
