package engine

import (
	"context"
	"encoding/hex"
	"fmt"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// checkAgainstFiles completes a decision's comments, and refuses an approval of files that have changed. It runs git,
// and so comes before the move lock is taken. The decision that it returns holds only for the gate's present visit.
func (r *Run) checkAgainstFiles(ctx context.Context, d Decision) (Decision, error) {
	if len(d.Comments) == 0 && d.SeenTree == "" {
		return d, nil
	}
	s, err := r.Snapshot()
	if err != nil {
		return d, err
	}
	d, err = r.machine(ctx, s).CheckDecision(d)
	if err != nil {
		return d, err
	}
	for _, tree := range []string{d.SeenTree, d.BaseTree} {
		if _, err := hex.DecodeString(tree); err != nil {
			return d, machine.Refuse(fmt.Sprintf("%q is not the id of a tree; give one that Review returned", tree))
		}
	}
	if d.Approve && d.SeenTree != "" {
		if err := r.checkUnchanged(ctx, s, d.SeenTree); err != nil {
			return d, err
		}
	}
	d.Comments, err = r.completeComments(ctx, s, d)
	return d, err
}

// checkUnchanged returns a refusal if the project's files are no longer those of the tree.
func (r *Run) checkUnchanged(ctx context.Context, s Snapshot, seen string) error {
	var now string
	var changed []string
	repo, err := workspace.Find(ctx, s.WorkDir)
	if err == nil {
		now, err = repo.Tree(ctx, r.Dir())
	}
	if err == nil && now != seen {
		changed, err = repo.ChangedPaths(ctx, seen, now)
	}
	if err != nil {
		return fmt.Errorf("the files cannot be compared with those that you saw: %w", err)
	}
	if len(changed) > 0 {
		return machine.Refuse(workspace.ListPaths(changed) + " changed since you looked; look again, then decide")
	}
	return nil
}
