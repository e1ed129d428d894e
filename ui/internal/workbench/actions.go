package workbench

import (
	"os"
	"slices"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// QuitKey is the only key that still works while a dialog is open.
const QuitKey = "Ctrl-Q"

const helpKey, nextPaneKey = "F1", "F6"

const paletteKey, secondPaletteKey = "Ctrl-P", "Ctrl-N"

// paletteKeys returns the palette's keys. The footer shows the first, so in VS Code, which keeps Ctrl-P for itself,
// they change places.
func paletteKeys() []string {
	if os.Getenv("TERM_PROGRAM") == "vscode" {
		return []string{secondPaletteKey, paletteKey}
	}
	return []string{paletteKey, secondPaletteKey}
}

// isAlwaysOffered reports whether a is the palette, help or quit action, which every screen offers.
func isAlwaysOffered(a action.Action) bool {
	return len(a.Keys) > 0 && slices.Contains([]string{paletteKey, secondPaletteKey, helpKey, QuitKey}, a.Keys[0])
}

// WindowActions returns the actions of the window itself. Call it after all tabs have been added.
func (w *Window) WindowActions() action.Table {
	actions := action.Table{
		{Name: "Next pane", Keys: []string{nextPaneKey}, Hint: "Pane", Do: func() { w.layout.cycleFocus(1) }},
		{Name: "Previous pane", Keys: []string{"Shift-F6"}, Do: func() { w.layout.cycleFocus(-1) }},
		{Name: "Zoom or unzoom the pane", Keys: []string{"F4"}, Do: func() { w.layout.zoomed = !w.layout.zoomed }},
		{Name: "Switch between writing and watching", Keys: []string{"Ctrl-L"}, Hint: "Layout", Do: w.layout.switchLayout},
		{Name: "Open or close the bottom pane", Keys: []string{"Alt-0"}, Disabled: w.layout.whyNoBottom, Do: w.layout.toggleBottom},
	}
	actions = append(actions, w.layout.borderActions()...)
	for i, tab := range w.layout.tabs {
		keys := []string{"Alt-" + string(rune('1'+i))}
		actions = append(actions, action.Action{Name: "Show " + string(tab.Name), Keys: keys, Do: func() { w.layout.focus(tab) }})
	}
	return append(actions,
		action.Action{Name: "Command palette", Keys: paletteKeys(), Hint: "Commands", Do: func() { w.openPalette(w.actions, w.runInItsTab) }},
		action.Action{Name: "Help", Keys: []string{helpKey}, Hint: "Help", Do: func() { w.OpenDialog(dialog.Help(w.actions)) }})
}

func (w *Window) runInItsTab(a action.Action) {
	w.ShowTab(a.Scope)
	w.runAction(a)
}

// openPalette lists the actions and every theme. Disabled actions come last, each with its reason.
func (w *Window) openPalette(actions action.Table, run func(action.Action)) {
	var enabled, disabled []dialog.Choice
	for _, a := range actions {
		choice := dialog.Choice{Name: a.Name, Detail: a.KeyList(), Do: func() { run(a) }}
		if why := a.DisabledReason(); why != "" {
			choice.Detail = why
			disabled = append(disabled, choice)
		} else {
			enabled = append(enabled, choice)
		}
	}
	w.OpenDialog(dialog.Pick("Commands", slices.Concat(enabled, w.looks.choices(), disabled)))
}
