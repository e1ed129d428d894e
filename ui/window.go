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
	"github.com/loopdesk/loopdesk/ui/internal/runs/timeline"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/start"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// window joins the parts of the IDE. Nothing refers back to it.
type window struct {
	pump  *screen.Pump
	bench *workbench.Window
	edit  *edit.Workspace
	runs  runParts
	start *start.Screen
}

func assemble(d *desk, at place) window {
	w, theme := window{pump: d.pump, bench: workbench.New(d.looks)}, d.looks.Theme()
	w.edit = edit.New(w.bench, w.pump, theme, at.dir)
	w.runs = newRunParts(w.bench, w.pump, theme, w.edit, at.folders)
	w.runs.dialogs.OpenRun, w.runs.tracker.Detach = w.openRun, d.detach
	rehearsals := rehearsal.New(w.bench, w.pump, theme, w.edit)
	w.edit.RehearsalOverlay = rehearsals.Overlay
	w.start = &start.Screen{
		Window: w.bench, Pump: w.pump, Dir: at.dir, RunsDir: at.folders.Runs, Loops: edit.Loops,
		OpenLoop: func(path string) { w.edit.Open(path, loop.Pos{}) }, OpenRun: w.openRun, Tour: d.tour,
	}

	for _, tab := range []*workbench.Tab{w.edit.LoopTab(), w.edit.GraphTab(), w.runs.timeline.WindowTab(), w.edit.ProblemsTab(), w.runs.artifacts.WindowTab(), w.runs.list.WindowTab()} {
		w.bench.AddTab(tab)
	}
	w.bench.AddTab(rehearsals.RehearseTab())
	w.bench.AddTab(rehearsals.TestsTab())
	w.bench.SetHeader(w.edit.Title, w.runs.dialogs.Alert, w.runs.dialogs.Attend)
	w.bench.AddActions(w.runs.actions(w.edit)...)
	w.bench.AddActions(rehearsals.Actions()...)
	w.bench.AddActions(w.runs.list.Actions(w.runs.control.OfferAbort)...)
	w.bench.AddActions(w.edit.Actions()...)
	w.bench.AddActions(w.runs.timeline.ReadingActions()...)
	w.bench.AddActions(action.Action{Name: "Start screen", Do: d.home})
	w.bench.AddActions(w.bench.WindowActions()...)
	w.bench.AddActions(action.Action{Name: "Quit", Keys: []string{workbench.QuitKey}, Hint: "Quit", Do: d.quit})
	return w
}

// open shows what was asked for: a run, a file, the folder's one loop, or the start screen.
func (w window) open(at place) error {
	if at.run != nil {
		defer w.runs.tracker.Attach(at.run, at.snap)
	}
	if at.file != "" {
		return w.edit.Load(at.file)
	}
	if at.run != nil {
		if err := w.edit.Load(at.snap.Source.Path); errors.Is(err, fs.ErrNotExist) {
			w.edit.LoadCopy(at.snap.Loop)
		} else if err != nil {
			w.bench.Say(themes.Warning, "The run goes by its own copy of the loop: "+err.Error())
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
		w.bench.Say(themes.Error, err.Error())
	}
	w.bench.ShowTab(timeline.Scope)
}

// leave calls then once the user has decided about running nodes and unsaved text.
func (w window) leave(then func()) { w.runs.control.Leave(func() { w.edit.ConfirmQuit(then) }) }
