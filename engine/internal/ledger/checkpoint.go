package ledger

import (
	"context"
	"errors"
	"fmt"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// Ref returns the ref that keeps a run's checkpoints. Each has the one before it as a parent, so one ref is enough.
func Ref(s *machine.State) string {
	return "refs/loopdesk/" + store.Sum(machine.Identity(s))[:16]
}

// checkpoint adds a checkpoint to a record that needs one. A failure gives one warning, and never stops the run.
func (l *Ledger) checkpoint(ctx context.Context, m *Move) error {
	c, due := m.CheckpointDue(m.events)
	if !due {
		return nil
	}
	err := l.snapshot(ctx, &c)
	switch {
	case err == nil:
		return m.Add(machine.Event{Checkpoint: &c})
	case errors.Is(err, workspace.ErrNoRepo):
		return m.Add(machine.Event{NoCheckpoints: "the working directory is not in a git repository"})
	case errors.Is(err, context.Canceled) || l.warnedOfCheckpoint:
		return nil
	}
	l.warnedOfCheckpoint = true
	return m.Add(machine.Event{Warned: "a checkpoint could not be taken: " + err.Error()})
}

func (l *Ledger) snapshot(ctx context.Context, c *machine.Checkpoint) error {
	s, last := l.State, machine.LastCheckpoint(l.State, nil)
	repo, err := workspace.Find(ctx, s.WorkDir)
	if err != nil {
		return err
	}
	c.Head, err = repo.Head(ctx)
	if err != nil {
		return err
	}
	c.Tree, err = repo.Tree(ctx, string(l.Folder))
	if err != nil {
		return err
	}
	if c.Tree == last.Tree && c.Head == last.Head {
		c.Commit = last.Commit
		return repo.SetRef(ctx, Ref(s), c.Commit)
	}
	c.Commit, err = repo.Commit(ctx, Ref(s), c.Tree, fmt.Sprintf("Checkpoint of the run %s at %s", s.ID, s.At), c.Head, last.Commit)
	return err
}
