package machine

import (
	"cmp"
	"fmt"
)

// Workspace is the git working tree that a run works in, as the run last saw it.
type Workspace struct {
	Top        string `json:"top"`
	Repository string `json:"repository"`       // Repository is the folder that holds the branches. Worktrees share it.
	Branch     string `json:"branch,omitempty"` // Branch is empty while no branch is checked out.
	// ChangesFrom is the commit at which {{changes}} begins, for a loop that sets git.changes_since.
	ChangesFrom string `json:"changesFrom,omitempty"`

	// The other fields are set only for a loop that commits.
	RunBranch string `json:"runBranch,omitempty"` // RunBranch is the one branch on which the run may commit and revert.
	Head      string `json:"head,omitempty"`
	// OthersCommittedAfter is how many visits had opened when someone else last moved the run's branch. No revert goes back past that.
	OthersCommittedAfter int `json:"othersCommittedAfter,omitempty"`
	// AtRest says that Head was read after the calls of the open visits had ended, so any later commit is someone else's.
	AtRest bool `json:"atRest,omitempty"`
}

// keepHistoryOf takes over the fields that cannot be read from the repository as it is now.
func (w *Workspace) keepHistoryOf(before *Workspace) {
	w.ChangesFrom, w.RunBranch, w.OthersCommittedAfter = before.ChangesFrom, before.RunBranch, before.OthersCommittedAfter
}

// Relocation gives a run its new paths after its project was moved or copied.
type Relocation struct {
	WorkDir   string     `json:"workDir"`
	Source    Source     `json:"source"`
	Worktree  *Worktree  `json:"worktree,omitempty"`
	Workspace *Workspace `json:"workspace,omitempty"`
}

func (s *State) applyRelocated(e *Relocation) {
	s.WorkDir, s.Source, s.Worktree, s.Workspace = e.WorkDir, e.Source, e.Worktree, e.Workspace
	s.addNotice(Notice{Kind: NoticeControl, Text: "the project has moved, and the run goes on in " + e.WorkDir})
}

// Identity returns bytes that tell the run from every other, and stay the same when its project is moved.
func Identity(s *State) []byte { return fmt.Append(nil, s.ID, s.firstWorkDir, s.StartedAt.UnixMilli()) }

// CompareWorkspace returns what follows when a run goes on and finds its workspace as now, which is nil outside a repository.
// A run that would do harm there parks. Any other takes the workspace as it is, with a warning if its branch was switched.
func (m Machine) CompareWorkspace(now *Workspace) []Event {
	before := m.State.Workspace
	if reason := m.whyUnsafe(now); reason != "" {
		return m.ParkForWorkspace(reason)
	}
	if now == nil || before == nil {
		return m.RecordWorkspace(now, true)
	}
	var events []Event
	if now.Branch != before.Branch && !m.Loop.Commits() {
		events = append(events, Event{Warned: fmt.Sprintf("the run was on %s, and goes on on %s", DescribeBranch(before.Branch), DescribeBranch(now.Branch))})
	}
	seen := *now
	seen.keepHistoryOf(before)
	if before.Head == "" && m.Loop.Commits() { // An adopted loop has begun to commit.
		seen.RunBranch = now.Branch
	} else if now.Head != before.Head && now.Branch == before.Branch && len(m.State.Open()) == 0 {
		// With a visit open, the run's own node may have committed before the driver was killed.
		seen.OthersCommittedAfter = len(m.State.Visits)
	}
	if seen != *before {
		events = append(events, Event{Located: &seen})
	}
	return events
}

// ParkForWorkspace parks the run because it cannot safely work where it is.
func (m Machine) ParkForWorkspace(reason string) []Event {
	return []Event{{Parked: &Park{Cause: ByWorkspace, Reason: reason}}}
}

// whyUnsafe says why the run must not go on in that workspace, or is empty if it may.
func (m Machine) whyUnsafe(now *Workspace) string {
	s, before := m.State, m.State.Workspace
	if tree := s.Worktree; tree != nil && (now == nil || now.Top != tree.Dir || before != nil && now.Repository != before.Repository) {
		return fmt.Sprintf("%s is no longer a worktree of %s. Run git worktree repair there, or fork the run into a new worktree", tree.Dir, tree.Repo)
	}
	switch {
	case !m.Loop.Commits():
	case now == nil:
		return s.WorkDir + " is not in a git repository, and this loop commits. Put its .git back"
	case before == nil:
	case now.Top != before.Top:
		return fmt.Sprintf("the run worked in the repository %s, and git now finds %s. Put its .git back", before.Top, now.Top)
	case now.Branch != before.Branch && (before.Head == "" || now.Branch != before.RunBranch):
		return fmt.Sprintf("the run works on %s, but %s is checked out. Switch back first", DescribeBranch(cmp.Or(before.RunBranch, before.Branch)), DescribeBranch(now.Branch))
	}
	return ""
}

// RecordWorkspace records the workspace as the run's own work has left it, if it has changed.
// With takeBranch, the branch that is checked out becomes the one on which the run commits.
func (m Machine) RecordWorkspace(now *Workspace, takeBranch bool) []Event {
	before := m.State.Workspace
	if now == nil || before != nil && now.Top != before.Top {
		return nil // CompareWorkspace deals with a repository that is gone.
	}
	seen := *now
	if before != nil {
		seen.keepHistoryOf(before)
	}
	if m.Loop.Commits() && (takeBranch || before == nil) {
		seen.RunBranch = now.Branch
	}
	if before != nil && seen == *before {
		return nil
	}
	return []Event{{Located: &seen}}
}

// DescribeBranch names a branch in a sentence.
func DescribeBranch(branch string) string {
	if branch == "" {
		return "a detached HEAD"
	}
	return "the branch " + branch
}
