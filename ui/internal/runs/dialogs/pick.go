package dialogs

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/review"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

// offered returns the children among which a person is to pick.
func offered(snap engine.Snapshot) []*engine.Child {
	return slices.DeleteFunc(slices.Clone(snap.ChildrenOf(snap.OpenSubloop())), func(c *engine.Child) bool { return c.State != engine.ChildOffered })
}

func (p *Presenter) pickDialog(r *runs.Run) needDialog {
	handle, snap := r.Handle, r.Snap
	var comparison *review.Comparison
	comparison = review.NewComparison(snap.At, offered(snap), review.PickHost{
		ReadOffer: func(c *engine.Child, done func(review.Offer)) {
			fetch(p, done, func(ctx context.Context) review.Offer { return readOffer(ctx, handle, snap, c) })
		},
		ReadFile: func(tree, path string, done func(string)) { p.readFile(handle, snap, tree, path, done) },
		Pick: func(index int) {
			p.move(r, comparison.Box, func(ctx context.Context) (engine.Snapshot, error) { return handle.Pick(ctx, index) })
		},
	})
	return needDialog{box: comparison.Box}
}

// readFile reads a file of a git tree off the goroutine that draws, and calls done if the tree has it.
func (p *Presenter) readFile(handle *engine.Run, snap engine.Snapshot, tree, path string, done func(string)) {
	p.pump.Go(func(ctx context.Context) {
		if text, err := handle.FileAt(ctx, snap, tree, path); err == nil {
			p.pump.Post(func() { done(text) })
		} else if !errors.Is(err, fs.ErrNotExist) {
			p.tracker.Report(ctx, err)
		}
	})
}

// readOffer reads a child's changes, and the latest visit of each command that it ran or that the merge queue ran for it.
func readOffer(ctx context.Context, handle *engine.Run, snap engine.Snapshot, c *engine.Child) (offer review.Offer) {
	if c.Merge.Tip != "" {
		offer.Changes = readChanges(ctx, handle, snap, c.Merge.Base, c.Merge.Tip)
	}
	var own engine.Snapshot
	child, err := handle.Relative(c.Run)
	if err == nil {
		own, err = child.Snapshot()
	}
	if err != nil {
		offer.Err = err
		return offer
	}
	for _, v := range own.Visits {
		if v.Kind == loop.Command && own.Latest(v.Node) == v {
			offer.Checks = append(offer.Checks, v)
		} else if v.Kind == loop.Prompt && !slices.Contains(offer.Agents, v.Agent) {
			offer.Agents = append(offer.Agents, v.Agent)
		}
	}
	if verify := snap.Loop.StepNode(snap.At, loop.StepVerify); verify != nil {
		for _, v := range slices.Backward(snap.Visits) {
			if v.Child == c.Number && v.Node == verify.ID {
				offer.Checks = append(offer.Checks, v)
				break
			}
		}
	}
	return offer
}
