package engine

import (
	"context"

	"github.com/loopdesk/loopdesk/engine/internal/report"
)

// describeWork says what a run has changed, and where that is.
func (r *Run) describeWork(_ context.Context, s Snapshot) report.Work {
	work := report.Work{Files: []report.File{}, Unknown: "they have not been compared"}
	if tree := s.Worktree; tree != nil {
		work.Dir, work.Branch, work.Where = tree.Dir, tree.Branch, "in the worktree "+tree.Dir
	}
	return work
}

// nextSteps returns the commands that apply to a run as it stands.
func nextSteps(summary RunSummary, _ Snapshot) []Choice {
	return []Choice{{Name: report.ReadReport, Command: "loopdesk report " + summary.Ref}}
}
