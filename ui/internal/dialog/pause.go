package dialog

import (
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Upcoming is the visit that a paused run holds before.
type Upcoming struct {
	Noun     string // "prompt" or "command"; empty if the visit launches nothing
	Text     string
	Edited   bool  // the text is a person's
	Err      error // why there is no text
	Sessions bool  // an earlier visit has a session to open
	Moves    bool  // a human move is declared

	Item     string   // that the visit is for, if any
	Branches []string // of a parallel
	Lists    bool     // it is an each
}

// Controls are what a person can do at a pause. The dialog closes before each.
type Controls struct{ Continue, Step, Edit, Converse, Adopt, Move func() }

// Pause shows what a paused run does next.
type Pause struct {
	*Box
	controls Controls
	next     Upcoming
}

// NewPause makes the dialog.
func NewPause(node string, controls Controls) *Pause {
	return &Pause{Box: newBox("‖ Paused before "+node, 100), controls: controls}
}

// Update shows the visit as it would be now.
func (p *Pause) Update(next Upcoming) {
	p.next, p.buttons, p.remark = next, action.Table{}, nil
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
	offer(next.Sessions, "s", "Session", p.controls.Converse)
	offer(true, "a", "Adopt", p.controls.Adopt)
	offer(next.Moves, "m", "Move", p.controls.Move)
	p.buttons = append(p.buttons, button("Esc", "Later", p.Close))
	if next.Edited {
		p.remark = widget.Styled(themes.OK, "✓ Your edit is taken, for this visit only.")
	}
}

func (p *Pause) rows(width int) []widget.Row {
	if p.next.Item == "" {
		return p.work(width)
	}
	return append([]widget.Row{widget.Styled(themes.Accent, "≡ "+p.next.Item)}, p.work(width)...)
}

func (p *Pause) work(width int) []widget.Row {
	switch next := p.next; {
	case next.Err != nil:
		return widget.Wrapped(themes.Error, "✗ "+next.Err.Error(), width)
	case next.Branches != nil:
		return widget.Wrapped(themes.Text, "It runs "+strings.Join(next.Branches, ", ")+". A step goes over them all.", width)
	case next.Lists:
		return widget.Wrapped(themes.Text, "It takes the next item of its list, or follows done if none is left.", width)
	case next.Noun == "":
		return widget.Wrapped(themes.Dim, "This node launches nothing, so it has no prompt or command to edit.", width)
	default:
		text := widget.Wrapped(themes.Text, strings.TrimRight(next.Text, "\n"), width)
		return append([]widget.Row{widget.Section("The "+next.Noun+" of this visit", width)}, text...)
	}
}
