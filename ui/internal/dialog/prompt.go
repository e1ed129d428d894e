package dialog

import (
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Prompt asks for one line of text. The caller answers submit with Done.
func Prompt(title, question, text string, submit func(text string)) *Box {
	b := newBox(title, 72)
	b.body.Set(widget.Prose(themes.Text, question))
	b.label = "›"
	b.field.SetText(text)
	b.buttons = action.Table{
		button("Enter", "OK", func() {
			if b.typed() != "" {
				b.busy = true
				submit(b.typed())
			}
		}),
		button("Esc", "Cancel", b.Close),
	}
	return b
}
