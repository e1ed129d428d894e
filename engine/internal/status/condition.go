// Package status says where a run stands and what it needs from a person.
// All wording of a run's condition is here, so that every front end tells the same.
package status

import (
	"cmp"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// Tone sorts conditions into the few classes that a front end gives a colour.
type Tone string

// The tones.
const (
	Working Tone = "working" // The run goes on by itself.
	Waiting Tone = "waiting" // The run cannot go on without a person.
	Good    Tone = "good"    // The run has ended well.
	Bad     Tone = "bad"     // The run has ended or stopped with a failure.
	Idle    Tone = "idle"    // Nothing happens, and nothing is wrong.
)

// Interrupted is the label of a run that was stopped or lost its driver. Every other label is a phase or an exit status.
const Interrupted = "interrupted"

// Condition is where a run stands.
type Condition struct {
	Label  string `json:"label"` // Label is one word, such as running, gate, interrupted or ok.
	Tone   Tone   `json:"tone"`
	Reason string `json:"reason"`         // Reason says why, in a sentence.
	Next   string `json:"next,omitempty"` // Next is what a person can do about it, if anything.

	Mark    string `json:"-"` // Mark is the symbol that a terminal shows before the label.
	Summary string `json:"-"` // Summary is the label and the node in a few words, for a header.
}

// Of returns the condition of a run. It needs no loop, so that a list of runs compiles none.
func Of(s *machine.State, driven bool, now time.Time) Condition {
	phase := s.Phase()
	switch {
	case phase == machine.Finishing:
		return ofFinishing(s, driven)
	case s.End != nil:
		return ofEnded(s)
	case phase.Waits():
		return ofWaiting(s)
	case !driven:
		return interrupted(s, whyUndriven(s))
	case len(s.Requests) > 0:
		return ofRequest(s)
	case len(s.Waits()) > 0:
		return sleeping(s.Waits()[0], now)
	}
	c := running(s)
	if phase == machine.Consulting {
		c.Label, c.Summary = string(phase), "the supervisor looks at "+s.Consult.Node
		c.Reason = c.Summary
	} else if s.Pausing {
		c.Summary, c.Reason = "pausing after "+s.At, c.Reason+", and the run pauses after it"
	}
	return c
}

// EndLabel returns the label of a run that has ended in that way.
// Ctrl-C is stored as aborted, but "aborted" is the word for a run that cannot be resumed.
func EndLabel(end machine.End) string {
	if end.Status == machine.StatusAborted && end.Resumable {
		return Interrupted
	}
	return string(end.Status)
}

// ofFinishing returns the condition of a run that has ended, and whose finally node has not.
func ofFinishing(s *machine.State, driven bool) Condition {
	node, ended := machine.OwedFinally(s), "the run has ended ("+string(s.End.Status)+")"
	if !driven {
		c := interrupted(s, ended+", but its finally node "+node+" has yet to run to its end")
		c.Summary = "interrupted at " + node
		return c
	}
	return Condition{
		Label: string(machine.Finishing), Tone: Working, Mark: "▶", Summary: "finishing with " + node,
		Reason: ended + ", and its finally node " + node + " is running",
	}
}

func ofEnded(s *machine.State) Condition {
	label := EndLabel(*s.End)
	c := Condition{Label: label, Tone: Bad, Mark: "✗", Summary: "ended " + label, Reason: cmp.Or(s.End.Reason, "the run came to its end at "+s.At)}
	switch {
	case label == Interrupted:
		return interrupted(s, "it was stopped at "+s.At)
	case s.End.Status == machine.StatusOK:
		c.Tone, c.Mark = Good, "✓"
	case s.End.Status == machine.StatusMaxVisits && s.End.Resumable:
		c.Summary, c.Next = label+" at "+s.At, "raise the cap, then resume the run"
	case s.End.Resumable:
		c.Summary, c.Next = label+" at "+s.At, "mend the cause, then resume the run"
	}
	return c
}

func interrupted(s *machine.State, reason string) Condition {
	return Condition{Label: Interrupted, Tone: Idle, Mark: "■", Summary: "interrupted at " + s.At, Reason: reason, Next: "resume the run"}
}

// whyUndriven says why a run that has work to do has no driver.
func whyUndriven(s *machine.State) string {
	switch {
	case len(s.Visits) == 0:
		return "it has not begun, and no process drives it"
	case s.Phase() == machine.Ready && len(s.SinceHuman()) == 0:
		return "it has its answer, but no process drives it on"
	}
	return "its driver went away at " + s.At
}

func ofWaiting(s *machine.State) Condition {
	phase := s.Phase()
	c := Condition{Label: string(phase), Tone: Waiting, Mark: "◆", Summary: "waits at " + s.At}
	switch phase {
	case machine.AtGate:
		c.Reason, c.Next = "waiting at the gate "+s.At, "decide at the gate"
	case machine.Asking:
		c.Summary, c.Reason, c.Next = "waits for answers", "waiting for answers", "answer the questions"
	case machine.Parked:
		c.Summary, c.Next = "parked at "+s.At, "mend the cause, then move the run on"
		c.Reason = c.Summary + ": " + s.Park.Reason
	case machine.External:
		v := s.Dispatch()
		c.Reason, c.Next = "waiting for "+v.Agent+" to write "+v.Document, "write the document, then report the result"
	case machine.Paused:
		c.Mark, c.Summary, c.Reason, c.Next = "‖", "paused before "+s.At, "paused at "+s.At, "continue or step the run"
		if s.NextEdited() {
			c.Summary += ", edited"
		}
	case machine.AtChildren:
		c.Reason, c.Next = s.At+" waits for its children, and they for a person", "answer what the children need, then resume the run"
	case machine.Picking:
		c.Reason, c.Next = "waiting for a pick at "+s.At, "compare the results, and pick the one to merge"
	case machine.Resting:
		c.Tone, c.Mark, c.Summary, c.Reason, c.Next = Idle, "◇", "resting at "+s.At, "resting at "+s.At, "leave the run so, or move it on"
	case machine.Ready, machine.Running, machine.Sleeping, machine.Consulting, machine.Finishing, machine.Ended:
	}
	return c
}

func sleeping(w machine.Wait, now time.Time) Condition {
	c := Condition{
		Label: string(machine.Sleeping), Tone: Working, Mark: "◷", Next: "wait, or cut the wait short",
		Reason: "waiting until " + w.Until.Local().Format("Jan 2 15:04:05") + ": " + w.Reason,
	}
	left := max(w.Until.Sub(now), 0).Truncate(time.Second).String()
	switch w.Cause {
	case machine.WaitRateLimit:
		c.Summary = "rate limit: retry in " + left
	case machine.WaitRetry:
		c.Summary = "retry in " + left
	case machine.WaitSupervisor:
		c.Summary = "supervisor: waits " + left
	}
	return c
}

// Answered returns the condition of a run whose journal says that it waits for its children, although one of them can go on.
func Answered(s *machine.State, driven bool) Condition {
	if driven {
		return running(s)
	}
	return interrupted(s, "a child has its answer, but no process drives it on")
}

func running(s *machine.State) Condition {
	return Condition{Label: string(machine.Running), Tone: Working, Mark: "▶", Summary: "running " + s.At, Reason: s.At + " is running"}
}
