package runs

import (
	"context"
	"errors"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// freshFor is how long the changes of an open visit are shown before they are read again.
const freshFor = 2 * time.Second

// changes is the page with what a visit changed in the workspace. It is read only while it is looked at.
type changes struct {
	pump    *screen.Pump
	pager   widget.Pager
	of      subject
	diff    string
	readAt  time.Time // zero until of has been read
	reading bool      // one git runs at a time, however fast the selection moves
}

// subject is what a reading of changes holds for.
type subject struct {
	handle      *engine.Run
	visit       int
	checkpoints int
	open        bool
}

func (c *changes) draw(pen widget.Pen, area widget.Rect, handle *engine.Run, snap engine.Snapshot, v *engine.Visit) {
	of := subject{handle, v.Index, len(snap.Checkpoints), v.EndedAt.IsZero()}
	if of.handle != c.of.handle || of.visit != c.of.visit {
		c.pager, c.diff = widget.Pager{}, ""
		c.pager.Set(widget.Prose(themes.Dim, "◷ Comparing…"))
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
		render := patch(diff, err, width)
		if errors.Is(err, engine.ErrNoCheckpoint) {
			render = widget.Prose(themes.Dim, noCheckpoint(snap))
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
	return "This visit has no checkpoints. They are taken around prompt nodes, not around commands."
}

// compareOnOpening has a gate's dialog show what has changed since the last human move, anew each time that it opens.
func (s *Side) compareOnOpening(r *run, gate *dialog.Gate) {
	openings := 0 // an answer for an earlier one than the last is dropped
	gate.Opened = func() {
		if len(r.snap.Checkpoints) == 0 {
			return
		}
		openings++
		opening, snap := openings, r.snap
		gate.ShowWorkspace(widget.Prose(themes.Dim, "◷ Comparing…"))
		s.pump.Go(func(ctx context.Context) {
			diff, err := r.handle.ChangesSinceHuman(ctx, snap)
			render := patch(diff, err, dialog.GateTextWidth)
			s.pump.Post(func() {
				if opening == openings {
					gate.ShowWorkspace(render)
				}
			})
		})
	}
}

// patch renders a reading of changes. The rows for the likely width are made now, off the goroutine that draws.
func patch(diff string, err error, likely int) func(width int) []widget.Row {
	switch {
	case err != nil:
		return widget.Prose(themes.Error, "✗ "+err.Error())
	case diff == "":
		return widget.Prose(themes.Dim, "No file changed.")
	}
	rows := widget.Patch(diff, likely)
	return func(width int) []widget.Row {
		if width != likely {
			rows, likely = widget.Patch(diff, width), width
		}
		return rows
	}
}
