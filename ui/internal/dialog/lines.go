package dialog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Lines asks for a text that may be empty or have several lines. The user edits one line at a time.
func Lines(title, question string, submit func(text string)) *Box {
	b, lines := newBox(title, 72), []string{""}
	b.body.Set(widget.WrappedText(themes.Text, question))
	b.fieldLabel = "›"
	b.renderChoice = func(index, _ int) widget.Row {
		return widget.Styled(themes.Dim, fmt.Sprintf("%2d ", index+1)).Add(themes.Text, lines[index])
	}
	b.field.SetChangedFunc(func(text string) { lines[b.choices.Selected] = text })
	edit := func(index int) {
		if index == len(lines) {
			lines = append(lines, "")
		}
		if len(lines) > 1 {
			b.choices.Len = len(lines)
			b.choices.Select(index)
		}
		b.field.SetText(lines[index])
	}
	b.onChoiceClick = func() { edit(b.choices.Selected) }
	b.onPaste = func(text string) {
		pasted, at := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), b.choices.Selected
		b.field.PasteHandler()(pasted[0], func(tview.Primitive) {})
		if len(pasted) > 1 {
			lines = slices.Insert(lines, at+1, pasted[1:]...)
			edit(at + len(pasted) - 1)
		}
	}
	b.buttons = action.Table{
		button("Enter", "OK", func() {
			b.busy = true
			submit(strings.TrimSpace(strings.Join(lines, "\n")))
		}),
		button("Down", "Next line", func() { edit(b.choices.Selected + 1) }),
		button("Up", "Line above", func() { edit(max(b.choices.Selected-1, 0)) }),
		button("Esc", "Cancel", b.Close),
	}
	return b
}
