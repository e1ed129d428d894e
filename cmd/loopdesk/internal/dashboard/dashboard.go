// Package dashboard shows a run at the foot of a terminal: finished visits scroll away above a few pinned lines.
package dashboard

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Why the dashboard gave the terminal back.
const (
	Done        = iota // the driver has left
	WantsIDE           // by a key, or because the run needs a person
	Interrupted        // by Ctrl-C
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
	pinned  int // lines on the screen
}

func (d *Dashboard) Write(p []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.pending.Write(p)
}

// Show draws until done is closed or the IDE is wanted. The printer writes to the dashboard.
func (d *Dashboard) Show(ctx context.Context, out io.Writer, printer *stream.Printer, done <-chan struct{}) (int, error) {
	keys, restore, err := listen(d.Keys)
	if err != nil {
		return Done, err
	}
	defer restore()
	defer d.draw(out, nil)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	snapshots := make(chan engine.Snapshot)
	go func() {
		for s, err := range d.Run.Follow(ctx) {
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
		case <-tick:
		}
		d.draw(out, d.block(s))
	}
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
		fmt.Fprint(stream.Safe(&frame), paintMarks(strings.ReplaceAll(line, "\n", " ")))
		frame.WriteString("\x1b[0m\r\n")
	}
	frame.WriteString("\x1b[?7h")
	d.pinned = len(block)
	_, _ = frame.WriteTo(out)
}

func (d *Dashboard) block(s engine.Snapshot) []string {
	width, height := size()
	since := func(t time.Time) string { return time.Since(t).Round(time.Second).String() }
	lines := []string{
		paint(faint, strings.Repeat("─", width)),
		fmt.Sprintf(" %s · run %s · %s%s", paint(bold, s.LoopName), s.ID, since(s.StartedAt), stream.Spend(s.Usage)),
	}
	open := s.Open()
	if len(open) > 0 && open[0].Item != nil {
		lines = append(lines, fmt.Sprintf(" ≡ %s %s", open[0].Item.List, open[0].Item))
	}
	// Branches share the rows, so that none pushes another off the screen.
	rows := min(d.Tail, max((height-3-len(lines)-len(open)-len(s.Waits()))/max(len(open)-1, 1), 0))
	for _, v := range open {
		margin := strings.Repeat("  ", min(v.Parent, 1))
		if v.Launched() || v.Kind == loop.Parallel {
			lines = append(lines, fmt.Sprintf("%s ▶ %s · %s", margin, stream.Heading(v), since(v.StartedAt)))
		}
		for _, line := range d.tail(v, rows) {
			lines = append(lines, margin+line)
		}
	}
	if s.Phase().Waits() {
		lines = append(lines, " "+stream.WaitsFor(d.Run, s)[0])
	}
	if s.Phase() == engine.Consulting {
		lines = append(lines, " ▶ the supervisor looks at "+s.Consult.Node)
	}
	for _, w := range s.Waits() {
		lines = append(lines, fmt.Sprintf(" ‖ %s left: %s", max(time.Until(w.Until), 0).Round(time.Second), w.Reason))
	}
	var foot []string
	if d.Keys {
		foot = append(foot, "i opens the IDE", "Ctrl-C stops")
	}
	if d.URL != "" {
		// On a line of its own, since an address that is cut off is of no use.
		lines = append(lines, " "+paint(faint, "view "+d.URL))
	}
	return append(lines[:min(len(lines), max(height-2, 1))], " "+paint(faint, strings.Join(foot, " · ")))
}

// tail returns the last lines of a visit's output. An agent's stdout is only its answer, so its log is shown.
func (d *Dashboard) tail(v *engine.Visit, rows int) []string {
	path := d.Run.LogPath(v)
	if !d.TailStderr && v.Agent == "" {
		path = strings.TrimSuffix(path, "log") + "stdout"
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	end, _ := file.Seek(0, io.SeekEnd)
	data := make([]byte, min(end, 16<<10))
	n, _ := file.ReadAt(data, end-int64(len(data)))
	var lines []string
	for line := range strings.Lines(strings.ToValidUTF8(string(data[:n]), "")) {
		line = strings.TrimRight(line, "\r\n")
		line = line[strings.LastIndexByte(line, '\r')+1:]
		lines = append(lines, paint(faint, " │ ")+strings.ToValidUTF8(line[:min(len(line), 1000)], ""))
	}
	return lines[max(len(lines)-rows, 0):]
}
