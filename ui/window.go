package ui

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/edit"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/shell"
)

// window joins the sides of the IDE. Nothing refers back to it.
type window struct {
	pump  *screen.Pump
	shell *shell.Shell
	edit  *edit.Side
	runs  *runs.Side
}

func assemble(ctx context.Context, terminal tcell.Screen, theme *themes.Theme, at place) window {
	w := window{pump: screen.New(ctx, terminal), shell: shell.New(theme)}
	w.edit = edit.New(w.shell, w.pump, theme, at.dir)
	w.runs = runs.New(w.shell, w.pump, theme, w.edit, at.folders)
	w.edit.OnLoop = w.runs.Recall

	for _, tab := range []*shell.Tab{w.edit.LoopTab(), w.edit.GraphTab(), w.runs.RunTab(), w.edit.ProblemsTab(), w.runs.ArtifactsTab()} {
		w.shell.AddTab(tab)
	}
	w.shell.SetHeader(w.edit.Title, w.runs.Alert, w.runs.Attend)
	w.shell.AddActions(w.runs.Actions()...)
	w.shell.AddActions(w.edit.Actions()...)
	w.shell.AddActions(w.shell.OwnActions()...)
	w.shell.AddActions(action.Action{Name: "Quit", Keys: []string{shell.QuitKey}, Hint: "Quit", Do: w.quit})
	return w
}

// open shows what was asked for: a run, a file, the folder's one loop, or a choice of them.
func (w window) open(at place) error {
	if at.run != nil {
		defer w.runs.Attach(at.run, at.snap)
	}
	if at.file != "" {
		return w.edit.Load(at.file)
	}
	if at.run != nil {
		if err := w.edit.Load(at.snap.Source.Path); errors.Is(err, fs.ErrNotExist) {
			w.edit.LoadCopy(at.snap.Loop)
		} else if err != nil {
			w.shell.Say(themes.Warning, "The run goes by its own copy of the loop: "+err.Error())
		}
		return nil
	}
	loops := edit.Loops(at.dir)
	if len(loops) == 1 {
		return w.edit.Load(filepath.Join(at.dir, loops[0]))
	}
	if len(loops) > 1 {
		w.edit.Browse()
	}
	return nil
}

func (w window) quit() {
	leave := func() { w.edit.Leave(w.pump.Quit) }
	if !w.runs.Busy() {
		leave()
		return
	}
	w.shell.Open(dialog.Confirm("Quit?", "A node is running. Quitting stops it; the run can be resumed from that node.",
		dialog.Choice{Name: "Stop it and quit", Do: leave},
		dialog.Choice{Name: "Stay", Do: func() {}}))
}
