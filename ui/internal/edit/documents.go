package edit

import "github.com/loopdesk/loopdesk/engine/loop"

// OpenAndWatchSaves shows a file, and calls saved each time that its text comes to match the file on disk.
func (w *Workspace) OpenAndWatchSaves(path string, saved func()) {
	w.onSaved[path] = saved
	w.Open(path, loop.Pos{})
}

func (w *Workspace) notifyIfSaved(f *file) {
	if !f.Buffer().Dirty() && w.onSaved[f.Buffer().Path()] != nil {
		w.onSaved[f.Buffer().Path()]()
	}
}

// WithSaved saves the file at path if it has unsaved edits, and then calls then.
func (w *Workspace) WithSaved(path string, then func()) {
	if f := w.file(path); f != nil {
		w.withSaved(f, then)
	} else {
		then()
	}
}

// CloseIfSaved closes the file at path, unless it has unsaved edits.
func (w *Workspace) CloseIfSaved(path string) {
	f, active := w.file(path), w.active
	if f == nil || f.saving || f.Buffer().Dirty() {
		return
	}
	delete(w.onSaved, path)
	w.show(f)
	w.closeActive()
	if active == f {
		active = w.loop
	}
	w.show(active)
}
