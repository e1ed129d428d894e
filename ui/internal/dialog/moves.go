package dialog

import (
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Standstill is a run that is parked, or rests at a stop.
type Standstill struct {
	Title, Why  string
	Fixes       []string
	Transitions []engine.Move
	ShowLimit   func() // jumps to the limit that parked the run; nil if none did
	Adopt       func() // goes on with the edited loop; set with ShowLimit
}

// Moves asks where a run goes on, and why. The caller answers move with Done.
func Moves(s Standstill, move func(to, note string)) *Box {
	b := newBox(s.Title, 88)
	b.body.Set(func(width int) []widget.Row {
		rows := widget.Wrapped(themes.Text, s.Why, width)
		if len(s.Fixes) > 0 {
			rows = append(rows, nil, widget.Section("What was wrong", width))
			rows = append(rows, widget.Wrapped(themes.Error, strings.Join(s.Fixes, "\n"), width)...)
		}
		return rows
	})
	if b.choices.Len = len(s.Transitions); b.choices.Len > 0 {
		b.choice = func(i, _ int) widget.Row { return widget.Styled(themes.Text, describe(s.Transitions[i])) }
		b.label = "Note:"
		b.field.SetPlaceholder("why, or what to do differently")
		b.buttons = action.Table{button("Enter", "Move", func() {
			if b.typed() == "" {
				b.refusal = "A move needs a note: the next node is told it."
				return
			}
			b.busy = true
			move(s.Transitions[b.choices.At].To, b.typed())
		})}
	}
	if s.ShowLimit != nil {
		b.buttons = append(b.buttons, button("Ctrl-L", "Show the limit", func() {
			b.Close()
			s.ShowLimit()
		}), button("Ctrl-R", "Adopt the edited loop", func() {
			b.Close()
			s.Adopt()
		}))
	}
	b.buttons = append(b.buttons, button("Esc", "Later", b.Close))
	return b
}

// describe says where a move leads, and what it freezes and drops.
func describe(move engine.Move) string {
	text := "Go to "
	switch {
	case move.Resumes:
		text = "Resume "
	case move.Kind == engine.MoveGate && move.Approve:
		text = "Approve → "
	case move.Kind == engine.MoveGate:
		text = "Reject  → "
	}
	text += move.To
	if len(move.Freezes) > 0 {
		text += ", freezes " + strings.Join(move.Freezes, ", ")
	}
	if move.DropsGate != "" {
		text += ", drops the approval of " + strings.Join(move.DropsFiles, ", ") + " at " + move.DropsGate
	}
	return text
}
