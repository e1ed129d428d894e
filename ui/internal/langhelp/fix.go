package langhelp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// offers holds what can be done at the cursor.
type offers struct {
	fixes       []assist.Change
	extractions []assist.Extraction
}

func (h *Helper) quickFix() {
	buffer := h.state().pane.Buffer()
	start, end := buffer.Selection()
	from, to := buffer.Pos(start), buffer.Pos(end)
	queryAsync(h, func(d *assist.Document, at loop.Pos) (offers, error) {
		return offers{d.Fixes(at), d.Extractions(from, to)}, nil
	}, warnOnError(h, func(o offers) {
		fixes, extractions := h.changeChoices(o.fixes), h.extractionChoices(o.extractions)
		// The fixes are all for the cursor's line, or all for others.
		if from != to || len(fixes) > 0 && fixes[0].Detail != "" {
			h.pick("Quick fix", slices.Concat(extractions, fixes))
		} else {
			h.pick("Quick fix", slices.Concat(fixes, extractions))
		}
	}))
}

func (h *Helper) insertSnippet() {
	queryAsync(h, func(d *assist.Document, _ loop.Pos) ([]assist.Change, error) { return d.Snippets(), nil },
		warnOnError(h, func(snippets []assist.Change) { h.pick("Insert", h.changeChoices(snippets)) }))
}

func (h *Helper) pick(title string, choices []dialog.Choice) {
	if len(choices) == 0 {
		h.window.Say(themes.Dim, "There is no quick fix to offer")
		return
	}
	h.window.OpenDialog(dialog.Pick(title, choices))
}

// changeChoices returns a choice for each change. A fix for another line than the cursor's names that line, and goes
// there.
func (h *Helper) changeChoices(changes []assist.Change) (choices []dialog.Choice) {
	opened, before := h.state(), h.versions()
	for _, c := range changes {
		elsewhere := c.Line > 0 && c.Line != opened.cursor.Line
		choice := dialog.Choice{Name: c.Title, Do: func() {
			if h.changedSince(before) {
				h.window.Say(themes.Warning, errTextChanged.Error())
				return
			}
			if elsewhere {
				line := opened.pane.Buffer().Line(c.Line - 1)
				h.jump(loop.Span{File: opened.path, Start: loop.Pos{Line: c.Line, Col: len(line) - len(strings.TrimLeft(line, " \t")) + 1}})
			}
			h.makeChange(c, h.sayIfFailed)
		}}
		if elsewhere {
			choice.Detail = fmt.Sprintf("line %d", c.Line)
		}
		choices = append(choices, choice)
	}
	return choices
}

// extractionChoices returns a choice for each extraction, which asks for a name. A refusal is shown in that dialog.
func (h *Helper) extractionChoices(extractions []assist.Extraction) (choices []dialog.Choice) {
	before := h.versions()
	for _, x := range extractions {
		var box *dialog.Box
		box = dialog.Prompt(x.Title, x.Question, x.Name, func(name string) {
			queryAsync(h, func(*assist.Document, loop.Pos) (assist.Change, error) { return x.Make(name) }, func(c assist.Change, err error) {
				if err == nil && h.changedSince(before) {
					err = errTextChanged
				}
				if err != nil || !box.IsOpen() { // The user may have pressed Esc while waiting.
					box.Done(err)
					return
				}
				h.makeChange(c, func(err error) {
					box.Done(err)
					if err == nil {
						h.window.Say(themes.OK, c.Detail)
					}
				})
			})
		})
		choices = append(choices, dialog.Choice{Name: x.Title, Do: func() { h.window.OpenDialog(box) }})
	}
	return choices
}
