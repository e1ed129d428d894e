// Package runs tracks and drives the runs that are open in the IDE. It has no widgets:
// the tabs and dialogs in the packages below it listen to a Tracker.
package runs

import (
	"context"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
)

// Folders says where nodes run and where runs are kept.
type Folders struct{ Work, Runs string }

// Reader reads what it needs of a run from disk, off the goroutine that draws.
// The function that it returns is then called on that goroutine.
type Reader func(context.Context, *engine.Run, engine.Snapshot) (apply func(*Run))

// Tracker holds the open runs and the list of all runs. Its methods belong to the goroutine that draws.
type Tracker struct {
	Folders Folders
	// Detach has another process drive the run in that folder. If it is nil, runs cannot be handed on.
	Detach func(runDir string) error

	pump      *screen.Pump
	showError func(error)
	listeners listeners

	open       []*Run
	current    *Run // This is the run that the tabs show, or nil.
	starting   bool
	handingOn  bool             // Each driver hands its run to the background after the nodes under way.
	listed     []engine.Listing // These are the folder's runs as they were last read, newest first.
	listErr    error
	folderRead bool
	recallPath string // The latest run of this loop file is to be opened once the folder has been read.
}

type listeners struct {
	readers     []Reader
	show, list  []func()
	hide, close []func(*Run)
	documents   []func(r *Run, before Documents)
	driverLeft  []func(failure error)
}

// NewTracker starts to follow the folder of runs. Errors that have no other place go to showError.
func NewTracker(pump *screen.Pump, folders Folders, showError func(error)) *Tracker {
	t := &Tracker{Folders: folders, pump: pump, showError: showError}
	pump.Go(t.watchFolder)
	return t
}

// OnRead has read look at each new state of each open run. Call it before any run is opened.
func (t *Tracker) OnRead(read Reader) { t.listeners.readers = append(t.listeners.readers, read) }

// OnShow calls f when the current run has changed or another has become current, and each second while it works.
func (t *Tracker) OnShow(f func()) { t.listeners.show = append(t.listeners.show, f) }

// OnList calls f when the result of Listings may have changed.
func (t *Tracker) OnList(f func()) { t.listeners.list = append(t.listeners.list, f) }

// OnHide calls f with a run that is no longer the current one.
func (t *Tracker) OnHide(f func(*Run)) { t.listeners.hide = append(t.listeners.hide, f) }

// OnClose calls f with a run that is no longer open.
func (t *Tracker) OnClose(f func(*Run)) { t.listeners.close = append(t.listeners.close, f) }

// OnDocuments calls f when a run's documents have been read again.
func (t *Tracker) OnDocuments(f func(r *Run, before Documents)) {
	t.listeners.documents = append(t.listeners.documents, f)
}

// OnDriverLeft calls f when a driver of this IDE has left, with the reason if its run could not be handed on.
func (t *Tracker) OnDriverLeft(f func(failure error)) {
	t.listeners.driverLeft = append(t.listeners.driverLeft, f)
}

// Current returns the run that the tabs show, or nil.
func (t *Tracker) Current() *Run { return t.current }

// WhyNoRun is the reason that an action on the current run is off, or empty if there is one.
func (t *Tracker) WhyNoRun() string {
	if t.current == nil {
		return "no run is open"
	}
	return ""
}

// Report shows an error from any goroutine, unless it only says that ctx has ended.
func (t *Tracker) Report(ctx context.Context, err error) {
	if ctx.Err() == nil {
		t.pump.Post(func() { t.showError(err) })
	}
}

// Record makes a change to a run off the goroutine that draws, and then calls done or shows the refusal.
func (t *Tracker) Record(change func(context.Context) (engine.Snapshot, error), done func()) {
	t.pump.Go(func(ctx context.Context) {
		if _, err := change(ctx); err != nil {
			t.Report(ctx, err)
			return
		}
		t.pump.Post(done)
	})
}

func callAll(listeners []func()) {
	for _, f := range listeners {
		f()
	}
}
