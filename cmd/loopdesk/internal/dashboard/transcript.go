package dashboard

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

// refresh reads the children at work, and what is new in the transcripts of the tree's open visits. It closes the other transcripts.
func (d *Dashboard) refresh(s engine.Snapshot) {
	d.atWork = d.workers.Read(d.Run, s)
	kept := map[string]*engine.Transcript{}
	for _, w := range append([]stream.Worker{{Run: d.Run, Now: s}}, d.atWork...) {
		for _, v := range w.Now.Open() {
			key := w.Run.LogPath(v)
			t := d.transcripts[key]
			if t == nil {
				t = w.Run.Transcript(v)
			}
			_, _ = t.Refresh() // Without rows, the visit's log is shown.
			kept[key] = t
			delete(d.transcripts, key)
		}
	}
	d.closeTranscripts()
	d.transcripts = kept
}

func (d *Dashboard) closeTranscripts() {
	for _, t := range d.transcripts {
		t.Close()
	}
	d.transcripts = nil
}

// spent returns what the run's tree has spent, with the calls that are under way.
func (d *Dashboard) spent(s engine.Snapshot) engine.Usage {
	total := d.withOpenCalls(s.Usage, d.Run, s)
	for _, w := range d.atWork { // The run's usage includes the calls of its children that have ended.
		total = d.withOpenCalls(total, w.Run, w.Now)
	}
	return total
}

// withOpenCalls adds to total what the calls that are under way in one run have spent.
func (d *Dashboard) withOpenCalls(total engine.Usage, r *engine.Run, s engine.Snapshot) engine.Usage {
	for _, v := range s.Open() {
		if v.Wait == nil { // The last call of a visit that waits is already counted.
			call := d.transcripts[r.LogPath(v)].Usage()
			total.InputTokens += call.InputTokens
			total.OutputTokens += call.OutputTokens
			total.CostUSD += call.CostUSD
			total.CostUnknown = total.CostUnknown || call.CostUnknown
		}
	}
	return total
}

// latestRows returns the last lines of a visit's transcript.
func (d *Dashboard) latestRows(r *engine.Run, v *engine.Visit, count int) []string {
	var lines []string
	t := d.transcripts[r.LogPath(v)]
	for i := t.Len() - 1; i >= 0 && len(lines) < count; i-- {
		e, err := t.Row(i)
		if err != nil || e.Kind == engine.EntryAttempt {
			break
		}
		margin := paint(faint, " │ ")
		if e.Parent != "" {
			margin += "  "
		}
		own := rowLines(e)
		for _, line := range slices.Backward(own[max(len(own)-count+len(lines), 0):]) {
			lines = append(lines, fmt.Sprintf("%s%.1000s", margin, strings.ReplaceAll(line, "\r", "")))
		}
	}
	slices.Reverse(lines)
	return lines
}

func rowLines(e engine.TranscriptEntry) []string {
	text := strings.TrimSpace(e.Text)
	switch e.Kind {
	case engine.EntryTool, engine.EntryRequest:
		mark, end := stream.StateMark(e.State), stream.ToolEnd(e)
		if e.State == engine.StateRunning {
			end = time.Since(e.At).Round(time.Second).String()
			if e.Kind == engine.EntryRequest {
				mark = "◆"
			}
		}
		// The state comes before the summary, which the margin may cut off.
		return []string{paintMarks(mark+" ") + e.Tool + " " + paint(faint, "("+end+")") + " " + e.Summary}
	case engine.EntryThought:
		return []string{paint(faint, "thinking")}
	case engine.EntryMessage:
		text = "» " + text
	case engine.EntryNotice:
		text = "! " + text
	default:
	}
	return strings.Split(text, "\n")
}
