package engine

import (
	"cmp"
	"context"
	"errors"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/report"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// describeWork says what a run has changed, and where that is.
func (r *Run) describeWork(ctx context.Context, s Snapshot) report.Work {
	work := report.Work{State: string(WorkInPlace), Dir: s.WorkDir, Files: []report.File{}}
	switch {
	case !mayHaveChanges(s) && len(s.Checkpoints) == 0:
		work.Unknown = cmp.Or(s.NoCheckpoints, "the run has taken no checkpoint")
	case mayHaveChanges(s):
		r.askGitForWork(ctx, s, &work)
	}
	work.Where = work.Describe()
	return work
}

// mayHaveChanges is false if the journal alone shows that git has nothing to tell, which spares a quick loop from starting it.
func mayHaveChanges(s Snapshot) bool {
	switch w := s.Workspace; {
	case s.Worktree != nil, w != nil && workspace.IsBranchOf(cmp.Or(w.RunBranch, w.Branch), s.ID):
		return true
	case len(s.Checkpoints) == 0:
		return false
	}
	return s.Driven && s.End == nil || s.Checkpoints[0].Tree != machine.LastCheckpoint(s.State, nil).Tree
}

func (r *Run) askGitForWork(ctx context.Context, s Snapshot, work *report.Work) {
	place, err := r.Work(ctx, s)
	if err != nil {
		work.State, work.Unknown = "unknown", err.Error()
		return
	}
	work.State, work.Dir, work.Branch = string(place.State), place.Dir, place.Branch
	work.Uncommitted, work.LandedOn, work.Problem = place.Uncommitted, place.LandedOn, place.Problem
	work.Landed, work.ToLand = place.State == WorkLanded, place.State == WorkUnlanded
	if place.State == WorkNone {
		return
	}
	change, err := r.Change(ctx, s)
	if errors.Is(err, ErrNoCheckpoint) && s.NoCheckpoints != "" {
		work.Unknown = s.NoCheckpoints
	} else if err != nil {
		work.Unknown = err.Error()
	}
	for _, f := range change.Files {
		work.Files = append(work.Files, report.File{Path: f.Path, From: f.From, Added: f.Added, Removed: f.Deleted, Binary: f.Binary})
	}
}

// nextSteps returns the commands that apply to a run as it stands. What it needs from a person is not among them.
func nextSteps(summary RunSummary, s Snapshot) []Choice {
	var steps []Choice
	add := func(applies bool, name, command string) {
		if applies {
			steps = append(steps, Choice{Name: name, Command: "loopdesk " + command + " " + summary.Ref})
		}
	}
	add(true, report.ReadReport, "report")
	add(summary.Condition.Tone == ToneBad, "logs", "logs")
	add(len(summary.Work.Files) > 0, "see", "diff")
	add(s.Finished() && summary.Work.ToLand, "land", "land")
	add(s.Finished() && s.Parent == nil, "remove", "rm")
	return steps
}
