package edit

import (
	"fmt"
	"os"
	"slices"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// ConfirmQuit asks the user to save or discard the changes in each file, and then calls then.
func (w *Workspace) ConfirmQuit(then func()) {
	var ask func(files []*file)
	ask = func(files []*file) {
		if len(files) > 0 {
			w.saveOrDiscard(files[0], func() { ask(files[1:]) })
			return
		}
		w.drafts.quitting = true
		then()
	}
	ask(slices.Clone(w.files))
}

// saveOrDiscard asks the user to save or discard the changes in f, if it has any, and then calls then.
func (w *Workspace) saveOrDiscard(f *file, then func()) {
	if !f.Buffer().Dirty() {
		then()
		return
	}
	w.show(f)
	w.window.OpenDialog(dialog.Confirm("Unsaved text", w.displayName(f)+" has changes that are not saved.",
		dialog.Choice{Name: "Save them", Do: func() { w.save(f, then) }},
		dialog.Choice{Name: "Drop them", Do: then}))
}

func (w *Workspace) saveActive() {
	f := w.active
	w.save(f, func() { w.window.Say(themes.OK, "Saved "+w.displayName(f)) })
}

func (w *Workspace) save(f *file, then func()) {
	buffer := f.Buffer()
	write := func() {
		if err := buffer.Save(); err != nil {
			w.window.Say(themes.Error, err.Error())
			return
		}
		f.diskStatus = ""
		w.onTextChange()
		then()
	}
	if buffer.Path() == "" {
		w.askPath("Save as", starterName, func(path string) error { return w.saveAs(f, path) }, func(string) { then() })
	} else if disk := buffer.Probe()(); buffer.Behind(disk) && !disk.Gone() {
		w.askReloadOrKeep(f, dialog.Choice{Name: "Overwrite it with my text", Do: write})
	} else {
		write()
	}
}

func (w *Workspace) saveAs(f *file, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists: choose another name", path)
	}
	if err := f.Buffer().SaveAs(path); err != nil {
		return err
	}
	if f == w.loop {
		w.loopPath = path
	}
	w.watchFiles()
	w.onTextChange()
	return nil
}

// reload reads f again if another program has changed it, and then calls then.
func (w *Workspace) reload(f *file, then func()) {
	var err error
	if buffer := f.Buffer(); buffer.ChangedOnDisk() {
		f.Do(func() { err = buffer.Reload() })
	}
	if err != nil {
		w.window.Say(themes.Error, err.Error())
		return
	}
	f.diskStatus = ""
	then()
}
