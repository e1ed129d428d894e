// Package dialogs has a dialog for each kind of need, and leads the user to the runs that wait.
package dialogs

import (
	"context"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/debug"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// Editor is what the dialogs need of the editor.
type Editor interface {
	// Open shows a file, with the cursor at pos unless that is zero.
	Open(path string, pos loop.Pos)
	// Unsaved reports whether the file at path has edits that are not on disk.
	Unsaved(path string) bool
	// Copy puts text where the editor pastes from, and on the terminal's clipboard.
	Copy(text string)
}

// Presenter keeps a dialog ready for each open run that waits. Its methods belong to the goroutine that draws.
type Presenter struct {
	// AutoResult submits an external agent's document once it is accepted and has been still for a second.
	AutoResult bool
	// OpenRun shows a run's loop, attaches the run, and then calls then.
	OpenRun func(run *engine.Run, snap engine.Snapshot, then func())
	// Resume takes a stopped run on, and StartNew starts another.
	Resume   func(*runs.Run)
	StartNew func()

	window   *workbench.Window
	pump     *screen.Pump
	tracker  *runs.Tracker
	editor   Editor
	debugger *debug.Debugger

	byRun        map[*runs.Run]*runDialogs
	begun        []begun
	child        *runs.Run // This child of the current run has its dialog shown over that run. It may be nil.
	loadingChild bool
	waiting      []engine.Listing  // These are the folder's runs that need a person.
	announced    map[string]string // These are the waits that the terminal was told of, by run folder.
}

// runDialogs are the dialogs of one run.
type runDialogs struct {
	needDialog
	key       string        // It names the wait that the dialog is for.
	requested bool          // The user asked for the dialog before the run had been read.
	restore   *dialog.Box   // It is the latest offer to restore frozen files.
	output    dialog.Output // It is the failing output of a run that is parked or has stopped.
}

// needDialog is the dialog of a run's present wait. It lives as long as the wait, so that Esc loses nothing.
type needDialog struct {
	box    *dialog.Box
	update func(reading)      // It takes each later reading of the same wait, and may be nil.
	ended  func(wasOpen bool) // It is told when the wait is over, and may be nil.
}

// New makes the presenter.
func New(window *workbench.Window, pump *screen.Pump, tracker *runs.Tracker, editor Editor, debugger *debug.Debugger) *Presenter {
	p := &Presenter{window: window, pump: pump, tracker: tracker, editor: editor, debugger: debugger, byRun: map[*runs.Run]*runDialogs{}}
	tracker.OnRead(func(ctx context.Context, handle *engine.Run, snap engine.Snapshot) func(*runs.Run) {
		w := read(ctx, handle, snap)
		if stoppedOnError(snap) {
			w.key = errorKey(snap)
		}
		output := readFailingOutput(handle, snap)
		return func(r *runs.Run) {
			p.of(r).output = output
			p.update(r, w)
			p.childWasRead(r)
		}
	})
	tracker.OnDocuments(p.warnOfChanges)
	tracker.OnList(p.announceWaits)
	tracker.OnList(p.offerChild)
	tracker.OnHide(p.hide)
	tracker.OnClose(p.forget)
	return p
}

func (p *Presenter) of(r *runs.Run) *runDialogs {
	if p.byRun[r] == nil {
		p.byRun[r] = &runDialogs{}
	}
	return p.byRun[r]
}

// isShown reports whether box is still the dialog of the run's present wait.
func (p *Presenter) isShown(r *runs.Run, box *dialog.Box) bool {
	return p.byRun[r] != nil && p.byRun[r].box == box
}

// Present opens the dialog of a run that waits or has stopped on an error, as soon as the run has been read.
func (p *Presenter) Present(r *runs.Run) {
	if d := p.of(r); d.box != nil {
		d.box.Unasked = false
		p.window.OpenDialog(d.box)
	} else if r.Snap.Phase() == engine.AtChildren {
		p.presentFirstChild(r)
	} else {
		d.requested = r.Snap.Phase().Waits() || len(r.Snap.Requests) > 0 || stoppedOnError(r.Snap)
	}
}

func (p *Presenter) forget(r *runs.Run) {
	if r == p.child {
		p.hide(r)
	}
	delete(p.byRun, r)
}

func (p *Presenter) hide(r *runs.Run) {
	p.releaseChild()
	d := p.of(r)
	d.requested = false
	if d.box != nil {
		d.box.Close()
	}
}

// update keeps the run's dialog in step with its wait, whoever made the last move.
func (p *Presenter) update(r *runs.Run, w reading) {
	d := p.of(r)
	if w.key == d.key {
		if d.update != nil {
			d.update(w)
		}
		return
	}
	if d.box != nil {
		wasOpen := d.box.IsOpen()
		d.box.Close()
		if d.ended != nil {
			d.ended(wasOpen)
		}
	}
	d.key, d.needDialog = w.key, needDialog{}
	if w.key == "" {
		return
	}
	d.needDialog = p.dialogFor(r, w)
	d.box.ExtraButtons, d.box.Item = p.nextRunAction(), display.ItemOf(r.Snap)
	if (r == p.tracker.Current() || r == p.child) && (d.requested || !p.window.Typing()) {
		d.box.Unasked = !d.requested
		p.window.OpenDialog(d.box)
	}
	d.requested = false
}

func (p *Presenter) dialogFor(r *runs.Run, w reading) needDialog {
	if w.err != nil {
		return needDialog{box: dialog.Message("The run waits, but cannot be read", w.err.Error())}
	}
	if stoppedOnError(r.Snap) {
		return needDialog{box: p.resumeDialog(r)}
	}
	if w.request != nil {
		return p.requestDialog(r, w)
	}
	if len(w.questions) > 0 {
		return p.questionDialog(r, w)
	}
	switch r.Snap.Phase() {
	case engine.Paused:
		if runs.PausedWithChildren(r.Snap) {
			return p.pausedTreeDialog(r)
		}
		return p.pauseDialog(r, w)
	case engine.Picking:
		return p.pickDialog(r)
	case engine.AtGate:
		return p.gateDialog(r, w)
	case engine.External:
		d := p.newDispatch(r, w.draft)
		return needDialog{box: d.dialog.Box, update: d.update}
	default:
		return p.parkedDialog(r, w)
	}
}
