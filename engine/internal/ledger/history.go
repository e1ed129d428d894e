package ledger

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// commitDelay is how long after its last output a call that was killed may have made a commit.
const commitDelay = 5 * time.Second

// commitTimes returns when each commit was made that to has and from lacks. It returns none if git cannot tell.
func (m *Move) commitTimes(from, to string) []time.Time {
	if from == to || to == "" {
		return nil
	}
	times, _ := workspace.Repo{Top: m.State.WorkDir}.CommitTimes(context.WithoutCancel(m.World.(*world).ctx), from, to)
	return times
}

// launchedVisits returns the open visits whose calls the driver makes.
func (m *Move) launchedVisits() []*machine.Visit {
	return slices.DeleteFunc(slices.Clone(m.State.Open()), func(v *machine.Visit) bool { return v.External || v.Kind == loop.Gate })
}

// noteCommitsDuringStop finds the commits that someone else made while the run was stopped in the middle of a visit.
func (m *Move) noteCommitsDuringStop(before *machine.Workspace) error {
	now, open := m.State.Workspace, m.launchedVisits()
	if before == nil || before.Head == "" || now.Head == before.Head || len(open) == 0 {
		return nil
	}
	// A driver that was killed has not recorded what its call committed, so only the time tells whose a commit is.
	if before.AtRest || slices.ContainsFunc(m.commitTimes(before.Head, now.Head), m.lastOutput(open).Add(commitDelay).Before) {
		return m.noteOthersCommitted()
	}
	return nil
}

// lastOutput returns when one of the visits last printed something, or else began.
func (m *Move) lastOutput(visits []*machine.Visit) time.Time {
	var times []time.Time
	for _, v := range visits {
		times = append(times, v.StartedAt)
		for _, ext := range []string{"log", "raw"} {
			if info, err := os.Stat(m.World.(*world).ledger.Folder.VisitPath(v.Index, v.Node, ext)); err == nil {
				times = append(times, info.ModTime())
			}
		}
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// noteHistoryAfter looks at what a visit has done to the commits of the run's branch.
func (m *Move) noteHistoryAfter(v *machine.Visit, before *machine.Workspace) error {
	switch now := m.State.Workspace; {
	case before == nil || before.Head == "" || now.Head == before.Head:
	case now.RunBranch != before.RunBranch:
		// The run has taken another branch. A revert must not drop the commits that this had already.
		if slices.ContainsFunc(m.commitTimes(before.Head, now.Head), v.StartedAt.Truncate(time.Second).After) {
			return m.noteOthersCommitted()
		}
	case v.Kind == loop.Prompt && now.Branch == before.Branch && len(m.commitTimes(now.Head, before.Head)) > 0:
		return m.Add(machine.Event{Warned: fmt.Sprintf("commits were taken off %s during %s, as by an amend or a reset. To see them: git log %.12s..%.12s",
			machine.DescribeBranch(now.Branch), v.Node, now.Head, before.Head)})
	}
	return nil
}

// noteOthersCommitted keeps every revert from going back past this moment.
func (m *Move) noteOthersCommitted() error {
	seen := *m.State.Workspace
	seen.OthersCommittedAfter = len(m.State.Visits)
	return m.Add(machine.Event{Located: &seen})
}

// warnOfUnfinished tells the user of a merge or the like that the run would work in. It does not park, since a loop may be there to finish it.
func (m *Move) warnOfUnfinished() error {
	command, _ := workspace.Unfinished(m.World.(*world).ctx, m.State.WorkDir) // If git fails, so does the hold on the checkout.
	if command == "" {
		return nil
	}
	return m.Add(machine.Event{Warned: "a " + command + " is under way, and the run's commits and reverts will act on it"})
}
