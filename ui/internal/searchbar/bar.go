// Package searchbar is the search field under a log, a transcript, a diff or a report.
package searchbar

import (
	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

var outcomes = map[output.Outcome]widget.Span{
	output.Searching:  {Role: themes.Active, Text: "searching…"},
	output.Found:      {Role: themes.Dim, Text: "↓ next  ↑ previous"},
	output.Wrapped:    {Role: themes.Dim, Text: "wrapped round  ↓ ↑"},
	output.NotFound:   {Role: themes.Warning, Text: "no match"},
	output.Unreadable: {Role: themes.Error, Text: "cannot read it"},
}

// Target is what a bar searches.
type Target interface {
	Find(text string)
	NextMatch(backward bool)
	Outcome() output.Outcome
}

// Bar is a search field. While it is open, text goes to it.
type Bar struct {
	target   Target
	onToggle func(open bool)
	field    *widget.Field
	open     bool
}

// New returns a closed bar, which calls onToggle when it opens or closes.
func New(target Target, onToggle func(open bool)) *Bar {
	return &Bar{target: target, onToggle: onToggle, field: widget.NewField()}
}

// IsOpen reports whether the bar is on show.
func (b *Bar) IsOpen() bool { return b.open }

// Aim makes the bar search something else, which ends a search that is open.
func (b *Bar) Aim(target Target) {
	if target != b.target {
		b.Close()
		b.target = target
	}
}

// Open shows the bar, and searches for its last text again.
func (b *Bar) Open() {
	b.open, b.field.Preselected = true, true
	b.onToggle(true)
	b.target.Find(b.field.Text())
}

// Close ends the search.
func (b *Bar) Close() {
	if b.open {
		b.open = false
		b.onToggle(false)
		b.target.Find("")
	}
}

// Step goes to the next match or the previous one.
func (b *Bar) Step(backward bool) {
	if !b.open {
		b.Open()
	}
	b.target.NextMatch(backward)
}

// Key handles a key if the bar is open, and reports whether it did.
func (b *Bar) Key(event *tcell.EventKey) bool {
	key, held := event.Key(), event.Modifiers()
	if !b.open || key == tcell.KeyRune && held&tcell.ModAlt != 0 {
		return false
	}
	switch key {
	case tcell.KeyUp, tcell.KeyDown:
		if held != tcell.ModNone {
			return false
		}
		b.Step(key == tcell.KeyUp)
	case tcell.KeyEnter:
		b.Step(held&tcell.ModShift != 0)
	case tcell.KeyRune, tcell.KeyBackspace, tcell.KeyBackspace2, tcell.KeyDelete, tcell.KeyLeft, tcell.KeyRight, tcell.KeyCtrlU, tcell.KeyCtrlW:
		if b.field.Key(event) {
			b.target.Find(b.field.Text())
		}
	default:
		return false
	}
	return true
}

// Paste adds to the text of an open bar.
func (b *Bar) Paste(text string) {
	if b.open && b.field.Paste(text) {
		b.target.Find(b.field.Text())
	}
}

// Draw draws the bar in the first row of area.
func (b *Bar) Draw(pen widget.Pen, area widget.Rect, focused bool) {
	const outcomeWidth = 19
	label := pen.Row(area.X, area.Y, area.W, widget.Styled(themes.Accent, "Find "))
	width := min(max(area.W-label-outcomeWidth, 4), 40)
	b.field.Draw(pen, area.X+label, area.Y, width, focused)
	if outcome, ok := outcomes[b.target.Outcome()]; ok {
		pen.Row(area.X+label+width+1, area.Y, area.W-label-width-1, widget.Row{outcome})
	}
}
