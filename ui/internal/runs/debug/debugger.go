// Package debug is the IDE's debugger: breakpoints, pausing and stepping, and changes to a run while it holds.
package debug

import (
	"context"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// Editor is what the debugger needs of the editor.
type Editor interface {
	// WithLoop saves the loop and, if it has no errors, passes it on.
	WithLoop(use func(*loop.Loop))
	// Breakpoints are the marked nodes of the loop file at path, if that is the loop on show.
	Breakpoints(path string) (nodes []string, shown bool)
	// SetBreakpoints marks those nodes of the loop on show, and no others.
	SetBreakpoints(nodes []string)
	// ToggleBreakpoint marks or clears the node that the user is at. It returns its id, or "" if it could not.
	ToggleBreakpoint() string
	// OpenAndWatchSaves shows a file, and calls saved whenever its text has come to agree with the disk.
	OpenAndWatchSaves(path string, saved func())
	// WithSaved calls then once the file at path has no edits that are not on disk.
	WithSaved(path string, then func())
	// CloseIfSaved closes the file at path, unless it has edits that are not on disk.
	CloseIfSaved(path string)
}

// Debugger acts on the open runs. Its methods belong to the goroutine that draws.
type Debugger struct {
	// StartPaused starts a new run that pauses before its first visit.
	StartPaused func()
	// ShowPause opens the dialog of a paused run.
	ShowPause func(*runs.Run)

	window  *workbench.Window
	pump    *screen.Pump
	tracker *runs.Tracker
	editor  Editor
	sync    breakpointSync
	drafts  map[*runs.Run]*visitDraft // These are the drafts that were opened last.
}

// New makes the debugger.
func New(window *workbench.Window, pump *screen.Pump, tracker *runs.Tracker, editor Editor) *Debugger {
	d := &Debugger{window: window, pump: pump, tracker: tracker, editor: editor, drafts: map[*runs.Run]*visitDraft{}}
	tracker.OnShow(func() {
		if r := tracker.Current(); r != nil {
			d.showBreakpoints(r)
		}
	})
	tracker.OnClose(func(r *runs.Run) { delete(d.drafts, r) })
	return d
}

// Adopt saves the loop in the editor and has the run go on with it.
func (d *Debugger) Adopt(r *runs.Run) { d.AdoptThen(r, func() {}) }

// AdoptThen is like Adopt, and calls then if the run has taken the loop.
func (d *Debugger) AdoptThen(r *runs.Run, then func()) {
	d.editor.WithLoop(func(l *loop.Loop) {
		d.tracker.Record(func(ctx context.Context) (engine.Snapshot, error) { return r.Handle.Adopt(ctx, l) }, func() {
			d.sendBreakpoints(r, l)
			d.window.Say(themes.OK, "The run now goes by the edited loop.")
			then()
		})
	})
}
