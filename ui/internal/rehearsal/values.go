package rehearsal

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// playWithValues asks for a gate's values and a note, and plays the choice with them.
func (c *Controller) playWithValues(gate *loop.Node, choice rehearse.Choice) {
	rows := append(slices.Clone(gate.Ask), loop.Input{Name: "note"})
	for i := range rows {
		rows[i].Required = false // The machine says which values this choice needs.
	}
	var box *dialog.Box
	box = dialog.Start(dialog.StartForm{Title: gate.ID + ": " + choice.Label, Rehearsal: true, Inputs: rows}, func(typed []string, _ map[string]string, _ bool) {
		result := rehearse.Result{Status: choice.Result.Status, Note: typed[len(gate.Ask)], Values: map[string]string{}}
		for i, in := range gate.Ask {
			if typed[i] != "" {
				result.Values[in.Name] = typed[i]
			}
		}
		box.Done(c.view.play(result))
	})
	c.window.OpenDialog(box)
}

// playWithOutputs asks for the outputs of a subloop's child, and plays the choice with them.
func (c *Controller) playWithOutputs(subloop *loop.Node, choice rehearse.Choice) {
	var rows []loop.Input
	for _, o := range subloop.Sub.Loop.Outputs {
		rows = append(rows, loop.Input{Name: o.Name})
	}
	var box *dialog.Box
	box = dialog.Start(dialog.StartForm{Title: subloop.ID + ": " + choice.Label, Rehearsal: true, Inputs: rows}, func(typed []string, _ map[string]string, _ bool) {
		result := rehearse.Result{Status: choice.Result.Status, Outputs: map[string]string{}}
		for i, row := range rows {
			result.Outputs[row.Name] = typed[i]
		}
		box.Done(c.view.play(result))
	})
	c.window.OpenDialog(box)
}
