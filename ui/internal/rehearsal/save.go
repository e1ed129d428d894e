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

// save adds the walk to the loop's test file. A test reads the loop from disk, so that is saved first.
func (s *Controller) save() {
	s.editor.WithLoop(func(l *loop.Loop) {
		w, path := s.stage.walk.replay(l), rehearse.TestPath(l.Path)
		if w == nil {
			s.shell.Say(themes.Error, "The loop in the editor does not take this path any more. Undo the change, or start over with r")
			return
		}
		s.editor.WithSaved(path, func() { s.askName(w, path) })
	})
}

func (s *Controller) askName(w *walk, path string) {
	var box *dialog.Box
	box = dialog.Prompt("Save as a test", "Name the case. It is added to "+filepath.Base(path)+".", "", func(name string) {
		s.pump.Go(func(context.Context) {
			err := addCase(w, name, path)
			report := rehearse.RunFile(path)
			s.pump.Post(func() {
				box.Done(err)
				if err != nil {
					return
				}
				s.stage.show(w)
				s.tests.show(w.loop.Path, path, report)
				if n := len(report.Cases); n > 0 && len(report.Cases[n-1].Failures) == 0 {
					s.shell.Say(themes.OK, "Added the case to "+filepath.Base(path)+". It passes")
				} else {
					s.shell.Show(testsTab)
					s.shell.Say(themes.Warning, "Added the case to "+filepath.Base(path)+", but it does not pass there")
				}
			})
		})
	})
	s.shell.Open(box)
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
