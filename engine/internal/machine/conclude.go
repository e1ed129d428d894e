package machine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// The limits on what a run's outputs add to its journal.
const (
	maxOutputBytes     = 64 << 10
	maxAllOutputsBytes = 1 << 20
)

// Conclusion follows the event that ends a run for good, in the same record, if the loop has outputs or a finally node.
type Conclusion struct {
	Outputs map[string]string `json:"outputs,omitempty"`
	Finally string            `json:"finally,omitempty"` // the node that is still to run
}

// Conclude returns the events that complete a move which has ended the run for good: the outputs, and the note that the
// finally node is to run. In a loop with a finally node, and in a child, a cap ends the run for good. Conclude returns nothing after any
// other move, and for a loop that has neither field. value gives the value of a placeholder, outside any visit.
//
// A caller drives a run's ending in three steps, and applies the events of each:
//
//  1. It calls Conclude after applying each move, as a part of that move. State.Outputs is then set.
//  2. If the phase is now Finishing, it ends the calls under way and calls OpenFinally.
//  3. It runs the command of FinallyVisit, and gives the result to CloseFinally. The phase is then Ended.
//
// State.End is set during all three, so no other move is possible.
func (m Machine) Conclude(value func(*loop.Ref) (string, error)) []Event {
	end, finally := m.State.End, m.Loop.Finally
	capIsFinal := finally != "" || m.State.Parent != nil
	if end == nil || !m.State.mayConclude || !capIsFinal && len(m.Loop.Outputs) == 0 {
		return nil
	}
	if end.Resumable && (end.Status != StatusMaxVisits || !capIsFinal) {
		return nil
	}
	outputs, warnings := m.renderOutputs(value)
	return append([]Event{{Concluded: &Conclusion{Outputs: outputs, Finally: finally}}}, warnings...)
}

// renderOutputs returns the outputs that have a value, and a warning for each of the others.
// One that is too long is left out, because a program that reads it could not tell that it was cut.
func (m Machine) renderOutputs(value func(*loop.Ref) (string, error)) (outputs map[string]string, warnings []Event) {
	outputs, total := map[string]string{}, 0
	for _, o := range m.Loop.Outputs {
		text, err := o.Text.Render(value)
		text = strings.ToValidUTF8(text, "\uFFFD")
		var problem string
		switch {
		case err != nil:
			problem = err.Error()
		case len(text) > maxOutputBytes:
			problem = "it is larger than the limit of 64 KiB; give the path of a file instead"
		case total+len(text) > maxAllOutputsBytes:
			problem = "the outputs together would pass the limit of 1 MiB; give the paths of files instead"
		default:
			outputs[o.Name], total = text, total+len(text)
			continue
		}
		warnings = append(warnings, Event{Warned: fmt.Sprintf("the output %s is left out: %s", o.Name, problem)})
	}
	if len(outputs) == 0 {
		return nil, warnings // The journal leaves an empty map out, so it would come back as nil.
	}
	return outputs, warnings
}

// OpenFinally closes the visits that the run's end has cut short, and opens that of the finally node. No budget, breakpoint
// or pause holds it back. It returns nothing unless the run is Finishing and that visit has yet to open.
func (m Machine) OpenFinally() []Event {
	s := m.State
	if s.Phase() != Finishing || FinallyVisit(s) != nil {
		return nil
	}
	var events []Event
	for _, v := range slices.Backward(s.Open()) { // Branches close before their parallel.
		closed := &Closed{Visit: v.Index, Outcome: Cancelled}
		if v.Launched() && v.Calls == 0 {
			closed.Call = &Call{Exit: exitCancelled}
		}
		events = append(events, Event{Closed: closed})
	}
	return append(events, Event{Opened: &Opened{Node: s.finally, Kind: loop.Command}})
}

// CloseFinally closes the visit of the finally node. A failure is a warning, and leaves the run's status as it is.
// fault, which may be nil, says why the command could not run. CloseFinally returns nothing unless that visit is open.
func (m Machine) CloseFinally(call Call, fault error) []Event {
	v := FinallyVisit(m.State)
	if v == nil || OwedFinally(m.State) == "" {
		return nil
	}
	events := []Event{{Closed: &Closed{Visit: v.Index, Call: &call}}}
	var problem string
	switch {
	case fault != nil:
		call.Exit, problem = max(call.Exit, 1), "could not run: "+fault.Error()
	case call.TimedOut:
		problem = "timed out"
	case call.Exit != 0:
		problem = fmt.Sprintf("exited %d", call.Exit)
	default:
		return events
	}
	return append(events, Event{Warned: "the finally node " + v.Node + " " + problem})
}

// FinallyVisit returns the visit of the finally node, open or not, or nil.
func FinallyVisit(s *State) *Visit { return s.Visit(s.finallyVisit) }

// OwedFinally returns the id of the finally node if the run has ended and that node has yet to run to its end, or else "".
func OwedFinally(s *State) string {
	if s.finallyVisit != 0 && !slices.Contains(s.open, s.finallyVisit) {
		return ""
	}
	return s.finally
}

func (s *State) applyConcluded(c *Conclusion) error {
	if s.End == nil {
		return fmt.Errorf("it concludes the run %s, which has not ended", s.ID)
	}
	s.End = &End{Status: s.End.Status, Reason: s.End.Reason}
	s.Outputs, s.finally, s.mayConclude = c.Outputs, c.Finally, false
	s.edit = Edit{} // A command that a person edited for the next visit was not meant for the finally node.
	return nil
}
