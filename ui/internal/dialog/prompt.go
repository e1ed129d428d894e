package dialog

import (
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Prompt asks for one line of text. After each call of submit, the caller must call Done.
func Prompt(title, question, text string, submit func(text string)) *Box {
	b := newBox(title, 72)
	b.body.Set(widget.WrappedText(themes.Text, question))
	b.fieldLabel = "›"
	b.field.SetText(text)
	b.buttons = action.Table{
		button("Enter", "OK", func() {
			if b.fieldText() != "" {
				b.busy = true
				submit(b.fieldText())
			}
		}),
		button("Esc", "Cancel", b.Close),
	}
	return b
}
