package viewer

import (
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

type visit struct {
	Index        int          `json:"index"`
	Node         string       `json:"node"`
	Kind         loop.Kind    `json:"kind"`
	Number       int          `json:"number"`
	Tone         tone         `json:"tone"`
	Started      time.Time    `json:"started"`
	Ended        time.Time    `json:"ended,omitzero"`
	Launches     bool         `json:"launches,omitempty"` // it runs a command or an agent, and so has an output
	BusyMS       int64        `json:"busyMs,omitempty"`   // the time of its calls that have ended
	CallStarted  time.Time    `json:"callStarted,omitzero"`
	Agent        string       `json:"agent,omitempty"`
	Exit         *int         `json:"exit,omitempty"`
	TimedOut     bool         `json:"timedOut,omitempty"`
	Document     string       `json:"document,omitempty"`
	Outcome      string       `json:"outcome,omitempty"`
	Routed       bool         `json:"routed,omitempty"`
	MissedSchema bool         `json:"missedSchema,omitempty"`
	Item         string       `json:"item,omitempty"`
	Parent       int          `json:"parent,omitempty"`
	RetryAt      time.Time    `json:"retryAt,omitzero"`
	Problems     []string     `json:"problems,omitempty"`
	Usage        engine.Usage `json:"usage"`
}

func describeVisit(s engine.Snapshot, v *engine.Visit, ofRun tone) visit {
	described := visit{
		Index: v.Index, Node: v.Node, Kind: v.Kind, Number: v.Number, Tone: visitTone(s, v, ofRun),
		Started: v.StartedAt, Ended: v.EndedAt, Launches: launches(v), BusyMS: v.Busy.Milliseconds(),
		Agent: v.Agent, Exit: v.Exit, TimedOut: v.TimedOut, Document: v.Document, Outcome: v.Outcome, Problems: v.Problems,
		Usage: v.Usage, Routed: stream.Routed(s, v), Item: itemOf(v), Parent: v.Parent, MissedSchema: v.MissedSchema(s.Loop),
	}
	if v.Wait != nil {
		described.RetryAt = v.Wait.Until
	} else if v.EndedAt.IsZero() {
		described.CallStarted = v.CallStartedAt
	}
	return described
}

func launches(v *engine.Visit) bool { return v.Launched() && !v.WasSkipped() }

func itemOf(v *engine.Visit) string {
	if v.Item == nil {
		return ""
	}
	return v.Item.String()
}

// visitTone gives a visit that is open the tone of its run.
func visitTone(s engine.Snapshot, v *engine.Visit, ofRun tone) tone {
	switch {
	case v.EndedAt.IsZero():
		return ofRun
	case v.WasSkipped(), cancelled(s, v):
		return toneStopped
	case v.Failed(), isFailedStop(s, v):
		return toneBad
	}
	return toneGood
}

// cancelled reports whether a visit was cut short: by its parallel, or by the end of the run before its finally node.
// An outcome that the loop itself calls cancelled has an edge.
func cancelled(s engine.Snapshot, v *engine.Visit) bool {
	n, isOwn := s.Loop.Node(v.Node), func(e loop.Edge) bool { return e.Label == v.Outcome }
	return v.Outcome == engine.Cancelled && (v.Parent > 0 || s.End != nil && n != nil && !slices.ContainsFunc(n.Edges, isOwn))
}

func isFailedStop(s engine.Snapshot, v *engine.Visit) bool {
	n := s.Loop.Node(v.Node)
	return n != nil && n.Failed
}
