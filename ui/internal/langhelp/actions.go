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
		{Name: "Go to a node", Keys: []string{"Alt-g"}, Do: h.pickNode},
		loopAction("List the references", h.listReferences, "Shift-F12"),
		loopAction("Rename", h.rename, "Alt-n"),
	}
}

// queryAsync runs query on the active loop in the background, and passes the result to then on the drawing goroutine.
// If any open file changes in the meantime, then gets errTextChanged.
func queryAsync[T any](h *Helper, query func(*assist.Document, loop.Pos) (T, error), then func(T, error)) {
	now, texts, before := h.state(), map[string]string{}, h.versions()
	for path, pane := range h.files.Panes() {
		texts[path] = pane.Buffer().Text()
	}
	h.pump.Go(func(context.Context) {
		answer, err := query(assist.New(now.path, texts[now.path], texts), now.cursor)
		h.pump.Post(func() {
			if h.changedSince(before) {
				err = errTextChanged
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

// goToDefinition shows where the name at the cursor is defined. A file or a hook that is missing is created first.
func (h *Helper) goToDefinition() {
	queryAsync(h, func(d *assist.Document, at loop.Pos) (func(), error) {
		if c, missing := d.Creation(at); missing {
			return func() { h.makeChange(c, h.sayIfFailed) }, nil
		}
		to, err := d.Definition(at)
		return func() { h.jump(to) }, err
	}, warnOnError(h, func(show func()) { show() }))
}

// pickNode lists the nodes as the text has them now, and goes to the one that is chosen.
func (h *Helper) pickNode() {
	box, ready := dialog.Search("Go to a node", "type to search")
	h.window.OpenDialog(box)
	path, pane := h.files.Loop()
	text := pane.Buffer().Text()
	h.pump.Go(func(context.Context) {
		var choices []dialog.Choice
		for _, s := range assist.New(path, text, nil).Symbols() {
			if s.Noun == "node" {
				choices = append(choices, dialog.Choice{Name: s.Name, Detail: fmt.Sprintf("line %d", s.Span.Start.Line), Do: func() { h.jump(s.Span) }})
			}
		}
		h.pump.Post(func() { ready(dialog.Filter(choices), "") })
	})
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
