package workbench

import (
	"slices"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// QuitKey is the one key that reaches its action through an open dialog.
const QuitKey = "Ctrl-Q"

const paletteKey, helpKey, nextPaneKey = "Ctrl-P", "F1", "F6"

// isStanding reports whether an action is one that every screen offers.
func isStanding(a action.Action) bool {
	return len(a.Keys) > 0 && slices.Contains([]string{paletteKey, helpKey, QuitKey}, a.Keys[0])
}

// OwnActions are the actions of the window itself. Ask for them once every tab is added.
func (s *Window) OwnActions() action.Table {
	actions := action.Table{
		{Name: "Next pane", Keys: []string{nextPaneKey}, Hint: "Pane", Do: func() { s.layout.step(1) }},
		{Name: "Previous pane", Keys: []string{"Shift-F6"}, Do: func() { s.layout.step(-1) }},
		{Name: "Zoom the pane, or back", Keys: []string{"F4"}, Do: func() { s.layout.zoomed = !s.layout.zoomed }},
	}
	for i, tab := range s.layout.tabs {
		keys := []string{"Alt-" + string(rune('1'+i))}
		actions = append(actions, action.Action{Name: "Show " + string(tab.Name), Keys: keys, Do: func() { s.layout.focus(tab) }})
	}
	return append(actions,
		action.Action{Name: "Command palette", Keys: []string{paletteKey}, Hint: "Commands", Do: s.palette},
		action.Action{Name: "Help", Keys: []string{helpKey}, Hint: "Help", Do: func() { s.Open(dialog.Help(s.actions)) }})
}

// palette offers every action and theme, those that are off last and with their reason.
func (s *Window) palette() {
	var on, off []dialog.Choice
	for _, a := range s.actions {
		choice := dialog.Choice{Name: a.Name, Detail: a.KeyList(), Do: func() {
			s.Show(a.Scope)
			s.do(a)
		}}
		if why := a.WhyOff(); why != "" {
			choice.Detail = why
			off = append(off, choice)
		} else {
			on = append(on, choice)
		}
	}
	s.Open(dialog.Pick("Commands", slices.Concat(on, s.looks.choices(), off)))
}
