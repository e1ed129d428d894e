package call

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/tasklist"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// mergePlan is what a git step of the merge queue needs of the run's state.
type mergePlan struct {
	child   machine.Child
	workDir string         // the parent's
	branch  string         // the parent's
	resolve *machine.Visit // the one that has just mended the child, if any
	checked time.Time      // when the child's work was last replayed or verified; zero if later edits cannot be told apart
	picks   bool           // a person picks the child that is merged
}

func prepareMerge(scope render.Scope, n *loop.Node) *mergePlan {
	s, v := scope.State, scope.Visit
	plan := &mergePlan{child: *s.Child(v.Child), workDir: s.WorkDir}
	if s.Workspace != nil {
		plan.branch = s.Workspace.RunBranch
	}
	if plan.child.Mended {
		for _, earlier := range slices.Backward(s.Visits) {
			if earlier.Child == v.Child && earlier.Kind == loop.Prompt {
				plan.resolve = earlier
				break
			}
		}
	}
	merge := scope.Loop.Node(n.Parent).Sub.Merge
	if merge != nil && n.Step != loop.StepReplay && plan.child.Merge.Tip != "" {
		plan.checked, plan.picks = checkedAt(scope), merge.Pick
	}
	return plan
}

// checkedAt returns when the child's latest replay or verify ended. It returns zero for a replay that failed, which may leave a mend behind.
func checkedAt(scope render.Scope) time.Time {
	for _, v := range slices.Backward(scope.State.Visits) {
		n := scope.Loop.Node(v.Node)
		if v.Child != scope.Visit.Child || n == nil || n.Step != loop.StepReplay && n.Step != loop.StepVerify {
			continue
		}
		if v.Exit != nil && (*v.Exit == 0 || n.Step == loop.StepVerify) {
			return v.EndedAt.Add(time.Millisecond) // The journal drops what is finer.
		}
		break
	}
	return time.Time{}
}

// runMerge carries out the step replay, land or keep. Its result holds the child's next machine.MergeState.
func (p *Plan) runMerge(ctx context.Context, out *output) (Result, error) {
	limited, cancel := context.WithTimeout(ctx, cmp.Or(p.spec.Timeout, defaultGitTimeout))
	defer cancel()
	child, was := p.merge.child, p.merge.child.Merge
	step := mergeStep{
		Merge: workspace.Merge{
			From: workspace.Worktree{Dir: child.Worktree.Dir, Branch: child.Worktree.Branch}, Branch: p.merge.branch,
			Subject: SubjectOf(child), Edit: TickOf(child.Item, p.merge.workDir), Files: p.basePath, Env: p.spec.Env, Tag: p.spec.Tag,
			Stdout: out.logged(out.stdout), Stderr: out.logged(out.stderr),
		},
		child: child,
		now: workspace.Candidate{
			Start: was.Start, Work: was.Work, Base: was.Base, Tip: was.Tip, Unedited: was.Unticked, Edited: was.Ticked, Conflicts: was.Conflicts,
		},
	}
	failure := p.takeMergeStep(limited, &step)
	now := step.now
	state := &machine.MergeState{
		Start: now.Start, Work: now.Work, Base: now.Base, Tip: now.Tip, Unticked: now.Unedited, Ticked: now.Edited,
		Conflicts: now.Conflicts, Unchanged: now.Unchanged, Moved: step.moved,
	}
	result := Result{Call: machine.Call{Merge: state}, Warnings: step.warnings}
	switch {
	case failure == nil:
		return result, nil
	case ctx.Err() != nil:
		return Result{Cancelled: true}, nil
	case limited.Err() != nil:
		result.Exit, result.TimedOut, state.Problem = exitTimeout, true, "the step "+string(p.node.Step)+" timed out"
	default:
		result.Exit, state.Problem = 1, strings.TrimSuffix(strings.Join(strings.Fields(failure.Error()), " "), ".")
	}
	state.Conflicts = nil // No agent can mend this failure.
	_, err := fmt.Fprintf(step.Stderr, "Cannot %s: %s.\n", p.node.Step, state.Problem)
	return result, err
}

