package dialog

import (
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Message shows a text with only a Close button.
func Message(title, text string) *Box {
	b := newBox(title, 88)
	b.body.Set(widget.WrappedText(themes.Text, text))
	b.buttons = action.Table{button("Esc", "Close", b.Close)}
	return b
}
