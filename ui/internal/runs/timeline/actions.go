package timeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/diffview"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// ReadingActions scroll, search and copy the selected visit's output or changes.
func (v *Tab) ReadingActions() action.Table {
	row := func(name, hint string, do func(), keys ...string) action.Action {
		return action.Action{Name: name, Keys: keys, Scope: Scope, Hint: hint, Disabled: v.noPage, Do: do}
	}
	return append(v.diffActions(), action.Table{
		row("Scroll the output up", "", func() { v.scroll(-1) }, "Shift-Up", "k"),
		row("Scroll the output down", "", func() { v.scroll(1) }, "Shift-Down", "j"),
		row("Search the output", "Find", func() { v.closeBox(); v.finder.Open() }, "Ctrl-F", "/"),
		row("Next match in the output", "", func() { v.closeBox(); v.finder.Step(false) }, "F3"),
		row("Previous match in the output", "", func() { v.closeBox(); v.finder.Step(true) }, "Shift-F3"),
		{Name: "Drop the selection, end the search, or go back from an item", Keys: []string{"Esc"}, Scope: Scope, Do: v.escape},
		row("Copy the selected or visible output", "Copy", v.copySelection, "Ctrl-C"),
		row("Copy the whole output", "", v.copyAll, "Ctrl-A"),
	}...)
}

// escape undoes one thing: a selection, the search, or the step into an item.
func (v *Tab) escape() {
	switch {
	case !v.finder.IsOpen() && v.transcript.Deselect():
	case v.noDiff() == "" && v.changes.View().DropRange(), v.output.Deselect():
	case v.finder.IsOpen():
		v.finder.Close()
	default:
		v.goBack()
	}
}

func (v *Tab) copyAll() {
	if v.onTranscript() {
		v.copyTranscript(true)
		return
	}
	v.copyOutput(v.output.All())
}

func (v *Tab) copySelection() {
	if v.onTranscript() {
		v.copyTranscript(false)
		return
	}
	if v.noDiff() == "" && v.changes.View().RangeText() != "" {
		v.copy(v.changes.View().RangeText())
		return
	}
	v.copyOutput(v.output.SelectedOrVisible())
}

// diffActions turn to another changed file, and pass the diff view's own actions to the view that is on show.
func (v *Tab) diffActions() action.Table {
	table := action.Table{
		{Name: "Next changed file", Keys: []string{"n"}, Scope: Scope, Hint: "Next file", Disabled: v.noDiff, Do: func() { v.changes.Turn(1) }},
		{Name: "Previous changed file", Keys: []string{"p"}, Scope: Scope, Disabled: v.noDiff, Do: func() { v.changes.Turn(-1) }},
	}
	for i, a := range diffview.NewView(&diffview.File{}, diffview.Options{}).Actions() {
		a.Scope = Scope
		a.Do = func() { v.changes.View().Actions()[i].Do() }
		a.Disabled = func() string {
			if why := v.noDiff(); why != "" {
				return why
			}
			return v.changes.View().Actions()[i].DisabledReason()
		}
		table = append(table, v.withBoard(v.shareWithTranscript(a)))
	}
	return table
}

// copyOutput copies an excerpt or, while the changes are on show, all of them.
func (v *Tab) copyOutput(excerpt output.Excerpt) {
	if v.onChanges() {
		v.copy(v.changes.shown.patch)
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

// Actions choose what the tab shows, and write to the agent.
func (v *Tab) Actions() action.Table {
	return append(action.Table{
		{Name: "Switch between transcript, output, prompt and changes", Keys: []string{"Tab"}, Scope: Scope, Hint: "Page", Disabled: v.tracker.WhyNoRun, Do: v.nextPage},
		{Name: "Follow the latest visit", Keys: []string{"f"}, Scope: Scope, Disabled: v.tracker.WhyNoRun, Do: v.follow},
	}, slices.Concat(v.boardActions(), v.messageActions())...)
}
