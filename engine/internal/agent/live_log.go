package agent

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// entryLog writes the entries of a transcript as lines for a person to read.
type entryLog struct {
	to       io.Writer
	rows     map[string]*loggedRow
	openLine bool   // the last write did not end with a newline
	lastID   string // the row that wrote last
}

// loggedRow is what the log remembers of a row, since an update need not repeat it.
type loggedRow struct {
	kind          transcript.Kind
	tool, summary string
	announced     bool
}

func (l *entryLog) add(e transcript.Entry) {
	row := l.rows[e.ID]
	if row == nil {
		row = &loggedRow{kind: e.Kind}
		if e.ID != "" {
			l.rows[e.ID] = row
		}
	}
	switch row.kind {
	case transcript.Text:
		if e.ID == "" || e.ID != l.lastID {
			l.endLine()
		}
		if e.Text != "" {
			fmt.Fprint(l.to, e.Text)
			l.openLine, l.lastID = !strings.HasSuffix(e.Text, "\n"), e.ID
		}
	case transcript.Tool:
		row.tool, row.summary = cmp.Or(e.Tool, row.tool), cmp.Or(e.Summary, row.summary)
		if !row.announced && (row.summary != "" && row.summary != row.tool || e.State != "" && e.State != transcript.Running) {
			row.announced = true
			l.line("→ ", row.tool+" "+shortLine(row.summary))
		}
		if e.State == transcript.Failed || e.State == transcript.Denied {
			l.line("", toolFailureLine(row.tool, e))
		}
	case transcript.Message:
		l.line("» ", e.Text)
	case transcript.Request:
		l.line("? ", e.Summary)
		l.line("  ", e.Output)
	case transcript.Notice:
		l.line("! ", e.Text)
	default: // The other kinds are only in the transcript.
	}
}

func (l *entryLog) line(prefix, text string) {
	if text != "" {
		l.endLine()
		fmt.Fprintln(l.to, prefix+strings.TrimRight(text, "\n"))
	}
}

func (l *entryLog) endLine() {
	if l.openLine {
		fmt.Fprintln(l.to)
	}
	l.openLine = false
}

// shortLine returns the beginning of a text, without its line breaks.
func shortLine(text string) string {
	const maxRunes = 160
	runes := []rune(strings.Join(strings.Fields(text[:min(len(text), 8*maxRunes)]), " "))
	if len(runes) > maxRunes {
		return string(runes[:maxRunes]) + "…"
	}
	return string(runes)
}
