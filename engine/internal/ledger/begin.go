package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// BeginInWorkspace records where a new run works, and does what its loop asks of the repository at the start.
func (m *Move) BeginInWorkspace() error {
	if err := errors.Join(m.World.(*world).ledger.recordHome(), m.recordWorkspace(true)); err != nil {
		return err
	}
	if m.Loop.Commits() {
		if err := cmp.Or(m.holdCheckout(), m.warnOfUncommittedWork()); err != nil {
			return err
		}
	}
	if m.Loop.Git == (loop.GitSettings{}) {
		return nil
	}
	return m.applyGitSettings()
}

func (m *Move) applyGitSettings() error {
	ctx, settings := m.World.(*world).ctx, m.Loop.Git
	repo, err := workspace.Find(ctx, m.State.WorkDir)
	if err != nil || m.State.Workspace == nil {
		return machine.Refuse(fmt.Sprintf("this loop has git settings, but %v; run it in a repository", err))
	}
	if settings.ChangesSince != "" {
		seen := *m.State.Workspace
		seen.ChangesFrom, err = repo.MergeBase(ctx, settings.ChangesSince)
		if err != nil {
			return machine.Refuse(fmt.Sprintf("the changes since %q cannot be found: %v. Name a branch or commit that this one comes from", settings.ChangesSince, err))
		}
		if err := m.Add(machine.Event{Located: &seen}); err != nil {
			return err
		}
	}
	if !settings.OwnBranch || m.State.Worktree != nil {
		return nil
	}
	branch, err := repo.SwitchToNewBranch(ctx, m.State.ID)
	if err != nil {
		return machine.Refuse(fmt.Sprintf("the run's branch cannot be made: %v; if its name is taken, give the run another id", err))
	}
	return cmp.Or(m.Add(machine.Event{Noted: "working on the new branch " + branch}), m.recordWorkspace(true))
}

// warnOfUncommittedWork tells the user of changes of their own that the run's first commit would take in.
func (m *Move) warnOfUncommittedWork() error {
	if m.State.Fork != nil || !slices.ContainsFunc(m.Loop.Nodes, func(n *loop.Node) bool { return n.Kind == loop.Commit }) {
		return nil
	}
	paths, err := workspace.Uncommitted(m.World.(*world).ctx, m.State.WorkDir, string(m.World.(*world).ledger.Folder))
	if err != nil || len(paths) == 0 {
		return err
	}
	return m.Add(machine.Event{Warned: "these uncommitted changes will be part of the run's first commit: " + workspace.ListPaths(paths)})
}
