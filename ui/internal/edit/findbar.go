package edit

import (
	"fmt"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// count is the tally of matches, kept so that a frame does not search the text again.
type count struct {
	of              counted
	selected, total int
}

type counted struct {
	query   editor.Query
	version int
	cursor  editor.Point
}

func (f *finder) tally() widget.Row {
	buffer, c := f.view.Buffer(), &f.count
	if now := (counted{f.query, buffer.Version(), buffer.Cursor()}); now != c.of {
		c.of = now
		c.selected, c.total = buffer.Count(f.query)
	}
	switch {
	case f.outcome != "" && c.selected == 0:
		return widget.Styled(themes.OK, f.outcome)
	case f.what.Text() == "":
		return nil
	case c.total == 0:
		return widget.Styled(themes.Warning, "no match")
	case c.selected == 0:
		return widget.Styled(themes.Text, fmt.Sprintf("%d found", c.total))
	}
	return widget.Styled(themes.Text, fmt.Sprintf("%d of %d", c.selected, c.total))
}

func (f *finder) draw(pen widget.Pen, area widget.Rect) {
	const labelWidth = 9
	hint := func(key, word string, do func()) action.Action {
		return action.Action{Keys: []string{key}, Hint: word, Do: do}
	}
	pen.Fill(area)
	f.spots = nil
	width := max(area.W-labelWidth-36, 8)
	right := area.X + labelWidth + width
	rest := area.X + area.W - right
	field := func(y int, label string, field *widget.Field) {
		f.spots.Row(pen, area.X, y, area.W, widget.Styled(themes.Accent, widget.Pad(label, labelWidth+width)), func() { f.field = field })
		field.Draw(pen, area.X+labelWidth, y, width, field == f.field && f.view.HasFocus())
	}
	field(area.Y, " Find", f.what)
	pen.Row(right+1, area.Y, 14, f.tally())
	mode := "Any case"
	if f.matchCase {
		mode = "Exact case"
	}
	f.spots.Hints(pen, right+15, area.Y, rest-15, action.Table{hint("Alt-c", mode, f.toggleCase)})
	if f.replacing {
		field(area.Y+1, " Replace", f.with)
		first := hint("Enter", "Replace", f.replace)
		if f.field == f.what {
			first = hint("Tab", "With what", f.otherField)
		}
		f.spots.Hints(pen, right, area.Y+1, rest, action.Table{first, hint("Alt-a", "All", f.replaceAll)})
		return
	}
	f.spots.Hints(pen, area.X, area.Y+1, area.W, action.Table{
		hint("↓", "Next", func() { f.step(false) }), hint("↑", "Previous", func() { f.step(true) }),
		hint("Tab", "Replace", f.otherField), hint("Esc", "Close", f.close),
	})
}
