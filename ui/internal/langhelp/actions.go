package langhelp

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// Actions returns the language actions, scoped to the tab that shows the text.
func (h *Helper) Actions(tab action.Scope) action.Table {
	loopAction := func(name string, do func(), keys ...string) action.Action {
		return action.Action{Name: name, Keys: keys, Scope: tab, Do: do, Disabled: func() string {
			if !h.state().hasHelp() {
				return "this file is neither a loop nor a test file"
			}
			return ""
		}}
	}
	fix := loopAction("Quick fix", h.quickFix, "Ctrl-K")
	fix.Hint = "Fix"
	return action.Table{
		{Name: "Complete", Keys: []string{"Ctrl-Space"}, Scope: tab, Do: func() { h.complete(triggerKey) }},
		fix,
		loopAction("Insert a node", h.insertSnippet, "Alt-i"),
		loopAction("Go to the definition", h.goToDefinition, "F12"),
		{Name: "Go back from a definition", Keys: []string{"Ctrl-T"}, Scope: tab, Do: h.jumpBack},
		loopAction("List the references", h.listReferences, "Shift-F12"),
		loopAction("Rename", h.rename, "Alt-n"),
	}
}

// queryAsync runs query on the active loop in the background, and passes the result to then on the drawing goroutine.
// If any open file changes in the meantime, then gets errTextChanged.
func queryAsync[T any](h *Helper, query func(*assist.Document, loop.Pos) (T, error), then func(T, error)) {
	now, texts, versions := h.state(), map[string]string{}, map[string]int{}
	for path, pane := range h.files.Panes() {
		texts[path], versions[path] = pane.Buffer().Text(), pane.Buffer().Version()
	}
	h.pump.Go(func(context.Context) {
		answer, err := query(assist.New(now.path, texts[now.path], texts), now.cursor)
		h.pump.Post(func() {
			for path, pane := range h.files.Panes() {
				if pane.Buffer().Version() != versions[path] || h.state().pane != now.pane {
					err = errTextChanged
				}
			}
			then(answer, err)
		})
	})
}

var errTextChanged = errors.New("the text changed in the meantime: try again")

// warnOnError returns a callback for queryAsync that shows an error as a notice, and otherwise calls use.
func warnOnError[T any](h *Helper, use func(T)) func(T, error) {
	return func(answer T, err error) {
		if err != nil {
			h.window.Say(themes.Warning, err.Error())
		} else {
			use(answer)
		}
	}
}

func (h *Helper) quickFix() {
	queryAsync(h, func(d *assist.Document, at loop.Pos) ([]assist.Change, error) { return d.Fixes(at), nil },
		warnOnError(h, func(fixes []assist.Change) { h.pickChange("Quick fix", fixes) }))
}

func (h *Helper) insertSnippet() {
	queryAsync(h, func(d *assist.Document, _ loop.Pos) ([]assist.Change, error) { return d.Snippets(), nil },
		warnOnError(h, func(snippets []assist.Change) { h.pickChange("Insert", snippets) }))
}

func (h *Helper) pickChange(title string, changes []assist.Change) {
	if len(changes) == 0 {
		h.window.Say(themes.Dim, "There is no quick fix to offer")
		return
	}
	var choices []dialog.Choice
	opened := h.state()
	for _, c := range changes {
		choices = append(choices, dialog.Choice{Name: c.Title, Do: func() {
			if h.state() == opened {
				h.apply(c)
			} else {
				h.window.Say(themes.Warning, errTextChanged.Error())
			}
		}})
	}
	h.window.OpenDialog(dialog.Pick(title, choices))
}

func (h *Helper) goToDefinition() {
	queryAsync(h, (*assist.Document).Definition, warnOnError(h, h.jump))
}

func (h *Helper) jump(to loop.Span) {
	now := h.state()
	h.jumpStack = append(h.jumpStack, loop.Span{File: now.path, Start: now.cursor})
	h.files.Open(to.File, to.Start)
}

func (h *Helper) jumpBack() {
	last := len(h.jumpStack) - 1
	if last < 0 {
		h.window.Say(themes.Dim, "There is no jump to go back from")
		return
	}
	h.files.Open(h.jumpStack[last].File, h.jumpStack[last].Start)
	h.jumpStack = h.jumpStack[:last]
}

func (h *Helper) listReferences() {
	queryAsync(h, (*assist.Document).References, warnOnError(h, func(found []assist.Reference) {
		var choices []dialog.Choice
		for _, r := range found {
			c := dialog.Choice{Name: fmt.Sprintf("%d: %s", r.Span.Start.Line, r.Line), Do: func() { h.jump(r.Span) }}
			if r.Declares {
				c.Detail = "declared"
			} else if r.Span.File != h.state().path {
				c.Detail = filepath.Base(r.Span.File)
			}
			choices = append(choices, c)
		}
		h.window.OpenDialog(dialog.Pick("References", choices))
	}))
}
