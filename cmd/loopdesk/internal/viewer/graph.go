package viewer

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

type node struct {
	ID        string    `json:"id"`
	Kind      loop.Kind `json:"kind"`
	Agent     string    `json:"agent,omitempty"`
	Model     string    `json:"model,omitempty"`
	Visits    int       `json:"visits"`
	Failures  int       `json:"failures,omitempty"` // how many of its visits failed
	Tone      tone      `json:"tone,omitempty"`
	Failed    bool      `json:"failed,omitempty"`    // a stop
	Progress  string    `json:"progress,omitempty"`  // of an each, as 7/30
	Condition string    `json:"condition,omitempty"` // its test, when or enough, as the loop has it
	Finally   bool      `json:"finally,omitempty"`
}

type edge struct {
	From   string `json:"from"`
	To     string `json:"to"` // empty if it parks the run
	Label  string `json:"label"`
	Taken  int    `json:"taken"`
	Branch bool   `json:"branch,omitempty"` // it joins a parallel to one of its branches
}

func nodes(s engine.Snapshot, ofRun tone) []node {
	failures := map[string]int{}
	for _, v := range s.Visits {
		if v.Failed() {
			failures[v.Node]++
		}
	}
	all := make([]node, len(s.Loop.Nodes))
	for i, n := range s.Loop.Nodes {
		all[i] = node{ID: n.ID, Kind: n.Kind, Agent: n.Agent, Model: n.Model, Failed: n.Failed, Condition: conditionOf(n), Finally: n.ID == s.Loop.Finally}
		all[i].Failures = failures[n.ID]
		if v := s.Latest(n.ID); v != nil {
			all[i].Visits, all[i].Tone = v.Number, visitTone(s, v, ofRun)
		}
		if parent, own := s.Latest(n.Parent), s.Latest(n.ID); parent != nil && own != nil && own.Parent != parent.Index {
			all[i].Tone = "" // The branch has yet to start in this round.
		}
		if item := s.Item(n.ID); item != nil {
			all[i].Progress, all[i].Tone = fmt.Sprintf("%d/%d", item.Index, item.Count), ""
		}
		if n.ID == s.At && (s.End == nil || all[i].Tone == "" || n.Failed) {
			all[i].Tone = ofRun
		}
	}
	return all
}

func conditionOf(n *loop.Node) string {
	switch {
	case n.Test != nil:
		return "test: " + n.Test.Text
	case n.When != nil:
		return "when: " + n.When.Text
	case n.Enough > 0:
		return fmt.Sprint("enough: ", n.Enough)
	}
	return ""
}

// edges returns the loop's edges, then the steps of the run that followed none of them, as a supervisor's may.
func edges(s engine.Snapshot) []edge {
	all := []edge{}
	place := func(e edge) int {
		i := slices.IndexFunc(all, func(o edge) bool { return o.From == e.From && o.To == e.To && o.Label == e.Label })
		if i < 0 {
			i, all = len(all), append(all, e)
		}
		return i
	}
	for _, n := range s.Loop.Nodes {
		for _, id := range n.Branches {
			if i := place(edge{From: n.ID, To: id, Branch: true}); s.Latest(id) != nil && !s.Latest(id).WasSkipped() {
				all[i].Taken = 1
			}
		}
		for _, e := range n.Edges {
			place(edge{From: n.ID, To: e.To, Label: e.Label})
		}
	}
	for _, step := range s.History {
		if step.From != "" && (!step.Resume || step.From != step.To) {
			i := place(edge{From: step.From, To: step.To, Label: step.Edge})
			all[i].Taken++
		}
	}
	return all
}
