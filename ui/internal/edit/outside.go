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

// What the header says of a file that has left its text behind.
const (
	changedOnDisk = "changed on disk"
	goneFromDisk  = "deleted on disk"
)

// named lists the files other than its own that the loop is compiled from or has problems in.
func (s *Workspace) named() []string {
	paths := map[string]bool{}
	for _, d := range s.problems.found {
		paths[d.Span.File] = true
		for _, note := range d.Notes {
			paths[note.Span.File] = true
		}
	}
	if s.compiled != nil {
		for path := range s.compiled.Sources {
			paths[path] = true
		}
	}
	delete(paths, s.pathOf(s.loop))
	return slices.Sorted(maps.Keys(paths))
}

// watchFiles watches the open files, and those that the loop names.
func (s *Workspace) watchFiles() {
	var paths []string
	if s.loop != nil {
		paths = s.named()
	}
	for _, f := range s.files {
		if path := f.Buffer().Path(); path != "" {
			paths = append(paths, path)
		}
	}
	s.watcher.set(paths)
}

// probe looks at a file that another program may have changed.
func (s *Workspace) probe(path string) {
	f := s.file(path)
	if f == nil {
		s.check()
		return
	}
	read := f.Buffer().Probe()
	s.pump.Go(func(context.Context) {
		disk := read()
		s.pump.Post(func() { s.probed(f, disk) })
	})
}

func (s *Workspace) probed(f *file, disk editor.Disk) {
	switch buffer := f.Buffer(); {
	case !slices.Contains(s.files, f):
	case !buffer.Current(disk):
		s.probe(buffer.Path())
	case !buffer.Behind(disk):
		f.outdated = ""
	case disk.Gone():
		f.outdated = goneFromDisk
		s.check()
	case !buffer.Dirty():
		f.outdated = ""
		f.Do(func() {
			if err := buffer.Take(disk); err != nil {
				f.outdated = changedOnDisk
				s.shell.Say(themes.Error, err.Error())
			}
		})
	case f.outdated == changedOnDisk:
	case s.shell.Typing():
		f.outdated = changedOnDisk
		s.shell.Say(themes.Warning, "Another program changed "+s.name(f)+". Saving it asks which text to keep")
	default:
		f.outdated = changedOnDisk
		s.askWhichText(f, dialog.Choice{Name: "Keep my text", Do: func() {}})
	}
}

func (s *Workspace) askWhichText(f *file, mine dialog.Choice) {
	s.shell.Open(dialog.Confirm("Changed on disk", "Another program changed "+s.name(f)+" since it was opened.",
		dialog.Choice{Name: "Load the file", Detail: "Ctrl-Z brings your text back", Do: func() { s.reload(f, func() {}) }}, mine))
}

// editOutside saves the file in front and lends the terminal to the user's own editor.
func (s *Workspace) editOutside() {
	f := s.front
	edit := func() {
		program := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), "vi")
		// The variable is a command line, such as "code --wait"; the path stays an argument.
		// The trap keeps the shell waiting for an editor that outlives Ctrl-C.
		cmd := exec.Command("/bin/sh", "-c", "trap : INT QUIT; "+program+` "$1"`, "sh", f.Buffer().Path()) //nolint:noctx // Lend ends it when the IDE quits.
		err := s.pump.Lend(cmd)
		s.reload(f, func() {})
		if err != nil {
			s.shell.Say(themes.Error, fmt.Sprintf("The editor %q failed (%v). Set VISUAL or EDITOR to the one you use", program, err))
		}
	}
	if f.Buffer().Dirty() || f.Buffer().Path() == "" {
		s.save(f, edit)
	} else {
		edit()
	}
}
