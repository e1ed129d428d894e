package edit

import (
	"context"
	"maps"
	"slices"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// The header shows one of these when the file on disk no longer matches the one that was opened.
const (
	changedOnDisk = "changed on disk"
	deletedOnDisk = "deleted on disk"
)

// referencedFiles returns the files, other than the loop's own, that the loop is compiled from or has problems in.
func (w *Workspace) referencedFiles() []string {
	paths := map[string]bool{}
	for _, d := range w.problems.diagnostics {
		paths[d.Span.File] = true
		for _, note := range d.Notes {
			paths[note.Span.File] = true
		}
	}
	if w.compiled != nil {
		for path := range w.compiled.Sources {
			paths[path] = true
		}
	}
	delete(paths, w.pathOf(w.loop))
	return slices.Sorted(maps.Keys(paths))
}

// watchFiles watches the open files and those that the loop refers to.
func (w *Workspace) watchFiles() {
	var paths []string
	if w.loop != nil {
		paths = append(w.referencedFiles(), w.namedFiles...)
	}
	for _, f := range w.files {
		if path := f.Buffer().Path(); path != "" {
			paths = append(paths, path)
		}
	}
	w.watcher.set(paths)
}

// checkDisk reads in the background a file that another program may have changed.
func (w *Workspace) checkDisk(path string) {
	f := w.file(path)
	if f == nil {
		w.check()
		return
	}
	f.reads++
	number := f.reads
	w.read(f, func(disk editor.Disk) {
		if number == f.reads { // Otherwise a later read has a newer result.
			w.onDiskRead(f, disk)
		}
	})
}

// read reads the file of f in the background, and passes it to then. It reads again if f is saved or reloaded
// meanwhile, so that the IDE never takes its own save for another program's.
func (w *Workspace) read(f *file, then func(editor.Disk)) {
	probe := f.Buffer().Probe()
	w.pump.Go(func(context.Context) {
		disk := probe()
		w.pump.Post(func() {
			f.afterSaving(func() {
				if f.Buffer().Current(disk) {
					then(disk)
				} else {
					w.read(f, then)
				}
			})
		})
	})
}

// reload replaces the text of f if another program has changed its file, and then calls then. Text that the user types
// during the read is not replaced.
func (w *Workspace) reload(f *file, then func()) {
	buffer, version := f.Buffer(), f.Buffer().Version()
	w.read(f, func(disk editor.Disk) {
		var err error
		switch {
		case !buffer.Behind(disk):
			f.diskStatus = ""
		case buffer.Dirty() && buffer.Version() != version:
			w.onDiskRead(f, disk)
		default:
			f.Do(func() { err = buffer.Take(disk) })
			if err != nil {
				w.window.Say(themes.Error, err.Error())
				return
			}
			f.diskStatus = ""
		}
		then()
	})
}

func (w *Workspace) onDiskRead(f *file, disk editor.Disk) {
	switch buffer := f.Buffer(); {
	case !slices.Contains(w.files, f):
	case !buffer.Behind(disk):
		if f.diskStatus == deletedOnDisk {
			w.check() // The files that the loop refers to may have come back with it.
		}
		f.diskStatus = ""
	case disk.Gone():
		f.diskStatus = deletedOnDisk
		w.check()
	case !buffer.Dirty():
		f.diskStatus = ""
		f.Do(func() {
			if err := buffer.Take(disk); err != nil {
				f.diskStatus = changedOnDisk
				w.window.Say(themes.Error, err.Error())
			}
		})
	case f.diskStatus == changedOnDisk:
	case w.window.Typing():
		f.diskStatus = changedOnDisk
		w.window.Say(themes.Warning, "Another program changed "+w.displayName(f)+". When you save, you will be asked which version to keep")
	default:
		f.diskStatus = changedOnDisk
		w.askReloadOrKeep(f, dialog.Choice{Name: "Keep my text", Do: func() {}})
	}
}

func (w *Workspace) askReloadOrKeep(f *file, keep dialog.Choice) {
	if f.conflict != nil {
		f.conflict.Close()
	}
	f.conflict = dialog.Confirm("Changed on disk", "Another program changed "+w.displayName(f)+" since it was opened.",
		dialog.Choice{Name: "Load the file", Detail: "Ctrl-Z brings your text back", Do: func() { w.reload(f, func() {}) }}, keep)
	w.window.OpenDialog(f.conflict)
}
