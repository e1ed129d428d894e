package dialog

import (
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Choice is one answer to Confirm, or one entry of Pick.
type Choice struct {
	Name   string
	Detail string // shown dimmed at the right
	Do     func()
}

// Confirm asks the user to pick one of a few choices. Esc picks none.
func Confirm(title, question string, choices ...Choice) *Box {
	b := newBox(title, 72)
	b.body.Set(widget.WrappedText(themes.Text, question))
	b.setChoices(choices)
	return b
}

func (b *Box) setChoices(choices []Choice) {
	b.choices.Len, b.choices.Selected = len(choices), 0
	b.renderChoice = func(i, width int) widget.Row {
		detail := widget.Styled(themes.Dim, " "+choices[i].Detail+" ")
		return append(widget.Styled(themes.Text, widget.Pad(choices[i].Name, max(width-detail.Width(), width/2))), detail...)
	}
	b.buttons = action.Table{
		button("Enter", "Choose", func() {
			if len(choices) > 0 {
				b.Close()
				choices[b.choices.Selected].Do()
			}
		}),
		button("Esc", "Cancel", b.Close),
	}
}
