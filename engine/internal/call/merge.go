package call

import (
	"context"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// mergePlan is what a git step of the merge queue needs of the run's state.
type mergePlan struct {
	child   machine.Child
	workDir string // the parent's
	branch  string // the parent's
}

func prepareMerge(s *machine.State, v *machine.Visit) *mergePlan {
	plan := &mergePlan{child: *s.Child(v.Child), workDir: s.WorkDir}
	if s.Workspace != nil {
		plan.branch = s.Workspace.RunBranch
	}
	return plan
}

// runMerge carries out the step replay, land or keep. Its result holds the child's next machine.MergeState.
func (p *Plan) runMerge(context.Context, *output) (Result, error) {
	state := p.merge.child.Merge
	state.Problem = "the step " + string(p.node.Step) + " cannot be taken"
	return Result{Call: machine.Call{Exit: 1, Merge: &state}}, nil
}
