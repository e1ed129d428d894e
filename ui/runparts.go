package ui

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/edit"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/artifacts"
	"github.com/loopdesk/loopdesk/ui/internal/runs/control"
	"github.com/loopdesk/loopdesk/ui/internal/runs/debug"
	"github.com/loopdesk/loopdesk/ui/internal/runs/dialogs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/runs/launch"
	"github.com/loopdesk/loopdesk/ui/internal/runs/list"
	"github.com/loopdesk/loopdesk/ui/internal/runs/results"
	"github.com/loopdesk/loopdesk/ui/internal/runs/timeline"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// runParts are the parts of a window that start, show and answer runs.
type runParts struct {
	tracker   *runs.Tracker
	timeline  *timeline.Tab
	artifacts *artifacts.Tab
	list      *list.Table
	dialogs   *dialogs.Presenter
	debugger  *debug.Debugger
	launcher  *launch.Launcher
	control   *control.Controller
	results   *results.Controller
}

func newRunParts(window *workbench.Window, pump *screen.Pump, theme *themes.Theme, editor *edit.Workspace, folders runs.Folders) runParts {
	tracker := runs.NewTracker(pump, folders, func(err error) { window.Say(themes.Error, err.Error()) })
	p := runParts{tracker: tracker}
	p.timeline = timeline.New(window, pump, theme, tracker, editor.Copy)
	p.artifacts = artifacts.New(pump, theme, tracker)
	p.debugger = debug.New(window, pump, tracker, editor)
	p.dialogs = dialogs.New(window, pump, tracker, editor, p.debugger)
	p.list = list.New(window, pump, theme, tracker, p.dialogs.Enter)
	p.launcher = launch.New(window, tracker, launch.Sources{WithLoop: editor.WithLoop, Breakpoints: p.debugger.BreakpointsFor, SelectedVisit: p.timeline.Selected})
	p.control = control.New(window, tracker, p.dialogs, p.debugger, func() { p.launcher.Start(engine.StartOptions{}) })
	p.results = results.New(window, pump, tracker, results.Host{Copy: editor.Copy, OpenRun: p.dialogs.Enter, LoopPath: editor.RecordedPath})
	p.timeline.DrawSummary = p.results.DrawSummary
	p.debugger.StartPaused = func() { p.launcher.Start(engine.StartOptions{Paused: true}) }
	p.debugger.ShowPause = p.dialogs.Present

	editor.OnLoop, editor.RunsDir = tracker.Recall, folders.Runs
	tracker.OnHide(func(r *runs.Run) { editor.ShowRun(r.Snap.Source.Path, graph.Overlay{}) })
	tracker.OnShow(func() {
		if r := tracker.Current(); r != nil {
			editor.ShowRun(r.Snap.Source.Path, display.Overlay(r.Snap))
		}
	})
	return p
}

// actions returns the actions on the current run, in the order in which help shows them.
func (p runParts) actions(editor *edit.Workspace) action.Table {
	openFile := func(path string) { editor.Open(path, loop.Pos{}) }
	return slices.Concat(p.dialogs.Actions(), p.control.Actions(), p.timeline.Actions(), p.launcher.Actions(),
		p.artifacts.Actions(openFile, p.dialogs.OfferRestore), p.debugger.Actions())
}

// listActions returns the actions of the Runs tab.
func (p runParts) listActions() action.Table {
	return slices.Concat(p.list.Actions(p.control.OfferAbort), p.results.RunActions(list.Scope, "the selected run", p.list.Selected), p.results.FolderActions(list.Scope))
}

// resultActions returns the next steps of the current run. The footer leaves them out, since its summary offers them.
func (p runParts) resultActions() action.Table {
	actions := p.results.RunActions(timeline.Scope, "this run", p.results.Current)
	for i := range actions {
		actions[i].Hint = ""
	}
	return actions
}
