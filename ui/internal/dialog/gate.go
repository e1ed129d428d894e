package dialog

import (
	"fmt"
	"maps"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Evidence is what a gate shows the user for the decision.
type Evidence struct {
	Visit     *engine.Visit
	Label     string
	Show      string
	Documents []GateDocument
	Since     []widget.Row // what ran since the last human move
	Moves     []engine.Move
}

// GateDocument is a document under review at a gate.
type GateDocument struct {
	File, Text, Hash string
	Before           *string // its text at the previous review, or nil
}

func (e Evidence) hashes() map[string]string {
	hashes := map[string]string{}
	for _, d := range e.Documents {
		hashes[d.File] = d.Hash
	}
	return hashes
}

// GateTextWidth is the width of the text in a gate dialog if the window is wide enough.
const GateTextWidth = 94

// Gate asks the user to approve or reject. A decision takes two keys, so that it cannot happen by accident.
type Gate struct {
	*Box
	evidence  Evidence
	workspace func(width int) []widget.Row // nil for a run with no checkpoints
	decide    func(engine.Decision)
	edit      func(file string)
}

// NewGate returns the dialog for a gate. After each call of decide, the caller must call Done.
func NewGate(evidence Evidence, decide func(engine.Decision), edit func(file string)) *Gate {
	g := &Gate{Box: newBox("◆ Gate: "+evidence.Visit.Node, GateTextWidth+6), evidence: evidence, decide: decide, edit: edit}
	g.body.Set(g.rows)
	g.showMainButtons()
	return g
}

// Update shows new evidence. If a document has changed, it cancels a decision in progress.
func (g *Gate) Update(evidence Evidence) {
	if !maps.Equal(evidence.hashes(), g.evidence.hashes()) {
		g.showMainButtons()
		g.errorText = "A document has changed since this gate opened. Read it again before you decide."
	}
	g.evidence = evidence
	g.body.Set(g.rows)
}

// ShowWorkspace shows what has changed in the workspace since the last human move.
func (g *Gate) ShowWorkspace(render func(width int) []widget.Row) {
	g.workspace = render
	g.body.Set(g.rows)
}

func (g *Gate) showMainButtons() {
	g.fieldLabel = ""
	g.buttons = action.Table{button("a", "Approve", func() { g.askForNote(true) }), button("r", "Reject", func() { g.askForNote(false) })}
	for i, d := range g.evidence.Documents {
		key := "e"
		if i > 0 {
			key = fmt.Sprint(i + 1)
		}
		g.buttons = append(g.buttons, button(key, "Edit "+d.File, func() {
			g.Close()
			g.edit(d.File)
		}))
	}
	g.buttons = append(g.buttons, button("Esc", "Later", g.Close))
}

func (g *Gate) askForNote(approve bool) {
	verb, hint := "Reject", "say what must change"
	if approve {
		verb, hint = "Approve", "an optional note"
	}
	g.fieldLabel = verb + ":"
	g.field.SetPlaceholder(hint)
	g.buttons = action.Table{button("Enter", verb, func() {
		if !approve && g.fieldText() == "" {
			g.errorText = "A rejection needs a note: say what must change."
			return
		}
		g.busy = true
		visit := g.evidence.Visit
		g.decide(engine.Decision{Gate: visit.Node, Visit: visit.Index, Approve: approve, Note: g.fieldText(), Seen: g.evidence.hashes()})
	}), button("Esc", "Back", g.showMainButtons)}
}

func (g *Gate) rows(width int) []widget.Row {
	e := g.evidence
	var rows []widget.Row
	if e.Label != "" {
		rows = widget.Wrapped(themes.Title, e.Label, width)
	}
	for _, move := range e.Moves {
		if move.Kind == engine.MoveGate {
			rows = append(rows, widget.Wrapped(themes.Dim, describeMove(move), width)...)
		}
	}
	section := func(title string, content []widget.Row) {
		rows = append(append(rows, nil, widget.Section(title, width)), content...)
	}
	if e.Show != "" {
		section("Shown by the gate", widget.Wrapped(themes.Text, strings.TrimRight(e.Show, "\n"), width))
	}
	for _, d := range e.Documents {
		title := d.File
		if d.Before != nil && *d.Before == d.Text {
			title += " (unchanged since it was last judged)"
		} else if d.Before != nil {
			section("Changes to "+d.File+" since it was last judged", widget.Diff(*d.Before, d.Text, width))
		}
		section(title, widget.Document(d.Text, width))
	}
	if len(e.Since) > 0 {
		section("Ran since the last human move", e.Since)
	}
	if g.workspace != nil {
		section("Changed in the workspace since the last human move", g.workspace(width))
	}
	return rows
}
