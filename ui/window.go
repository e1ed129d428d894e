package ui

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/edit"
	"github.com/loopdesk/loopdesk/ui/internal/rehearsal"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/start"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// window joins the sides of the IDE. Nothing refers back to it.
type window struct {
	pump  *screen.Pump
	shell *workbench.Window
	edit  *edit.Workspace
	runs  *runs.Side
	start *start.Screen
}

func assemble(d *desk, at place) window {
	w, theme := window{pump: d.pump, shell: workbench.New(d.looks)}, d.looks.Theme()
	w.edit = edit.New(w.shell, w.pump, theme, at.dir)
	w.runs = runs.New(w.shell, w.pump, theme, w.edit, at.folders)
	w.edit.OnLoop, w.runs.OpenRun, w.runs.Detach = w.runs.Recall, w.openRun, d.detach
	trials := rehearsal.New(w.shell, w.pump, theme, w.edit)
	w.edit.Trial = trials.Overlay
	w.start = &start.Screen{
		Window: w.shell, Pump: w.pump, Dir: at.dir, RunsDir: at.folders.Runs, Loops: edit.Loops,
		OpenLoop: func(path string) { w.edit.Open(path, loop.Pos{}) }, OpenRun: w.openRun, Tour: d.tour,
	}

	for _, tab := range []*workbench.Tab{w.edit.LoopTab(), w.edit.GraphTab(), w.runs.RunTab(), w.edit.ProblemsTab(), w.runs.ArtifactsTab(), w.runs.RunsTab()} {
		w.shell.AddTab(tab)
	}
	w.shell.AddTab(trials.WalkTab())
	w.shell.AddTab(trials.TestsTab())
	w.shell.SetHeader(w.edit.Title, w.runs.Alert, w.runs.Attend)
	w.shell.AddActions(w.runs.Actions()...)
	w.shell.AddActions(w.runs.DebugActions()...)
	w.shell.AddActions(trials.Actions()...)
	w.shell.AddActions(w.runs.BoardActions()...)
	w.shell.AddActions(w.edit.Actions()...)
	w.shell.AddActions(w.runs.ReadingActions()...)
	w.shell.AddActions(action.Action{Name: "Start screen", Do: d.home})
	w.shell.AddActions(w.shell.OwnActions()...)
	w.shell.AddActions(action.Action{Name: "Quit", Keys: []string{workbench.QuitKey}, Hint: "Quit", Do: d.quit})
	return w
}

// open shows what was asked for: a run, a file, the folder's one loop, or the start screen.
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
	w.start.Show()
	return nil
}

// openRun shows a run with its loop.
func (w window) openRun(run *engine.Run, snap engine.Snapshot) {
	if err := w.open(place{run: run, snap: snap}); err != nil {
		w.shell.Say(themes.Error, err.Error())
	}
	w.shell.Show(w.runs.RunTab().Name)
}

// leave calls then once running nodes and unsaved text are settled.
func (w window) leave(then func()) { w.runs.Leave(func() { w.edit.Leave(then) }) }
