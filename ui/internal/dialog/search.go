package dialog

import (
	"strings"

	"github.com/loopdesk/loopdesk/ui/internal/action"
)

// Search shows choices that come from a function of what is typed. Until ready is called with that
// function, the box takes text, and keeps an Enter for later, so that the result does not depend on typing speed.
func Search(title, placeholder string) (box *Box, ready func(find func(text string) []Choice, note string)) {
	b, entered := newBox(title, 76), false
	b.fieldLabel, b.description = "›", "◷ Listing…"
	b.field.SetPlaceholder(placeholder)
	b.buttons = action.Table{
		button("Enter", "Choose", func() { entered, b.busy = true, true }),
		button("Esc", "Cancel", b.Close),
	}
	return b, func(find func(string) []Choice, note string) {
		b.description, b.busy = note, false
		choices := find(b.fieldText())
		b.setChoices(choices)
		b.field.SetChangedFunc(func(text string) { b.setChoices(find(strings.TrimSpace(text))) })
		if entered && b.IsOpen() && len(choices) > 0 {
			b.Close()
			choices[0].Do()
		}
	}
}
