package render

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// LeftoversPath returns the file that says what was uncommitted in a child's worktree before a visit of its resolve agent.
func LeftoversPath(folder store.Folder, resolve *machine.Visit) string {
	return folder.VisitPath(resolve.Index, resolve.Node, "leftovers")
}

// stepText returns the resolve agent's prompt, or what a git step of the merge queue does.
func (s Scope) stepText(n *loop.Node) (string, error) {
	c := s.State.Child(s.Visit.Child)
	if c == nil || c.Worktree == nil {
		return "", nil
	}
	switch n.Step {
	case loop.StepResolve:
		return s.resolvePrompt(n, c)
	case loop.StepReplay:
		return "commit what " + c.Run + " has left, and replay its commits on top of the run's branch", nil
	case loop.StepLand:
		return "fast-forward the run's branch to the work of " + c.Run + ", and remove its worktree and branch", nil
	default:
		return fmt.Sprintf("leave the work of %s on the branch %s, and remove its worktree", c.Run, c.Worktree.Branch), nil
	}
}

func (s Scope) resolvePrompt(n *loop.Node, c *machine.Child) (string, error) {
	var left workspace.Leftovers
	if s.diffFile != nil { // Git may run.
		ctx, cancel := context.WithTimeout(context.Background(), changesTimeout)
		defer cancel()
		var err error
		left, err = workspace.NoteLeftovers(ctx, c.Worktree.Dir, LeftoversPath(s.Folder, s.Visit))
		if err != nil {
			return "", err
		}
	}
	parts := []string{"The work on a task is being merged with other work that has reached the branch meanwhile. This git worktree holds the two combined."}
	if task := strings.TrimSpace(c.Item.Text); task != "" {
		parts = append(parts, "The task was:\n"+task)
	}
	if len(c.Merge.Conflicts) > 0 {
		parts = append(parts, describeConflicts(c))
	} else {
		failure, err := s.describeFailedVerify(n, c, left)
		if err != nil {
			return "", err
		}
		parts = append(parts, failure)
	}
	parts = append(parts, "Keep the intent of both sides: the task must still be done, and the other work must still work. "+
		"Do not weaken, skip or delete a test or any other check to make it pass.\n"+
		"Edit the files and stop. Do not commit, switch branches or reset: your edits are committed for you. Delete any scratch file that you make.")
	return s.withUnread(strings.Join(parts, "\n\n")+"\n", func(machine.Notice) bool { return false }), nil
}

func describeConflicts(c *machine.Child) string {
	return fmt.Sprintf("These files conflict (paths from the top of the worktree):\n- %s\n\n"+
		"Resolve each, and leave no conflict markers. HEAD is the other work, and the second side is the task's. "+
		"A binary or a deleted file has no markers: settle it with git add or git rm.\n"+
		"The task's own changes: git log -p %.12s..%.12s\nThe other work: git log -p %.12[2]s..%.12[4]s",
		strings.Join(c.Merge.Conflicts, "\n- "), c.Merge.Start, c.Merge.Work, c.Merge.Base)
}

func (s Scope) describeFailedVerify(n *loop.Node, c *machine.Child, left workspace.Leftovers) (string, error) {
	text := "The check of the combined work fails."
	if verify := s.Loop.StepNode(n.Parent, loop.StepVerify); verify != nil {
		command, err := verify.Text.Render(s.Value)
		if err != nil {
			return "", err
		}
		text += " Its command is:\n" + strings.TrimSpace(command)
	}
	for _, v := range slices.Backward(s.State.Visits) {
		if v.Child == c.Number && v.Kind == loop.Command {
			text += "\n\nIts output is in " + s.Folder.VisitPath(v.Index, v.Node, "log")
			break
		}
	}
	text += fmt.Sprintf("\nFind the cause and mend it. The task's changes: git log -p %.12s..%.12s", c.Merge.Base, c.Merge.Tip)
	if len(left.New) > 0 {
		text += "\nThe check has made these files, which will not be committed: " + workspace.ListPaths(left.New)
	}
	if len(left.Sums) > 0 {
		text += "\nThe check has changed these files, which are put back unless you edit them: " + workspace.ListPaths(slices.Sorted(maps.Keys(left.Sums)))
	}
	return text, nil
}
