package timeline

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
func (v *Tab) ReadingActions() action.Table {
	row := func(name, hint string, do func(), keys ...string) action.Action {
		return action.Action{Name: name, Keys: keys, Scope: Scope, Hint: hint, Disabled: v.noOutput, Do: do}
	}
	search := func(name, hint string, do func(), keys ...string) action.Action {
		a := row(name, hint, do, keys...)
		a.Disabled = v.noFile
		return a
	}
	return action.Table{
		row("Scroll the output up", "", func() { v.scroll(-1) }, "Shift-Up", "k"),
		row("Scroll the output down", "", func() { v.scroll(1) }, "Shift-Down", "j"),
		search("Search the output", "Find", v.finder.start, "Ctrl-F", "/"),
		search("Next match in the output", "", func() { v.finder.step(false) }, "F3"),
		search("Previous match in the output", "", func() { v.finder.step(true) }, "Shift-F3"),
		{Name: "Drop the selection, or end the search", Keys: []string{"Esc"}, Scope: Scope, Do: func() {
			if !v.output.Deselect() {
				v.finder.close()
			}
		}},
		row("Copy the selected or visible output", "Copy", func() { v.copyOutput(v.output.SelectedOrVisible()) }, "Ctrl-C"),
		row("Copy the whole output", "", func() { v.copyOutput(v.output.All()) }, "Ctrl-A"),
	}
}

// copyOutput copies an excerpt or, while the changes are on show, all of them.
func (v *Tab) copyOutput(excerpt output.Excerpt) {
	if v.onChanges() {
		v.copy(v.changes.diff)
		return
	}
	v.pump.Go(func(ctx context.Context) {
		text, err := excerpt.Text(ctx)
		if err != nil {
			v.tracker.Report(ctx, fmt.Errorf("not copied: %w", err))
			return
		}
		v.pump.Post(func() { v.copy(text) })
	})
}

func (v *Tab) copy(text string) {
	if text == "" {
		v.window.Say(themes.Warning, "There is nothing to copy.")
		return
	}
	v.copyText(text)
	v.window.Say(themes.OK, "Copied "+widget.Count(strings.Count(strings.TrimSuffix(text, "\n"), "\n")+1, "line")+".")
}

// Actions choose what the tab shows.
func (v *Tab) Actions() action.Table {
	return action.Table{
		{Name: "Switch between output, prompt and changes", Keys: []string{"Tab"}, Scope: Scope, Hint: "Page", Disabled: v.tracker.WhyNoRun, Do: v.nextPage},
		{Name: "Follow the latest visit", Keys: []string{"f"}, Scope: Scope, Disabled: v.tracker.WhyNoRun, Do: v.follow},
	}
}
