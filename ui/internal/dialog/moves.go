package dialog

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// StoppedRun describes a run that is parked or has reached a stop node.
type StoppedRun struct {
	Title, Why  string
	ByFreeze    bool // the run parked because a frozen file changed
	Fixes       []string
	Transitions []engine.Move
	Restore     func() // offers to undo the changes to frozen files
	ShowLimit   func() // jumps to the limit that parked the run; nil if none did
	Adopt       func() // continues with the edited loop; set whenever ShowLimit is
}

// Moves asks which node a run should go to next, and for a note that says why.
type Moves struct {
	*Box
	run     StoppedRun
	changes []FrozenChange
}

// Update shows the frozen files that have changed.
func (m *Moves) Update(changes []FrozenChange) {
	if !slices.Equal(changes, m.changes) {
		m.changes, m.errorText = changes, ""
		m.body.Set(m.rows)
	}
}

func (m *Moves) rows(width int) []widget.Row {
	rows := widget.Wrapped(themes.Text, m.run.Why, width)
	if len(m.run.Fixes) > 0 {
		rows = append(rows, nil, widget.Section("What was wrong", width))
		rows = append(rows, widget.Wrapped(themes.Error, strings.Join(m.run.Fixes, "\n"), width)...)
	}
	if m.run.ByFreeze && len(m.changes) == 0 {
		rows = append(rows, widget.Styled(themes.OK, "✓ No frozen file has changed."))
	}
	return append(rows, changeRows(m.changes, width)...)
}

func (m *Moves) whyCannotRestore() string {
	if len(m.changes) == 0 {
		return "no frozen file has changed"
	}
	return ""
}

// NewMoves returns the dialog for a run that needs a move. After each call of move, the caller must call Done.
func NewMoves(s StoppedRun, move func(to, note string)) *Moves {
	b := newBox(s.Title, 88)
	m := &Moves{Box: b, run: s}
	b.body.Set(m.rows)
	b.choices.Len = len(s.Transitions)
	if b.choices.Len > 0 {
		b.renderChoice = func(i, _ int) widget.Row { return widget.Styled(themes.Text, describeMove(s.Transitions[i])) }
		b.fieldLabel = "Note:"
		b.field.SetPlaceholder("why, or what to do differently")
		b.buttons = action.Table{button("Enter", "Move", func() {
			if b.fieldText() == "" {
				b.errorText = "A move needs a note, which is passed to the next node."
				return
			}
			b.busy = true
			move(s.Transitions[b.choices.Selected].To, b.fieldText())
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
	restore.Disabled = m.whyCannotRestore
	b.buttons = append(b.buttons, restore, button("Esc", "Later", b.Close))
	return m
}

// describeMove says where a move leads, and what it freezes and drops.
func describeMove(move engine.Move) string {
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
