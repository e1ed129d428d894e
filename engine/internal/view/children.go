package view

import "github.com/loopdesk/loopdesk/engine/internal/machine"

// Tree says where a run stands among its parent and its children. It adds nothing to the views of a run that has neither.
type Tree struct {
	Parent   string  `json:"parent,omitempty"`
	Children []Child `json:"children,omitempty"`
}

// Child is an item of one of the run's subloops.
type Child struct {
	Node    string             `json:"node"`
	Index   int                `json:"index"`
	Item    string             `json:"item"`
	Run     *string            `json:"run"` // null until it starts
	Status  machine.ChildState `json:"status"`
	Reason  string             `json:"reason,omitempty"`
	Branch  string             `json:"branch,omitempty"`
	Outputs map[string]string  `json:"outputs,omitempty"`
	Usage   usage              `json:"usage"`
}

func newTree(s *machine.State) Tree {
	var tree Tree
	if s.Parent != nil {
		tree.Parent = s.Parent.Run
	}
	for _, c := range s.Children {
		tree.Children = append(tree.Children, Child{
			Node: c.Item.List, Index: c.Item.Index, Item: c.Item.Text, Run: orNull(c.Run), Status: c.State,
			Reason: c.Reason, Branch: c.Branch, Outputs: c.Outputs, Usage: newUsage(c.Usage),
		})
	}
	return tree
}
