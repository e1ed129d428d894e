package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// decision is a choice that waits for Enter. A decision takes two keys, so that it cannot happen by accident.
type decision struct {
	move         engine.Move
	focus        int           // It is an index of the gate's ask, or its length for the note.
	value        *widget.Field // It edits the value that has the focus.
	sent         bool          // The host has yet to answer.
	refused      bool
	waitsForWork bool // Enter was pressed before the work had been read.
	outdated     bool // The work has changed since the choice was made.
}

func (s *Screen) choose(move engine.Move) {
	s.mode, s.decision = deciding, decision{move: move, value: widget.NewField()}
	hint := "an optional note"
	if choiceOf(move) == loop.Reject && len(s.draft.Comments) == 0 {
		hint = "say what must change"
	}
	s.editText(s.draft.Note, hint, func(text string) { s.draft.Note = text })
	if choiceOf(move) == loop.Reject {
		s.focusField(len(s.gate.Ask))
	} else {
		s.focusField(0)
	}
}

func (s *Screen) offerChoices() {
	var choices []dialog.Choice
	for _, move := range s.gate.Choices {
		choices = append(choices, dialog.Choice{Name: verbOf(move), Detail: destinationOf(move), Do: func() { s.choose(move) }})
	}
	s.host.OpenDialog(dialog.Confirm("Choices at "+s.gate.Visit.Node, cmp.Or(s.gate.Label, "Where does the run go?"), choices...))
}

// focusedInput returns the value of the gate's ask that has the focus, if one has.
func (s *Screen) focusedInput() (loop.Input, bool) {
	if s.mode != deciding || s.decision.focus >= len(s.gate.Ask) {
		return loop.Input{}, false
	}
	return s.gate.Ask[s.decision.focus], true
}

func (s *Screen) focusField(index int) {
	fields := len(s.gate.Ask) + 1
	s.decision.focus = (index + fields) % fields
	if input, ok := s.focusedInput(); ok {
		s.decision.value.SetText(s.draft.Values[input.Name])
	}
}

func (s *Screen) setValue(name, value string) {
	s.draft.Values[name] = value
	s.saveDraft()
}

// cycleValue changes the focused value to its next or previous choice. With no default, the empty value is one of them.
func (s *Screen) cycleValue(by int) {
	input, _ := s.focusedInput()
	choices := input.Choices
	if input.Default == "" {
		choices = append([]string{""}, choices...)
	}
	at := max(slices.Index(choices, cmp.Or(s.draft.Values[input.Name], input.Default)), 0)
	s.setValue(input.Name, choices[(at+by+len(choices))%len(choices)])
}

func (s *Screen) decisionActions() action.Table {
	var actions action.Table
	if input, ok := s.focusedInput(); !ok {
		actions = append(actions, s.newLineAction())
	} else if input.Choices != nil {
		actions = append(actions, command("Next value", "Change", func() { s.cycleValue(1) }, "Right"),
			command("Previous value", "", func() { s.cycleValue(-1) }, "Left"))
	}
	if len(s.gate.Ask) > 0 {
		actions = append(actions, command("Next field", "Next", func() { s.focusField(s.decision.focus + 1) }, "Tab"),
			command("Previous field", "", func() { s.focusField(s.decision.focus - 1) }, "Shift-Tab"))
	}
	verb := verbOf(s.decision.move)
	return append(actions, command(verb, verb, s.submit, "Enter"), command("Back", "Back", func() { s.mode = reading }, "Esc"))
}

func (s *Screen) submit() {
	move, note := s.decision.move, strings.TrimSpace(s.draft.Note)
	comments, baseTree := s.draft.toSend()
	switch {
	case s.decision.outdated && move.Approve:
		s.mode = reading
		s.Warn("Nothing was approved, because the work has changed. Read it again before you decide.")
		return
	case choiceOf(move) == loop.Reject && note == "" && len(comments) == 0:
		s.message = widget.Span{Role: themes.Error, Text: "✗ A rejection needs a note or a comment: say what must change."}
		return
	case s.work == nil:
		s.decision.waitsForWork = true
		return
	}
	values := map[string]string{}
	for _, input := range s.gate.Ask {
		if value := strings.TrimSpace(s.draft.Values[input.Name]); value != "" {
			values[input.Name] = value
		}
	}
	s.decision.sent, s.decision.refused = true, false
	s.host.Decide(engine.Decision{
		Gate: s.gate.Visit.Node, Visit: s.gate.Visit.Index, Approve: move.Approve, Choice: move.Choice, Note: note, Values: values,
		Comments: comments, BaseTree: baseTree, Seen: s.gate.hashes(), SeenTree: s.work.Tree,
	})
}

// submitUnlessUnseen makes a decision that was typed ahead, unless it would approve files that were never shown.
func (s *Screen) submitUnlessUnseen() {
	if s.decision.move.Approve && (len(s.work.Changes.Files) > 0 || s.work.Changes.Err != nil) {
		s.mode = reading
		s.Warn("Nothing was approved, because the changed files were not on the screen yet. Here they are.")
		return
	}
	s.submit()
}

// Refused implements dialog.Content. The cause may be that the files have changed, so it reads them again.
func (s *Screen) Refused(err error) {
	s.decision.sent, s.decision.refused = false, true
	s.message = widget.Span{Role: themes.Error, Text: "✗ " + err.Error()}
	s.readWork()
}

// workChanged stops an approval that is under way. An editor in use stays open, or the next letters would act as commands.
func (s *Screen) workChanged(warning string) {
	s.decision.outdated = true
	if s.mode == deciding && s.decision.refused {
		s.mode, warning = reading, "The decision was refused. "+warning
	}
	s.Warn(warning)
}

func (s *Screen) busy() bool { return s.decision.sent || s.decision.waitsForWork }
