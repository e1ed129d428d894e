package observe

import (
	"fmt"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/status"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Event is what an observer is told. Fields that do not apply are left empty.
type Event struct {
	Event    string    `json:"event"`
	RunID    string    `json:"run_id"`
	LoopName string    `json:"loop_name"`
	At       time.Time `json:"at"`
	Text     string    `json:"text"` // all of it in one line

	NodeID       string    `json:"node_id,omitempty"`
	NodeType     string    `json:"node_type,omitempty"`
	Index        int       `json:"index,omitempty"` // of the visit among all of the run's
	Visit        int       `json:"visit,omitempty"` // among the node's
	ExitCode     *int      `json:"exit_code,omitempty"`
	Outcome      string    `json:"outcome,omitempty"`
	Next         string    `json:"next,omitempty"`
	StartedAt    time.Time `json:"started_at,omitzero"` // of the visit or run that ends
	DurationMS   int64     `json:"duration_ms,omitempty"`
	InputTokens  int64     `json:"input_tokens,omitempty"`
	OutputTokens int64     `json:"output_tokens,omitempty"`
	CostUSD      float64   `json:"cost_usd,omitempty"`
	ExitStatus   string    `json:"exit_status,omitempty"`
	Until        time.Time `json:"until,omitzero"`

	ParentRunID string `json:"parent_run_id,omitempty"`
	ChildRunID  string `json:"child_run_id,omitempty"` // the child that the event is about
	Item        string `json:"item,omitempty"`         // the item of that child, in one short line
	Commands    string `json:"commands,omitempty"`     // those that answer a child's need or a pick, one on each line
}

func newEvent(s *machine.State, name, text string) Event {
	const longest = 1000
	text = strings.Join(strings.Fields(text[:min(len(text), longest)]), " ")
	e := Event{Event: name, RunID: s.ID, LoopName: s.LoopName, At: s.UpdatedAt, Text: strings.ToValidUTF8(s.LoopName+" "+s.ID+": "+text, "")}
	if s.Parent != nil {
		e.ParentRunID = s.Parent.Run
	}
	return e
}

func visitEvent(s *machine.State, v *machine.Visit, name, text string) Event {
	e := newEvent(s, name, v.Node+" "+text)
	e.NodeID, e.NodeType, e.Index, e.Visit = v.Node, string(v.Kind), v.Index, v.Number
	return e
}

func (e Event) withTotals(since time.Time, u machine.Usage) Event {
	e.StartedAt, e.DurationMS = since, e.At.Sub(since).Milliseconds()
	e.InputTokens, e.OutputTokens, e.CostUSD = u.InputTokens, u.OutputTokens, u.CostUSD
	return e
}

// events returns what a record means to observers. s is the state just after it.
func events(r machine.Record, s *machine.State) []Event {
	var all []Event
	opened := len(s.Visits)
	for _, e := range r.Events {
		if e.Opened != nil {
			opened--
		}
	}
	for i, e := range r.Events {
		switch {
		case e.Started != nil:
			all = append(all, newEvent(s, "run_start", "started"))
		case e.Resumed:
			all = append(all, newEvent(s, "run_start", "resumed"))
		case e.Opened != nil:
			opened++
			all = append(all, openEvents(s, s.Visit(opened))...)
		case e.Closed != nil:
			all = append(all, closeEvents(s, s.Visit(e.Closed.Visit), r.Events[i:])...)
			if v := machine.FinallyVisit(s); v != nil && v.Index == e.Closed.Visit {
				all = append(all, endEvent(s, *s.End))
			}
		case e.Tried != nil && e.Tried.Wait != nil && e.Tried.Wait.Cause == machine.WaitRateLimit:
			wait := visitEvent(s, s.Visit(e.Tried.Visit), "rate_limit_wait", "waits for a rate limit: "+e.Tried.Wait.Reason)
			wait.Until = e.Tried.Wait.Until
			all = append(all, wait)
		case e.Child != nil:
			all = append(all, childEvents(s, *e.Child)...)
		case e.Requested != nil:
			all = append(all, requestEvents(s, *e.Requested)...)
		case e.Ended != nil && s.Phase() != machine.Finishing:
			all = append(all, endEvent(s, *e.Ended))
		default:
			all = append(all, attentionEvents(s, e)...)
		}
	}
	return all
}

// endEvent returns run_end, which comes after the finally node if the loop has one.
func endEvent(s *machine.State, end machine.End) Event {
	e := newEvent(s, "run_end", endText(end))
	e.ExitStatus = string(end.Status)
	return e.withTotals(s.StartedAt, s.Usage)
}

// endText says how a run ended. Ctrl-C reads "interrupted", though its exit status is aborted.
func endText(end machine.End) string {
	text := status.EndLabel(end)
	if text != status.Interrupted {
		text = "ended " + text
	}
	if end.Reason != "" && end.Reason != text {
		text += ": " + end.Reason
	}
	return text
}

func openEvents(s *machine.State, v *machine.Visit) []Event {
	all := []Event{visitEvent(s, v, "node_start", "started")}
	if v.Kind == loop.Gate {
		all = append(all, visitEvent(s, v, "gate_waiting", "waits for a decision"))
	}
	return all
}

func closeEvents(s *machine.State, v *machine.Visit, after []machine.Event) []Event {
	text := "ended"
	if v.Exit != nil {
		text = fmt.Sprintf("exited %d", *v.Exit)
	}
	usage := v.Usage
	if v.Kind == loop.Subloop { // Its children and its steps have each reported their own.
		usage = machine.Usage{}
	}
	end := visitEvent(s, v, "node_end", text).withTotals(v.StartedAt, usage)
	end.ExitCode, end.Outcome = v.Exit, v.Outcome
	for _, e := range after {
		if e.Moved != nil && e.Moved.From == v.Node && end.Next == "" {
			end.Next = e.Moved.To
		}
	}
	if !v.Failed() {
		return []Event{end}
	}
	failed := end
	failed.Event = "node_error"
	return []Event{failed, end}
}

// requestEvents tells of an agent's request, unless it was allowed at once.
func requestEvents(s *machine.State, q machine.Request) []Event {
	if _, settled := machine.ReplyTo(s, q.ID); settled {
		return nil
	}
	if q.Question {
		return []Event{visitEvent(s, s.Visit(q.Visit), "question_waiting", "waits for an answer: "+q.Text)}
	}
	return []Event{visitEvent(s, s.Visit(q.Visit), "permission_waiting", "waits for a permission: "+q.Text)}
}

// attentionEvents returns the observer events for questions, parks, human moves and the supervisor's advice.
func attentionEvents(s *machine.State, e machine.Event) []Event {
	var all []Event
	add := func(name, text string) {
		event := newEvent(s, name, text)
		event.NodeID = s.At
		all = append(all, event)
	}
	switch {
	case e.Asked != nil:
		add("question_waiting", e.Asked.ID+" waits for an answer")
	case e.Answered != nil:
		add("human_move", "answered "+e.Answered.ID)
	case e.Said != nil:
		add("human_move", "said: "+e.Said.Text)
	case e.Replied != nil && !e.Replied.ByRule:
		add("human_move", fmt.Sprintf("%s request %d", machine.DescribeReply(*e.Replied), e.Replied.Request))
	case e.Moved != nil && e.Moved.Human:
		add("human_move", fmt.Sprintf("%s: %s → %s %s", e.Moved.Edge, e.Moved.From, e.Moved.To, e.Moved.Note))
	case e.Advised != nil:
		add("supervisor_check_end", "the supervisor says "+e.Advised.Action+": "+e.Advised.Reason)
	case e.Parked != nil:
		if e.Parked.Cause == machine.ByFreeze {
			add("freeze_broken", e.Parked.Reason)
		}
		add("run_parked", "parked at "+s.At+": "+e.Parked.Reason)
	}
	return all
}

// changedChildren returns the progress of the children that a record changes.
func changedChildren(r machine.Record) []machine.Progress {
	var all []machine.Progress
	for _, e := range r.Events {
		if e.Child != nil {
			all = append(all, *e.Child)
		}
	}
	return all
}
