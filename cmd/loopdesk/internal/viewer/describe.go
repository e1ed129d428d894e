package viewer

import (
	"cmp"
	"context"
	"slices"
	"time"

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

	Focus       int          `json:"focus,omitempty"` // the visit that the page opens on
	FailedItems []failedItem `json:"failedItems,omitempty"`
	Killed      bool         `json:"killed,omitempty"` // its driver went away without recording when
	ForkOf      string       `json:"forkOf,omitempty"`
	Branch      string       `json:"branch,omitempty"` // of its worktree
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

type notice struct {
	After int    `json:"after"` // how many visits had opened
	Kind  string `json:"kind"`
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
	d.Focus, d.FailedItems = focus(s), failedItems(s)
	d.Killed = !s.Driven && s.End == nil && !s.Phase().Waits()
	if s.Fork != nil {
		d.ForkOf = s.Fork.From
	}
	if s.Worktree != nil {
		d.Branch = s.Worktree.Branch
	}
	needs, err := r.Needs(ctx, s)
	for _, n := range needs {
		d.Needs = append(d.Needs, need{n, n.Heading, n.Details})
	}
	if err != nil {
		d.Reason += "; " + err.Error()
	}
	for _, v := range s.Visits {
		d.Visits = append(d.Visits, describeVisit(s, v, d.Tone))
	}
	for _, n := range s.Notices {
		d.Notices = append(d.Notices, notice{n.After, string(n.Kind), n.Text})
	}
	for _, o := range s.Loop.Outputs {
		if text, has := s.Outputs[o.Name]; has {
			d.Outputs = append(d.Outputs, output{o.Name, text})
		}
	}
	return d
}
