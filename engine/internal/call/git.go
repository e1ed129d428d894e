package call

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// defaultGitTimeout ends a commit or revert node that has no timeout. It leaves room for a hook that runs the tests.
const defaultGitTimeout = time.Hour

// gitPlan is what a commit or revert node needs of the run's state.
type gitPlan struct {
	branch  string
	runID   string
	point   workspace.Point
	tick    *taskTick // This is the task that a commit ticks, if any.
	refusal error     // This says why a revert cannot be made, if it cannot.
}

func prepareGit(scope render.Scope, n *loop.Node) *gitPlan {
	s := scope.State
	g := &gitPlan{runID: s.ID, tick: prepareTick(scope, n)}
	if s.Workspace != nil {
		g.branch = s.Workspace.RunBranch
	}
	if n.Kind == loop.Revert {
		var c machine.Checkpoint
		c, g.refusal = machine.RevertPoint(s, n.RevertTo)
		g.point = workspace.Point{Head: c.Head, Tree: c.Tree, LeftOut: c.LeftOut}
	}
	return g
}

// runGit carries out a commit or revert node. Whatever git refuses is the node's failure, with the cause on its stderr.
func (p *Plan) runGit(ctx context.Context, out *output) (Result, error) {
	limited, cancel := context.WithTimeout(ctx, cmp.Or(p.spec.Timeout, defaultGitTimeout))
	defer cancel()
	step := workspace.Step{
		Branch: p.git.branch, RunFolder: string(p.folder), Files: p.basePath, Env: p.spec.Env, Tag: p.spec.Tag,
		Stdout: out.logged(out.stdout), Stderr: out.logged(out.stderr),
	}
	result, failure := p.takeStep(limited, step)
	switch {
	case failure == nil:
		return result, nil
	case ctx.Err() != nil:
		return Result{Cancelled: true}, nil
	case limited.Err() != nil:
		return Result{Call: machine.Call{Exit: exitTimeout, TimedOut: true}}, nil
	}
	_, err := fmt.Fprintf(step.Stderr, "Cannot %s: %v.\n", p.node.Kind, failure)
	return Result{Call: machine.Call{Exit: 1}}, err
}

func (p *Plan) takeStep(ctx context.Context, step workspace.Step) (result Result, err error) {
	step.Repo, err = workspace.Find(ctx, p.spec.Dir)
	if err := cmp.Or(err, p.git.refusal); err != nil {
		return result, err
	}
	if p.node.Kind == loop.Commit {
		return p.commit(ctx, step)
	}
	what := "the work since " + p.node.RevertTo
	if item := p.visit.Item; item != nil {
		what, _, _ = strings.Cut(item.Text, "\n")
	}
	stash, err := step.Revert(ctx, p.git.point, p.git.runID+" gave up: "+what)
	if err != nil {
		return result, err
	}
	report := "gave up: " + what + ". It had changed nothing"
	if stash != "" {
		report = fmt.Sprintf("gave up: %s. To bring it back: git stash apply %s", what, stash)
	}
	fmt.Fprintln(step.Stdout, p.git.runID, report)
	result.Warnings = []string{report}
	return result, nil
}

func (p *Plan) commit(ctx context.Context, step workspace.Step) (result Result, err error) {
	var committed bool
	var warning error
	if p.git.tick != nil {
		committed, warning, err = p.git.tick.commit(ctx, step, p.text)
	} else {
		committed, err = step.Commit(ctx, p.text)
	}
	if warning != nil {
		result.Warnings = []string{fmt.Sprintf("the work is committed, but its task is not ticked: %v", warning)}
	}
	result.Unchanged = !committed
	if err == nil && !committed {
		fmt.Fprintln(step.Stdout, "There is nothing to commit.")
	}
	return result, err
}
