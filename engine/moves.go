package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/observe"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// busy is the reason for refusing a command while another is under way.
const busy = "another command is changing this run; try again when it is done"

// Moves lists what a person can do to the run as it stands in s.
func (r *Run) Moves(ctx context.Context, s Snapshot) ([]Move, error) {
	return r.machine(ctx, s).Moves()
}

// Decide takes one of a gate's choices. Like every human move it only records:
// a driver takes the run on from the snapshot that is returned. But a move that ends a run
// which has no driver also runs the finally node. An illegal move gives a *Refusal.
func (r *Run) Decide(ctx context.Context, d Decision) (Snapshot, error) {
	d, err := r.checkAgainstFiles(ctx, d)
	if err != nil {
		return Snapshot{}, err
	}
	return r.tryUserMove(ctx, func(m *ledger.Move) error { return m.Emit(m.Decide(d)) })
}

// Answer answers pending questions: all that are given, or none.
func (r *Run) Answer(ctx context.Context, answers ...Answer) (Snapshot, error) {
	return r.tryUserMove(ctx, func(m *ledger.Move) error { return m.Emit(m.Answer(answers)) })
}

// Transition moves the run to a node along one of the transitions that Moves lists.
func (r *Run) Transition(ctx context.Context, to, note string) (Snapshot, error) {
	return r.tryUserMove(ctx, func(m *ledger.Move) error { return m.Emit(m.Transition(to, note)) })
}

// tryUserMove makes a move that only a person may make. It is refused while another command changes the run.
func (r *Run) tryUserMove(ctx context.Context, decide func(*ledger.Move) error) (Snapshot, error) {
	return r.tryCommit(ctx, refuseInsideRun(decide))
}

// waitUserMove is like tryUserMove, but waits for its turn instead of being refused.
func (r *Run) waitUserMove(ctx context.Context, decide func(*ledger.Move) error) (Snapshot, error) {
	return r.commit(ctx, refuseInsideRun(decide))
}

// refuseInsideRun wraps a move so that it is refused when it comes from one of the run's own nodes. That stops an eager agent,
// but not a hostile one.
func refuseInsideRun(decide func(*ledger.Move) error) func(*ledger.Move) error {
	return func(m *ledger.Move) error {
		if err := checkOutsideRun(m.State); err != nil {
			return err
		}
		return decide(m)
	}
}

func checkOutsideRun(s *State) error {
	if os.Getenv("LOOP_RUN_ID") == s.ID || os.Getenv("LOOP_ROOT_RUN_ID") == s.Root() {
		return machine.Refuse("this move is a person's to make, and the call comes from one of the run's own nodes")
	}
	return nil
}

// tryCommit is like commit, but is refused while another process holds the command lock.
// If the move ends a run that has no driver, it then runs the finally node.
func (r *Run) tryCommit(ctx context.Context, decide func(*ledger.Move) error) (Snapshot, error) {
	s, err := r.commitAsCommand(ctx, decide)
	return r.runFinally(ctx, s, err)
}

func (r *Run) commitAsCommand(ctx context.Context, decide func(*ledger.Move) error) (Snapshot, error) {
	r.commands.Lock()
	defer r.commands.Unlock()
	lock, err := r.folder.LockCommand()
	if errors.Is(err, store.ErrHeld) {
		return Snapshot{}, machine.Refuse(busy)
	} else if err != nil {
		return Snapshot{}, fmt.Errorf("the run cannot be locked: %w; check the folder's owner and permissions", err)
	}
	defer lock.Release()
	return r.commit(ctx, decide)
}

// commit waits for the move lock, makes a move and returns the run as the move left it, with any warnings about its observers.
func (r *Run) commit(ctx context.Context, decide func(*ledger.Move) error) (Snapshot, error) {
	l, err := r.ledger()
	if err != nil {
		return Snapshot{}, err
	}
	if err := l.OpenForMoves(); err != nil {
		return Snapshot{}, err
	}
	defer l.Close()
	var hub *observe.Hub
	var withStart bool
	record, err := l.Commit(ctx, func(m *ledger.Move) error {
		// A driver tells the observers of every record. If there is no driver, the maker of the move does.
		if !r.folder.Driven() {
			hub = observe.New(m.Loop, observe.Options{Folder: r.folder, WorkDir: m.State.WorkDir, Trace: r.hasTrace(), Warn: r.warnOfObserver})
			withStart = r.startUntold(m.State)
			if !withStart {
				l.OnRecord(m.State.Seq, hub.Record)
			}
		}
		return decide(m)
	})
	if err == nil && withStart && len(record.Events) > 0 {
		err = r.tellFromStart(hub, record.Seq)
	}
	warned := hub != nil && hub.Close(ctx)
	if err != nil {
		return Snapshot{}, err
	}
	if warned {
		return r.Snapshot()
	}
	compiled, err := l.Loop()
	return Snapshot{State: l.State, Loop: compiled, Driven: r.driven(l.State, r.folder.Driven())}, err
}

// machine returns the machine on a snapshot, for questions that make no move.
func (r *Run) machine(ctx context.Context, s Snapshot) machine.Machine {
	return ledger.ReadOnlyMachine(ctx, r.folder, r.path, s.Loop, s.State)
}

// Restore puts a frozen file back as it was when it was frozen. What it replaces is kept
// in the run's store. A parked run stays parked until a person resumes it.
func (r *Run) Restore(ctx context.Context, file string) (Snapshot, error) {
	return r.tryUserMove(ctx, func(m *ledger.Move) error {
		file := filepath.Base(file)
		freeze, frozen := m.State.Freezes[file]
		if !frozen {
			files := cmp.Or(strings.Join(slices.Sorted(maps.Keys(m.State.Freezes)), ", "), "none")
			return machine.Refuse(fmt.Sprintf("%s is not frozen; the frozen files are: %s", file, files))
		}
		if hash, err := r.folder.Keep(file); err != nil || hash == freeze.Hash {
			return err
		}
		data, err := r.folder.Get(freeze.Hash)
		if err == nil {
			err = r.folder.Replace(file, data)
		}
		return m.Emit(m.Restored(file), err)
	})
}
