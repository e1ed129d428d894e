package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// changesTimeout bounds the work of git for {{changes}}, because the driver does nothing else while it renders.
const changesTimeout = 30 * time.Second

// changes returns the value of {{changes}} or, with asPath, of {{changes.path}}.
func (s Scope) changes(asPath bool) (string, error) {
	if s.diffFile == nil { // A rehearsal has no repository.
		if asPath {
			return s.Folder.Path("changes", "rehearsal.diff"), nil
		}
		return "(the changes since the run began)", nil
	}
	path, err := s.diffFile()
	if err != nil || asPath {
		return path, err
	}
	if info, err := os.Stat(path); err == nil && info.Size() > maxOutputBytes {
		return "", fmt.Errorf("the diff is %d MiB, past the limit of 16 MiB for a prompt or command; pass {{changes.path}} instead", info.Size()>>20)
	}
	diff, err := os.ReadFile(path)
	return strings.ToValidUTF8(strings.TrimSuffix(string(diff), "\n"), "\uFFFD"), err
}

// saveChanges writes the diff since the run began to the run folder, and returns its path.
// The file is named after what it is made from, so what a path holds never changes under a visit that reads it.
func saveChanges(ctx context.Context, folder store.Folder, s *machine.State) (string, error) {
	from, err := startingPoint(s)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, changesTimeout,
		fmt.Errorf("git took more than %s to make the diff; have it ignore large files that are not tracked", changesTimeout))
	defer cancel()
	path, err := saveDiffFrom(ctx, folder, s.WorkDir, from)
	switch {
	case errors.Is(err, workspace.ErrNoRepo):
		return "", fmt.Errorf("%w: %w", ErrAbsent, err)
	case err != nil && ctx.Err() != nil:
		return "", context.Cause(ctx)
	}
	return path, err
}

// startingPoint returns the checkpoint at the run's start, or the commit that the loop names. A later one would hide the work before it.
func startingPoint(s *machine.State) (machine.Checkpoint, error) {
	switch {
	case s.Workspace != nil && s.Workspace.ChangesFrom != "":
		return machine.Checkpoint{Tree: s.Workspace.ChangesFrom}, nil
	case len(s.Checkpoints) > 0 && s.Checkpoints[0].Human:
		return s.Checkpoints[0], nil
	case s.NoCheckpoints != "":
		return machine.Checkpoint{}, fmt.Errorf("%w: there is nothing to compare with, because %s", ErrAbsent, s.NoCheckpoints)
	}
	return machine.Checkpoint{}, fmt.Errorf("%w: the run has no checkpoint of its start to compare with", ErrAbsent)
}

func saveDiffFrom(ctx context.Context, folder store.Folder, workDir string, from machine.Checkpoint) (string, error) {
	repo, err := workspace.Find(ctx, workDir)
	if err != nil {
		return "", err
	}
	to, err := repo.Snapshot(ctx, string(folder))
	if err := cmp.Or(err, to.CheckTracked()); err != nil {
		return "", err
	}
	var footer strings.Builder
	for _, file := range to.LeftOut {
		if _, old := slices.BinarySearch(from.LeftOut, file); !old {
			fmt.Fprintf(&footer, "Untracked and not shown, because it is too large, unreadable or a repository: %q\n", file)
		}
	}
	path := folder.Path("changes", store.Sum([]byte(from.Tree + to.Tree + footer.String()))[:16]+".diff")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	return path, repo.SaveDiff(ctx, from.Tree, to.Tree, footer.String(), path)
}
