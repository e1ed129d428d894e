package dashboard

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

// refreshTranscripts reads what is new in the transcripts of the open visits, and closes the others.
func (d *Dashboard) refreshTranscripts(open []*engine.Visit) {
	kept := map[int]*engine.Transcript{}
	for _, v := range open {
		t := d.transcripts[v.Index]
		if t == nil {
			t = d.Run.Transcript(v)
		}
		_, _ = t.Refresh() // Without rows, the visit's log is shown.
		kept[v.Index] = t
		delete(d.transcripts, v.Index)
	}
	for _, t := range d.transcripts {
		t.Close()
	}
	d.transcripts = kept
}

// spent returns what the run has spent, with the calls that are under way.
func (d *Dashboard) spent(s engine.Snapshot) engine.Usage {
	total := s.Usage
	for _, v := range s.Open() {
		if v.Wait == nil { // The last call of a visit that waits is already counted.
			call := d.transcripts[v.Index].Usage()
			total.InputTokens += call.InputTokens
			total.OutputTokens += call.OutputTokens
			total.CostUSD += call.CostUSD
			total.CostUnknown = total.CostUnknown || call.CostUnknown
		}
	}
	return total
}

// latestRows returns the last lines of a visit's transcript.
func (d *Dashboard) latestRows(v *engine.Visit, count int) []string {
	var lines []string
	t := d.transcripts[v.Index]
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
