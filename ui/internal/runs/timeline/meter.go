package timeline

import (
	"context"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// meterInterval is how often the meter looks at the transcripts of the visits at work.
const meterInterval = 250 * time.Millisecond

// meter reads what the calls under way have spent so far, which the journal learns only when a call ends.
type meter struct {
	pump   *screen.Pump
	handle *engine.Run
	snap   engine.Snapshot
	stops  map[int]context.CancelFunc // Both maps are by the index of a visit.
	totals map[int]engine.Usage
}

// follow starts and stops readers, so that each prompt visit at work has one.
func (m *meter) follow(handle *engine.Run, snap engine.Snapshot) {
	for index, stop := range m.stops {
		if handle != m.handle || !atWork(snap, snap.Visit(index)) {
			stop()
			delete(m.stops, index)
			delete(m.totals, index)
		} else if snap.Visit(index).Calls != m.snap.Visit(index).Calls { // The journal has that call now.
			delete(m.totals, index)
		}
	}
	m.handle, m.snap = handle, snap
	if handle == nil {
		return
	}
	for _, v := range snap.Open() {
		if atWork(snap, v) && m.stops[v.Index] == nil {
			ctx, stop := context.WithCancel(context.Background())
			m.stops[v.Index] = stop
			m.pump.Go(func(ide context.Context) {
				defer context.AfterFunc(ide, stop)()
				m.read(ctx, handle.Transcript(v), v.Index)
			})
		}
	}
}

func (m *meter) read(ctx context.Context, transcript *engine.Transcript, index int) {
	defer transcript.Close()
	var last engine.Usage
	for ctx.Err() == nil {
		_, _ = transcript.Refresh() // The transcript's page reports an error, and the figures stay as they were.
		if total := transcript.Usage(); total != last {
			last = total
			m.pump.Post(func() {
				if ctx.Err() == nil {
					m.totals[index] = total
				}
			})
		}
		select {
		case <-ctx.Done():
		case <-time.After(meterInterval):
		}
	}
}

// atWork reports whether v is a prompt visit whose transcript may grow.
func atWork(snap engine.Snapshot, v *engine.Visit) bool {
	return v != nil && v.Kind == loop.Prompt && v.Launched() && v.EndedAt.IsZero() && snap.Driven && snap.End == nil
}

// counted returns the snapshot on show, with the spending of the calls under way.
func (v *Tab) counted() engine.Snapshot { return display.WithSpending(v.snap, v.meter.totals) }

func (v *Tab) statusLine() widget.Row {
	if v.handle == nil {
		return nil
	}
	return display.StatusLine(&runs.Run{Snap: v.counted()})
}
