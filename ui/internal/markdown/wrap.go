package markdown

import (
	"strings"

	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// plain returns the text of a row.
func plain(row widget.Row) string {
	var text strings.Builder
	for _, span := range row {
		text.WriteString(span.Text)
	}
	return text.String()
}

// wrap is paint.Wrap for styled text. It returns at least one row.
func wrap(text widget.Row, width int) []widget.Row {
	var rows []widget.Row
	var line widget.Row
	for _, span := range text {
		for i, part := range strings.Split(span.Text, "\n") {
			if i > 0 {
				rows, line = append(rows, wrapLine(line, width)...), nil
			}
			if part != "" {
				line = line.Add(span.Role, paint.Clean(strings.ReplaceAll(part, "\t", "    ")))
			}
		}
	}
	return append(rows, wrapLine(line, width)...)
}

// wrapLine wraps one clean line, and uses it up.
func wrapLine(line widget.Row, width int) (rows []widget.Row) {
	for _, text := range paint.Wrap(plain(line), width) {
		rows = append(rows, take(&line, len(text)))
		if len(line) > 0 && line[0].Text[0] == ' ' && strings.TrimSpace(text) != "" {
			take(&line, 1) // The row was broken at this space.
		}
	}
	return rows
}

// take removes a number of bytes from the start of a row, and returns them.
func take(from *widget.Row, bytes int) (taken widget.Row) {
	for bytes > 0 && len(*from) > 0 {
		span := &(*from)[0]
		n := min(bytes, len(span.Text))
		taken, bytes = taken.Add(span.Role, span.Text[:n]), bytes-n
		span.Text = span.Text[n:]
		if span.Text == "" {
			*from = (*from)[1:]
		}
	}
	return taken
}
