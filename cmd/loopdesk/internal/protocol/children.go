package protocol

import (
	"context"
	"strconv"

	"github.com/loopdesk/loopdesk/engine"
)

// ChildNeed is what a child of the run needs. The move is made on the child.
type ChildNeed struct {
	engine.Need
	Path string `json:"path"` // the child's folder, which any call takes as its run
}

// childNeeds returns what the children of a run need, oldest first.
func childNeeds(ctx context.Context, r *engine.Run, s engine.Snapshot) ([]ChildNeed, error) {
	if s.OpenSubloop() == nil {
		return nil, nil
	}
	needs, err := r.Needs(ctx, s)
	if err != nil {
		return nil, err
	}
	var all []ChildNeed
	for _, n := range needs {
		if n.Run == s.ID {
			continue
		}
		child, err := r.Relative(n.Run)
		if err != nil {
			return nil, err
		}
		all = append(all, ChildNeed{n, child.Path("")})
	}
	return all, nil
}

// Candidate is the result of an item that a person can pick.
type Candidate struct {
	Item    string  `json:"item"` // its number, as pick takes it
	Text    string  `json:"text"`
	Run     string  `json:"run"`
	Branch  string  `json:"branch"`
	Base    string  `json:"base"` // Its work is the commits after Base up to Tip.
	Tip     string  `json:"tip"`
	CostUSD float64 `json:"costUsd"`
}

func (stop *Stop) atPick(s engine.Snapshot) {
	stop.Kind = string(engine.Picking)
	for _, c := range s.ChildrenOf(s.OpenSubloop()) {
		if c.State == engine.ChildOffered {
			item := strconv.Itoa(c.Item.Index)
			stop.Candidates = append(stop.Candidates, Candidate{item, c.Item.Text, c.Run, c.Branch, c.Merge.Base, c.Merge.Tip, c.Usage.CostUSD})
			stop.Moves = append(stop.Moves, Offer{Call: "pick", Item: item})
		}
	}
	stop.Moves = append(stop.Moves, Offer{Call: "pick", Item: noItem})
}
