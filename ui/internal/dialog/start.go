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

// Form is what a run needs before it starts.
type Form struct {
	Title     string
	Rehearsal bool // it has no workspace to choose
	Inputs    []loop.Input
	Roles     []string // the external agents
	Agents    []Agent  // that a role can be bound to
	Worktree  bool     // is chosen at first
}

// Agent is a real agent.
type Agent struct {
	Name    string
	Missing bool // its program is not installed
}

// start has a row for each input, then one for each role, then one for the workspace.
type start struct {
	*Box
	form     Form
	values   []string
	picks    []int // 0 to leave a role external, or one more than its agent's index
	worktree bool
}

// Start asks for a run's inputs, bindings and workspace. The caller answers begin with Done.
func Start(form Form, begin func(values []string, bindings map[string]string, worktree bool)) *Box {
	s := &start{Box: newBox(form.Title, 80), form: form, worktree: form.Worktree}
	s.values, s.picks = make([]string, len(form.Inputs)), make([]int, len(form.Roles))
	for i, input := range form.Inputs {
		if input.Choices != nil {
			s.values[i] = input.Default
		}
	}
	s.choices.Len, s.choice = len(form.Inputs)+len(form.Roles), s.row
	if !form.Rehearsal {
		s.choices.Len++
	}
	s.clicked = func() { s.edit(s.choices.At) }
	s.field.SetChangedFunc(func(string) { s.values[s.choices.At] = s.typed() })
	s.edit(0)
	next := button("Tab", "Next", func() { s.edit(s.choices.At + 1) })
	back := button("Shift-Tab", "Back", func() { s.edit(s.choices.At - 1) })
	next.Keys, back.Keys = append(next.Keys, "Down"), append(back.Keys, "Up")
	s.buttons = action.Table{button("Enter", "Start", func() {
		if s.complete() {
			s.busy = true
			begin(s.given(), s.bindings(), s.worktree)
		}
	}), next, back, s.turn("Right", "Change", 1), s.turn("Left", "", -1), button("Esc", "Cancel", s.Close)}
	return s.Box
}

// role is the index of the selected role, negative on an input, and past the last on the workspace.
func (s *start) role() int { return s.choices.At - len(s.values) }

func (s *start) edit(index int) {
	s.choices.Select((index + s.choices.Len) % s.choices.Len)
	s.label, s.about = "", ""
	if s.role() >= 0 {
		return
	}
	input := s.form.Inputs[s.choices.At]
	s.about = input.Description
	if input.Choices != nil {
		s.about = strings.TrimSpace(s.about + "\nOne of: " + strings.Join(input.Choices, ", "))
		return
	}
	s.label = input.Name + ":"
	s.field.SetText(s.values[s.choices.At])
}

// choose turns the selected input to another of its choices. With no default, one of them is to give none.
func (s *start) choose(by int) {
	input, value := s.form.Inputs[s.choices.At], &s.values[s.choices.At]
	choices := input.Choices
	if input.Default == "" {
		choices = append([]string{""}, choices...)
	}
	*value = choices[(slices.Index(choices, *value)+by+len(choices))%len(choices)]
}

// given returns the values, with defaults for those that were left empty.
func (s *start) given() []string {
	values := make([]string, len(s.values))
	for i, input := range s.form.Inputs {
		values[i] = cmp.Or(s.values[i], input.Default)
	}
	return values
}

func (s *start) turn(key, hint string, by int) action.Action {
	a := button(key, hint, func() {
		if role := s.role(); role < 0 {
			s.choose(by)
		} else if count := len(s.form.Agents) + 1; role < len(s.picks) {
			s.picks[role] = (s.picks[role] + by + count) % count
		} else {
			s.worktree = !s.worktree
		}
	})
	a.Off = func() string {
		if s.label != "" {
			return "an input with no choices is selected"
		}
		return ""
	}
	return a
}

// complete goes to the first required input that has no value, if there is one.
func (s *start) complete() bool {
	for i, input := range s.form.Inputs {
		if input.Required && s.values[i] == "" && input.Default == "" {
			if i == s.choices.At {
				s.refusal = "The loop needs a value for " + input.Name + "."
			}
			s.edit(i)
			return false
		}
	}
	return true
}

func (s *start) bindings() map[string]string {
	bindings := map[string]string{}
	for i, pick := range s.picks {
		if pick > 0 {
			bindings[s.form.Roles[i]] = s.form.Agents[pick-1].Name
		}
	}
	return bindings
}

func (s *start) row(index, _ int) widget.Row {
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

func (s *start) workspaceRow() widget.Row {
	row := widget.Styled(themes.Text, widget.Pad("work", 19)+" ")
	if s.worktree {
		return row.Add(themes.Accent, "‹ in a worktree of its own ›").Add(themes.Dim, " from the last commit")
	}
	return row.Add(themes.Accent, "‹ in this folder ›")
}

func (s *start) roleRow(role int) widget.Row {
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
