package edit

import (
	"fmt"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// matchCount caches the number of matches, so that drawing a frame does not search the text again.
type matchCount struct {
	key             matchCountKey
	selected, total int
}

type matchCountKey struct {
	query   editor.Query
	version int
	cursor  editor.Point
}

func (f *findBar) countLabel() widget.Row {
	buffer, c := f.view.Buffer(), &f.count
	if now := (matchCountKey{f.query, buffer.Version(), buffer.Cursor()}); now != c.key {
		c.key = now
		c.selected, c.total = buffer.Count(f.query)
	}
	switch {
	case f.patternErr != nil:
		return widget.Styled(themes.Error, "bad pattern")
	case f.replaceResult != "" && c.selected == 0:
		return widget.Styled(themes.OK, f.replaceResult)
	case f.findField.Text() == "":
		return nil
	case c.total == 0:
		return widget.Styled(themes.Warning, "no match")
	case c.selected == 0:
		return widget.Styled(themes.Text, fmt.Sprintf("%d found", c.total))
	}
	return widget.Styled(themes.Text, fmt.Sprintf("%d of %d", c.selected, c.total))
}

func (f *findBar) draw(pen widget.Pen, area widget.Rect) {
	const labelWidth = 9
	hint := func(key, word string, do func()) action.Action {
		return action.Action{Keys: []string{key}, Hint: word, Do: do}
	}
	pen.Fill(area)
	f.clickAreas = nil
	if err := f.problem(); err != nil { // The bar has no room for the reason, so it covers the last row of the text.
		pen.Row(area.X, area.Y-1, area.W, widget.Styled(themes.Error, widget.Pad(" "+err.Error(), area.W)))
	}
	width := max(area.W-labelWidth-46, 8)
	right := area.X + labelWidth + width
	rest := area.X + area.W - right
	field := func(y int, label string, field *widget.Field) {
		f.clickAreas.Row(pen, area.X, y, area.W, widget.Styled(themes.Accent, widget.Pad(label, labelWidth+width)), func() { f.focus(field) })
		field.Draw(pen, area.X+labelWidth, y, width, field == f.focused && f.view.HasFocus())
	}
	field(area.Y, " Find", f.findField)
	pen.Row(right+1, area.Y, 14, f.countLabel())
	mode := "Any case"
	if f.matchCase {
		mode = "Exact case"
	}
	kind := "Text"
	if f.useRegexp {
		kind = "Regex"
	}
	f.clickAreas.Hints(pen, right+15, area.Y, rest-15, action.Table{hint("Alt-c", mode, f.toggleCase), hint("Alt-r", kind, f.toggleRegexp)})
	if f.replacing {
		field(area.Y+1, " Replace", f.replaceField)
		first := hint("Enter", "Replace", f.replace)
		if f.focused == f.findField {
			first = hint("Tab", "Replacement", f.switchField)
		}
		f.clickAreas.Hints(pen, right, area.Y+1, rest, action.Table{first, hint("Alt-a", "All", f.replaceAll)})
		return
	}
	f.clickAreas.Hints(pen, area.X, area.Y+1, area.W, action.Table{
		hint("↓", "Next", func() { f.nextMatch(false) }), hint("↑", "Previous", func() { f.nextMatch(true) }),
		hint("Tab", "Replace", f.switchField), hint("Esc", "Close", f.close),
	})
}
