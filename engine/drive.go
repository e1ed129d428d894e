package engine

import (
	"context"
	"errors"
	"io"

	"github.com/loopdesk/loopdesk/engine/internal/call"
	"github.com/loopdesk/loopdesk/engine/internal/drive"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/observe"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// ErrDriven is returned by Drive when the run has a driver already.
var ErrDriven = errors.New("another process drives this run")

type (
	// Agent answers a prompt inside your program, in place of an agent CLI. An error counts as exit 1.
	Agent = call.Agent
	// Request is what an Agent is asked.
	Request = call.Request
	// Reply is what an Agent answers.
	Reply = call.Reply
	// Event is what an Observer is told. It is the payload that a loop's hooks get.
	Event = observe.Event
	// Observer is told of each event in order, on a goroutine of its own. It cannot stop or stall a run.
	Observer = func(context.Context, Event) error
)

// DriveOptions say how to drive a run.
type DriveOptions struct {
	// Wait stays with a run that waits for a person, and goes on when anyone makes the move.
	Wait bool
	// Live talks two-way to the agents for which the loop does not set live.
	Live bool
	// NoSupervisor lets the run do what it would if the loop had no supervisor.
	NoSupervisor bool
	// Leave, once closed, has Drive return when the calls under way have ended, so that another driver can go on.
	Leave <-chan struct{}
	// Trace writes trace.ndjson and trace.json, as a trace_file observer does.
	Trace bool
	// Stderr gets the lines of a console observer, and observers' failures, which are also warnings on the run. Nil drops them.
	Stderr io.Writer
	// Agents answer in place of the loop's agents of those names.
	Agents map[string]Agent
	// Observers are told of events besides the loop's hooks.
	Observers []Observer
}

// Drive executes the run's nodes until it ends or, without Wait, needs a
// person. It also resumes a run that was interrupted. How the run fared is in
// the snapshot, not in the error. When ctx ends, Drive ends the processes that
// it started, leaves the run resumable and returns ctx's error.
//
// It drives the run's children too. On a child it drives the whole tree, from its root.
func (r *Run) Drive(ctx context.Context, opts DriveOptions) (Snapshot, error) {
	s, err := r.Snapshot()
	if err != nil {
		return Snapshot{}, err
	} else if s.Parent != nil {
		return r.driveTreeOf(ctx, s, opts)
	}
	return r.drive(ctx, opts, nil, func(*State) {})
}

// drive drives this run and its children. tree is nil unless the driver of the run's parent calls it.
func (r *Run) drive(ctx context.Context, opts DriveOptions, tree *drive.Tree, onRecord func(*State)) (Snapshot, error) {
	l, err := r.ledger()
	if err != nil {
		return Snapshot{}, err
	}
	compiled, err := l.Loop()
	if err != nil {
		return Snapshot{}, err
	}
	hub := observe.New(compiled, observe.Options{
		Folder: r.folder, WorkDir: l.State.WorkDir, Trace: opts.Trace || r.hasTrace(), Stderr: opts.Stderr, Extra: opts.Observers, Warn: r.warnOfObserver,
	})
	notified := l.State.Seq
	if r.startUntold(l.State) {
		notified = 0
	}
	l.OnRecord(notified, func(record machine.Record, s *State) {
		hub.Record(record, s)
		onRecord(s)
	})
	err = drive.Run(ctx, l, drive.Options{
		Wait: opts.Wait, Live: opts.Live, Leave: opts.Leave, NoSupervisor: opts.NoSupervisor, Agents: opts.Agents, Emit: hub.Emit,
		Children: r.childRuns(opts), Tree: tree,
	})
	if errors.Is(err, store.ErrHeld) {
		err = ErrDriven
	}
	hub.Close(ctx)
	r.useAsReader(l.Clone())
	s, readErr := r.Snapshot()
	if err == nil {
		err = readErr
	}
	return s, err
}
