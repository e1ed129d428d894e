package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// These types describe the children of a run's subloops.
type (
	// Child is one item of a subloop, as its parent knows it. State.ChildrenOf gives those of a visit.
	Child = machine.Child
	// ChildState is where a Child stands.
	ChildState = machine.ChildState
	// Parent says of which run a run is a child.
	Parent = machine.Parent
)

// The states of a child. The last five are final.
const (
	ChildPending   = machine.ChildPending
	ChildRunning   = machine.ChildRunning
	ChildWaiting   = machine.ChildWaiting  // for a person
	ChildReady     = machine.ChildReady    // it has its answer, and waits for a slot
	ChildStopping  = machine.ChildStopping // fail_fast or enough is ending it
	ChildQueued    = machine.ChildQueued   // its run has ended, and its worktree waits for the merge queue
	ChildMerging   = machine.ChildMerging  // it is at the head of that queue
	ChildOffered   = machine.ChildOffered  // it is merged if a person picks it
	ChildOK        = machine.ChildOK
	ChildFailed    = machine.ChildFailed
	ChildUnmerged  = machine.ChildUnmerged
	ChildSkipped   = machine.ChildSkipped
	ChildCancelled = machine.ChildCancelled
)

// Relative opens another run of this run's tree by its id: Child.Run, Parent.Run or State.Root.
// The run of a child that has only just started may not be there yet.
func (r *Run) Relative(id string) (*Run, error) {
	other, err := r.relative(id)
	if err != nil {
		return nil, err
	}
	return other, other.reader.Sync()
}

// relative returns the handle of the run with that id beside this one, and spells its path as this run's is spelled.
func (r *Run) relative(id string) (*Run, error) {
	own := filepath.Clean(r.Path(""))
	if filepath.Base(own) != filepath.Base(r.Dir()) {
		own = r.Dir()
	}
	return newRun(filepath.Join(filepath.Dir(own), id))
}

// Pick merges the child of the item with that index, from 1, in a run whose phase is Picking. With zero, none is merged.
func (r *Run) Pick(ctx context.Context, index int) (Snapshot, error) {
	return r.tryUserMove(ctx, func(m *ledger.Move) error { return m.Emit(m.Pick(index)) })
}

// driven reports whether some process drives the run, or the tree in which it is a child that is not over.
func (r *Run) driven(s *State, ownLock bool) bool {
	if ownLock || s.Parent == nil || s.Phase() == Ended {
		return ownLock
	}
	return store.Folder(filepath.Join(filepath.Dir(r.Dir()), s.Parent.Root)).Driven()
}

// driveTreeOf drives the whole tree that a child is in, and returns the child as that has left it.
func (r *Run) driveTreeOf(ctx context.Context, s Snapshot, opts DriveOptions) (Snapshot, error) {
	if s.Finished() && !exists(filepath.Join(filepath.Dir(r.Dir()), s.Root())) {
		return s, nil
	}
	root, err := r.Relative(s.Root())
	if err != nil {
		return s, fmt.Errorf("a child is driven by its parent, which cannot be read: %w", err)
	}
	if s.Phase() == Ended && s.End.Resumable { // A driver that is at work on the tree sees this.
		if _, err := r.commit(ctx, func(m *ledger.Move) error { return m.Add(m.Resume()...) }); err != nil {
			return s, err
		}
	}
	_, err = root.Drive(ctx, opts)
	s, readErr := r.Snapshot()
	return s, cmp.Or(err, readErr)
}

// forEachChild makes a move on each child of the open subloop that has a run and has not ended.
// It reports whether any took the move; one that refuses is left alone.
func (r *Run) forEachChild(s *State, move func(*Run) (Snapshot, error)) (moved bool, err error) {
	runs := r.childRuns(DriveOptions{})
	for _, c := range machine.Unfinished(s) {
		if c.Run == "" || !c.EndedAt.IsZero() {
			continue
		}
		child, moveErr := runs.open(c.Run)
		if child != nil {
			_, moveErr = move(child)
			moved = moved || moveErr == nil
		}
		if _, refused := errors.AsType[*Refusal](moveErr); !refused {
			err = errors.Join(err, moveErr)
		}
	}
	return moved, err
}

// andChildren takes the result of a move on the run, and makes a move on its children too.
func (r *Run) andChildren(s Snapshot, err error, move func(*Run) (Snapshot, error)) (Snapshot, error) {
	if err == nil {
		_, err = r.forEachChild(s.State, move)
	}
	return s, err
}

// deleteChildren deletes the runs of the children that are the run's own. A fork lists those of its origin too.
func (r *Run) deleteChildren(ctx context.Context, s *State) error {
	runs := r.childRuns(DriveOptions{})
	for _, c := range s.Children {
		if c.Run != machine.ChildID(s, c.Number) {
			continue
		}
		if _, err := runs.Abort(ctx, c.Run); err != nil {
			return err
		}
		child, err := runs.open(c.Run)
		if child != nil {
			err = child.delete(ctx)
		}
		if err != nil {
			return fmt.Errorf("its child %s cannot be deleted: %w", c.Run, err)
		}
	}
	return nil
}
