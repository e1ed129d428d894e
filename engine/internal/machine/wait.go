package machine

import (
	"fmt"
	"slices"
	"time"
)

// WaitCause is why a run or a visit waits.
type WaitCause string

// The causes of a wait.
const (
	WaitRateLimit  WaitCause = "rate_limit"
	WaitRetry      WaitCause = "retry"
	WaitSupervisor WaitCause = "supervisor"
)

// Wait is a deadline on the wall clock. It is journaled, so it outlives a restart.
type Wait struct {
	Until  time.Time `json:"until"`
	Cause  WaitCause `json:"cause"`
	Reason string    `json:"reason,omitempty"`
}

// Woken ends a wait.
type Woken struct {
	Visit int  `json:"visit,omitempty"` // zero for the run's own wait
	Human bool `json:"human,omitempty"`
}

// Waits returns the waits under way: the supervisor's, and those of open visits.
func (s *State) Waits() []Wait {
	if s.End != nil || s.Park != nil {
		return nil
	}
	var waits []Wait
	if s.Wait != nil {
		waits = append(waits, *s.Wait)
	}
	for _, v := range s.Open() {
		if v.Wait != nil {
			waits = append(waits, *v.Wait)
		}
	}
	return waits
}

// RateLimited records a call that met a rate limit. Its visit stays open, and is tried again after the wait. After maxRetries
// such waits in a row the run stops, unless that would cut another branch short.
func (m Machine) RateLimited(index int, call Call, wait Wait, maxRetries int) []Event {
	v := m.State.Visit(index)
	atWork := func(o *Visit) bool { return o != v && o.Launched() && o.Wait == nil && o.Limits == 0 }
	if v.Limits >= maxRetries && !slices.ContainsFunc(m.State.Open(), atWork) {
		reason := fmt.Sprintf("%s was still rate-limited after %d retries: %s", v.Node, v.Limits, wait.Reason)
		return []Event{{Tried: &Tried{Visit: index, Call: call}}, EndRateLimited.event(reason)}
	}
	return []Event{{Tried: &Tried{Visit: index, Call: call, Wait: &wait}}}
}

// Retry records a failed call that its node repeats. It returns nothing if the visit is to be closed.
// If the call has used up a budget, the run parks before the repeat.
func (m Machine) Retry(index int, call Call, now time.Time) []Event {
	v := m.State.Visit(index)
	retry := m.Loop.Node(v.Node).Retry
	if call.Exit == 0 || v.Retries >= retry.Times || m.MustCancel(v) {
		return nil
	}
	reason := fmt.Sprintf("%s exited %d; retry %d of %d", v.Node, call.Exit, v.Retries+1, retry.Times)
	events := []Event{{Tried: &Tried{Visit: index, Call: call, Wait: &Wait{Until: now.Add(retry.Delay), Cause: WaitRetry, Reason: reason}}}}
	if v.Parent > 0 { // Other branches may still be at work.
		return events
	}
	return append(events, m.parkIfOverBudgetAfter(call)...)
}

// EndElapsedWaits ends the waits whose time has come.
func (m Machine) EndElapsedWaits(now time.Time) []Event {
	return m.wake(false, func(w *Wait) bool { return !w.Until.After(now) })
}

// Wake ends every wait because a person asks for it, and lifts the supervisor's pause.
func (m Machine) Wake() ([]Event, error) {
	events := m.wake(true, func(*Wait) bool { return true })
	if len(events) == 0 {
		return nil, Refuse("the run is not waiting for a time to come")
	}
	dismissal, err := m.Dismiss()
	return append(events, dismissal...), err
}

func (m Machine) wake(human bool, over func(*Wait) bool) []Event {
	if m.State.End != nil || m.State.Park != nil {
		return nil
	}
	var events []Event
	if w := m.State.Wait; w != nil && over(w) {
		events = append(events, Event{Woken: &Woken{Human: human}})
	}
	for _, v := range m.State.Open() {
		if v.Wait != nil && over(v.Wait) {
			events = append(events, Event{Woken: &Woken{Visit: v.Index, Human: human}})
		}
	}
	return events
}

func (s *State) addWaitNotice(subject string, w *Wait) {
	text := fmt.Sprintf("waiting until %s: %s", w.Until.Local().Format("Jan 2 15:04:05"), w.Reason)
	s.addNotice(Notice{Kind: NoticeWait, Subject: subject, Value: string(w.Cause), Text: text})
}

func (s *State) applyWoken(e *Woken) error {
	if e.Human {
		s.addNotice(Notice{Kind: NoticeControl, Text: "the wait was cut short"})
	}
	if e.Visit == 0 {
		s.Wait = nil
		return nil
	}
	v, err := s.mutableVisit(e.Visit)
	if err == nil {
		v.Wait, v.CallStartedAt = nil, s.UpdatedAt
	}
	return err
}

func (s *State) applyResumed() error {
	if s.End != nil {
		s.consults = 0
		s.consulted = s.consulted && s.End.Status != StatusMaxVisits
	}
	if s.End != nil && s.End.Status == StatusRateLimitExhausted {
		for _, index := range s.open {
			v, err := s.mutableVisit(index)
			if err != nil {
				return err
			}
			v.Limits = 0
		}
	}
	s.End = nil
	s.voidRequests(0)
	s.restartCalls()
	s.addNotice(Notice{Kind: NoticeControl, Text: "resumed"})
	return nil
}

// Tried records a call that did not close its visit.
type Tried struct {
	Visit int `json:"visit"`
	Call
	// Finished marks a call that ran to its end but could not be judged, so
	// that a resume judges it and does not repeat it.
	Finished bool  `json:"finished,omitempty"`
	Wait     *Wait `json:"wait,omitempty"` // before the next call
	// FollowUp marks a call whose agent has had the prompt, and is called again for a person's messages.
	FollowUp bool `json:"followUp,omitempty"`
}
