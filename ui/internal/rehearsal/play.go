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

// rehearse starts a rehearsal. If another tab has the focus and the loop has not changed, it returns to the current
// rehearsal instead.
func (c *Controller) rehearse() {
	c.editor.WithDraft(func(l *loop.Loop) {
		if w := c.view.walk; w != nil && !c.view.HasFocus() && maps.EqualFunc(w.loop.Sources, l.Sources, bytes.Equal) {
			c.window.ShowTab(rehearseTab)
		} else {
			c.askInputs(l)
		}
	})
}

func (c *Controller) askInputs(l *loop.Loop) {
	form := dialog.StartForm{Title: "Rehearse " + l.Name, Rehearsal: true, Inputs: dialog.Inputs(l)}
	if len(form.Inputs) == 0 {
		c.showError(c.begin(l, "", nil))
		return
	}
	var box *dialog.Box
	box = dialog.Start(form, func(values []string, _ map[string]string, _ bool) {
		input, inputs := dialog.SplitInputs(l, values)
		box.Done(c.begin(l, input, inputs))
	})
	c.window.OpenDialog(box)
}

func (c *Controller) begin(l *loop.Loop, input string, inputs map[string]string) error {
	w, err := startWalk(l, input, inputs)
	if err == nil {
		c.view.show(w)
		c.window.ShowTab(rehearseTab)
	}
	return err
}

// startOver restarts the rehearsal with the current text of the loop. It reuses the inputs if they are still valid.
func (c *Controller) startOver() {
	previous := c.view.walk.State()
	c.editor.WithDraft(func(l *loop.Loop) {
		if l.Name != previous.LoopName || l.UsesInput() && previous.Input == "" || c.begin(l, previous.Input, previous.Inputs) != nil {
			c.askInputs(l)
		}
	})
}

func (c *Controller) showError(err error) {
	if err != nil {
		c.window.Say(themes.Error, err.Error())
	}
}

func (c *Controller) play() {
	if choice := c.view.selected(); choice.Asks {
		c.playTyped()
	} else {
		c.showError(c.view.play(choice.Result))
	}
}

func (c *Controller) playTyped() {
	choice, node := c.view.selected(), c.view.walk.innermost().Node()
	switch choice.Needs {
	case "values":
		c.playWithValues(node, choice)
		return
	case "outputs":
		c.playWithOutputs(node, choice)
		return
	}
	question := fmt.Sprintf("Type the %s.", choice.Needs)
	if choice.Pattern != "" {
		question = fmt.Sprintf("Type a %s that matches /%s/.", choice.Needs, choice.Pattern)
	} else if choice.Reads != "" {
		question += " The loop reads " + choice.Reads + "."
	}
	var box *dialog.Box
	submit := func(text string) {
		err := checkPattern(node, choice, text)
		if err == nil {
			err = c.view.play(choice.With(text))
		}
		box.Done(err)
	}
	if title := node.ID + ": " + choice.Label; choice.Needs == "answer" || choice.Needs == "note" {
		box = dialog.Prompt(title, question, "", submit)
	} else {
		box = dialog.Lines(title, question, submit)
	}
	c.window.OpenDialog(box)
}

// checkPattern returns an error if text does not match the pattern of the chosen edge.
func checkPattern(n *loop.Node, c rehearse.Choice, text string) error {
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

func (c *Controller) undoLastResult() {
	w := c.view.walk
	w.Back()
	w.played = w.played[:len(w.played)-1]
	c.view.show(w)
}
