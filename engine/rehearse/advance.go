package rehearse

import (
	"errors"
	"fmt"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// maxMoves limits the moves between two results, because on_cap edges that lead to each other would never stop.
const maxMoves = 10_000

// apply applies the events of a move, unless err is set. All events get the same time. It is not the zero time,
// which marks a visit as still open.
func (f *frame) apply(events []machine.Event, err error) error {
	if err != nil {
		return err
	}
	err = machine.Apply(f.state, time.Unix(0, 0).UTC(), events)
	for len(f.moves) < len(f.state.Visits) {
		f.moves = append(f.moves, len(f.state.History))
	}
	return err
}

// skipWaits cancels the branches that fail_fast or enough ends, and skips the delay before a retry.
func (f *frame) skipWaits() error {
	var events []machine.Event
	m := f.machine()
	for _, v := range f.state.Open() {
		if m.MustCancel(v) {
			events = append(events, m.Cancel(v.Index)...)
		} else if v.Wait != nil {
			events = append(events, m.EndElapsedWaits(v.Wait.Until)...)
		}
	}
	return f.apply(events, nil)
}

// advance makes the moves that need no result, as a run without a supervisor does.
func (f *frame) advance() error {
	f.ready = nil
	if err := f.skipWaits(); err != nil {
		return err
	}
	for range maxMoves {
		var err error
		switch f.state.Phase() {
		case machine.Ready:
			if len(f.state.Open()) == 0 {
				f.ready = machine.Clone(f.state)
			}
			err = f.apply(f.machine().Advance(runDir))
		case machine.Consulting:
			err = f.apply(f.machine().Dismiss())
		default:
			events, settleErr := f.settleChildren()
			if events == nil && settleErr == nil {
				return f.conclude()
			}
			err = f.apply(events, settleErr)
		}
		if unlisted, ok := errors.AsType[unlistedError](err); ok {
			f.unlisted = unlisted.at
			return nil
		} else if err != nil {
			return f.stopAtCondition(err)
		}
		clear(f.world.decided)
		f.world.tasks = nil
	}
	return fmt.Errorf("the run made %d moves around %s and opened no visit; let one of those caps lead to park", maxMoves, f.state.At)
}
