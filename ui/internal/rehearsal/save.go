package rehearsal

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// saveAsTest adds the rehearsal to the loop's test file. It saves the loop first, because tests read it from disk.
func (c *Controller) saveAsTest() {
	c.editor.WithLoop(func(l *loop.Loop) {
		w, path := c.view.walk.replay(l), rehearse.TestPath(l.Path)
		if w == nil {
			c.window.Say(themes.Error, "The loop in the editor does not take this path any more. Undo the change, or start over with r")
			return
		}
		c.editor.WithSaved(path, func() { c.askName(w, path) })
	})
}

func (c *Controller) askName(w *walk, path string) {
	var box *dialog.Box
	box = dialog.Prompt("Save as a test", "Name the case. It is added to "+filepath.Base(path)+".", "", func(name string) {
		c.pump.Go(func(context.Context) {
			err := addCase(w, name, path)
			report := rehearse.RunFile(path)
			c.pump.Post(func() {
				box.Done(err)
				if err != nil {
					return
				}
				c.view.show(w)
				c.tests.show(w.loop.Path, path, report)
				if n := len(report.Cases); n > 0 && len(report.Cases[n-1].Failures) == 0 {
					c.window.Say(themes.OK, "Added the case to "+filepath.Base(path)+". It passes")
				} else {
					c.window.ShowTab(testsTab)
					c.window.Say(themes.Warning, "Added the case to "+filepath.Base(path)+", but it does not pass there")
				}
			})
		})
	})
	c.window.OpenDialog(box)
}

func addCase(w *walk, name, path string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, err = w.AsTest(name, text)
	if err != nil {
		return err
	}
	return renameio.WriteFile(path, text, 0o644)
}
