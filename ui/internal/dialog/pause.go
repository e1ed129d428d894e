package dialog

import (
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// NextVisit describes the visit that a paused run will make next.
type NextVisit struct {
	Noun     string // "prompt" or "command"; empty if the visit has no text to edit
	Text     string
	Edited   bool  // the user has edited Text
	Err      error // why there is no text
	Sessions bool  // an earlier visit has a session to open
	Moves    bool  // the loop declares a human move from here

	Item     string   // the list item that the visit works on, if any
	Branches []string // the branches, if the node is a parallel node
	Kind     loop.Kind
}

// Controls holds the callbacks for the buttons of a Pause. The dialog closes before it calls one.
type Controls struct{ Continue, Step, Edit, OpenSession, Adopt, Move func() }

// Pause shows what a paused run does next.
type Pause struct {
	*Box
	controls Controls
	next     NextVisit
}

// NewPause returns the dialog for a run that is paused before node.
func NewPause(node string, controls Controls) *Pause {
	return &Pause{Box: newBox("‖ Paused before "+node, 100), controls: controls}
}

// Update shows the latest description of the next visit.
func (p *Pause) Update(next NextVisit) {
	p.next, p.buttons, p.status = next, action.Table{}, nil
	p.body.Set(p.rows)
	offer := func(possible bool, key, hint string, do func()) {
		if possible {
			p.buttons = append(p.buttons, button(key, hint, func() {
				p.Close()
				do()
			}))
		}
	}
	offer(true, "F5", "Continue", p.controls.Continue)
	offer(true, "F10", "Step", p.controls.Step)
	offer(next.Noun != "", "e", "Edit", p.controls.Edit)
	offer(next.Sessions, "s", "Session", p.controls.OpenSession)
	offer(true, "a", "Adopt", p.controls.Adopt)
	offer(next.Moves, "m", "Move", p.controls.Move)
	p.buttons = append(p.buttons, button("Esc", "Later", p.Close))
	if next.Edited {
		p.status = widget.Styled(themes.OK, "✓ Your edit applies to this visit only.")
	}
}

func (p *Pause) rows(width int) []widget.Row {
	if p.next.Item == "" {
		return p.visitRows(width)
	}
	return append([]widget.Row{widget.Styled(themes.Accent, "≡ "+p.next.Item)}, p.visitRows(width)...)
}

func (p *Pause) visitRows(width int) []widget.Row {
	switch next := p.next; {
	case next.Err != nil:
		return widget.Wrapped(themes.Error, "✗ "+next.Err.Error(), width)
	case next.Branches != nil:
		return widget.Wrapped(themes.Text, "It runs "+strings.Join(next.Branches, ", ")+". One step runs all of them.", width)
	case next.Kind == loop.Each:
		return widget.Wrapped(themes.Text, "It takes the next item of its list, or follows done if none is left.", width)
	case next.Kind == loop.Commit:
		rows := widget.Wrapped(themes.Text, "It commits all that has changed.", width)
		rows = append(rows, nil, widget.Section("The commit's message", width))
		return append(rows, widget.Wrapped(themes.Text, strings.TrimRight(next.Text, "\n"), width)...)
	case next.Kind == loop.If:
		return widget.Wrapped(themes.Text, "It follows then if this holds, and else if it does not:\n"+strings.TrimSpace(next.Text), width)
	case next.Kind == loop.Revert:
		return widget.Wrapped(themes.Text, "It will "+next.Text+".", width)
	case next.Noun == "":
		return widget.Wrapped(themes.Dim, "This node has no prompt or command to edit.", width)
	default:
		text := widget.Wrapped(themes.Text, strings.TrimRight(next.Text, "\n"), width)
		return append([]widget.Row{widget.Section("The "+next.Noun+" of this visit", width)}, text...)
	}
}
