package engine

import (
	"cmp"
	"context"
	"errors"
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
	// Worktrees adds patterns to copy, and replaces the setup, of the loop and of the run that is forked.
	Worktrees *loop.Worktrees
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
	given, err := r.givenWorktrees()
	if err := cmp.Or(err, checkWorktrees(opts.Worktrees)); err != nil {
		return nil, err
	}
	if err := checkCheckout(ctx, l, pastRepository(past), past.Checkpoint.Commit != "" || past.Worktree != nil); err != nil {
		return nil, err
	}
	fork, err := plannedRun(StartOptions{RunsDir: cmp.Or(opts.RunsDir, filepath.Dir(r.Dir())), ID: opts.ID})
	if err != nil {
		return nil, err
	}
	if err := fork.makeFolder(); err != nil {
		return nil, err
	}
	started := machine.Started{ID: filepath.Base(fork.Dir()), WorkDir: past.WorkDir}
	err = fork.writeFork(ctx, &started, past, l, mergeWorktrees(given, opts.Worktrees))
	if err == nil {
		_, err = fork.commit(ctx, func(m *ledger.Move) error {
			if err := m.BeginInWorkspace(); err != nil || started.Worktree == nil {
				return err
			}
			// The fork's own ref keeps the checkpoints that it inherits, whatever becomes of the first run.
			return workspace.Repo{Top: started.Worktree.Repo}.SetRef(ctx, ledger.Ref(m.State), past.Checkpoint.Commit)
		})
	}
	if err != nil {
		return nil, errors.Join(err, fork.discard(ctx, started))
	}
	return fork, nil
}

// writeFork fills the folder of a fork, and makes its worktree, which it notes in started.
func (r *Run) writeFork(ctx context.Context, started *machine.Started, past *ledger.Past, l *loop.Loop, given loop.Worktrees) error {
	if err := errors.Join(r.reader.CopyFilesFrom(past), ledger.StoreLoop(r.folder, l), r.saveGivenWorktrees(given)); err != nil {
		return err
	}
	then := ledger.New(r.folder, r.path)
	then.State = past.State
	m, err := then.Machine(ctx)
	if err != nil {
		return err
	}
	events, err := m.Fork(Fork{From: past.State.ID, Visit: len(past.State.Visits) + 1}, l, ledger.SourceOf(l))
	if err != nil {
		return err
	}
	more := []machine.Event{{Noted: "there is no checkpoint, so the fork works in " + started.WorkDir + " as it is now"}}
	if past.Checkpoint.Commit != "" {
		more, err = r.restoreWorktree(ctx, started, past, mergeWorktrees(l.Worktrees, &given))
		if err != nil {
			return err
		}
	}
	return r.reader.WriteFork(past, func(s *machine.Started) {
		s.ID, s.WorkDir, s.Worktree = started.ID, started.WorkDir, started.Worktree
	}, machine.Record{At: time.Now().UTC().Truncate(time.Millisecond), Events: append(events, more...)})
}

// pastRepository returns a folder of the forked run's repository that outlives its worktree.
func pastRepository(past *ledger.Past) string {
	return repository(&State{WorkDir: past.WorkDir, Worktree: past.Worktree})
}

// restoreWorktree gives a fork a worktree with the files of the past's checkpoint, and returns the events that tell of it.
func (r *Run) restoreWorktree(ctx context.Context, started *machine.Started, past *ledger.Past, prepare loop.Worktrees) ([]machine.Event, error) {
	repo, err := workspace.Find(ctx, pastRepository(past))
	if err != nil {
		return nil, err
	}
	at := past.Checkpoint
	spec := workspace.WorktreeSpec{Commit: cmp.Or(at.Head, at.Commit), Files: at.Tree, Prefix: repo.Prefix, Copy: prepare.Copy, Setup: prepare.Setup}
	if tree := past.Worktree; tree != nil {
		spec.Prefix, err = filepath.Rel(tree.Dir, past.WorkDir)
		if err != nil {
			return nil, err
		}
		if exists(tree.Dir) {
			spec.SubmodulesFrom = tree.Dir
		}
	}
	warnings, err := r.addWorktree(ctx, started, repo, spec)
	if err != nil {
		return nil, err
	}
	var events []machine.Event
	for _, c := range past.Late {
		c.Head = cmp.Or(c.Head, spec.Commit) // The first run may have had no commit yet, but the fork's branch has one.
		events = append(events, machine.Event{Checkpoint: &c})
	}
	note := describeWorktree(started.Worktree)
	if len(past.Unsaved) > 0 {
		note += ", with the files of the last checkpoint: what " + workspace.ListPaths(past.Unsaved) + " changed after it is missing"
	}
	if len(at.LeftOut) > 0 {
		warnings = append(warnings, machine.Event{Warned: "the fork lacks what its checkpoint left out: " + workspace.ListPaths(at.LeftOut)})
	}
	return slices.Concat(events, []machine.Event{{Noted: note}}, warnings), nil
}
