package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Review is the work that the gate at which a run waits asks a person to judge.
type Review struct {
	Round int // Round counts the gate's visits, from 1.
	// Tree is a git tree with the project's files as they are now. If it is empty, NoChanges says why they cannot be compared.
	Tree      string
	NoChanges string
	LeftOut   []string   // LeftOut are the new files that Tree lacks, such as very large ones.
	Baselines []Baseline // Baselines are what Tree can be compared with. The first is the usual one.

	Answer  *Visit // Answer is the latest visit of an agent, or nil. Run.Stdout returns what it said.
	Checks  []CheckResult
	Earlier []EarlierComment // Earlier are the comments of the gate's last decision.
}

// Baseline is an earlier state of the project's files.
type Baseline struct {
	Name string // Name is "last approval", "my last review" or "the start".
	Tree string
}

// CheckResult is the latest visit of a command node.
type CheckResult struct {
	Visit *Visit
	Stale bool // Stale is true if files have changed since the command ran.
}

// Review reads what the gate at which the run waits has to show. It takes a snapshot of the project's files.
func (r *Run) Review(ctx context.Context, s Snapshot) (Review, error) {
	if s.Phase() != AtGate {
		return Review{}, machine.Refuse("the run does not wait at a gate")
	}
	review := Review{Round: s.Latest(s.At).Number, Baselines: baselines(s)}
	if err := r.readTree(ctx, s, &review); err != nil {
		return review, err
	}
	for _, v := range slices.Backward(s.Visits) {
		if review.Answer == nil && v.Kind == loop.Prompt && v.Launched() && v.Outcome != Cancelled && v.Outcome != Skipped {
			review.Answer = v
		}
		if v.Kind == loop.Command && s.Latest(v.Node) == v {
			review.Checks = slices.Insert(review.Checks, 0, CheckResult{v, changedAfter(s, v, review.Tree)})
		}
	}
	review.Earlier = r.earlierComments(ctx, s, review.Tree)
	return review, ctx.Err()
}

// readTree gives a review its Tree, or the reason why it has none.
func (r *Run) readTree(ctx context.Context, s Snapshot, review *Review) error {
	if len(review.Baselines) == 0 {
		review.NoChanges = cmp.Or(s.NoCheckpoints, "the run has no checkpoints")
		return nil
	}
	var now workspace.Snapshot
	repo, err := workspace.Find(ctx, s.WorkDir)
	if err == nil {
		now, err = repo.Snapshot(ctx, r.Dir())
	}
	if err := cmp.Or(err, now.CheckTracked()); err != nil {
		review.NoChanges, review.Baselines = err.Error(), nil
		return ctx.Err()
	}
	review.Tree = now.Tree
	review.LeftOut = slices.DeleteFunc(now.LeftOut, func(path string) bool { return slices.Contains(s.Checkpoints[0].LeftOut, path) })
	return nil
}

// baselines returns the last approval if there is one, or else the start, and then the others.
func baselines(s Snapshot) []Baseline {
	if len(s.Checkpoints) == 0 {
		return nil
	}
	start := Baseline{"the start", s.Checkpoints[0].Tree}
	if s.Workspace != nil {
		start.Tree = cmp.Or(s.Workspace.ChangesFrom, start.Tree)
	}
	approval, review := Baseline{Name: "last approval"}, Baseline{Name: "my last review"}
	for _, v := range s.Visits {
		if v.Kind != loop.Gate || v.EndedAt.IsZero() {
			continue
		}
		review.Tree = treeAfter(s, v)
		if v.Outcome == loop.Approve {
			approval.Tree, review.Tree = cmp.Or(review.Tree, approval.Tree), ""
		}
	}
	all := []Baseline{approval, review, start}
	if approval.Tree == "" {
		all = []Baseline{start, review}
	}
	return slices.DeleteFunc(all, func(b Baseline) bool { return b.Tree == "" })
}

// treeAfter returns the files as they were when a visit ended, or "" if no checkpoint has them.
func treeAfter(s Snapshot, v *Visit) string {
	return machine.LastCheckpoint(s.State, func(c machine.Checkpoint) bool { return slices.Contains(c.After, v.Index) }).Tree
}

// changedAfter reports whether the files now differ from those of the first checkpoint after a command's visit.
func changedAfter(s Snapshot, v *Visit, now string) bool {
	later := func(index int) bool { return index > v.Index }
	i := slices.IndexFunc(s.Checkpoints, func(c machine.Checkpoint) bool { return slices.ContainsFunc(c.Before, later) })
	return i >= 0 && now != "" && s.Checkpoints[i].Tree != now
}

// Stdout returns the end of what a visit printed. For an agent that is its final answer.
func (r *Run) Stdout(v *Visit) (string, error) {
	const most = 1 << 20
	data, err := store.Tail(r.folder.VisitPath(v.Index, v.Node, "stdout"), most)
	return document.Text(data), err
}
