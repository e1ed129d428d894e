package shell

import (
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// QuitKey is the one key that reaches its action through an open dialog.
const QuitKey = "Ctrl-Q"

// OwnActions are the actions of the window itself. Ask for them once every tab is added.
func (s *Shell) OwnActions() action.Table {
	actions := action.Table{
		{Name: "Next pane", Keys: []string{"F6"}, Hint: "Pane", Do: func() { s.layout.step(1) }},
		{Name: "Previous pane", Keys: []string{"Shift-F6"}, Do: func() { s.layout.step(-1) }},
		{Name: "Zoom the pane, or back", Keys: []string{"F4"}, Do: func() { s.layout.zoomed = !s.layout.zoomed }},
	}
	for i, tab := range s.layout.tabs {
		keys := []string{"Alt-" + string(rune('1'+i))}
		actions = append(actions, action.Action{Name: "Show " + string(tab.Name), Keys: keys, Do: func() { s.layout.focus(tab) }})
	}
	for _, name := range themes.Names() {
		actions = append(actions, action.Action{Name: "Theme: " + name, Do: func() { s.useTheme(name) }})
	}
	return append(actions,
		action.Action{Name: "Command palette", Keys: []string{"Ctrl-P"}, Hint: "Commands", Do: s.palette},
		action.Action{Name: "Help", Keys: []string{"F1"}, Hint: "Help", Do: func() { s.Open(dialog.Help(s.actions)) }})
}

func (s *Shell) useTheme(name string) {
	theme, err := themes.Load(name)
	if err != nil {
		s.Say(themes.Error, err.Error())
		return
	}
	*s.theme = *theme
}

// palette offers every action, those that are off last and with their reason.
func (s *Shell) palette() {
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
	s.Open(dialog.Pick("Commands", append(on, off...)))
}
