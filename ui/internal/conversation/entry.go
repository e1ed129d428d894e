package conversation

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/diffview"
	"github.com/loopdesk/loopdesk/ui/internal/markdown"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// previewBytes is how much of a result is looked at for the line under a closed row.
const previewBytes = 1024

// opens reports whether an entry has more to show than its closed row.
func opens(e engine.TranscriptEntry) bool {
	return e.Kind == engine.EntryTool || e.Kind == engine.EntryRequest
}

// render returns the lines of an entry.
func render(e engine.TranscriptEntry, open bool, width int, now time.Time) []widget.Row {
	if e.Parent != "" {
		e.Parent = ""
		return indent(widget.Span{Role: themes.Border, Text: "  │ "}, render(e, open, max(width-4, 1), now))
	}
	inner := max(width-2, 1)
	switch e.Kind {
	case engine.EntryAttempt:
		return []widget.Row{widget.Section("New attempt, "+e.At.Local().Format(time.TimeOnly), width)}
	case engine.EntryText:
		return marked(widget.Span{Role: themes.Accent, Text: "● "}, markdown.Render(e.Text, inner))
	case engine.EntryThought:
		return marked(widget.Span{Role: themes.Dim, Text: "○ "}, wrapped(themes.Dim, strings.TrimSpace(e.Text), inner))
	case engine.EntryPlan:
		return marked(widget.Span{Role: themes.Accent, Text: "≡ "}, append([]widget.Row{widget.Styled(themes.Title, "Plan")}, markdown.Render(e.Text, inner)...))
	case engine.EntryMessage:
		return marked(widget.Span{Role: themes.Waiting, Text: "» "}, wrapped(themes.Waiting, e.Text, inner))
	case engine.EntryTool, engine.EntryRequest:
		body := preview(e, inner)
		if open {
			body = details(e, inner)
		}
		return append([]widget.Row{heading(e, open, width, now)}, indent(widget.Span{Role: themes.Text, Text: "  "}, body)...)
	default:
		role := themes.Warning
		if e.State == engine.StateFailed {
			role = themes.Error
		}
		return marked(widget.Span{Role: role, Text: "! "}, wrapped(role, e.Text, inner))
	}
}

// status returns the mark of a call or a request, and the word for a state that the mark alone would leave unclear.
func status(e engine.TranscriptEntry) (mark widget.Span, word string) {
	switch e.State {
	case engine.StateOK:
		return widget.Span{Role: themes.OK, Text: "✓ "}, ""
	case engine.StateFailed:
		return widget.Span{Role: themes.Error, Text: "✗ "}, "failed"
	case engine.StateDenied:
		return widget.Span{Role: themes.Warning, Text: "⊘ "}, "denied"
	case engine.StateStopped:
		return widget.Span{Role: themes.Warning, Text: "■ "}, "stopped"
	default:
		if e.Kind == engine.EntryRequest {
			return widget.Span{Role: themes.Waiting, Text: "◆ "}, "waits"
		}
		return widget.Span{Role: themes.Active, Text: "▶ "}, ""
	}
}

func title(e engine.TranscriptEntry) string {
	if e.Kind == engine.EntryRequest {
		return display.Join(": ", "Asks", e.Tool)
	}
	return cmp.Or(e.Tool, "Tool")
}

// heading returns the first line of a call or a request.
func heading(e engine.TranscriptEntry, open bool, width int, now time.Time) widget.Row {
	mark, word := status(e)
	name, subject := themes.Title, themes.Text
	if e.State == engine.StateFailed {
		name, subject = themes.Error, themes.Error
	}
	fold := "▸"
	if open {
		fold = "▾"
	}
	right := widget.Styled(mark.Role, " "+word).Add(themes.Dim, " "+display.Join(" ", took(e, now), fold))
	row := widget.Row{mark}.Add(name, paint.Truncate(title(e), max(width/2, 1))+" ")
	room := max(width-row.Width()-right.Width(), 0)
	return append(row.Add(subject, widget.Pad(firstLine(cmp.Or(e.Summary, e.Text)), room)), right...)
}

