package viewer

import (
	"time"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

// tone is how the page colours a run, a node or a visit.
type tone string

const (
	toneGood    tone = "good"
	toneBad     tone = "bad"
	toneActive  tone = "active"
	toneWaiting tone = "waiting"
	toneStopped tone = "stopped"
)

type summary struct {
	ID      string       `json:"id"`
	Loop    string       `json:"loop"`
	State   string       `json:"state"`
	Tone    tone         `json:"tone"`
	Reason  string       `json:"reason,omitempty"`
	At      string       `json:"at"`
	Item    string       `json:"item,omitempty"`
	Started time.Time    `json:"started,omitzero"`
	Updated time.Time    `json:"updated,omitzero"`
	Usage   engine.Usage `json:"usage"`
}

type detail struct {
	summary
	Input   string   `json:"input"`
	Entry   string   `json:"entry"`
	Nodes   []node   `json:"nodes"`
	Edges   []edge   `json:"edges"`
	Visits  []visit  `json:"visits"`
	Notices []notice `json:"notices"`
}

type visit struct {
	Index    int          `json:"index"`
	Node     string       `json:"node"`
	Number   int          `json:"number"`
	Tone     tone         `json:"tone"`
	Started  time.Time    `json:"started"`
	Ended    time.Time    `json:"ended,omitzero"`
	Agent    string       `json:"agent,omitempty"`
	Exit     *int         `json:"exit,omitempty"`
	TimedOut bool         `json:"timedOut,omitempty"`
	Document string       `json:"document,omitempty"`
	Outcome  string       `json:"outcome,omitempty"`
	Routed   bool         `json:"routed,omitempty"`
	Item     string       `json:"item,omitempty"`
	Parent   int          `json:"parent,omitempty"`
	RetryAt  time.Time    `json:"retryAt,omitzero"`
	Problems []string     `json:"problems,omitempty"`
	Usage    engine.Usage `json:"usage"`
}

type notice struct {
	After int    `json:"after"` // how many visits had opened
	Text  string `json:"text"`
}

func summarize(id string, s engine.Snapshot) summary {
	sum := summary{
		ID: id, Loop: s.LoopName, State: string(s.Phase()), Tone: toneActive, At: s.At,
		Started: s.StartedAt, Updated: s.UpdatedAt, Usage: s.Usage,
	}
	switch {
	case s.Interrupted():
		sum.State, sum.Tone = "interrupted", toneStopped
	case s.End != nil && s.End.Status == engine.StatusOK:
		sum.State, sum.Tone = string(s.End.Status), toneGood
	case s.End != nil:
		sum.State, sum.Tone = string(s.End.Status), toneBad
	case s.Phase().Waits():
		sum.Tone = toneWaiting
	}
	if len(s.Visits) > 0 {
		sum.Item = itemOf(s.Visits[len(s.Visits)-1])
	}
	if s.End != nil {
		sum.Reason = s.End.Reason
	} else if s.Park != nil {
		sum.Reason = s.Park.Reason
	}
	return sum
}

func describe(id string, s engine.Snapshot) detail {
	d := detail{summary: summarize(id, s), Input: s.Input, Entry: s.Loop.Entry, Visits: []visit{}, Notices: []notice{}}
	d.Nodes, d.Edges = nodes(s, d.Tone), edges(s)
	for _, v := range s.Visits {
		d.Visits = append(d.Visits, visit{
			Index: v.Index, Node: v.Node, Number: v.Number, Tone: visitTone(v, d.Tone), Started: v.StartedAt, Ended: v.EndedAt,
			Agent: v.Agent, Exit: v.Exit, TimedOut: v.TimedOut, Document: v.Document, Outcome: v.Outcome, Problems: v.Problems, Usage: v.Usage,
			Routed: stream.Routed(s, v), Item: itemOf(v), Parent: v.Parent,
		})
		if v.Wait != nil {
			d.Visits[v.Index-1].RetryAt = v.Wait.Until
		}
	}
	for _, n := range s.Notices {
		d.Notices = append(d.Notices, notice{n.After, n.Text})
	}
	return d
}

func itemOf(v *engine.Visit) string {
	if v.Item == nil {
		return ""
	}
	return v.Item.String()
}

// visitTone gives a visit that is open the tone of its run.
func visitTone(v *engine.Visit, ofRun tone) tone {
	switch {
	case v.EndedAt.IsZero():
		return ofRun
	case v.Parent > 0 && v.Outcome == engine.Cancelled:
		return toneStopped
	case v.Failed():
		return toneBad
	}
	return toneGood
}
