package dialog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// StartForm describes what to ask for before a run starts.
type StartForm struct {
	Title     string
	Rehearsal bool // a rehearsal has no workspace row
	Inputs    []loop.Input
	Roles     []string // the external agents
	Agents    []Agent  // the agents that a role can be bound to
	Worktree  bool     // whether a worktree is selected initially
}

// Agent is an agent that Loopdesk can launch itself.
type Agent struct {
	Name    string
	Missing bool // its program is not installed
}

// startDialog has a row for each input, then one for each role, then one for the workspace.
type startDialog struct {
	*Box
	form     StartForm
	values   []string
	picks    []int // 0 to leave a role external, or one more than its agent's index
	worktree bool
}

// Start asks for a run's inputs, bindings and workspace. After each call of begin, the caller must call Done.
func Start(form StartForm, begin func(values []string, bindings map[string]string, worktree bool)) *Box {
	s := &startDialog{Box: newBox(form.Title, 80), form: form, worktree: form.Worktree}
	s.values, s.picks = make([]string, len(form.Inputs)), make([]int, len(form.Roles))
	for i, input := range form.Inputs {
		if input.Choices != nil {
			s.values[i] = input.Default
		}
	}
	s.choices.Len, s.renderChoice = len(form.Inputs)+len(form.Roles), s.row
	if !form.Rehearsal {
		s.choices.Len++
	}
	s.onChoiceClick = func() { s.selectRow(s.choices.Selected) }
	s.field.SetChangedFunc(func(string) { s.values[s.choices.Selected] = s.fieldText() })
	s.selectRow(0)
	next := button("Tab", "Next", func() { s.selectRow(s.choices.Selected + 1) })
	back := button("Shift-Tab", "Back", func() { s.selectRow(s.choices.Selected - 1) })
	next.Keys, back.Keys = append(next.Keys, "Down"), append(back.Keys, "Up")
	s.buttons = action.Table{button("Enter", "Start", func() {
		if s.checkRequired() {
			s.busy = true
			begin(s.valuesWithDefaults(), s.bindings(), s.worktree)
		}
	}), next, back, s.cycleButton("Right", "Change", 1), s.cycleButton("Left", "", -1), button("Esc", "Cancel", s.Close)}
	return s.Box
}

// selectedRole returns the index of the selected role. It is negative if an input is selected, and equals the number
// of roles if the workspace row is.
func (s *startDialog) selectedRole() int { return s.choices.Selected - len(s.values) }

func (s *startDialog) selectRow(index int) {
	s.choices.Select((index + s.choices.Len) % s.choices.Len)
	s.fieldLabel, s.description = "", ""
	if s.selectedRole() >= 0 {
		return
	}
	input := s.form.Inputs[s.choices.Selected]
	s.description = input.Description
	if input.Choices != nil {
		s.description = strings.TrimSpace(s.description + "\nOne of: " + strings.Join(input.Choices, ", "))
		return
	}
	s.fieldLabel = input.Name + ":"
	s.field.SetText(s.values[s.choices.Selected])
}

// cycleInput changes the selected input to its next or previous choice. If the input has no default, the empty value
// is one of the choices.
func (s *startDialog) cycleInput(by int) {
	input, value := s.form.Inputs[s.choices.Selected], &s.values[s.choices.Selected]
	choices := input.Choices
	if input.Default == "" {
		choices = append([]string{""}, choices...)
	}
	*value = choices[(slices.Index(choices, *value)+by+len(choices))%len(choices)]
}

// valuesWithDefaults returns the values, with defaults for those that were left empty.
func (s *startDialog) valuesWithDefaults() []string {
	values := make([]string, len(s.values))
	for i, input := range s.form.Inputs {
		values[i] = cmp.Or(s.values[i], input.Default)
	}
	return values
}

func (s *startDialog) cycleButton(key, hint string, by int) action.Action {
	a := button(key, hint, func() {
		if role := s.selectedRole(); role < 0 {
			s.cycleInput(by)
		} else if count := len(s.form.Agents) + 1; role < len(s.picks) {
			s.picks[role] = (s.picks[role] + by + count) % count
		} else {
			s.worktree = !s.worktree
		}
	})
	a.Disabled = func() string {
		if s.fieldLabel != "" {
			return "an input with no choices is selected"
		}
		return ""
	}
	return a
}

// checkRequired reports whether every required input has a value. If not, it selects the first that has none.
func (s *startDialog) checkRequired() bool {
	for i, input := range s.form.Inputs {
		if input.Required && s.values[i] == "" && input.Default == "" {
			if i == s.choices.Selected {
				s.errorText = "The loop needs a value for " + input.Name + "."
			}
			s.selectRow(i)
			return false
		}
	}
	return true
}

func (s *startDialog) bindings() map[string]string {
	bindings := map[string]string{}
	for i, pick := range s.picks {
		if pick > 0 {
			bindings[s.form.Roles[i]] = s.form.Agents[pick-1].Name
		}
	}
	return bindings
}

func (s *startDialog) row(index, _ int) widget.Row {
	if role := index - len(s.values); role == len(s.picks) {
		return s.workspaceRow()
	} else if role >= 0 {
		return s.roleRow(role)
	}
	input := s.form.Inputs[index]
	row := widget.Styled(themes.Text, widget.Pad(input.Name, 19)+" ")
	if input.Choices != nil {
		row = row.Add(themes.Accent, "‹ "+cmp.Or(s.values[index], "none")+" › ")
	}
	switch {
	case s.values[index] != "" && input.Choices != nil:
		return row
	case s.values[index] != "":
		return row.Add(themes.Text, s.values[index])
	case input.Default != "":
		return row.Add(themes.Dim, "default: "+input.Default)
	case input.Required:
		return row.Add(themes.Warning, "required")
	}
	return row.Add(themes.Dim, "optional")
}

func (s *startDialog) workspaceRow() widget.Row {
	row := widget.Styled(themes.Text, widget.Pad("work", 19)+" ")
	if s.worktree {
		return row.Add(themes.Accent, "‹ in a worktree of its own ›").Add(themes.Dim, " from the last commit")
	}
	return row.Add(themes.Accent, "‹ in this folder ›")
}

func (s *startDialog) roleRow(role int) widget.Row {
	row := widget.Styled(themes.Text, widget.Pad("agent "+s.form.Roles[role], 19)+" ")
	if s.picks[role] == 0 {
		return row.Add(themes.Accent, "‹ external ›").Add(themes.Dim, " you pass its messages on")
	}
	agent := s.form.Agents[s.picks[role]-1]
	row = row.Add(themes.Accent, "‹ "+agent.Name+" ›")
	if agent.Missing {
		return row.Add(themes.Warning, " not installed")
	}
	return row
}
