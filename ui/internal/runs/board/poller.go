package board

import (
	"context"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
)

// pollInterval is how often the children at work are read while they are on the screen.
const pollInterval = 250 * time.Millisecond

// subject is a child on the screen, with what its parent knows of it. It is read again when any of that changes.
type subject struct {
	run    string
	state  engine.ChildState
	driven bool
	step   *engine.Visit // This is the open step of the merge queue that is for this child, or nil.
}

// atWork reports whether the child can change without its parent's knowing.
func (s subject) atWork() bool {
	return s.driven && (s.state == engine.ChildRunning || s.state == engine.ChildStopping || s.step != nil)
}

// poller reads the children on the screen, one reading at a time and with no file watch. It is driven by drawing, so a
// board that is out of sight reads nothing.
type poller struct {
	pump    *screen.Pump
	glances map[string]glance  // Both maps are by the id of a run.
	readers map[string]*reader // These belong to the reading while one is under way.
	read    []subject          // These are the subjects of the last reading.
	reading bool
	due     bool
	timer   *time.Timer
}

// want starts a reading if those children have not been read, or if some are at work and the interval has passed.
func (p *poller) want(parent *engine.Run, subjects []subject) {
	if p.reading || !p.due && slices.Equal(subjects, p.read) {
		return
	}
	if p.timer != nil {
		p.timer.Stop()
	}
	before := p.readers
	p.reading, p.due, p.read = true, false, subjects
	p.pump.Go(func(context.Context) {
		readers, glances := map[string]*reader{}, map[string]glance{}
		for _, s := range subjects {
			r := before[s.run]
			delete(before, s.run)
			if r == nil {
				r = &reader{}
			}
			readers[s.run], glances[s.run] = r, r.glanceAt(parent, s)
		}
		for _, r := range before {
			r.close()
		}
		p.pump.Post(func() {
			p.reading, p.readers, p.glances = false, readers, glances
			if slices.ContainsFunc(subjects, subject.atWork) {
				p.timer = p.pump.PostAfter(pollInterval, func() { p.due = true })
			}
		})
	})
}
