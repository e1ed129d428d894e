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

// Actions are the help's rows of the table, for the tab that has the text.
func (h *Helper) Actions(tab action.Scope) action.Table {
	inLoop := func(name string, do func(), keys ...string) action.Action {
		return action.Action{Name: name, Keys: keys, Scope: tab, Do: do, Off: func() string {
			if !h.now().isLoop {
				return "this file is not a loop"
			}
			return ""
		}}
	}
	fix := inLoop("Quick fix", h.fix, "Ctrl-K")
	fix.Hint = "Fix"
	return action.Table{
		{Name: "Complete", Keys: []string{"Ctrl-Space"}, Scope: tab, Do: func() { h.complete(asked) }},
		fix,
		inLoop("Insert a node", h.snippet, "Alt-i"),
		inLoop("Go to the definition", h.definition, "F12"),
		{Name: "Go back from a definition", Keys: []string{"Ctrl-T"}, Scope: tab, Do: h.back},
		inLoop("List the references", h.references, "Shift-F12"),
		inLoop("Rename", h.rename, "Alt-n"),
	}
}

// ask puts a question about the loop in front off the drawing goroutine.
// The answer is dropped, with a word, if any open file has changed meanwhile.
func ask[T any](h *Helper, question func(*assist.Document, loop.Pos) (T, error), then func(T, error)) {
	now, texts, versions := h.now(), map[string]string{}, map[string]int{}
	for path, pane := range h.files.Panes() {
		texts[path], versions[path] = pane.Buffer().Text(), pane.Buffer().Version()
	}
	h.pump.Go(func(context.Context) {
		answer, err := question(assist.New(now.path, texts[now.path], texts), now.cursor)
		h.pump.Post(func() {
			for path, pane := range h.files.Panes() {
				if pane.Buffer().Version() != versions[path] || h.now().pane != now.pane {
					err = errChanged
				}
			}
			then(answer, err)
		})
	})
}

var errChanged = errors.New("the text changed meanwhile: try again")

// orSay makes the receiver of an answer that shows a refusal in the status line.
func orSay[T any](h *Helper, use func(T)) func(T, error) {
	return func(answer T, err error) {
		if err != nil {
			h.shell.Say(themes.Warning, err.Error())
		} else {
			use(answer)
		}
	}
}

func (h *Helper) fix() {
	ask(h, func(d *assist.Document, at loop.Pos) ([]assist.Change, error) { return d.Fixes(at), nil },
		orSay(h, func(fixes []assist.Change) { h.offer("Quick fix", fixes) }))
}

func (h *Helper) snippet() {
	ask(h, func(d *assist.Document, _ loop.Pos) ([]assist.Change, error) { return d.Snippets(), nil },
		orSay(h, func(snippets []assist.Change) { h.offer("Insert", snippets) }))
}

func (h *Helper) offer(title string, changes []assist.Change) {
	if len(changes) == 0 {
		h.shell.Say(themes.Dim, "There is no quick fix to offer")
		return
	}
	var choices []dialog.Choice
	then := h.now()
	for _, c := range changes {
		choices = append(choices, dialog.Choice{Name: c.Title, Do: func() {
			if h.now() == then {
				h.apply(c)
			} else {
				h.shell.Say(themes.Warning, errChanged.Error())
			}
		}})
	}
	h.shell.Open(dialog.Pick(title, choices))
}

func (h *Helper) definition() { ask(h, (*assist.Document).Definition, orSay(h, h.jump)) }

func (h *Helper) jump(to loop.Span) {
	now := h.now()
	h.trail = append(h.trail, loop.Span{File: now.path, Start: now.cursor})
	h.files.Open(to.File, to.Start)
}

func (h *Helper) back() {
	last := len(h.trail) - 1
	if last < 0 {
		h.shell.Say(themes.Dim, "There is no jump to go back from")
		return
	}
	h.files.Open(h.trail[last].File, h.trail[last].Start)
	h.trail = h.trail[:last]
}

func (h *Helper) references() {
	ask(h, (*assist.Document).References, orSay(h, func(found []assist.Reference) {
		var choices []dialog.Choice
		for _, r := range found {
			c := dialog.Choice{Name: fmt.Sprintf("%d: %s", r.Span.Start.Line, r.Line), Do: func() { h.jump(r.Span) }}
			if r.Declares {
				c.Detail = "declared"
			} else if r.Span.File != h.now().path {
				c.Detail = filepath.Base(r.Span.File)
			}
			choices = append(choices, c)
		}
		h.shell.Open(dialog.Pick("References", choices))
	}))
}
