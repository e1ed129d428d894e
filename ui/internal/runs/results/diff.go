package results

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/diffview"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

const noCheckpoints = "it has neither a worktree nor checkpoints"

// diff is the body of a page that shows a patch.
type diff struct {
	diffview.Files
	patch string
}

func (d *diff) Actions() action.Table {
	var table action.Table
	if d.Len() > 1 {
		table = action.Table{
			command("Next changed file", "Next file", func() { d.Turn(1) }, "n"),
			command("Previous changed file", "", func() { d.Turn(-1) }, "p"),
		}
	}
	for _, a := range d.View().Actions() {
		if a.Keys[0] == "v" { // The border has no room for this hint at 80 columns.
			a.Hint = ""
		}
		table = append(table, a)
	}
	return table
}

func (d *diff) dropRange() bool { return d.View().DropRange() }

func (d *diff) textToCopy() string { return cmp.Or(d.View().RangeText(), d.patch) }

func whyNoDiff(run engine.Listing) string {
	if run.Err == nil && run.Snapshot.Worktree == nil && len(run.Snapshot.Checkpoints) == 0 {
		return noCheckpoints
	}
	return whyUnreadable(run)
}

func (c *Controller) showDiff(run engine.Listing) {
	c.prepare("Comparing", "There is no diff", func(ctx context.Context) (func(), error) {
		handle, snap, err := read(run.Dir)
		if err != nil {
			return nil, err
		}
		change, patch, err := readPatch(ctx, handle, snap)
		if err != nil {
			return nil, err
		}
		files, err := diffview.Parse(patch)
		if err == nil && len(files) == 0 {
			err = fmt.Errorf("%s has changed no file", snap.ID)
		}
		load := func(path string, done func(string)) { c.tracker.ReadFile(handle, snap, change.To, path, done) }
		return func() { c.openDiff(run, patch, files, load) }, err
	})
}

func readPatch(ctx context.Context, handle *engine.Run, snap engine.Snapshot) (change engine.Change, patch string, err error) {
	change, err = handle.Change(ctx, snap)
	if errors.Is(err, engine.ErrNoCheckpoint) {
		err = fmt.Errorf("what %s changed is not known, because %s", snap.ID, noCheckpoints)
	}
	if err == nil && len(change.Files) > 0 {
		patch, err = handle.Patch(ctx, snap, change.From, change.To)
	}
	return change, patch, err
}

func (c *Controller) openDiff(run engine.Listing, patch string, files []*diffview.File, load func(path string, done func(string))) {
	d := &diff{patch: patch}
	d.Set(files, load)
	added, removed := 0, 0
	choices := make([]dialog.Choice, len(files))
	for i, f := range files {
		added, removed = added+f.Added, removed+f.Removed
		choices[i] = dialog.Choice{Name: f.Path, Detail: fmt.Sprintf("+%d −%d", f.Added, f.Removed), Do: func() { d.Show(i) }}
	}
	p := c.openPage(fmt.Sprintf("%s, +%d −%d · all changes of %s", widget.Count(len(files), "file"), added, removed, run.Snapshot.ID), d)
	p.links = action.Table{p.link(landKey, run)}
	if len(files) > 1 {
		p.links = append(p.links, command("List the changed files", "Files", func() { c.window.OpenDialog(dialog.Pick("Changed files", choices)) }, "f"))
	}
}
