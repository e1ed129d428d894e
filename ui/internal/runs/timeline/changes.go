package timeline

import (
	"context"
	"errors"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/diffview"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// freshFor is how long the changes of an open visit are shown before they are read again.
const freshFor = 2 * time.Second

// changes is the page with what a visit changed in the workspace. It is read only while it is looked at.
type changes struct {
	diffview.Files
	pump    *screen.Pump
	tracker *runs.Tracker
	of      changesKey
	shown   comparison
	readAt  time.Time // zero until of has been read
	reading bool      // one git runs at a time, however fast the selection moves
}

// changesKey names the visit and the moment that a diff was read for.
type changesKey struct {
	handle      *engine.Run
	visit       int
	checkpoints int
	open        bool
}

// comparison is the difference between two trees.
type comparison struct {
	before, after string
	patch         string
	files         []*diffview.File
	message       widget.Span // message stands in for the files if there are none.
}

func (c *changes) draw(pen widget.Pen, area widget.Rect, focused bool, handle *engine.Run, snap engine.Snapshot, v *engine.Visit) {
	of := changesKey{handle, v.Index, len(snap.Checkpoints), v.EndedAt.IsZero()}
	if of.handle != c.of.handle || of.visit != c.of.visit {
		c.shown = comparison{message: widget.Span{Role: themes.Dim, Text: "◷ Comparing…"}}
		c.Clear()
	}
	if of != c.of {
		c.of, c.readAt = of, time.Time{}
	}
	if !c.reading && (c.readAt.IsZero() || of.open && time.Since(c.readAt) > freshFor) {
		c.read(snap, v)
	}
	if c.Len() == 0 {
		pen.Paragraph(area, widget.Wrapped(c.shown.message.Role, c.shown.message.Text, area.W))
		return
	}
	c.Draw(pen, area, focused)
}

func (c *changes) read(snap engine.Snapshot, v *engine.Visit) {
	of, previous := c.of, c.shown
	c.reading = true
	c.pump.Go(func(ctx context.Context) {
		result, err := compare(ctx, of.handle, snap, v, previous)
		switch {
		case errors.Is(err, engine.ErrNoCheckpoint):
			result.message = widget.Span{Role: themes.Dim, Text: noCheckpoint(snap)}
		case err != nil:
			result.message = widget.Span{Role: themes.Error, Text: "✗ " + err.Error()}
		}
		c.pump.Post(func() {
			c.reading = false
			if of == c.of {
				c.shown, c.readAt = result, time.Now()
				c.Set(result.files, func(path string, done func(string)) { c.tracker.ReadFile(of.handle, snap, result.after, path, done) })
			}
		})
	})
}

// compare reads a visit's changes. It returns previous if that is of the same trees.
func compare(ctx context.Context, handle *engine.Run, snap engine.Snapshot, v *engine.Visit, previous comparison) (comparison, error) {
	before, after, err := handle.VisitTrees(ctx, snap, v)
	if err != nil {
		return comparison{}, err
	}
	if before == previous.before && after == previous.after {
		return previous, nil
	}
	patch, err := handle.Patch(ctx, snap, before, after)
	if err != nil {
		return comparison{}, err
	}
	files, err := diffview.Parse(patch)
	return comparison{before, after, patch, files, widget.Span{Role: themes.Dim, Text: "No file changed."}}, err
}

func noCheckpoint(snap engine.Snapshot) string {
	if len(snap.Checkpoints) == 0 {
		return "This run has no checkpoints. They are taken around prompt nodes in a git repository, unless the loop turns them off."
	}
	return "This visit has no checkpoints. They are taken around prompt nodes, not around commands, commits or reverts."
}
