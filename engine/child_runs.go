package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/drive"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// childRuns makes and drives the runs of one run's children, for its driver.
type childRuns struct {
	parent *Run
	opts   DriveOptions
}

func (r *Run) childRuns(opts DriveOptions) *childRuns {
	// The observers and the trace are the parent's own, and only the driver of the whole tree waits for people.
	opts.Wait, opts.Observers = false, nil
	return &childRuns{parent: r, opts: opts}
}

// open returns the run with that id, or nil if it has not been made.
func (c *childRuns) open(id string) (*Run, error) {
	child, err := c.parent.relative(id)
	if err != nil || !child.folder.HasRecord() {
		return nil, err
	}
	return child, nil
}

func (c *childRuns) Drive(ctx context.Context, plan drive.ChildPlan, tree *drive.Tree, onRecord func(*State)) (*State, error) {
	c.parent.waitingMu.Lock()
	delete(c.parent.waiting, plan.ID)
	c.parent.waitingMu.Unlock()
	child, err := c.open(plan.ID)
	if child == nil && err == nil {
		child, err = c.start(ctx, plan)
	}
	if err != nil {
		return nil, err
	}
	s, err := child.Snapshot()
	if err != nil {
		return nil, err
	} else if s.Parent == nil || s.Parent.Run != plan.Parent.Run || s.Parent.Number != plan.Parent.Number {
		return nil, machine.Refuse(fmt.Sprintf("another run has the id %s; remove that run, or give the parent another id", plan.ID))
	}
	for {
		s, err = child.drive(ctx, c.opts, tree, onRecord)
		if !errors.Is(err, ErrDriven) {
			return s.State, err
		}
		// A person's move has ended the child, and that process runs its finally node.
		select {
		case <-ctx.Done():
			return s.State, ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// start makes the run of a child. What keeps only this child from starting is a *Refusal.
func (c *childRuns) start(ctx context.Context, plan drive.ChildPlan) (*Run, error) {
	compiled := plan.Loop
	if plan.Agent != "" {
		var found []loop.Diagnostic
		compiled, found = plan.Loop.WithDefaultAgent(plan.Agent)
		if compiled == nil {
			first := found[slices.IndexFunc(found, func(d loop.Diagnostic) bool { return d.Severity == loop.Error })]
			return nil, machine.Refuse(first.Message + "; " + first.Suggestion)
		}
		// The programs of the other agents were looked for when the parent started.
		if missing := MissingPrograms(compiled, plan.WorkDir); len(missing) > 0 && c.opts.Agents[plan.Agent] == nil {
			return nil, machine.Refuse(missing[0].Message)
		}
	}
	given, err := c.parent.givenWorktrees()
	if err != nil {
		return nil, err
	}
	inherited := mergeWorktrees(plan.Worktrees, &given)
	if compiled.Worktrees.Setup != "" && given.Setup == "" {
		inherited.Setup = ""
	}
	child, err := c.parent.relative(plan.ID)
	if err == nil {
		err = child.discardHalfMade(ctx, plan)
	}
	if err != nil {
		return nil, err
	}
	opts := StartOptions{Input: plan.Input, Inputs: plan.Inputs, WorkDir: plan.WorkDir, Dir: child.path, Worktree: plan.Worktree, Worktrees: &inherited}
	child, err = start(ctx, compiled, opts, &plan.Parent)
	if wrong, ok := errors.AsType[*OptionError](err); ok {
		return nil, &Refusal{Reasons: wrong.Problems}
	}
	return child, err
}

// discardHalfMade removes what a killed driver had made of a child that never got its first record.
// The folder is made before the worktree, so without a folder there is nothing to remove.
func (r *Run) discardHalfMade(ctx context.Context, plan drive.ChildPlan) error {
	if !exists(r.Dir()) {
		return nil
	}
	if plan.Worktree {
		repo, err := workspace.Find(ctx, plan.WorkDir)
		if err := cmp.Or(err, proc.Sweep(r.folder.Path(setupLog))); err != nil {
			return err
		}
		if err := repo.DiscardHalfMade(ctx, workspace.SafeName(plan.ID)); err != nil {
			return err
		}
	}
	return os.RemoveAll(r.Dir())
}

func (c *childRuns) Abort(ctx context.Context, id string) (*State, error) {
	child, err := c.open(id)
	if child == nil {
		return nil, err
	}
	s, err := child.Snapshot()
	if err == nil && !s.Finished() {
		_, err = child.Abort(ctx)
		if _, endedMeanwhile := errors.AsType[*Refusal](err); err == nil || endedMeanwhile {
			s, err = child.Snapshot()
		}
	}
	return s.State, err
}

func (c *childRuns) Settle(ctx context.Context, id string) (*State, error) {
	child, err := c.open(id)
	if child == nil {
		return nil, err
	}
	s, err := child.commit(ctx, func(m *ledger.Move) error { return child.settle(ctx, m) })
	return s.State, err
}

func (c *childRuns) CanGo(id string, resume bool) bool {
	child, err := c.parent.waitingChild(id)
	if err != nil {
		return true // Drive reports why it cannot be read.
	}
	s, err := child.Snapshot()
	switch {
	case err != nil:
		return true
	case s.Phase() == AtChildren:
		return s.answered || resume && child.anyChildCanGo(s.State, true)
	case s.Phase() == Ended:
		return resume || s.Finished()
	}
	return !s.Phase().Waits()
}

// childAnswered reports whether the run waits only for its children, and one of them can go on.
func (r *Run) childAnswered(s *State) bool {
	return s.Phase() == AtChildren && r.anyChildCanGo(s, false)
}

func (r *Run) anyChildCanGo(s *State, resume bool) bool {
	runs := r.childRuns(DriveOptions{})
	return slices.ContainsFunc(machine.Unfinished(s), func(c *Child) bool { return c.State == ChildWaiting && runs.CanGo(c.Run, resume) })
}

// waitingChild returns the same handle of a child each time, until that child is driven.
func (r *Run) waitingChild(id string) (*Run, error) {
	r.waitingMu.Lock()
	defer r.waitingMu.Unlock()
	if child := r.waiting[id]; child != nil {
		return child, nil
	}
	child, err := r.relative(id)
	r.waiting[id] = child
	return child, err
}
