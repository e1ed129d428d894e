package edit

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

const (
	starterName = "my.loop.yaml"
	starter     = `# A new loop. Ctrl-S saves it, F5 runs it, F1 lists the keys.
# For a guided tour, quit and run: loopdesk demo
name: my-loop
entry: look
nodes:
  look:
    type: command
    cmd: ls
    next: confirm
  confirm:
    type: gate
    label: Is this the right folder?
    show: "{{nodes.look.stdout}}"
    on: { approve: done, reject: look }
  done: { type: stop }
`
)

func isLoopFile(name string) bool {
	return strings.HasSuffix(name, ".loop.yaml") || strings.HasSuffix(name, ".loop.yml") || strings.HasSuffix(name, ".loop.json")
}

// Loops lists the loop files in dir and up to two folders below it, relative to dir.
func Loops(dir string) []string {
	var found []string
	for _, pattern := range []string{"*.loop.*", "*/*.loop.*", "*/*/*.loop.*"} {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // Only a malformed pattern fails.
		for _, name := range names {
			if isLoopFile(name) && !strings.HasPrefix(name, ".loopdesk/") {
				found = append(found, name)
			}
		}
	}
	return found
}

// Load opens a loop file in place of the present text, with no question asked.
func (s *Side) Load(path string) error {
	buffer, err := editor.Open(path)
	if err == nil {
		s.use(buffer, true)
	}
	return err
}

// Browse offers the folder's loops.
func (s *Side) Browse() {
	s.pump.Go(func(context.Context) {
		var choices []dialog.Choice
		for _, name := range Loops(s.dir) {
			choices = append(choices, dialog.Choice{Name: name, Do: func() { s.Open(filepath.Join(s.dir, name), loop.Pos{}) }})
		}
		choices = append(choices, dialog.Choice{Name: "Another file…", Do: func() {
			s.askPath("Open", "", func(path string) error {
				_, err := os.Stat(path)
				return err
			}, func(path string) { s.Open(path, loop.Pos{}) })
		}})
		s.pump.Post(func() { s.shell.Open(dialog.Pick("Open a loop", choices)) })
	})
}

// Open shows a file, with the cursor at pos unless that is zero. It asks about unsaved text first.
func (s *Side) Open(path string, pos loop.Pos) {
	arrive := func() {
		if s.shell.Show(loopTab); pos.Line > 0 {
			s.text.GoTo(pos)
		}
	}
	// A document is read again unless it has edits, since an agent may have rewritten it.
	if path == s.text.Buffer().Path() && (s.editingLoop() || s.Unsaved(path)) {
		arrive()
		return
	}
	s.Leave(func() {
		s.pump.Go(func(context.Context) {
			buffer, err := editor.Open(path)
			s.pump.Post(func() {
				if err != nil {
					s.discarded = false
					s.shell.Say(themes.Error, err.Error())
					return
				}
				s.use(buffer, path == s.loopPath || s.loopPath == "" || isLoopFile(path))
				arrive()
			})
		})
	})
}

// Leave calls then once the text is saved, or the user has chosen to drop it.
func (s *Side) Leave(then func()) {
	if !s.text.Buffer().Dirty() {
		then()
		return
	}
	s.shell.Open(dialog.Confirm("Unsaved text", s.name()+" has changes that are not saved.",
		dialog.Choice{Name: "Save them", Do: func() { s.save(then) }},
		dialog.Choice{Name: "Drop them", Do: func() {
			s.discarded = true
			then()
		}}))
}

// Rescue writes text that was neither saved nor dropped beside its file, and returns where, or "".
func (s *Side) Rescue() (string, error) {
	buffer := s.text.Buffer()
	if !buffer.Dirty() || s.discarded {
		return "", nil
	}
	path := cmp.Or(buffer.Path(), filepath.Join(s.dir, starterName))
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".unsaved-*")
	if err != nil {
		return "", fmt.Errorf("cannot keep the unsaved text: %w", err)
	}
	_, err = file.WriteString(buffer.Text())
	return file.Name(), cmp.Or(err, file.Close())
}

func (s *Side) save(then func()) {
	buffer := s.text.Buffer()
	write := func() {
		if err := buffer.Save(); err != nil {
			s.shell.Say(themes.Error, err.Error())
			return
		}
		then()
	}
	switch {
	case buffer.Path() == "":
		s.askPath("Save as", starterName, s.saveAs, func(string) { then() })
	case buffer.ChangedOnDisk():
		s.shell.Open(dialog.Confirm("Changed on disk", "Another program changed "+s.name()+" since it was opened.",
			dialog.Choice{Name: "Load the file", Detail: "Ctrl-Z brings your text back", Do: func() { s.reload(func() {}) }},
			dialog.Choice{Name: "Overwrite it with my text", Do: write}))
	default:
		write()
	}
}

func (s *Side) saveAs(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists: choose another name", path)
	}
	if err := s.text.Buffer().SaveAs(path); err != nil {
		return err
	}
	s.loopPath = path
	s.check()
	return nil
}

// reload takes in a change that another program made.
func (s *Side) reload(then func()) {
	var err error
	if buffer := s.text.Buffer(); buffer.ChangedOnDisk() {
		s.text.Do(func() { err = buffer.Reload() })
	}
	if err != nil {
		s.shell.Say(themes.Error, err.Error())
		return
	}
	then()
}

// askPath asks for a file's name until accept takes one.
func (s *Side) askPath(title, name string, accept func(path string) error, then func(path string)) {
	var box *dialog.Box
	box = dialog.Prompt(title, "A file in "+s.dir+", or a full path.", name, func(path string) {
		if !filepath.IsAbs(path) {
			path = filepath.Join(s.dir, path)
		}
		err := accept(path)
		if box.Done(err); err == nil {
			then(path)
		}
	})
	s.shell.Open(box)
}
