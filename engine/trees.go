package engine

import (
	"context"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// VisitTrees returns the git trees with the project's files before and after a visit. For an open visit, after is the files as they are.
// Its error is ErrNoCheckpoint if either is not known.
func (r *Run) VisitTrees(ctx context.Context, s Snapshot, v *Visit) (before, after string, err error) {
	before = machine.LastCheckpoint(s.State, func(c machine.Checkpoint) bool { return slices.Contains(c.Before, v.Index) }).Tree
	after = treeAfter(s, v)
	switch {
	case before == "" || after == "" && !v.EndedAt.IsZero():
		return "", "", ErrNoCheckpoint
	case after != "":
		return before, after, nil
	}
	repo, err := workspace.Find(ctx, s.WorkDir)
	if err == nil {
		after, err = repo.Tree(ctx, r.Dir())
	}
	return before, after, err
}

// Patch returns the whole patch between two trees of a Review or of VisitTrees, as git prints it. One over 64 MiB is an error.
func (r *Run) Patch(ctx context.Context, s Snapshot, from, to string) (string, error) {
	repo, err := workspace.Find(ctx, repository(s.State))
	if err != nil {
		return "", err
	}
	return repo.Patch(ctx, from, to)
}

// FileAt returns a file as such a tree has it. The path is from the top of the repository. Its error is fs.ErrNotExist if there is no such file.
func (r *Run) FileAt(ctx context.Context, s Snapshot, tree, path string) (string, error) {
	repo, err := workspace.Find(ctx, repository(s.State))
	if err != nil {
		return "", err
	}
	return repo.FileAt(ctx, tree, path)
}
