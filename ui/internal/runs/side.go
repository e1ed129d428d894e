// Package runs is the side of the IDE that starts, shows and answers runs: the Run and Artifacts tabs, and the dialogs of a run that waits.
package runs

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/shell"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

const (
	runTab       action.Scope = "Run"
	artifactsTab action.Scope = "Artifacts"
)

// Editor is what this side needs of the one that edits.
type Editor interface {
	Debugged
	// WithLoop saves the loop and, if it has no errors, passes it on.
	WithLoop(use func(*loop.Loop))
	// Open shows a file, with the cursor at pos unless that is zero.
	Open(path string, pos loop.Pos)
	// Unsaved reports whether the file at path has edits that are not on disk.
	Unsaved(path string) bool
	// Copy puts text where the editor pastes from.
	Copy(text string)
	// ShowRun lays a run of the loop file at path over the graph.
	ShowRun(path string, overlay graph.Overlay)
}

// Folders says where nodes run and where runs are kept.
type Folders struct{ Work, Runs string }

// Side holds the open runs. Its methods belong to the goroutine that draws.
type Side struct {
	// AutoResult submits an external agent's document once it is accepted and has been still for a second.
	AutoResult bool

	shell   *shell.Shell
	pump    *screen.Pump
	editor  Editor
	folders Folders

	open      []*run
	current   *run // the one that the tabs show; nil before the first
	marks     marks
	starting  bool
	visits    *visits
	artifacts *artifacts
}

// New makes the side. Close it after use.
func New(sh *shell.Shell, pump *screen.Pump, theme *themes.Theme, editor Editor, folders Folders) *Side {
	return &Side{
		shell: sh, pump: pump, editor: editor, folders: folders,
		visits: newVisits(theme, pump.Redraw), artifacts: newArtifacts(theme, pump),
	}
}

// Close ends the goroutine that reads output.
func (s *Side) Close() { s.visits.output.Close() }

// RunTab is the tab with the current run's visits.
func (s *Side) RunTab() *shell.Tab {
	return s.visits.finder.serve(&shell.Tab{Name: runTab, Pane: shell.Bottom, View: s.visits, Status: s.status})
}

// ArtifactsTab is the tab with the current run's documents.
func (s *Side) ArtifactsTab() *shell.Tab {
	return &shell.Tab{Name: artifactsTab, Pane: shell.Bottom, View: s.artifacts, Badge: s.artifacts.badge, Status: s.status}
}

// Actions are this side's rows of the table.
func (s *Side) Actions() action.Table {
	return action.Table{
		{Name: "Open what needs you", Keys: []string{"F2"}, Hint: "Answer", Off: s.nothingWaits, Do: s.Attend},
		{Name: "Run or continue", Keys: []string{"F5"}, Hint: "Run", Off: s.underWay, Do: s.runOrContinue},
		{Name: "Stop the run (resumable)", Keys: []string{"Shift-F5"}, Hint: "Stop", Off: s.notDriving, Do: func() { s.current.stop() }},
		{Name: "Start a new run", Off: s.underWay, Do: s.startNew},
		{Name: "Cut the wait short", Keys: []string{"Ctrl-W"}, Scope: runTab, Hint: "Retry now", Off: s.notSleeping, Do: s.wake},
		{Name: "Adopt the edited loop", Off: s.noRun, Do: func() { s.adopt(s.current) }},
		{Name: "Switch between output and prompt", Keys: []string{"Tab"}, Scope: runTab, Hint: "Output/Prompt", Off: s.noRun, Do: s.visits.flip},
		{Name: "Follow the latest visit", Keys: []string{"f"}, Scope: runTab, Off: s.noRun, Do: s.visits.follow},
		{Name: "Edit the document", Keys: []string{"e"}, Scope: artifactsTab, Hint: "Edit", Off: s.artifacts.empty, Do: func() {
			s.edit(s.current, s.artifacts.selected().File)
		}},
		{Name: "Restore a changed frozen file", Keys: []string{"r"}, Scope: artifactsTab, Hint: "Restore", Off: s.nothingChanged, Do: s.restore},
	}
}

// Busy reports whether a node is running under this IDE.
func (s *Side) Busy() bool {
	return slices.ContainsFunc(s.open, func(r *run) bool { return r.stop != nil && r.working() })
}

// Alert is the header's word on what needs a person.
func (s *Side) Alert() widget.Row {
	if s.nothingChanged() != "" {
		return s.need()
	}
	return append(widget.Styled(themes.Error, "✗ "+widget.Count(len(s.current.shelf.changes), "frozen file")+" changed  "), s.need()...)
}

func (s *Side) need() widget.Row {
	switch n := len(s.waiting()); {
	case n == 1 && s.current.paused():
		return widget.Row{standing(s.current.snap)}.Add(themes.Waiting, " (F2)")
	case n == 1:
		return widget.Styled(themes.Waiting, "◆ 1 run needs you (F2)")
	case n > 1:
		return widget.Styled(themes.Waiting, "◆ "+widget.Count(n, "run")+" need you (F2)")
	case s.current != nil:
		return widget.Row{standing(s.current.snap)}
	}
	return nil
}

// Attend opens the dialog of a run that waits, the current one first.
func (s *Side) Attend() {
	waiting := s.waiting()
	if len(waiting) == 0 {
		return
	}
	if !slices.Contains(waiting, s.current) {
		s.current = waiting[0]
		s.refresh()
	}
	s.shell.Open(s.current.asking.box)
}

func (s *Side) waiting() []*run {
	return slices.DeleteFunc(slices.Clone(s.open), func(r *run) bool { return r.asking.box == nil })
}

func (s *Side) nothingWaits() string {
	if len(s.waiting()) == 0 {
		return "no run waits for you"
	}
	return ""
}

func (s *Side) noRun() string {
	if s.current == nil {
		return "no run is open"
	}
	return ""
}

func (s *Side) underWay() string {
	if s.starting || (s.current != nil && s.current.working()) {
		return "the run is under way"
	}
	return ""
}

func (s *Side) notDriving() string {
	if s.current == nil || s.current.stop == nil {
		return "this window drives no run"
	}
	return ""
}

func (s *Side) status() widget.Row {
	if s.current == nil {
		return nil
	}
	return statusLine(s.current.snap)
}

// refresh shows the current run in every view.
func (s *Side) refresh() {
	r := s.current
	s.visits.show(r.handle, r.snap)
	s.artifacts.show(r)
	s.showBreakpoints(r)
	s.editor.ShowRun(r.snap.Source.Path, overlay(r.snap))
}
