package edit

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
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

// browse offers the folder's loops, and the files that the present one names.
func (s *Workspace) browse() {
	named := s.named()
	s.pump.Go(func(context.Context) {
		var choices []dialog.Choice
		for _, name := range Loops(s.dir) {
			choices = append(choices, dialog.Choice{Name: name, Do: func() { s.Open(filepath.Join(s.dir, name), loop.Pos{}) }})
		}
		for _, path := range named {
			choices = append(choices, dialog.Choice{Name: s.relative(path), Detail: "named by the loop", Do: func() { s.Open(path, loop.Pos{}) }})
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

// askPath asks for a file's name until accept takes one.
func (s *Workspace) askPath(title, name string, accept func(path string) error, then func(path string)) {
	var box *dialog.Box
	box = dialog.Prompt(title, "A file in "+s.dir+", or a full path.", name, func(path string) {
		if !filepath.IsAbs(path) {
			path = filepath.Join(s.dir, path)
		}
		err := accept(path)
		box.Done(err)
		if err == nil {
			then(path)
		}
	})
	s.shell.Open(box)
}

// relative shortens a path below the folder.
func (s *Workspace) relative(path string) string {
	return strings.TrimPrefix(path, s.dir+string(filepath.Separator))
}
