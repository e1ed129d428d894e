package launch

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// readForm finds out what must be asked before a run of l, and which agents are installed.
func readForm(l *loop.Loop, workDir string) dialog.StartForm {
	form := dialog.StartForm{Title: "Start a run of " + l.Name, Inputs: dialog.Inputs(l)}
	// A list that is not understood is reported by the start, since the form may yet name another.
	counts, _ := engine.CountTasks(l, engine.StartOptions{WorkDir: workDir})
	for _, count := range counts {
		form.Title += " · " + count.String()
	}
	for _, n := range l.Nodes {
		if a := l.Agents[n.Agent]; a != nil && a.External && !slices.Contains(form.Roles, a.Name) {
			form.Roles = append(form.Roles, a.Name)
		}
	}
	if len(form.Roles) == 0 {
		return form
	}
	names := slices.Concat(loop.BuiltInAgents(), slices.Collect(maps.Keys(l.Agents)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if a := l.Agents[name]; a == nil || !a.External {
			_, err := bind(l, map[string]string{form.Roles[0]: name}, workDir)
			form.Agents = append(form.Agents, dialog.Agent{Name: name, Missing: err != nil})
		}
	}
	return form
}

// bind returns the loop with those bindings, if every program that it needs is installed.
func bind(l *loop.Loop, bindings map[string]string, workDir string) (*loop.Loop, error) {
	var problems []loop.Diagnostic
	if len(bindings) > 0 {
		l, problems = l.Bind(bindings)
	}
	if l != nil {
		problems = engine.MissingPrograms(l, workDir)
	}
	var lines []string
	for _, d := range problems {
		if d.Severity == loop.Error {
			lines = append(lines, d.Message+"\n"+d.Suggestion)
		}
	}
	if len(lines) > 0 {
		return nil, errors.New(strings.Join(lines, "\n"))
	}
	return l, nil
}

func (s *Launcher) cannotStart(err error) {
	if err != nil {
		s.window.OpenDialog(dialog.Message("The run cannot start", err.Error()))
	}
}

// askForInputs opens the form, and starts the run when it is filled in.
func (s *Launcher) askForInputs(l *loop.Loop, form dialog.StartForm, options engine.StartOptions) {
	var box *dialog.Box
	form.Worktree = options.Worktree
	box = dialog.Start(form, func(values []string, bindings map[string]string, worktree bool) {
		options.Input, options.Inputs = dialog.SplitInputs(l, values)
		options.Worktree = worktree
		s.start(l, bindings, options, func(err error) {
			// A preflight can take so long that the user has closed the dialog.
			box.Done(err)
			if err != nil {
				s.window.OpenDialog(box)
			}
		})
	})
	s.window.OpenDialog(box)
}
