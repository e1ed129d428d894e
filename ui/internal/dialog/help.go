package dialog

import (
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Help lists every action with its keys.
func Help(actions action.Table) *Box {
	b := newBox("Help", 76)
	b.body.Set(func(width int) []widget.Row {
		var rows []widget.Row
		for _, scope := range actions.Scopes() {
			rows = append(rows, widget.Section(scope.Title(), width))
			for _, a := range actions.In(scope) {
				rows = append(rows, widget.Styled(themes.Accent, widget.Pad(a.KeyList(), 20)).Add(themes.Text, a.Name))
			}
			rows = append(rows, nil)
		}
		return append(rows, widget.Styled(themes.Dim, "Every action, with or without a key, is in the palette."))
	})
	b.buttons = action.Table{button("Esc", "Close", b.Close)}
	return b
}
