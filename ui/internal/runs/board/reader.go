package board

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// glance is what a row shows of a child beyond what its parent knows.
type glance struct {
	state             engine.ChildState // This is the state in which the child was read.
	label             widget.Span
	node, agent, last string
	busy              time.Duration
	usage             engine.Usage
}

// reader reads one child. It keeps the run and the transcript open, so that each reading takes in only what is new.
type reader struct {
	subject    subject
	glance     glance
	child      *engine.Run
	transcript *engine.Transcript
	log        string // This is the log of the visit that the transcript is of.
}

func (r *reader) glanceAt(parent *engine.Run, s subject) glance {
	if s != r.subject || s.atWork() {
		r.subject, r.glance = s, r.read(parent, s)
	}
	if !s.atWork() {
		r.close()
	}
	return r.glance
}

func (r *reader) read(parent *engine.Run, s subject) glance {
	g := glance{state: s.state}
	snap, err := r.snapshot(parent, s.run)
	if err != nil {
		if !s.atWork() && s.state != engine.ChildRunning { // A child that has just started has no folder yet.
			g.last = "Its run cannot be read: " + err.Error()
		}
		return g
	}
	g.node, g.busy, g.usage = snap.At, display.Busy(snap), snap.Usage
	if !snap.Finished() {
		g.label = display.Label(snap)
	}
	var latest *engine.Visit
	for _, v := range slices.Backward(snap.Visits) {
		if latest == nil && v.Launched() && !v.WasSkipped() {
			latest = v
		}
		if v.Kind == loop.Prompt {
			g.agent = v.Agent
			break
		}
	}
	switch {
	case s.step != nil:
		g.node, g.agent = s.step.Node[strings.LastIndexByte(s.step.Node, '.')+1:], cmp.Or(s.step.Agent, g.agent)
		g.last, _ = r.lastLine(parent, s.step)
	case latest != nil:
		var spent engine.Usage
		g.last, spent = r.lastLine(r.child, latest)
		if latest.EndedAt.IsZero() && latest.Wait == nil && s.atWork() { // The journal learns of a call only when it ends.
			g.usage.CostUSD += spent.CostUSD
		}
	}
	return g
}

func (r *reader) snapshot(parent *engine.Run, id string) (engine.Snapshot, error) {
	if r.child == nil {
		child, err := parent.Relative(id)
		if err != nil {
			return engine.Snapshot{}, err
		}
		r.child = child
	}
	return r.child.Snapshot()
}

// lastLine returns the last thing that a visit said or printed, and what its latest call has spent.
// A file that cannot be read leaves the cell empty, and the visit's own page reports the error.
func (r *reader) lastLine(run *engine.Run, v *engine.Visit) (line string, spent engine.Usage) {
	log := run.LogPath(v)
	if v.Kind == loop.Prompt {
		if log != r.log {
			r.close()
			r.transcript, r.log = run.Transcript(v), log
		}
		_, _ = r.transcript.Refresh()
		spent = r.transcript.Usage()
		if rows := r.transcript.Len(); rows > 0 {
			e, _ := r.transcript.Row(rows - 1)
			line = cmp.Or(display.Join(" ", e.Tool, e.Summary), e.Text)
		}
	}
	if line == "" {
		line, _ = output.Tail(log)
	}
	line = strings.TrimSpace(line)
	return strings.TrimSpace(line[strings.LastIndexByte(line, '\n')+1:]), spent
}

func (r *reader) close() {
	if r.transcript != nil {
		r.transcript.Close()
		r.transcript, r.log = nil, ""
	}
}
