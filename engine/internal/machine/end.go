package machine

import "fmt"

// Status is how a run ended.
type Status string

// The exit statuses of a run.
const (
	StatusOK                    Status = "ok"
	StatusError                 Status = "error"
	StatusAborted               Status = "aborted"
	StatusMaxVisits             Status = "max_visits"
	StatusCompletedWithFailures Status = "completed_with_failures"
	StatusRateLimitExhausted    Status = "rate_limit_exhausted"
	StatusSupervisorAbort       Status = "supervisor_abort"
	StatusSupervisorMaxCalls    Status = "supervisor_max_calls"
	StatusSupervisorTimeout     Status = "supervisor_timeout"
)

// End says how a run ended, and whether it can be resumed.
type End struct {
	Status    Status `json:"status"`
	Reason    string `json:"reason,omitempty"`
	Resumable bool   `json:"resumable,omitempty"`
}

// Ending is one of the ways in which a run ends or stops. The journal stores only the End that it stands for.
type Ending int

// The endings. A run cannot be resumed after the first four.
const (
	EndCompleted          Ending = iota + 1 // The run came to its end.
	EndWithFailures                         // The run came to its end, but a failure was not handled.
	EndFailedStop                           // The run came to a stop that the loop marks as a failure.
	EndAborted                              // A person ended the run for good.
	EndInterrupted                          // A person stopped the run, as with Ctrl-C.
	EndDriverError                          // The driver met an error, such as a full disk.
	EndCapReached                           // A node reached its max_visits and has no on_cap.
	EndRateLimited                          // A call was still rate-limited after its last retry.
	EndSupervisorAbort                      // The supervisor stopped the run, or gave advice that is not allowed.
	EndSupervisorMaxCalls                   // The supervisor was needed more often than max_calls allows.
	EndSupervisorTimeout                    // The supervisor did not answer in time.
)

// event returns the event that ends a run in that way. No other code builds one.
func (how Ending) event(reason string) Event {
	end := End{Reason: reason}
	switch how {
	case EndCompleted:
		end.Status = StatusOK
	case EndWithFailures:
		end.Status = StatusCompletedWithFailures
	case EndFailedStop:
		end.Status = StatusError
	case EndAborted:
		end.Status = StatusAborted
	case EndInterrupted:
		end.Status, end.Resumable = StatusAborted, true
	case EndDriverError:
		end.Status, end.Resumable = StatusError, true
	case EndCapReached:
		end.Status, end.Resumable = StatusMaxVisits, true
	case EndRateLimited:
		end.Status, end.Resumable = StatusRateLimitExhausted, true
	case EndSupervisorAbort:
		end.Status, end.Resumable = StatusSupervisorAbort, true
	case EndSupervisorMaxCalls:
		end.Status, end.Resumable = StatusSupervisorMaxCalls, true
	case EndSupervisorTimeout:
		end.Status, end.Resumable = StatusSupervisorTimeout, true
	}
	return Event{Ended: &end}
}

// describe says how the run ended, for a refusal. Ctrl-C is stored as aborted,
// but to users that word means a run that cannot be resumed.
func (e End) describe() string {
	switch {
	case !e.Resumable:
		return fmt.Sprintf("the run has ended (%s)", e.Status)
	case e.Status == StatusAborted:
		return "the run has stopped; resume it first"
	}
	return fmt.Sprintf("the run has stopped (%s); resume it first", e.Status)
}

// finish ends a run that has come to its end. unhandled says that a node failed in this
// same move, which the state does not show yet.
func (m Machine) finish(unhandled bool) Event {
	if m.State.unhandledFailure || unhandled {
		return EndWithFailures.event("a node failed and no edge handled it")
	}
	if m.noItemDone() {
		return EndWithFailures.event("no item was done: each was given up or changed nothing")
	}
	return EndCompleted.event("")
}

// finishWithoutEdge ends a run whose last node has no edge to take. A changed frozen file
// counts as a failure here, because parking would repeat the node when the run is resumed.
func (m Machine) finishWithoutEdge(unhandled bool) (Event, error) {
	if park, err := m.freezePark(); park != nil {
		return EndWithFailures.event(park.Reason), nil
	} else if err != nil {
		return Event{}, err
	}
	return m.finish(unhandled), nil
}

// Stop ends the run from outside its graph. It returns nothing if the run has ended
// already, except that a run that could be resumed can still be ended for good.
func (m Machine) Stop(how Ending, reason string) []Event {
	e := how.event(reason)
	if old := m.State.End; old != nil && (!old.Resumable || e.Ended.Resumable) {
		return nil
	}
	return []Event{e}
}

// Resume takes up a run that has stopped and can be resumed, or that lost its driver during a visit.
func (m Machine) Resume() []Event {
	if end := m.State.End; end != nil && end.Resumable || m.State.Phase() == Running {
		return []Event{{Resumed: true}}
	}
	return nil
}
