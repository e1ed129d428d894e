package rehearsal

import (
	"bytes"
	"fmt"
	"maps"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// rehearse begins a walk. From another tab it returns to the walk of the same text, if there is one.
func (s *Controller) rehearse() {
	s.editor.WithDraft(func(l *loop.Loop) {
		if w := s.stage.walk; w != nil && !s.stage.HasFocus() && maps.EqualFunc(w.loop.Sources, l.Sources, bytes.Equal) {
			s.shell.Show(walkTab)
		} else {
			s.askInputs(l)
		}
	})
}

func (s *Controller) askInputs(l *loop.Loop) {
	form := dialog.Form{Title: "Rehearse " + l.Name, Rehearsal: true, Inputs: dialog.Inputs(l)}
	if len(form.Inputs) == 0 {
		s.refuse(s.begin(l, "", nil))
		return
	}
	var box *dialog.Box
	box = dialog.Start(form, func(values []string, _ map[string]string, _ bool) {
		input, inputs := dialog.Given(l, values)
		box.Done(s.begin(l, input, inputs))
	})
	s.shell.Open(box)
}

func (s *Controller) begin(l *loop.Loop, input string, inputs map[string]string) error {
	w, err := start(l, input, inputs)
	if err == nil {
		s.stage.show(w)
		s.shell.Show(walkTab)
	}
	return err
}

// startOver begins again on the text as it is now, with the same inputs if they still do.
func (s *Controller) startOver() {
	was := s.stage.walk.State()
	s.editor.WithDraft(func(l *loop.Loop) {
		if l.Name != was.LoopName || l.UsesInput() && was.Input == "" || s.begin(l, was.Input, was.Inputs) != nil {
			s.askInputs(l)
		}
	})
}

func (s *Controller) refuse(err error) {
	if err != nil {
		s.shell.Say(themes.Error, err.Error())
	}
}

func (s *Controller) play() {
	if c := s.stage.choice(); c.Asks {
		s.playTyped()
	} else {
		s.refuse(s.stage.play(c.Result))
	}
}

func (s *Controller) playTyped() {
	c, node := s.stage.choice(), s.stage.walk.node()
	question := fmt.Sprintf("Type the %s.", c.Needs)
	if c.Pattern != "" {
		question = fmt.Sprintf("Type a %s that matches /%s/.", c.Needs, c.Pattern)
	} else if c.Reads != "" {
		question += " The loop reads " + c.Reads + "."
	}
	var box *dialog.Box
	submit := func(text string) {
		err := mismatch(node, c, text)
		if err == nil {
			err = s.stage.play(c.With(text))
		}
		box.Done(err)
	}
	if title := node.ID + ": " + c.Label; c.Needs == "answer" || c.Needs == "note" {
		box = dialog.Prompt(title, question, "", submit)
	} else {
		box = dialog.Lines(title, question, submit)
	}
	s.shell.Open(box)
}

// mismatch refuses a text that the pattern of the chosen edge does not take.
func mismatch(n *loop.Node, c rehearse.Choice, text string) error {
	for _, e := range n.Edges {
		if e.Pattern != nil && e.Label == c.Label && e.Pattern.Source == c.Pattern {
			if takes, err := e.Takes(text); takes || err != nil {
				return err
			}
			return fmt.Errorf("that does not match /%s/: change it, or pick another result", c.Pattern)
		}
	}
	return nil
}

func (s *Controller) back() {
	w := s.stage.walk
	w.Back()
	w.played = w.played[:len(w.played)-1]
	s.stage.show(w)
}
