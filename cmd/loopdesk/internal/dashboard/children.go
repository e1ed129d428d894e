package dashboard

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

// childLines returns the counts of the open subloop, and a line for each child at work, in at most that many rows.
func (d *Dashboard) childLines(s engine.Snapshot, rows int) []string {
	v := s.OpenSubloop()
	if v == nil {
		return nil
	}
	lines := []string{fmt.Sprintf(" ≡ %s · %s", paint(bold, v.Node), stream.Tally(s.ChildrenOf(v)))}
	shown := d.atWork
	if len(shown) >= rows {
		shown = shown[:max(rows-2, 0)]
	}
	for _, w := range shown {
		lines = append(lines, d.workerLine(w))
	}
	if hidden := len(d.atWork) - len(shown); hidden > 0 {
		lines = append(lines, paint(faint, fmt.Sprintf("   and %d more at work", hidden)))
	}
	return lines
}

// workerLine says of a child its item, node, agent, time, cost and last line of output.
func (d *Dashboard) workerLine(w stream.Worker) string {
	c, node, agent, last := w.Now.Condition(), w.Now.At, "", ""
	for _, v := range slices.Backward(w.Now.Open()) {
		if !v.Launched() {
			continue
		}
		node, agent = v.Node, v.Agent
		rows := d.latestRows(w.Run, v, 1)
		if len(rows) == 0 {
			rows = d.tail(w.Run, v, 1)
		}
		last = strings.Join(rows, "")
		break
	}
	mark := paintMarks("▶ ")
	if len(w.Now.Requests) > 0 || len(w.Now.Waits()) > 0 {
		mark, last = paintMarks(c.Mark+" "), paint(faint, " │ ")+c.Summary
	}
	facts := []string{
		shortened(stream.ChildName(w.Child)), node, agent, time.Since(w.Child.StartedAt).Round(time.Second).String(),
		d.withOpenCalls(w.Now.Usage, w.Run, w.Now).Cost(),
	}
	facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" })
	return strings.Repeat("  ", w.Depth+1) + " " + mark + strings.Join(facts, " · ") + last
}

// shortened cuts the name of an item, so that the rest of its line fits on a narrow terminal.
func shortened(name string) string {
	const longest = 28
	if runes := []rune(name); len(runes) > longest {
		return string(runes[:longest-1]) + "…"
	}
	return name
}
