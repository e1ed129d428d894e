package loop

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// Worktrees says how each new worktree of a run is prepared.
type Worktrees struct {
	Copy  []string // patterns of ignored files to bring along, relative to the project
	Setup string   // a command for sh; empty for none
}

// GitSettings say how a run uses its repository.
type GitSettings struct {
	OwnBranch    bool   // the run starts by switching to a new branch, unless it has a worktree
	ChangesSince string // {{changes}} begins where the branch left this ref; empty for the run's start
}

func gitField() field {
	return field{name: "git", shape: shapeObject, help: "How a run uses its repository", fields: []field{
		{name: "own_branch", shape: shapeBool, fallback: "false", help: "Start by switching to a new branch, loopdesk/RUN"},
		{name: "changes_since", fallback: "the run's start", help: "A branch or commit; {{changes}} begins where the run's branch left it"},
	}}
}

// Commits reports whether a run of the loop may move its own branch: by a commit or a revert node, by a merge, or through children that share its checkout.
func (l *Loop) Commits() bool {
	return slices.ContainsFunc(l.Nodes, func(n *Node) bool {
		if sub := n.Sub; sub != nil {
			return sub.Merge != nil || !sub.Worktree && sub.child != nil && sub.child.commits
		}
		return n.Kind == Commit || n.Kind == Revert
	})
}

// commitEdgesField describes the field on of a commit, which has one more clause than that of a command.
func commitEdgesField() field {
	clauses := append([]field{target("unchanged", "Where the run goes if there is nothing to commit")}, clauseFields()...)
	return field{name: "on", shape: shapeObject, kinds: []Kind{Commit}, fields: clauses, help: "Edges by result; the first that applies is taken"}
}

// gitSettings compiles the fields that commit and revert nodes have in common.
func (c *compiler) gitSettings(n *Node, v *tree.Value) {
	n.Terminal = boolOf(v.Get("terminal"))
	n.Timeout = durationOf(c.ownOrDefault(v, "timeout"))
	c.resultEdges(n, v)
	c.visitCap(n, v)
}

func worktreesField() field {
	return field{name: "worktrees", shape: shapeObject, help: "How each new worktree of a run is prepared", fields: []field{
		{name: "copy", shape: shapeList, elem: &field{}, help: "Ignored files to copy from the project, as patterns such as config/*.local.json"},
		{name: "setup", help: "A command for sh that runs once in each new worktree"},
	}}
}

func (c *compiler) worktrees(v *tree.Value) {
	c.loop.Worktrees = Worktrees{Copy: v.Get("copy").Strings(), Setup: v.Get("setup").String()}
	for _, pattern := range v.Get("copy").Elements() {
		if pattern.Kind == tree.Scalar {
			c.checkCopyPattern(pattern.Text, c.span(pattern.Range))
		}
	}
}

func (c *compiler) checkCopyPattern(pattern string, at Span) {
	_, err := filepath.Match(pattern, "")
	switch {
	case !filepath.IsLocal(pattern) || pattern == "~" || strings.HasPrefix(pattern, "~/"):
		c.fail(codeBadValue, at, fmt.Sprintf("%q is not a path inside the project", pattern), "write it from the project's folder, or fetch the file in setup")
	case err != nil:
		c.fail(codeBadValue, at, fmt.Sprintf("%q is not a pattern", pattern), `close each [ with ], or write \[ for the bracket itself`)
	}
}
