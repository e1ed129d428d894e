package ledger

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// findWorkspace returns the working tree that the run's folder of work is in now, or nil if it is in none.
func (m *Move) findWorkspace() (*machine.Workspace, error) {
	if _, err := os.Stat(m.State.WorkDir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	// These questions are quick, and a driver that was interrupted must still record their answers.
	ctx := context.WithoutCancel(m.World.(*world).ctx)
	repo, err := workspace.Find(ctx, m.State.WorkDir)
	if errors.Is(err, workspace.ErrNoRepo) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	w := &machine.Workspace{Top: repo.Top}
	var errs [3]error
	w.Repository, errs[0] = repo.CommonDir(ctx)
	w.Branch, errs[1] = repo.CurrentBranch(ctx)
	if m.Loop.Commits() {
		w.Head, errs[2] = repo.Head(ctx)
	}
	return w, errors.Join(errs[:]...)
}

// mustKnowWorkspace reports whether the run could do harm if it went on without knowing its workspace.
func (m *Move) mustKnowWorkspace() bool { return m.Loop.Commits() || m.State.Worktree != nil }

// CheckWorkspace compares the workspace with the recorded one when a run goes on, and parks the run if it must not work there.
// It does nothing more until the run has come to rest again.
func (m *Move) CheckWorkspace() error {
	l := m.World.(*world).ledger
	if l.atWork || m.State.Phase().Waits() || m.State.End != nil {
		return nil
	}
	var events []machine.Event
	if now, err := m.findWorkspace(); err == nil {
		events = m.CompareWorkspace(now)
	} else if m.mustKnowWorkspace() { // For any other run, its checkpoints report a git that fails.
		events = m.ParkForWorkspace("git cannot tell where the run works: " + err.Error())
	}
	before := m.State.Workspace
	err := m.Add(events...)
	if err == nil && m.Loop.Commits() {
		err = m.noteCommitsDuringStop(before)
	}
	if err == nil && m.State.Park == nil && m.Loop.Commits() {
		err = errors.Join(m.warnOfUnfinished(), m.holdCheckoutOrPark())
	}
	l.atWork = m.State.Park == nil
	return err
}

// RecordWorkspaceAfter records what a visit of the run has done to the workspace, where a kill must not lose that.
// The loop's own commands may change the run's branch, and so may an external agent. A launched agent may not.
func (m *Move) RecordWorkspaceAfter(v *machine.Visit) error {
	if v == nil || !v.External && !m.Loop.Commits() {
		return nil
	}
	if v.Child > 0 && m.Loop.Node(v.Node).Step != loop.StepLand {
		return nil // The step worked in a child's worktree.
	}
	before := m.State.Workspace
	// A command that only runs on a branch to which someone else has switched does not make it the run's.
	takeBranch := v.External
	now, err := m.findWorkspace()
	if err != nil {
		return nil //nolint:nilerr // As in recordWorkspace.
	} else if v.Kind == loop.Command && now != nil && before != nil {
		takeBranch = now.Branch != before.Branch
	}
	if err := m.Add(m.RecordWorkspace(now, takeBranch)...); err != nil {
		return err
	}
	return m.noteHistoryAfter(v, before)
}

// RecordWorkspaceAtRest records the workspace if the run has just come to rest, or has stopped and can be resumed.
func (m *Move) RecordWorkspaceAtRest() error {
	l, s := m.World.(*world).ledger, m.State
	if !l.atWork || !s.Phase().Waits() && (s.End == nil || !s.End.Resumable) {
		return nil
	}
	l.atWork = false
	if s.Workspace == nil {
		return nil
	}
	if err := m.recordWorkspace(s.Phase() == machine.AtGate); err != nil || !m.Loop.Commits() || len(m.launchedVisits()) == 0 {
		return err
	}
	seen := *s.Workspace
	seen.AtRest = true
	return m.Add(machine.Event{Located: &seen})
}

func (m *Move) recordWorkspace(takeBranch bool) error {
	now, err := m.findWorkspace()
	if err != nil {
		return nil //nolint:nilerr // The move must not be lost. CheckWorkspace meets the same error when the run goes on.
	}
	return m.Add(m.RecordWorkspace(now, takeBranch)...)
}
