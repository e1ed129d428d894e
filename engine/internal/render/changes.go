package render

import (
	"context"
	"errors"
	"fmt"
	"os"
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
// The file is named after the two trees, so what a path holds never changes under a visit that reads it.
func saveChanges(ctx context.Context, folder store.Folder, s *machine.State) (string, error) {
	from, err := startingTree(s)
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

// startingTree returns the tree of the checkpoint at the run's start. A later one would hide the work before it.
func startingTree(s *machine.State) (string, error) {
	switch {
	case len(s.Checkpoints) > 0 && s.Checkpoints[0].Human:
		return s.Checkpoints[0].Tree, nil
	case s.NoCheckpoints != "":
		return "", fmt.Errorf("%w: there is nothing to compare with, because %s", ErrAbsent, s.NoCheckpoints)
	}
	return "", fmt.Errorf("%w: the run has no checkpoint of its start to compare with", ErrAbsent)
}

func saveDiffFrom(ctx context.Context, folder store.Folder, workDir, from string) (string, error) {
	repo, err := workspace.Find(ctx, workDir)
	if err != nil {
		return "", err
	}
	to, err := repo.Tree(ctx, string(folder))
	if err != nil {
		return "", err
	}
	path := folder.Path("changes", fmt.Sprintf("%.12s-%.12s.diff", from, to))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	return path, repo.SaveDiff(ctx, from, to, path)
}
