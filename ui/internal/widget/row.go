// Package widget provides the small pieces that panes and dialogs are made of: styled rows, a pager, a list and
// clickable hints.
package widget

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// Span is a piece of text that is styled by one theme role.
type Span struct {
	Role themes.Role
	Text string
}

// Row is one row of the screen.
type Row []Span

// Styled returns a row that has one span.
func Styled(role themes.Role, text string) Row { return Row{{role, text}} }

// Add returns the row with one more span.
func (r Row) Add(role themes.Role, text string) Row { return append(r, Span{role, text}) }

// Width returns the number of cells that the row needs.
func (r Row) Width() int {
	width := 0
	for _, span := range r {
		width += paint.Width(span.Text)
	}
	return width
}

// Wrapped wraps text into rows of at most width cells.
func Wrapped(role themes.Role, text string, width int) []Row {
	var rows []Row
	for _, line := range paint.Wrap(text, width) {
		rows = append(rows, Styled(role, line))
	}
	return rows
}

// Pad pads text with spaces, or truncates it, to exactly width cells.
func Pad(text string, width int) string {
	text = paint.Truncate(text, width)
	return text + strings.Repeat(" ", max(width-paint.Width(text), 0))
}

// Section returns a heading with a horizontal rule.
func Section(title string, width int) Row {
	row := Styled(themes.Border, "── ").Add(themes.Title, title)
	return row.Add(themes.Border, " "+strings.Repeat("─", max(width-row.Width()-1, 0)))
}

// Count formats a number with its noun, such as "1 error" or "2 errors".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// WrappedText returns a function for Pager.Set that wraps text to the pager's width.
func WrappedText(role themes.Role, text string) func(width int) []Row {
	return func(width int) []Row { return Wrapped(role, text, width) }
}
