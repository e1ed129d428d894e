package edit

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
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
		paths = w.referencedFiles()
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
	read := f.Buffer().Probe()
	w.pump.Go(func(context.Context) {
		disk := read()
		w.pump.Post(func() { w.onDiskRead(f, disk) })
	})
}

func (w *Workspace) onDiskRead(f *file, disk editor.Disk) {
	switch buffer := f.Buffer(); {
	case !slices.Contains(w.files, f):
	case !buffer.Current(disk):
		w.checkDisk(buffer.Path())
	case !buffer.Behind(disk):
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
	w.window.OpenDialog(dialog.Confirm("Changed on disk", "Another program changed "+w.displayName(f)+" since it was opened.",
		dialog.Choice{Name: "Load the file", Detail: "Ctrl-Z brings your text back", Do: func() { w.reload(f, func() {}) }}, keep))
}

// openExternalEditor saves the active file and runs the user's own editor on it in the terminal.
func (w *Workspace) openExternalEditor() {
	f := w.active
	edit := func() {
		program := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), "vi")
		// The variable is a command line, such as "code --wait"; the path stays an argument.
		// The trap keeps the shell waiting for an editor that outlives Ctrl-C.
		cmd := exec.Command("/bin/sh", "-c", "trap : INT QUIT; "+program+` "$1"`, "sh", f.Buffer().Path()) //nolint:noctx // RunInTerminal ends it when the IDE quits.
		err := w.pump.RunInTerminal(cmd)
		w.reload(f, func() {})
		if err != nil {
			w.window.Say(themes.Error, fmt.Sprintf("The editor %q failed (%v). Set VISUAL or EDITOR to the one you use", program, err))
		}
	}
	if f.Buffer().Dirty() || f.Buffer().Path() == "" {
		w.save(f, edit)
	} else {
		edit()
	}
}
