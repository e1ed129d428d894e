package edit

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"

	"github.com/loopdesk/loopdesk/themes"
)

// openExternalEditor saves the active file and runs the user's own editor on it in the terminal.
func (w *Workspace) openExternalEditor() {
	f := w.active
	w.withSaved(f, func() {
		program := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), "vi")
		// The variable is a command line, such as "code --wait"; the path stays an argument.
		// The trap keeps the shell waiting for an editor that outlives Ctrl-C.
		cmd := exec.Command("/bin/sh", "-c", "trap : INT QUIT; "+program+` "$1"`, "sh", f.Buffer().Path()) //nolint:noctx // RunInTerminal ends it when the IDE quits.
		err := w.pump.RunInTerminal(cmd)
		w.reload(f, func() {})
		if err != nil {
			w.window.Say(themes.Error, fmt.Sprintf("The editor %q failed (%v). Set VISUAL or EDITOR to the one you use", program, err))
		}
	})
}
