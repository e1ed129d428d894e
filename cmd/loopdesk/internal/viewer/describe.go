package viewer

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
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
	Next    string       `json:"next,omitempty"`
	At      string       `json:"at"`
	Item    string       `json:"item,omitempty"`
	Parent  string       `json:"parent,omitempty"`
	Started time.Time    `json:"started,omitzero"`
	Updated time.Time    `json:"updated,omitzero"`
	Usage   engine.Usage `json:"usage"`
}

type detail struct {
	summary
	Input    string   `json:"input"`
	Entry    string   `json:"entry"`
	Nodes    []node   `json:"nodes"`
	Edges    []edge   `json:"edges"`
	Visits   []visit  `json:"visits"`
	Notices  []notice `json:"notices"`
	Needs    []need   `json:"needs"`
	Outputs  []output `json:"outputs,omitempty"`
	Children []child  `json:"children,omitempty"`
}

type output struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// need adds the fields that the page draws to a need's own JSON.
type need struct {
	engine.Need
	Heading string   `json:"heading"`
	Details []string `json:"details,omitempty"`
}

type visit struct {
	Index        int          `json:"index"`
	Node         string       `json:"node"`
	Number       int          `json:"number"`
	Tone         tone         `json:"tone"`
	Started      time.Time    `json:"started"`
	Ended        time.Time    `json:"ended,omitzero"`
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

type notice struct {
	After int    `json:"after"` // how many visits had opened
	Text  string `json:"text"`
}

// toneOf gives the page's name for one of the engine's tones.
func toneOf(t engine.Tone) tone {
	return map[engine.Tone]tone{
		engine.ToneWorking: toneActive, engine.ToneWaiting: toneWaiting, engine.ToneGood: toneGood, engine.ToneBad: toneBad, engine.ToneIdle: toneStopped,
	}[t]
}

func summarize(id string, s engine.Snapshot) summary {
	c := s.Condition()
	sum := summary{
		ID: id, Loop: s.LoopName, State: c.Label, Tone: toneOf(c.Tone), Reason: c.Reason, Next: c.Next, At: s.At,
		Started: s.StartedAt, Updated: s.UpdatedAt, Usage: s.Usage,
	}
	for _, v := range slices.Backward(s.Visits) {
		if v.Child == 0 { // A step of the merge queue does not say which item the run is at.
			sum.Item = itemOf(v)
			break
		}
	}
	if s.Parent != nil {
		sum.Parent = s.Parent.Run
		if s.Parent.Item != nil {
			sum.Item = cmp.Or(sum.Item, s.Parent.Item.String())
		}
	}
	return sum
}

func describe(ctx context.Context, r run, s engine.Snapshot) detail {
	d := detail{summary: summarize(r.id, s), Input: s.Input, Entry: s.Loop.Entry, Visits: []visit{}, Notices: []notice{}, Needs: []need{}}
	d.Nodes, d.Edges, d.Children = nodes(s, d.Tone), edges(s), children(s, d.Tone)
	needs, err := r.Needs(ctx, s)
	for _, n := range needs {
		d.Needs = append(d.Needs, need{n, n.Heading, n.Details})
	}
	if err != nil {
		d.Reason += "; " + err.Error()
	}
	for _, v := range s.Visits {
		d.Visits = append(d.Visits, visit{
			Index: v.Index, Node: v.Node, Number: v.Number, Tone: visitTone(s, v, d.Tone), Started: v.StartedAt, Ended: v.EndedAt,
			Agent: v.Agent, Exit: v.Exit, TimedOut: v.TimedOut, Document: v.Document, Outcome: v.Outcome, Problems: v.Problems, Usage: v.Usage,
			Routed: stream.Routed(s, v), Item: itemOf(v), Parent: v.Parent, MissedSchema: missedSchema(s, v),
		})
		if v.Wait != nil {
			d.Visits[v.Index-1].RetryAt = v.Wait.Until
		}
	}
	for _, n := range s.Notices {
		d.Notices = append(d.Notices, notice{n.After, n.Text})
	}
	for _, o := range s.Loop.Outputs {
		if text, has := s.Outputs[o.Name]; has {
			d.Outputs = append(d.Outputs, output{o.Name, text})
		}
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
func visitTone(s engine.Snapshot, v *engine.Visit, ofRun tone) tone {
	switch {
	case v.EndedAt.IsZero():
		return ofRun
	case skipped(v), cancelled(s, v):
		return toneStopped
	case v.Failed():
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

// skipped reports whether the visit is that of a branch whose when did not hold.
func skipped(v *engine.Visit) bool { return v.Parent > 0 && v.Outcome == engine.Skipped }

func missedSchema(s engine.Snapshot, v *engine.Visit) bool {
	n := s.Loop.Node(v.Node)
	return n != nil && n.Schema != nil && v.Dispatch == 0 && len(v.Problems) > 0
}
