package engine

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Fork says which run's history a run began with.
type Fork = machine.Fork

// ForkOptions say where a fork is kept. The zero value puts it beside the run that it comes from.
type ForkOptions struct {
	RunsDir string
	ID      string
}

// Fork makes a new run with this one's history, documents and spend from before a visit. It runs the
// loop l, in a new worktree with the files of the nearest checkpoint. This run is not changed.
func (r *Run) Fork(ctx context.Context, l *loop.Loop, before *Visit, opts ForkOptions) (*Run, error) {
	index := cmp.Or(before.Parent, before.Index) // The branches of a parallel begin together.
	past, err := ledger.New(r.folder, r.path).Past(index)
	if err != nil {
		return nil, err
	}
	l, err = withRunBindings(l, past.State.Source)
	if err != nil {
		return nil, err
	}
	fork, err := plannedRun(StartOptions{RunsDir: cmp.Or(opts.RunsDir, filepath.Dir(r.Dir())), ID: opts.ID})
	if err != nil {
		return nil, err
	}
	if err := fork.makeFolder(); err != nil {
		return nil, err
	}
	if err := fork.writeFork(ctx, past, l, Fork{From: past.State.ID, Visit: index}); err != nil {
		return nil, errors.Join(err, os.RemoveAll(fork.Dir()))
	}
	_, err = fork.commit(ctx, func(m *ledger.Move) error {
		tree := m.State.Worktree
		if tree == nil {
			return m.Add(machine.Event{Noted: "there is no checkpoint, so the fork works in " + m.State.WorkDir + " as it is now"})
		}
		note := describeWorktree(tree)
		if !slices.Contains(past.Checkpoint.Before, index) {
			note += ", with the files of the last checkpoint: what commands changed after it is missing"
		}
		// The fork's own ref keeps the checkpoints that it inherits, whatever becomes of the first run.
		return m.Emit([]machine.Event{{Noted: note}}, workspace.Repo{Top: tree.Repo}.SetRef(ctx, ledger.Ref(m.State), past.Checkpoint.Commit))
	})
	return fork, err
}

func (r *Run) writeFork(ctx context.Context, past *ledger.Past, l *loop.Loop, fork Fork) error {
	if err := errors.Join(r.reader.CopyFilesFrom(past), ledger.StoreLoop(r.folder, l)); err != nil {
		return err
	}
	then := ledger.New(r.folder, r.path)
	then.State = past.State
	m, err := then.Machine(ctx)
	if err != nil {
		return err
	}
	events, err := m.Fork(fork, l, ledger.SourceOf(l))
	if err != nil {
		return err
	}
	identity := machine.Started{ID: filepath.Base(r.Dir()), WorkDir: past.State.WorkDir}
	if past.Checkpoint.Commit != "" {
		if err := restoreWorktree(ctx, &identity, past); err != nil {
			return err
		}
		events = append(events, machine.Event{Checkpoint: &machine.Checkpoint{Commit: past.Checkpoint.Commit, Tree: past.Checkpoint.Tree, Head: past.Checkpoint.Head}})
	}
	return r.reader.WriteFork(past, func(s *machine.Started) {
		s.ID, s.WorkDir, s.Worktree = identity.ID, identity.WorkDir, identity.Worktree
	}, machine.Record{At: time.Now().UTC().Truncate(time.Millisecond), Events: events})
}

// restoreWorktree gives a fork a worktree with the files of the past's checkpoint.
func restoreWorktree(ctx context.Context, fork *machine.Started, past *ledger.Past) error {
	repo, err := workspace.Find(ctx, repository(past.State))
	if err != nil {
		return err
	}
	prefix := repo.Prefix
	if tree := past.State.Worktree; tree != nil {
		prefix, err = filepath.Rel(tree.Dir, past.State.WorkDir)
		if err != nil {
			return err
		}
	}
	return addWorktree(ctx, fork, repo, prefix, past.Checkpoint)
}
