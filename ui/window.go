package ui

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/drafting"
	"github.com/loopdesk/loopdesk/ui/internal/edit"
	"github.com/loopdesk/loopdesk/ui/internal/rehearsal"
	"github.com/loopdesk/loopdesk/ui/internal/runs/timeline"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/start"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// window joins the parts of the IDE. Nothing refers back to it.
type window struct {
	pump     *screen.Pump
	bench    *workbench.Window
	edit     *edit.Workspace
	runs     runParts
	start    *start.Screen
	drafting *drafting.Controller
}

func assemble(d *desk, at place) window {
	w, theme := window{pump: d.pump, bench: workbench.New(d.looks)}, d.looks.Theme()
	w.bench.UseSizes(d.sizes)
	w.edit = edit.New(w.bench, w.pump, theme, at.dir)
	w.runs = newRunParts(w.bench, w.pump, theme, w.edit, at.folders)
	w.runs.dialogs.OpenRun, w.runs.tracker.Detach = w.openRun, d.detach
	w.runs.timeline.OpenRun = func(dir string, then func()) {
		w.runs.tracker.Load(dir, func(run *engine.Run, snap engine.Snapshot) { w.openRun(run, snap, then) })
	}
	rehearsals := rehearsal.New(w.bench, w.pump, theme, w.edit)
	w.edit.RehearsalOverlay = rehearsals.Overlay
	w.drafting = drafting.New(w.bench, w.pump, theme, w.edit, at.dir)
	w.start = &start.Screen{
		Window: w.bench, Pump: w.pump, Dir: at.dir, RunsDir: at.folders.Runs, Loops: edit.Loops,
		OpenLoop: func(path string) { w.edit.Open(path, loop.Pos{}) }, Tour: d.tour, Describe: w.drafting.DescribeNew,
		ShowNews: w.runs.results.ShowNews,
		OpenRun:  func(run *engine.Run, snap engine.Snapshot) { w.openRun(run, snap, func() {}) },
	}

	for _, tab := range []*workbench.Tab{w.edit.LoopTab(), w.edit.GraphTab(), w.runs.timeline.WindowTab(), w.edit.ProblemsTab(), w.runs.artifacts.WindowTab(), w.runs.list.WindowTab()} {
		w.bench.AddTab(tab)
	}
	w.bench.AddTab(rehearsals.RehearseTab())
	w.bench.AddTab(rehearsals.TestsTab())
	w.bench.SetHeader(func() widget.Row { return append(w.edit.Title(), w.drafting.Status()...) }, w.runs.dialogs.Alert, w.runs.dialogs.Attend)
	w.bench.AddActions(w.runs.actions(w.edit)...)
	w.bench.AddActions(rehearsals.Actions()...)
	w.bench.AddActions(w.runs.resultActions()...)
	w.bench.AddActions(w.runs.listActions()...)
	w.bench.AddActions(w.edit.Actions()...)
	w.bench.AddActions(w.runs.timeline.ReadingActions()...)
	w.bench.AddActions(w.drafting.Action(), action.Action{Name: "Start screen", Do: d.home})
	w.bench.AddActions(w.bench.WindowActions()...)
	w.bench.AddActions(action.Action{Name: "Quit", Keys: []string{workbench.QuitKey}, Hint: "Quit", Do: d.quit})
	return w
}

// open shows what was asked for: a run, a file, the folder's one loop, or the start screen. It waits for the disk, so
// it is called only before the window is on the screen.
func (w window) open(at place) error {
	if at.file != "" {
		err := w.edit.Load(at.file)
		if at.run != nil {
			w.attach(at.run, at.snap, nil)
		}
		return err
	}
	if at.run != nil {
		w.attach(at.run, at.snap, w.edit.Load(at.snap.Source.Path))
		return nil
	}
	loops := edit.Loops(at.dir)
	if len(loops) == 1 {
		return w.edit.Load(filepath.Join(at.dir, loops[0]))
	}
	w.start.Show()
	return nil
}

// attach makes a run the current one and watches it, after its loop file was loaded, or failed to load with loadErr.
func (w window) attach(run *engine.Run, snap engine.Snapshot, loadErr error) {
	if errors.Is(loadErr, fs.ErrNotExist) {
		w.edit.LoadCopy(snap.Loop)
	} else if loadErr != nil {
		w.bench.Say(themes.Warning, "The run goes by its own copy of the loop: "+loadErr.Error())
	}
	w.runs.tracker.Attach(run, snap)
	w.bench.ShowTab(timeline.Scope)
}

// openRun shows a run with its loop, and then calls then.
func (w window) openRun(run *engine.Run, snap engine.Snapshot, then func()) {
	w.edit.LoadThen(snap.Source.Path, func(err error) {
		w.attach(run, snap, err)
		then()
	})
}

// leave calls then once the user has decided about unsent text, running nodes and unsaved files.
func (w window) leave(then func()) {
	rest := func() { w.runs.control.Leave(func() { w.edit.ConfirmQuit(then) }) }
	if unsent := slices.Concat(w.runs.timeline.Unsent(), w.runs.dialogs.Unsent(), w.edit.Unsent(), w.drafting.Unsent()); len(unsent) > 0 {
		w.bench.OpenDialog(dialog.ConfirmUnsent(unsent, w.edit.Copy, rest))
	} else {
		rest()
	}
}
