package dialog

import (
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/diffview"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// FrozenChange describes a frozen file that has changed since it was frozen.
type FrozenChange struct {
	File, FrozenBy string
	Frozen, Now    string // the text when it was frozen, and the current text
	Unreadable     string // why one of the texts could not be read
}

// Rows renders the difference.
func (c FrozenChange) Rows(width int) []widget.Row {
	rows := []widget.Row{widget.Section("Changes to "+c.File+" since "+c.FrozenBy+" froze it", width)}
	switch {
	case c.Unreadable != "":
		return append(rows, widget.Wrapped(themes.Error, c.Unreadable, width)...)
	case c.Frozen == c.Now:
		return append(rows, widget.Wrapped(themes.Dim, "The text is the same, but its bytes are not.", width)...)
	}
	return append(rows, diffview.Rows(c.File, c.Frozen, c.Now, width)...)
}

func changeRows(changes []FrozenChange, width int) (rows []widget.Row) {
	for _, c := range changes {
		rows = append(append(rows, nil), c.Rows(width)...)
	}
	return rows
}

// Restore asks whether to undo changes to frozen files. After each call of restore, the caller must call Done.
func Restore(changes []FrozenChange, restore func()) *Box {
	b := newBox("Restore "+widget.Count(len(changes), "frozen file")+"?", 88)
	b.body.Set(func(width int) []widget.Row {
		rows := widget.Wrapped(themes.Text, "These changes will be undone. The run keeps a copy of the text that is replaced.", width)
		return append(rows, changeRows(changes, width)...)
	})
	b.buttons = action.Table{button("Enter", "Restore", func() {
		b.busy = true
		restore()
	}), button("Esc", "Cancel", b.Close)}
	return b
}
