package dashboard

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func (d *Dashboard) block(s engine.Snapshot) []string {
	width, height := size()
	d.refresh(s)
	since := func(t time.Time) string { return time.Since(t).Round(time.Second).String() }
	lines := []string{
		paint(faint, strings.Repeat("─", width)),
		fmt.Sprintf(" %s · run %s · %s%s", paint(bold, s.LoopName), s.ID, since(s.StartedAt), stream.Spend(d.spent(s))),
	}
	open := s.Open()
	if len(open) > 0 && open[0].Item != nil {
		lines = append(lines, fmt.Sprintf(" ≡ %s %s", open[0].Item.List, open[0].Item))
	}
	const otherRows = 7 // They are for the step of the merge queue, the status and the foot.
	lines = append(lines, d.childLines(s, height-len(lines)-otherRows)...)
	// Branches share the rows, so that none pushes another off the screen.
	rows := min(d.Tail, max((height-3-len(lines)-len(open)-len(s.Waits()))/max(len(open)-1, 1), 0))
	for _, v := range open {
		margin := strings.Repeat("  ", min(v.Parent, 1))
		if v.Launched() || v.Kind == loop.Parallel {
			lines = append(lines, fmt.Sprintf("%s ▶ %s · %s", margin, stream.Heading(v), since(v.StartedAt)))
		}
		latest := d.latestRows(d.Run, v, rows)
		if len(latest) == 0 {
			latest = d.tail(d.Run, v, rows)
		}
		for _, line := range latest {
			lines = append(lines, margin+line)
		}
	}
	if c := s.Condition(); s.Phase().Waits() || s.Phase() == engine.Consulting || s.Phase() == engine.Finishing || len(s.Requests) > 0 {
		lines = append(lines, " "+c.Mark+" "+cmp.Or(d.heading, c.Reason))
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
func (d *Dashboard) tail(r *engine.Run, v *engine.Visit, rows int) []string {
	path := r.LogPath(v)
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
