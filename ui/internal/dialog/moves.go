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
	Trouble
	ByFreeze    bool // the run parked because a frozen file changed
	Transitions []engine.Move
	Drafts      Drafts // keeps the note
	Restore     func() // offers to undo the changes to frozen files

	// ResumeWithEdits adopts the edited loop and resumes the run. The dialog closes first, and the note may be empty.
	ResumeWithEdits func(note string)
}

// Moves asks which node a run should go to next, and for a note that says why.
type Moves struct {
	*Box
	run     StoppedRun
	move    func(to, note string)
	changes []FrozenChange
	edited  bool
}

// NewMoves returns the dialog for a run that needs a move. After each call of move, the caller must call Done.
func NewMoves(s StoppedRun, move func(to, note string)) *Moves {
	m := &Moves{Box: newBox(s.Title, 88), run: s, move: move}
	m.setFittedBody(m.rows)
	m.renderChoice, m.onSent = m.choiceRow, s.Drafts.Clear
	m.SetEdited(false)
	return m
}

// Update shows the frozen files that have changed.
func (m *Moves) Update(changes []FrozenChange) {
	if !slices.Equal(changes, m.changes) {
		m.changes, m.errorText = changes, ""
		m.setFittedBody(m.rows)
	}
}

// SetEdited says whether the loop has edits that the run has not adopted. If so, the first choice adopts them.
func (m *Moves) SetEdited(edited bool) {
	selected := selectionAfterEdits(m.choices.Selected, m.edited, edited)
	m.edited, m.choices.Len = edited, len(m.run.Transitions)
	if edited {
		m.choices.Len++
	}
	m.choices.Select(selected)
	m.area, m.fieldLabel, m.buttons = nil, "", nil
	if m.choices.Len > 0 {
		m.area, m.fieldLabel = m.run.Drafts.named("Note for the next move"), "Note:"
		m.area.input.SetPlaceholder("why, or what to do differently")
		m.buttons = action.Table{button("Enter", "Move", m.submit), m.area.newLineButton()}
	}
	restore := button("Ctrl-Z", "Restore", m.run.Restore)
	restore.Disabled = m.whyCannotRestore
	m.buttons = slices.Concat(m.buttons, m.run.buttons(m.Box), action.Table{restore, button("Esc", "Later", m.Close)})
}

// transition returns the move of a row. It reports false for the row that adopts the edits.
func (m *Moves) transition(row int) (engine.Move, bool) {
	if m.edited {
		row--
	}
	if row < 0 {
		return engine.Move{}, false
	}
	return m.run.Transitions[row], true
}

func (m *Moves) choiceRow(row, _ int) widget.Row {
	move, ok := m.transition(row)
	switch {
	case !ok:
		return widget.Styled(themes.Text, resumeWithEdits).Add(themes.Dim, "  the note is optional")
	case m.edited:
		return widget.Styled(themes.Text, describeMove(move)).Add(themes.Dim, "  without your edits")
	}
	return widget.Styled(themes.Text, describeMove(move))
}

func (m *Moves) submit() {
	move, ok := m.transition(m.choices.Selected)
	switch note := m.area.text(); {
	case ok && note == "":
		m.errorText = "A move needs a note, which is passed to the next node."
	case !m.confirmed():
	case ok:
		m.busy = true
		m.move(move.To, note)
	default:
		m.Close()
		m.run.ResumeWithEdits(note)
	}
}

func (m *Moves) rows(width, height int) []widget.Row {
	frozen := changeRows(m.changes, width)
	if m.run.ByFreeze && len(m.changes) == 0 {
		frozen = []widget.Row{widget.Styled(themes.OK, "✓ No frozen file has changed.")}
	}
	return m.run.rows(width, height, frozen)
}

func (m *Moves) whyCannotRestore() string {
	if len(m.changes) == 0 {
		return "no frozen file has changed"
	}
	return ""
}

// describeMove says where a move leads, and what it freezes and drops.
func describeMove(move engine.Move) string {
	text := "Go to "
	if move.Resumes {
		text = "Resume "
	}
	text += move.To
	if move.DropsGate != "" {
		text += ", drops the approval of " + strings.Join(move.DropsFiles, ", ") + " at " + move.DropsGate
	}
	return text
}
