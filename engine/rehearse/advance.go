package rehearse

import (
	"fmt"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// maxMoves bounds the moves between two results: caps that lead to each other never come to rest.
const maxMoves = 10_000

// emit applies a move. A walk's clock stands still, at a time that is not the zero of an open visit.
func (f *frame) emit(events []machine.Event, err error) error {
	if err != nil {
		return err
	}
	err = machine.Apply(f.state, time.Unix(0, 0).UTC(), events)
	for len(f.moves) < len(f.state.Visits) {
		f.moves = append(f.moves, len(f.state.History))
	}
	return err
}

// settle ends the branches that fail_fast has doomed, and the wait before a retry.
func (f *frame) settle() error {
	var events []machine.Event
	m := f.machine()
	for _, v := range f.state.Open() {
		if m.Doomed(v) {
			events = append(events, m.Cancel(v.Index)...)
		} else if v.Wait != nil {
			events = append(events, m.Elapse(v.Wait.Until)...)
		}
	}
	return f.emit(events, nil)
}

// advance makes the moves that need no result, as a run without a supervisor does.
func (f *frame) advance() error {
	f.ready = nil
	if err := f.settle(); err != nil {
		return err
	}
	for range maxMoves {
		var err error
		switch f.state.Phase() {
		case machine.Ready:
			if len(f.state.Open()) == 0 {
				f.ready = machine.Clone(f.state)
			}
			err = f.emit(f.machine().Advance(runDir))
		case machine.Consulting:
			err = f.emit(f.machine().Dismiss())
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
	return fmt.Errorf("the run made %d moves around %s and opened no visit; let one of those caps lead to park", maxMoves, f.state.At)
}