func (p *Plan) takeMergeStep(ctx context.Context, step *mergeStep) (err error) {
	step.Into, err = workspace.Find(ctx, p.merge.workDir)
	if err != nil {
		return err
	}
	var edited error
	if !p.merge.checked.IsZero() { // A person may have tried the work in its worktree, and changed it.
		edited = step.CheckUntouchedSince(ctx, step.now, p.merge.checked)
	}
	switch {
	case p.node.Step == loop.StepLand && !p.merge.picks:
		return step.land(ctx, edited)
	case edited != nil:
		return edited
	case p.node.Step == loop.StepLand:
		return step.land(ctx, nil)
	case p.node.Step == loop.StepKeep:
		return step.keep(ctx)
	case p.merge.resolve != nil:
		return step.replay(ctx, render.LeftoversPath(p.folder, p.merge.resolve))
	}
	return step.replay(ctx, "")
}

// SubjectOf returns the message for what a child has left uncommitted.
func SubjectOf(c machine.Child) string {
	title := c.Item.Text
	if c.Item.Task != nil {
		title = cmp.Or(c.Item.Task.Title, title)
	}
	line, _, _ := strings.Cut(strings.TrimSpace(title), "\n")
	return cmp.Or(strings.TrimSpace(line), "The work of "+c.Run)
}

// TickOf returns the edit that ticks an item's task in a working directory, or nil if it comes from no file.
func TickOf(item machine.Item, workDir string) *workspace.Edit {
	if item.File == "" {
		return nil
	}
	path := item.File
	if !filepath.IsAbs(path) {
		path = filepath.Join(workDir, path)
	}
	return &workspace.Edit{Path: path, Apply: func(path string) (bool, error) { return tasklist.TickFile(path, *item.Task) }}
}

// mergeStep is one git step for one child, with what it has found out so far.
type mergeStep struct {
	workspace.Merge
	child    machine.Child
	now      workspace.Candidate
	moved    bool
	warnings []string
}

// replay takes in a mend if it is given the file with the leftovers from before that.
func (s *mergeStep) replay(ctx context.Context, leftovers string) (err error) {
	if leftovers == "" {
		s.now, err = s.Replay(ctx, s.now)
	} else if before, readErr := workspace.ReadLeftovers(leftovers); readErr != nil {
		err = readErr
	} else {
		s.now, err = s.ReplayMended(ctx, s.now, before)
	}
	switch {
	case err != nil:
	case len(s.now.Conflicts) > 0:
		fmt.Fprintf(s.Stdout, "On top of %.12s it conflicts in %s.\n", s.now.Base, workspace.ListPaths(s.now.Conflicts))
	case s.now.Unchanged:
		fmt.Fprintln(s.Stdout, "There is nothing to merge.")
	default:
		fmt.Fprintf(s.Stdout, "The work is %.12s..%.12s.\n", s.now.Base, s.now.Tip)
	}
	return err
}

// land lands the work as it was checked. If edited says that the worktree has changed since, that is neither replayed over nor removed.
func (s *mergeStep) land(ctx context.Context, edited error) error {
	if err := s.Land(ctx, s.now); errors.Is(err, workspace.ErrMoved) && edited != nil {
		return edited
	} else if errors.Is(err, workspace.ErrMoved) {
		s.moved = true
		fmt.Fprintln(s.Stdout, "The branch has moved, so the work is replayed again.")
		return nil
	} else if err != nil {
		return err
	}
	fmt.Fprintf(s.Stdout, "Merged %.12s..%.12s.\n", s.now.Base, s.now.Tip)
	// The work is in, so what fails from here on does not hold up the queue.
	if err := s.ApplyEditInPlace(s.now); err != nil {
		s.warnings = append(s.warnings, fmt.Sprintf("%s is merged, but its task is not ticked: %v", s.child.Run, err))
	}
	if edited != nil {
		s.warnings = append(s.warnings, fmt.Sprintf("%s is merged as it was checked, and its worktree is left because it has changed since; loopdesk land %[1]s takes the rest", s.child.Run))
	} else if err := errors.Join(s.Remove(ctx, s.now), s.unlink()); err != nil {
		s.warnings = append(s.warnings, fmt.Sprintf("%s is merged, but its worktree or branch is left: %v", s.child.Run, err))
	}
	return ctx.Err()
}

func (s *mergeStep) keep(ctx context.Context) error {
	kept, err := s.Keep(ctx, s.now)
	if err := errors.Join(err, s.unlink()); err != nil {
		return err
	}
	s.now.Unchanged = !kept
	if kept {
		fmt.Fprintf(s.Stdout, "The work is on the branch %s.\n", s.From.Branch)
	} else {
		fmt.Fprintln(s.Stdout, "There is no work to keep.")
	}
	return nil
}

func (s *mergeStep) unlink() error {
	return workspace.Repo{Top: s.child.Worktree.Repo}.UnlinkWorktree(s.child.Run, s.From.Dir)
}
