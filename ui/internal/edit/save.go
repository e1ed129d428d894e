package edit

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/newfiles"
)

// ConfirmQuit asks the user to save or discard the changes in each file, and then calls then.
func (w *Workspace) ConfirmQuit(then func()) {
	settled := map[*file]int{} // the version of each file that the user has saved or discarded
	var askNext func()
	askNext = func() {
		// Start from the first file each time, since the user can edit it while another is being saved.
		for _, f := range w.files {
			if version, ok := settled[f]; !ok || version != f.Buffer().Version() {
				w.saveOrDiscard(f, func() {
					settled[f] = f.Buffer().Version()
					askNext()
				})
				return
			}
		}
		w.drafts.quitting = true
		then()
	}
	askNext()
}

// afterSaving calls then as soon as no save of f is under way.
func (f *file) afterSaving(then func()) {
	if f.saving {
		f.waiting = append(f.waiting, then)
	} else {
		then()
	}
}

// saveOrDiscard asks the user to save or discard the changes in f, if it has any, and then calls then. If the user
// types during the save, it asks again.
func (w *Workspace) saveOrDiscard(f *file, then func()) {
	f.afterSaving(func() {
		if !f.Buffer().Dirty() {
			then()
			return
		}
		w.show(f)
		if f.conflict != nil && f.conflict.IsOpen() {
			return // The save that was waited for has a question of its own.
		}
		w.window.OpenDialog(dialog.Confirm("Unsaved text", w.displayName(f)+" has changes that are not saved.",
			dialog.Choice{Name: "Save them", Do: func() { w.save(f, func() { w.saveOrDiscard(f, then) }) }},
			dialog.Choice{Name: "Drop them", Do: then}))
	})
}

func (w *Workspace) saveActive() {
	f := w.active
	w.save(f, func() { w.window.Say(themes.OK, "Saved "+w.displayName(f)) })
}

// withSaved calls then once f has a file and no unsaved text.
func (w *Workspace) withSaved(f *file, then func()) {
	f.afterSaving(func() {
		if f.Buffer().Dirty() || f.Buffer().Path() == "" {
			w.save(f, func() { w.withSaved(f, then) })
		} else {
			then()
		}
	})
}

// save writes f in the background, and calls then if that succeeds.
func (w *Workspace) save(f *file, then func()) {
	f.afterSaving(func() {
		if f.Buffer().Path() == "" {
			w.askPath("Save as", starterName, func(path string, done func(error)) { w.saveAs(f, path, done) }, func(string) { then() })
		} else {
			w.saveOver(f, editor.Disk{}, func() { w.saveRenamedWith(f, then) })
		}
	})
}

// saveOver saves f. If another program has changed the file to anything but overwrite, it asks which text to keep.
func (w *Workspace) saveOver(f *file, overwrite editor.Disk, then func()) {
	w.write(f, f.Buffer().Path(), overwrite, func(found editor.Disk, written bool, err error) {
		switch {
		case err != nil:
			w.window.Say(themes.Error, err.Error())
		case written:
			then()
		default:
			f.diskStatus = changedOnDisk
			w.askReloadOrKeep(f, dialog.Choice{Name: "Overwrite it with my text", Do: func() { w.saveOver(f, found, then) }})
		}
	})
}

// saveAs gives f its first file. The copy of a run's loop brings the files that it names along, since a preset's child
// loop is on no disk.
func (w *Workspace) saveAs(f *file, path string, done func(error)) {
	beside := map[string]string{}
	for old, text := range f.copiedFiles {
		if name := w.relative(old); filepath.IsLocal(name) {
			beside[filepath.Join(filepath.Dir(path), name)] = text
		}
	}
	if len(beside) == 0 {
		w.writeNew(f, path, done)
		return
	}
	w.pump.Go(func(context.Context) {
		err := newfiles.CheckFree(path)
		if err == nil {
			err = newfiles.Create(beside)
			if err != nil {
				err = fmt.Errorf("the files that the loop names cannot be written beside it, so try another folder: %w", err)
			}
		}
		w.pump.Post(func() {
			if err != nil {
				done(err)
			} else {
				w.writeNew(f, path, done)
			}
		})
	})
}

func (w *Workspace) writeNew(f *file, path string, done func(error)) {
	w.write(f, path, editor.Disk{}, func(_ editor.Disk, written bool, err error) {
		if err == nil && !written {
			err = fmt.Errorf("%s exists: choose another name", path)
		}
		done(err)
	})
}

// write saves f to path in the background, after any save that is under way, and calls done with the result.
func (w *Workspace) write(f *file, path string, overwrite editor.Disk, done func(found editor.Disk, written bool, err error)) {
	f.afterSaving(func() {
		f.saving = true
		save := f.Buffer().PrepareSave(path, overwrite)
		w.pump.Go(func(context.Context) {
			found, err := save()
			w.pump.Post(func() {
				written, waiting := f.Buffer().FinishSave(found), f.waiting
				f.saving, f.waiting = false, nil
				if written {
					w.onWritten(f)
				}
				done(found, written, err)
				for _, then := range waiting {
					f.afterSaving(then)
				}
			})
		})
	})
}

func (w *Workspace) onWritten(f *file) {
	f.diskStatus = ""
	if !f.Buffer().Dirty() {
		f.onlyRenamedAt, _ = f.Buffer().Steps()
	}
	if f == w.loop {
		w.loopPath = f.Buffer().Path()
	}
	w.watchFiles()
	w.onTextChange(f)
}
