package runs

import (
	"context"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
)

// watchFolder follows the folder of runs, whoever starts and drives them.
func (t *Tracker) watchFolder(ctx context.Context) {
	for listed, err := range engine.FollowAll(ctx, t.Folders.Runs) {
		t.pump.Post(func() {
			for _, r := range slices.Clone(t.open) {
				if dir := r.Handle.Dir(); !r.DrivenHere() && IndexOf(t.listed, dir) >= 0 && IndexOf(listed, dir) < 0 {
					t.Close(r)
				}
			}
			t.listed, t.listErr = listed, err
			callAll(t.listeners.list)
			t.folderRead = true
			t.recall()
		})
	}
}

// FolderRead reports whether the first reading of the folder has been handed to the listeners.
func (t *Tracker) FolderRead() bool { return t.folderRead }

// Listings returns the folder's runs, newest first. An open run is given as the tabs show it.
func (t *Tracker) Listings() ([]engine.Listing, error) {
	rows := slices.Clone(t.listed)
	for _, r := range t.open {
		l := engine.Listing{Dir: r.Handle.Dir(), Snapshot: r.Snap}
		if at := IndexOf(rows, l.Dir); at < 0 {
			rows = slices.Insert(rows, 0, l)
		} else if rows[at].Err == nil {
			rows[at] = l
		}
	}
	return rows, t.listErr
}

// IndexOf returns the place of the run in that folder among rows, or -1.
func IndexOf(rows []engine.Listing, dir string) int {
	return slices.IndexFunc(rows, func(l engine.Listing) bool { return l.Dir == dir })
}

// Load reads the run in that folder, unless it is open, and passes it to use.
func (t *Tracker) Load(dir string, use func(*engine.Run, engine.Snapshot)) {
	if r := t.Find(dir); r != nil {
		use(r.Handle, r.Snap)
		return
	}
	t.pump.Go(func(ctx context.Context) {
		var snap engine.Snapshot
		handle, err := engine.Open(dir, t.Folders.Runs)
		if err == nil {
			snap, err = handle.Snapshot()
		}
		if err != nil {
			t.Report(ctx, err)
			return
		}
		t.pump.Post(func() { use(handle, snap) })
	})
}

// Recall turns to the latest run of the loop file at path, if that run is not over. Runs of other loops go on.
func (t *Tracker) Recall(path string) {
	if t.current != nil && t.current.Snap.Source.Path == path {
		callAll(t.listeners.show)
		return
	}
	t.makeCurrent(nil)
	t.recallPath = path
	t.recall()
}

func (t *Tracker) recall() {
	path := t.recallPath
	if !t.folderRead || path == "" {
		return
	}
	t.recallPath = ""
	at := slices.IndexFunc(t.listed, func(l engine.Listing) bool {
		return l.Err == nil && l.Snapshot.Parent == nil && l.Snapshot.Source.Path == path
	})
	if at < 0 || t.listed[at].Snapshot.Finished() {
		return
	}
	t.Load(t.listed[at].Dir, func(handle *engine.Run, snap engine.Snapshot) {
		if t.current == nil && !t.starting {
			t.Attach(handle, snap)
		}
	})
}

// ReadFile fetches a file of a git tree in the background, for a diff view. If it cannot, done gets no text, and the view says so.
func (t *Tracker) ReadFile(handle *engine.Run, snap engine.Snapshot, tree, path string, done func(text string)) {
	t.pump.Go(func(ctx context.Context) {
		text, _ := handle.FileAt(ctx, snap, tree, path)
		t.pump.Post(func() { done(text) })
	})
}