// took returns how long a call ran, or has run by now. It is empty if that is not known.
func took(e engine.TranscriptEntry, now time.Time) string {
	end := e.Ended
	if ticks(e) {
		end = now
	}
	if end.IsZero() || e.At.IsZero() {
		return ""
	}
	spent := max(end.Sub(e.At), 0)
	if spent < 10*time.Second && !ticks(e) {
		return fmt.Sprintf("%.1fs", spent.Seconds())
	}
	return display.Duration(spent)
}

// ticks reports whether an entry's clock still runs.
func ticks(e engine.TranscriptEntry) bool {
	return opens(e) && e.Ended.IsZero() && cmp.Or(e.State, engine.StateRunning) == engine.StateRunning
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text[:min(len(text), previewBytes)]), "\n")
	return line
}

func resultRole(e engine.TranscriptEntry, usual themes.Role) themes.Role {
	if e.State == engine.StateFailed {
		return themes.Error
	}
	return usual
}

// preview returns the line with the start of a result.
func preview(e engine.TranscriptEntry, width int) []widget.Row {
	start := firstLine(withoutColors(e.Output[:min(len(e.Output), previewBytes)]))
	if start == "" {
		return nil
	}
	var more string
	if lines := strings.Count(strings.TrimSpace(e.Output), "\n"); lines > 0 {
		more = " +" + widget.Count(lines, "line")
	}
	start = paint.Truncate(start, max(width-2-len(more), 1))
	return []widget.Row{widget.Styled(themes.Dim, "└ ").Add(resultRole(e, themes.Dim), start).Add(themes.Dim, more)}
}

// details returns all that an open row shows under its heading.
func details(e engine.TranscriptEntry, width int) (rows []widget.Row) {
	add := func(name string, role themes.Role, text string) {
		if text != "" {
			rows = append(append(rows, widget.Section(name, width)), wrapped(role, text, width)...)
		}
	}
	if e.Diff != "" {
		rows = diffview.PatchRows(e.Diff, width)
	}
	result := "Output"
	if e.Kind == engine.EntryRequest {
		result = "Reply"
	}
	add("Input", themes.Text, display.Join("\n", e.Text, cmp.Or(e.Input, e.Summary)))
	add(result, resultRole(e, themes.Text), withoutColors(e.Output))
	return rows
}

var colorCode = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("\x1b\\[[0-9;:]*[mK]")
})

// withoutColors drops the color codes of a tool's output. Any other escape is left for paint to show as text.
func withoutColors(text string) string { return colorCode().ReplaceAllString(text, "") }

func wrapped(role themes.Role, text string, width int) []widget.Row {
	if text == "" {
		return nil
	}
	return widget.Wrapped(role, strings.TrimRight(text, "\r\n"), width)
}

func indent(margin widget.Span, rows []widget.Row) []widget.Row {
	for i, row := range rows {
		rows[i] = append(widget.Row{margin}, row...)
	}
	return rows
}

// marked sets rows in, with a mark before the first.
func marked(mark widget.Span, rows []widget.Row) []widget.Row {
	if len(rows) > 0 {
		indent(widget.Span{Role: themes.Text, Text: "  "}, rows)[0][0] = mark
	}
	return rows
}

// plain returns all of an entry as text, for a search or a copy.
func plain(e engine.TranscriptEntry) string {
	switch {
	case e.Kind == engine.EntryAttempt:
		return "--- attempt"
	case opens(e):
		mark, word := status(e)
		return display.Join("\n", mark.Text+display.Join(" ", title(e), e.Summary, word), e.Text, e.Input, e.Diff, withoutColors(e.Output))
	}
	return e.Text
}

func textOf(row widget.Row) string {
	var text strings.Builder
	for _, span := range row {
		text.WriteString(span.Text)
	}
	return text.String()
}
