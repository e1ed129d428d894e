// Package dashboard shows a run at the foot of a terminal: finished visits scroll away above a few pinned lines.
package dashboard

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

// Reason is why the dashboard gave the terminal back.
type Reason int

// The reasons.
const (
	Done        Reason = iota // the driver has left
	WantsIDE                  // by a key, or because the run needs a person
	Interrupted               // by Ctrl-C
)

// Dashboard is the view of one run. Whatever is written to it scrolls away with the visits.
type Dashboard struct {
	Run        *engine.Run
	Tail       int
	TailStderr bool
	Keys       bool   // stdin is a terminal
	URL        string // of the web viewer, if there is one

	mu      sync.Mutex
	pending bytes.Buffer
	pinned  int    // lines on the screen
	heading string // of the run's oldest need, while it waits

	transcripts map[string]*engine.Transcript // of the open visits of the tree, by the path of the visit's log
	workers     stream.Workers
	atWork      []stream.Worker
}

func (d *Dashboard) Write(p []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.pending.Write(p)
}

// Show draws until done is closed or the IDE is wanted. The printer writes to the dashboard.
func (d *Dashboard) Show(ctx context.Context, out io.Writer, printer *stream.Printer, done <-chan struct{}) (Reason, error) {
	keys, restore, err := listen(d.Keys)
	if err != nil {
		return Done, err
	}
	defer restore()
	defer d.closeTranscripts()
	defer d.draw(out, nil)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	snapshots := make(chan engine.Snapshot)
	go func() {
		for s, err := range stream.FollowTree(ctx, d.Run) {
			if err == nil { // The driver meets the same error, and reports it.
				select {
				case snapshots <- s:
				case <-ctx.Done():
				}
			}
		}
	}()
	var s engine.Snapshot
	for {
		var tick <-chan time.Time
		if s.State != nil && !s.Phase().Waits() {
			tick = time.After(time.Second)
		}
		select {
		case <-done:
			return Done, nil
		case key := <-keys:
			switch key {
			case ctrlC:
				return Interrupted, nil
			case 'i', '\r':
				return WantsIDE, nil
			}
			continue
		case s = <-snapshots:
			if printer.Print(ctx, s) && d.Keys {
				return WantsIDE, nil
			}
			d.heading = d.oldestNeed(ctx, s)
		case <-tick:
		}
		d.draw(out, d.block(s))
	}
}

// oldestNeed returns the heading of the run's oldest need. It is empty during a subloop, whose needs would take reading every child.
func (d *Dashboard) oldestNeed(ctx context.Context, s engine.Snapshot) string {
	if s.OpenSubloop() != nil {
		return ""
	}
	if needs, _ := d.Run.Needs(ctx, s); len(needs) > 0 { // The printer reports an error.
		return needs[0].Heading
	}
	return ""
}

// Flush prints what was written while the dashboard was not shown.
func (d *Dashboard) Flush(out io.Writer) { d.draw(out, nil) }

// draw replaces the pinned lines. They are cut at the margin, not wrapped, so that they can be counted.
func (d *Dashboard) draw(out io.Writer, block []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	var frame, safe bytes.Buffer
	if d.pinned > 0 {
		fmt.Fprintf(&frame, "\r\x1b[%dA\x1b[J", d.pinned)
	}
	_, _ = d.pending.WriteTo(stream.Safe(&safe))
	frame.WriteString(strings.ReplaceAll(paintMarks(safe.String()), "\n", "\r\n") + "\x1b[?7l")
	for _, line := range block {
		safe.Reset()
		fmt.Fprint(stream.Safe(&safe), paintMarks(strings.ReplaceAll(line, "\n", " ")))
		frame.WriteString(fitToTerminal(safe.String()) + "\x1b[0m\r\n")
	}
	frame.WriteString("\x1b[?7h")
	d.pinned = len(block)
	_, _ = frame.WriteTo(out)
}
