package edit

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

const (
	starterName = "my.loop.yaml"
	starterText = `# A new loop. Ctrl-S saves it, F5 runs it, F1 lists the keys.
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

// Loops lists the loop files in dir and up to two folders below it, relative to dir.
func Loops(dir string) []string {
	var found []string
	for _, pattern := range []string{"*.loop.*", "*/*.loop.*", "*/*/*.loop.*"} {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // Only a malformed pattern fails.
		for _, name := range names {
			if loop.IsFileName(name) && !strings.HasPrefix(name, ".loopdesk/") {
				found = append(found, name)
			}
		}
	}
	return found
}

// askPath asks for a file name until try reports no error for it, and then calls then.
func (w *Workspace) askPath(title, name string, try func(path string, done func(error)), then func(path string)) {
	var box *dialog.Box
	box = dialog.Prompt(title, "A file in "+w.dir+", or a full path.", name, func(path string) {
		path = w.absolute(path)
		try(path, func(err error) {
			if box.IsOpen() {
				box.Done(err)
				if err == nil {
					then(path)
				}
			} else if err != nil { // The user pressed Esc while waiting.
				w.window.Say(themes.Error, err.Error())
			}
		})
	})
	w.window.OpenDialog(box)
}

// relative returns path relative to the workspace's folder if it is inside it, and unchanged otherwise.
func (w *Workspace) relative(path string) string {
	return strings.TrimPrefix(path, w.dir+string(filepath.Separator))
}

// absolute returns the path of a file that is named from the workspace's folder, or by its full path.
func (w *Workspace) absolute(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(w.dir, name)
}
