package dialog

import (
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Unsent is a text that the user wrote for a run or in a form, and that only this IDE holds.
type Unsent struct{ Run, Place, Text string }

// ConfirmUnsent shows the texts that quitting would lose, and asks what to do. Enter alone stays.
func ConfirmUnsent(unsent []Unsent, copyText func(string), quit func()) *Box {
	b := newBox("Quit with unsent text?", 72)
	b.body.Set(func(width int) []widget.Row {
		rows := widget.Wrapped(themes.Text, "You wrote this and have not sent it. Quitting discards it.", width)
		for _, u := range unsent {
			place := u.Place
			if u.Run != "" {
				place += " (run " + u.Run + ")"
			}
			rows = append(append(rows, nil), widget.Wrapped(themes.Accent, place, width)...)
			rows = append(rows, widget.Wrapped(themes.Text, u.Text, width)...)
		}
		return rows
	})
	var texts []string
	for _, u := range unsent {
		texts = append(texts, u.Text)
	}
	b.setChoices([]Choice{
		{Name: "Stay", Do: func() {}},
		{Name: "Copy it and stay", Do: func() { copyText(strings.Join(texts, "\n\n")) }},
		{Name: "Discard it and quit", Do: quit},
	})
	return b
}
