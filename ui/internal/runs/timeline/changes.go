package timeline

import (
	"context"
	"errors"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// freshFor is how long the changes of an open visit are shown before they are read again.
const freshFor = 2 * time.Second

// changes is the page with what a visit changed in the workspace. It is read only while it is looked at.
type changes struct {
	pump    *screen.Pump
	pager   widget.Pager
	of      changesKey
	diff    string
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

func (c *changes) draw(pen widget.Pen, area widget.Rect, handle *engine.Run, snap engine.Snapshot, v *engine.Visit) {
	of := changesKey{handle, v.Index, len(snap.Checkpoints), v.EndedAt.IsZero()}
	if of.handle != c.of.handle || of.visit != c.of.visit {
		c.pager, c.diff = widget.Pager{}, ""
		c.pager.Set(widget.WrappedText(themes.Dim, "◷ Comparing…"))
	}
	if of != c.of {
		c.of, c.readAt = of, time.Time{}
	}
	if !c.reading && (c.readAt.IsZero() || of.open && time.Since(c.readAt) > freshFor) {
		c.read(snap, v, area.W)
	}
	c.pager.Draw(pen, area)
}

func (c *changes) read(snap engine.Snapshot, v *engine.Visit, width int) {
	of := c.of
	c.reading = true
	c.pump.Go(func(ctx context.Context) {
		diff, err := of.handle.Changes(ctx, snap, v)
		render := display.Patch(diff, err, width)
		if errors.Is(err, engine.ErrNoCheckpoint) {
			render = widget.WrappedText(themes.Dim, noCheckpoint(snap))
		}
		c.pump.Post(func() {
			c.reading = false
			if of == c.of {
				c.diff, c.readAt = diff, time.Now()
				c.pager.Set(render)
			}
		})
	})
}

func noCheckpoint(snap engine.Snapshot) string {
	if len(snap.Checkpoints) == 0 {
		return "This run has no checkpoints. They are taken around prompt nodes in a git repository, unless the loop turns them off."
	}
	return "This visit has no checkpoints. They are taken around prompt nodes, not around commands, commits or reverts."
}
