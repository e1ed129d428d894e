package machine

import (
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Visit is one stay of a run at a node.
type Visit struct {
	Index     int // among all of the run's visits, from 1
	Node      string
	Kind      loop.Kind
	Number    int // among the node's visits, from 1
	Count     int // among those that count against Cap
	Cap       int
	StartedAt time.Time
	EndedAt   time.Time // zero while it is open

	Item   *Item // the item that the visit works on or, at an each, has taken
	Items  int   // at an each or a subloop: how many its list has
	Child  int   // for a step of the merge queue: the number of the child
	Parent int   // for a branch or a step: the index of the visit of its parallel or subloop

	Agent    string
	External bool
	Edited   string   // the hash of the prompt or command that a person wrote for it
	Thread   string   // the agent's id of the conversation
	Note     string   // of the latest human move since the node last opened
	Fixes    []string // what its last visit got wrong
	Answers  []string // the questions answered since it last opened

	// For a node that writes a document.
	Dispatch int // among the run's dispatches, from 1
	Attempt  int
	Document string // a file in the run folder
	Hash     string // of the document at the close
	RunPath  string // the run as it was spelled at the open

	// Busy is the time that its ended calls took. It leaves out waits and the time when the run was stopped.
	Busy time.Duration
	// CallStartedAt is when its latest call began: at the open, at a resume, or at the end of a wait.
	CallStartedAt time.Time

	Calls     int   // how many calls have ended
	Limits    int   // how many of them in a row met a rate limit
	Retries   int   // how many failed ones were repeated
	Wait      *Wait // set while it waits to be tried again
	Exit      *int  // of the latest call
	TimedOut  bool
	Unchanged bool // a commit node found nothing to commit
	Usage     Usage
	// Outcome is the document's status, unusable or refused; for other nodes
	// the label of the edge that was taken.
	Outcome  string
	Problems []string // why the outcome is unusable or refused

	stamp        string
	awaitsClose  bool
	conversation *Session
	followsUp    bool
	askedAt      time.Time // when its call began to wait for replies
	waited       time.Duration
	fan          Fan
	merge        *MergeState

	// For a subloop.
	subloop      *SubloopPlan
	childrenFrom int // where its children begin in State.Children
	finalBefore  int // how many of its first children are final
	tally        tally
}

// The outcomes of a visit whose document was not accepted.
const (
	Unusable = "unusable"
	Refused  = "refused"
)

// Cancelled is the outcome of a branch that fail_fast or enough ended.
const Cancelled = "cancelled"

// Failed reports whether the visit ended with a failed call or a document that was not accepted.
func (v *Visit) Failed() bool {
	return !v.EndedAt.IsZero() && v.Outcome != Cancelled && (len(v.Problems) > 0 || v.Exit != nil && *v.Exit != 0)
}

// Launched reports whether the engine starts a process for the visit.
func (v *Visit) Launched() bool {
	return v.Kind.Traits().Launches && !v.External
}

// AwaitsClose reports whether the visit's call has finished and is recorded, but the visit is still open.
func AwaitsClose(v *Visit) bool { return v.awaitsClose }

// Conversation returns the session that the visit's next call goes on with, or nil.
func Conversation(v *Visit) *Session { return v.conversation }

// phase returns the phase of a run whose oldest open visit is v. others is the number of its other open visits.
func (v *Visit) phase(others int) Phase {
	switch {
	case v.Kind == loop.Each, v.Kind == loop.Parallel && v.fan.hasMove(others):
		return Ready
	case v.Kind == loop.Gate:
		return AtGate
	case v.Kind == loop.Stop:
		return Resting
	case v.External:
		return External
	}
	return Running
}

// Usage is what calls of agents have spent.
type Usage struct {
	InputTokens  int64   `json:"in,omitempty"`
	OutputTokens int64   `json:"out,omitempty"`
	CostUSD      float64 `json:"usd,omitempty"`
	// CostUnknown is set if a call reported no cost, so the true cost may be more than CostUSD.
	CostUnknown bool `json:"costUnknown,omitempty"`
	// Incomplete is set if a call may have used more tokens than it reported, as when it was killed.
	Incomplete bool `json:"incomplete,omitempty"`
}

// Tokens returns input and output tokens together.
func (u Usage) Tokens() int64 { return u.InputTokens + u.OutputTokens }

// Sum returns two usages together.
func Sum(a, b Usage) Usage {
	return Usage{
		InputTokens: a.InputTokens + b.InputTokens, OutputTokens: a.OutputTokens + b.OutputTokens, CostUSD: a.CostUSD + b.CostUSD,
		CostUnknown: a.CostUnknown || b.CostUnknown, Incomplete: a.Incomplete || b.Incomplete,
	}
}

// Session is an agent's conversation that later visits can go on with.
type Session struct {
	Name  string `json:"name"`
	Agent string `json:"agent"`
	ID    string `json:"id"` // empty if the session was forgotten
	// Total is the running total that the agent last reported, for agents that report nothing else.
	Total Usage `json:"total,omitzero"`
	// Dir is where the session began, for agents that can resume it nowhere else.
	Dir string `json:"dir,omitempty"`
}

// WasSkipped reports whether the visit is a branch that did not run, because its when was false.
func (v *Visit) WasSkipped() bool { return v.Parent > 0 && v.Outcome == Skipped }

// MissedSchema reports whether the visit's answer did not meet the schema that its node has in l, which may be nil.
func (v *Visit) MissedSchema(l *loop.Loop) bool {
	if l == nil || v.Dispatch != 0 || len(v.Problems) == 0 {
		return false
	}
	n := l.Node(v.Node)
	return n != nil && n.Schema != nil
}
