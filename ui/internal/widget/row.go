// Package widget has the small pieces that panes and dialogs are made of: styled rows, a pager, a list, clickable hints.
package widget

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// Span is text in one role.
type Span struct {
	Role themes.Role
	Text string
}

// Row is one row of the screen.
type Row []Span

// Styled is a row of one span.
func Styled(role themes.Role, text string) Row { return Row{{role, text}} }

// Add returns the row with one more span.
func (r Row) Add(role themes.Role, text string) Row { return append(r, Span{role, text}) }

// Width is the number of cells that the row needs.
func (r Row) Width() int {
	width := 0
	for _, span := range r {
		width += paint.Width(span.Text)
	}
	return width
}

// Wrapped is text as rows of at most width cells.
func Wrapped(role themes.Role, text string, width int) []Row {
	var rows []Row
	for _, line := range paint.Wrap(text, width) {
		rows = append(rows, Styled(role, line))
	}
	return rows
}

// Pad fills text up with spaces, or truncates it, to width cells.
func Pad(text string, width int) string {
	text = paint.Truncate(text, width)
	return text + strings.Repeat(" ", max(width-paint.Width(text), 0))
}

// Section is the heading of a part of a pager.
func Section(title string, width int) Row {
	row := Styled(themes.Border, "── ").Add(themes.Title, title)
	return row.Add(themes.Border, " "+strings.Repeat("─", max(width-row.Width()-1, 0)))
}

// Count is a number and its noun: "1 error", "2 errors".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Prose renders text at whatever width a pager has.
func Prose(role themes.Role, text string) func(width int) []Row {
	return func(width int) []Row { return Wrapped(role, text, width) }
}
