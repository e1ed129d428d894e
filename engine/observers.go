package engine

import (
	"context"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/observe"
)

// hasTrace reports whether the run has a trace file, which every later process must append to.
func (r *Run) hasTrace() bool { return exists(r.folder.Path("trace.ndjson")) }

// startUntold reports whether the observers have yet to be told of the run's first record.
// That is left to the first driver, or to the maker of the first move.
func (r *Run) startUntold(s *State) bool { return s.Seq == 1 && !r.folder.EverDriven() }

// tellFromStart tells the observers of the run's records up to the one with that number.
func (r *Run) tellFromStart(hub *observe.Hub, last int) error {
	l := ledger.New(r.folder, r.path)
	l.OnRecord(0, func(record machine.Record, s *State) {
		if record.Seq <= last {
			hub.Record(record, s)
		}
	})
	return l.Sync()
}

// warnOfObserver records a warning, unless the run has one for the same cause. Unlike commit, it starts no observers.
func (r *Run) warnOfObserver(ctx context.Context, w observe.Warning) error {
	l, err := r.ledger()
	if err != nil {
		return err
	}
	if err := l.OpenForMoves(); err != nil {
		return err
	}
	defer l.Close()
	_, err = l.Commit(ctx, func(m *ledger.Move) error {
		if slices.ContainsFunc(m.State.Warnings, w.SameCause) {
			return nil
		}
		// The time of an ended run's last record is shown as its end, which a late warning must not move.
		if m.State.End != nil {
			m.At = m.State.UpdatedAt
		}
		return m.Add(machine.Event{Warned: w.String()})
	})
	return err
}
