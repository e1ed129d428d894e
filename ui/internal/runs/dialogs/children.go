package dialogs

import (
	"cmp"
	"context"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

// needsPerson reports whether a run counts as waiting. A child's need counts once, for the child, and a pause of a whole
// tree counts once, for its root.
func (p *Presenter) needsPerson(l engine.Listing) bool {
	if l.Err != nil {
		return false
	}
	snap := l.Snapshot
	switch phase := snap.Phase(); {
	case phase == engine.AtChildren:
		return false
	case snap.Parent == nil:
	case phase == engine.Paused:
		return slices.Contains(snap.Breakpoints, snap.At)
	case phase == engine.Resting, stoppedOnError(snap): // Its parent cannot end until a person has seen to it.
		return true
	}
	return snap.Condition().Tone == engine.ToneWaiting
}

// waitingBelow returns the children of r, at any depth, that need a person, in the order of their items. r may be nil.
func (p *Presenter) waitingBelow(r *runs.Run) (below []engine.Listing) {
	for _, l := range p.waiting {
		if r != nil && runs.Descends(l.Snapshot, r.Snap) {
			below = append(below, l)
		}
	}
	slices.SortFunc(below, func(a, b engine.Listing) int {
		x, y := a.Snapshot.Parent, b.Snapshot.Parent
		return cmp.Or(cmp.Compare(x.Run, y.Run), cmp.Compare(x.Number, y.Number))
	})
	return below
}

// shownDir returns the folder of the run whose dialog is on show, or else that of the current run.
func (p *Presenter) shownDir() string {
	if p.child != nil && p.of(p.child).box != nil && p.of(p.child).box.IsOpen() {
		return p.child.Handle.Dir()
	}
	return p.currentDir()
}

// offerChild opens the dialog of a waiting child of the current run. While one that the user has put off still waits,
// no other opens by itself.
func (p *Presenter) offerChild() {
	if p.child != nil || p.loadingChild {
		return
	}
	if below := p.waitingBelow(p.tracker.Current()); len(below) > 0 {
		p.presentChild(below[0].Dir, false)
	}
}

func (p *Presenter) presentFirstChild(r *runs.Run) {
	if below := p.waitingBelow(r); len(below) > 0 {
		p.presentChild(below[0].Dir, true)
	} else {
		p.window.Say(themes.Warning, "The run waits for its children. Enter on an item of its board goes into that child.")
	}
}

// presentChild shows the dialog of the child in that folder over the current run. Only this one child is followed.
func (p *Presenter) presentChild(dir string, requested bool) {
	current := p.tracker.Current()
	show := func(r *runs.Run) {
		if r != p.child {
			p.releaseChild()
			p.child = r
		}
		if d := p.of(r); requested {
			p.Present(r)
		} else if d.box != nil && !p.window.Typing() {
			d.box.Unasked = true
			p.window.OpenDialog(d.box)
		}
	}
	if r := p.tracker.Find(dir); r != nil {
		show(r)
		return
	}
	p.loadingChild = true
	p.pump.Go(func(ctx context.Context) {
		var snap engine.Snapshot
		handle, err := engine.Open(dir, p.tracker.Folders.Runs)
		if err == nil {
			snap, err = handle.Snapshot()
		}
		if err != nil {
			p.tracker.Report(ctx, err)
		}
		p.pump.Post(func() {
			p.loadingChild = false
			if err == nil && current == p.tracker.Current() {
				show(p.tracker.Open(handle, snap))
			}
		})
	})
}

// childWasRead goes on to the next waiting child once the one on show no longer waits.
func (p *Presenter) childWasRead(r *runs.Run) {
	if r == p.child && p.of(r).box == nil {
		p.releaseChild()
		p.announceWaits()
		p.offerChild()
	}
}

// releaseChild closes the dialog of the child on show, and stops following that child.
func (p *Presenter) releaseChild() {
	r := p.child
	p.child = nil
	if r == nil || r == p.tracker.Current() {
		return
	}
	if box := p.of(r).box; box != nil {
		box.Close()
	}
	p.tracker.Close(r)
}

// pausedTreeDialog is the dialog of a run whose children have all come to a halt after a pause.
func (p *Presenter) pausedTreeDialog(r *runs.Run) needDialog {
	return needDialog{box: dialog.Confirm("‖ Paused at "+r.Snap.At, "The children of "+r.Snap.At+" hold before their next visits, and no other starts.",
		dialog.Choice{Name: "Stay paused", Detail: "F5 continues", Do: func() {}},
		dialog.Choice{Name: "Continue them all", Do: func() { p.tracker.ContinueTree(r) }})}
}
