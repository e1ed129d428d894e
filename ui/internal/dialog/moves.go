package dialog

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Standstill is a run that is parked, or rests at a stop.
type Standstill struct {
	Title, Why  string
	ByFreeze    bool // a changed frozen file parked it
	Fixes       []string
	Transitions []engine.Move
	Restore     func() // offers to undo the changes to frozen files
	ShowLimit   func() // jumps to the limit that parked the run; nil if none did
	Adopt       func() // goes on with the edited loop; set with ShowLimit
}

// Moves asks where a run goes on, and why.
type Moves struct {
	*Box
	still   Standstill
	changes []Change
}

// Update shows the frozen files that have changed.
func (m *Moves) Update(changes []Change) {
	if !slices.Equal(changes, m.changes) {
		m.changes, m.refusal = changes, ""
		m.body.Set(m.rows)
	}
}

func (m *Moves) rows(width int) []widget.Row {
	rows := widget.Wrapped(themes.Text, m.still.Why, width)
	if len(m.still.Fixes) > 0 {
		rows = append(rows, nil, widget.Section("What was wrong", width))
		rows = append(rows, widget.Wrapped(themes.Error, strings.Join(m.still.Fixes, "\n"), width)...)
	}
	if m.still.ByFreeze && len(m.changes) == 0 {
		rows = append(rows, widget.Styled(themes.OK, "✓ Every frozen file is as it was frozen."))
	}
	return append(rows, changeRows(m.changes, width)...)
}

func (m *Moves) intact() string {
	if len(m.changes) == 0 {
		return "no frozen file has changed"
	}
	return ""
}

// NewMoves makes the dialog. The caller answers move with Done.
func NewMoves(s Standstill, move func(to, note string)) *Moves {
	b := newBox(s.Title, 88)
	m := &Moves{Box: b, still: s}
	b.body.Set(m.rows)
	b.choices.Len = len(s.Transitions)
	if b.choices.Len > 0 {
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
	restore := button("Ctrl-Z", "Restore", s.Restore)
	restore.Off = m.intact
	b.buttons = append(b.buttons, restore, button("Esc", "Later", b.Close))
	return m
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
