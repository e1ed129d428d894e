package runs

import (
	"context"
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// ReadingActions scroll, search and copy the selected visit's output.
func (s *Side) ReadingActions() action.Table {
	v := s.visits
	row := func(name, hint string, do func(), keys ...string) action.Action {
		return action.Action{Name: name, Keys: keys, Scope: runTab, Hint: hint, Off: v.noOutput, Do: do}
	}
	search := func(name, hint string, do func(), keys ...string) action.Action {
		a := row(name, hint, do, keys...)
		a.Off = v.noFile
		return a
	}
	return action.Table{
		row("Scroll the output up", "", func() { v.scroll(-1) }, "Shift-Up", "k"),
		row("Scroll the output down", "", func() { v.scroll(1) }, "Shift-Down", "j"),
		search("Search the output", "Find", v.finder.start, "Ctrl-F", "/"),
		search("Next match in the output", "", func() { v.finder.step(false) }, "F3"),
		search("Previous match in the output", "", func() { v.finder.step(true) }, "Shift-F3"),
		{Name: "Drop the selection, or end the search", Keys: []string{"Esc"}, Scope: runTab, Do: func() {
			if !v.output.Deselect() {
				v.finder.close()
			}
		}},
		row("Copy the selected or visible output", "Copy", func() { s.copyOutput(v.output.Chosen()) }, "Ctrl-C"),
		row("Copy the whole output", "", func() { s.copyOutput(v.output.Whole()) }, "Ctrl-A"),
	}
}

// copyOutput copies an excerpt or, while the changes are on show, all of them.
func (s *Side) copyOutput(excerpt output.Excerpt) {
	if s.visits.onChanges() {
		s.copy(s.visits.changes.diff)
		return
	}
	s.pump.Go(func(ctx context.Context) {
		text, err := excerpt.Text(ctx)
		if err != nil {
			s.report(ctx, fmt.Errorf("not copied: %w", err))
			return
		}
		s.pump.Post(func() { s.copy(text) })
	})
}

func (s *Side) copy(text string) {
	if text == "" {
		s.shell.Say(themes.Warning, "There is nothing to copy.")
		return
	}
	s.editor.Copy(text)
	s.shell.Say(themes.OK, "Copied "+widget.Count(strings.Count(strings.TrimSuffix(text, "\n"), "\n")+1, "line")+".")
}
