package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

// rootOf returns the run at the top of a run's tree. A child that has outlived its parent is its own root.
func rootOf(r *engine.Run) (*engine.Run, error) {
	s, err := r.Snapshot()
	if err != nil || s.Parent == nil {
		return r, err
	}
	root, err := r.Relative(s.Root())
	switch {
	case err == nil:
		return root, nil
	case s.Finished():
		return r, nil
	}
	return nil, fmt.Errorf("a child is driven by its parent, which cannot be read: %w", err)
}

func isPaused(s engine.Snapshot) bool { return s.Phase() == engine.Paused || s.Pausing }

// continueParents lifts the pauses of the runs above a child, which would hold it. It reports whether there were any.
// A step is refused instead, since it would set the other children going too.
func continueParents(ctx context.Context, r *engine.Run, s engine.Snapshot, step bool) (continued bool, err error) {
	for !s.Finished() && s.Parent != nil {
		r, err = r.Relative(s.Parent.Run)
		if err == nil {
			s, err = r.Snapshot()
		}
		switch {
		case err != nil:
			return continued, fmt.Errorf("a child is driven by its parent, which cannot be read: %w", err)
		case !isPaused(s):
			continue
		case step:
			return continued, fmt.Errorf("a child cannot be stepped while its parent is paused; first: loopdesk resume %s", stream.Quote(r.Path("")))
		}
		if _, err := r.Continue(ctx); err != nil {
			return continued, err
		}
		continued = true
	}
	return continued, nil
}

// continueChildren lets the paused and stopped children in a run's tree go on, and reports whether there were any.
func continueChildren(ctx context.Context, r *engine.Run, s engine.Snapshot, treeDriven bool) (continued bool, err error) {
	for _, c := range s.ChildrenOf(s.OpenSubloop()) {
		if c.State != engine.ChildWaiting && c.State != engine.ChildRunning {
			continue
		}
		child, err := r.Relative(c.Run)
		if err != nil { // It has not been made yet, or the driver reports why it cannot be read.
			continue
		}
		moved, err := continueRun(ctx, child, treeDriven)
		if err != nil {
			return continued, fmt.Errorf("the child %s cannot go on: %w", c.Run, err)
		}
		continued = continued || moved
	}
	return continued, nil
}

// continueRun lifts the pauses of a run and its children, and reports whether it changed anything.
// A new driver takes up the children that have stopped, but one that is at work on the tree has to be told of each.
func continueRun(ctx context.Context, r *engine.Run, treeDriven bool) (continued bool, err error) {
	s, err := r.Snapshot()
	if err != nil || s.Finished() {
		return false, err
	}
	if isPaused(s) {
		if _, err := r.Continue(ctx); err != nil {
			return false, err
		}
		continued = true
	}
	if treeDriven && s.Parent != nil && s.Phase() == engine.Ended {
		if _, err := r.Drive(ctx, engine.DriveOptions{}); err != nil && !errors.Is(err, engine.ErrDriven) {
			return false, err
		}
		continued = true
	}
	below, err := continueChildren(ctx, r, s, treeDriven)
	return continued || below, err
}
