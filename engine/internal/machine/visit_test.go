package machine_test

import (
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestAVisitKnowsTheTimeOfItsCalls(t *testing.T) {
	s, at := machine.NewState(), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	failed := machine.Call{Exit: 1, Millis: 2000}
	for i, step := range []struct {
		event  machine.Event
		starts bool
		busy   time.Duration
	}{
		{machine.Event{Opened: &machine.Opened{Node: "a", Kind: loop.Command}}, true, 0},
		{machine.Event{Tried: &machine.Tried{Visit: 1, Call: failed, Wait: &machine.Wait{Cause: machine.WaitRetry}}}, false, 2 * time.Second},
		{machine.Event{Woken: &machine.Woken{Visit: 1}}, true, 2 * time.Second},
		{machine.Event{Resumed: true}, true, 2 * time.Second},
		{machine.Event{Parked: &machine.Park{Cause: machine.ByBudget}}, false, 2 * time.Second},
		{machine.Event{Moved: &machine.Moved{To: "a", Edge: machine.EdgeResume, Human: true}}, true, 2 * time.Second},
		{machine.Event{Closed: &machine.Closed{Visit: 1, Call: &failed}}, false, 4 * time.Second},
	} {
		at = at.Add(time.Hour)
		if err := machine.Apply(s, at, []machine.Event{step.event}); err != nil {
			t.Fatal(err)
		}
		if v := s.Visit(1); v.CallStartedAt.Equal(at) != step.starts || v.Busy != step.busy {
			t.Errorf("step %d at %s: the call began at %s, and the visit was busy for %s", i, at, v.CallStartedAt, v.Busy)
		}
	}
}
