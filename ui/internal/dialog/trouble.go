package dialog

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// The end of an output takes the room that a dialog has left, within these numbers of rows.
const (
	leastOutputRows = 3
	mostOutputRows  = 20
)

// resumeWithEdits is the choice that adopts the edited loop and goes on.
const resumeWithEdits = "Resume with my edits"

// Trouble says why a run cannot go on.
type Trouble struct {
	Title, Why string
	Fixes      []string
	Output     Output
	Line       int    // the line of the loop that is concerned
	ShowLine   func() // jumps to Line; nil if the loop has no file
}

// Output is the end of what a visit printed.
type Output struct{ Title, Text string }

// rows renders the whole reason, then more, then as much of the output's end as fits in height.
func (t Trouble) rows(width, height int, more []widget.Row) []widget.Row {
	rows := widget.Wrapped(themes.Text, t.Why, width)
	if len(t.Fixes) > 0 {
		rows = append(rows, nil, widget.Section("What was wrong", width))
		rows = append(rows, widget.Wrapped(themes.Error, strings.Join(t.Fixes, "\n"), width)...)
	}
	rows = append(rows, more...)
	if t.Output.Text == "" {
		return rows
	}
	rows = append(rows, nil, widget.Section(t.Output.Title, width))
	output := widget.Wrapped(themes.Text, t.Output.Text, width)
	room := min(max(height-len(rows), leastOutputRows), mostOutputRows)
	return append(rows, output[max(len(output)-room, 0):]...)
}

// buttons returns the button that leaves b for the line of the loop, if there is such a line.
func (t Trouble) buttons(b *Box) action.Table {
	if t.ShowLine == nil {
		return nil
	}
	return action.Table{button("Ctrl-L", fmt.Sprint("Go to line ", t.Line), func() {
		b.Close()
		t.ShowLine()
	})}
}
