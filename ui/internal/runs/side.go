// Package runs is the side of the IDE that starts, shows and answers runs: the Run, Runs and Artifacts tabs, and the dialogs of a run that waits.
package runs

import (
	"time"

	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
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
	// Copy puts text where the editor pastes from, and on the terminal's clipboard.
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
	// Detach has another process drive the run in that folder. If it is nil, quitting does not offer that.
	Detach func(runDir string) error
	// OpenRun shows a run's loop, and attaches the run.
	OpenRun func(*engine.Run, engine.Snapshot)

	shell   *workbench.Window
	pump    *screen.Pump
	editor  Editor
	folders Folders

	open      []*run
	current   *run // the one that the tabs show; nil before the first
	marks     marks
	starting  bool
	askedAt   time.Time // when the latest run was asked for
	visits    *visits
	artifacts *artifacts
	board     *board

	listed   []engine.Listing  // the folder's runs, newest first
	surveyed bool              // listed has been read
	recalled string            // the loop file whose latest run is to be opened once it has
	told     map[string]string // the waits that have been announced, by run folder
	parting  *parting
}

// New makes the side. Close it after use.
func New(sh *workbench.Window, pump *screen.Pump, theme *themes.Theme, editor Editor, folders Folders) *Side {
	s := &Side{
		shell: sh, pump: pump, editor: editor, folders: folders,
		visits: newVisits(theme, pump), artifacts: newArtifacts(theme, pump),
	}
	s.board = &board{Box: tview.NewBox(), theme: theme, redraw: pump.Redraw, open: s.enterSelected}
	pump.Go(s.survey)
	return s
}

// Close ends the goroutine that reads output.
func (s *Side) Close() { s.visits.output.Close() }

// RunTab is the tab with the current run's visits.
func (s *Side) RunTab() *workbench.Tab {
	return s.visits.finder.serve(&workbench.Tab{Name: runTab, Pane: workbench.Bottom, View: s.visits, Status: s.status})
}

// ArtifactsTab is the tab with the current run's documents.
func (s *Side) ArtifactsTab() *workbench.Tab {
	return &workbench.Tab{Name: artifactsTab, Pane: workbench.Bottom, View: s.artifacts, Badge: s.artifacts.badge, Status: s.status}
}

// Actions are this side's rows of the table.
func (s *Side) Actions() action.Table {
	return action.Table{
		{Name: "Open what needs you", Keys: []string{"F2"}, Hint: "Answer", Off: s.nothingWaits, Do: s.Attend},
		{Name: "Run or continue", Keys: []string{"F5"}, Hint: "Run", Off: s.underWay, Do: s.runOrContinue},
		{Name: "Stop the run (resumable)", Keys: []string{"Shift-F5"}, Hint: "Stop", Off: s.notUnderWay, Do: func() { s.interrupt(s.current.handle, s.current.snap) }},
		{Name: "Abort the run", Off: s.ended, Do: func() { s.abort(s.current.handle, s.current.snap) }},
		{Name: "Start a new run", Do: s.startNew},
		{Name: "Start a run in a worktree", Do: func() { s.startWith(engine.StartOptions{Worktree: true}) }},
		{Name: "Cut the wait short", Keys: []string{"Ctrl-W"}, Scope: runTab, Hint: "Retry now", Off: s.notSleeping, Do: s.wake},
		{Name: "Adopt the edited loop", Off: s.noRun, Do: func() { s.adopt(s.current) }},
		{Name: "Switch between output, prompt and changes", Keys: []string{"Tab"}, Scope: runTab, Hint: "Page", Off: s.noRun, Do: s.visits.flip},
		{Name: "Fork from before the selected visit", Keys: []string{"F"}, Scope: runTab, Hint: "Fork", Off: s.cannotFork, Do: s.offerFork},
		{Name: "Follow the latest visit", Keys: []string{"f"}, Scope: runTab, Off: s.noRun, Do: s.visits.follow},
		{Name: "Edit the document", Keys: []string{"e"}, Scope: artifactsTab, Hint: "Edit", Off: s.artifacts.empty, Do: func() {
			s.edit(s.current, s.artifacts.selected().File)
		}},
		{Name: "Restore a changed frozen file", Keys: []string{"r"}, Scope: artifactsTab, Hint: "Restore", Off: s.nothingChanged, Do: s.restore},
	}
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

func (s *Side) notUnderWay() string {
	if s.current == nil || !s.current.working() && (s.current.stop == nil || s.current.snap.End != nil) {
		return "no run is under way"
	}
	return ""
}

func (s *Side) ended() string {
	if s.current != nil && s.current.snap.Finished() {
		return "the run has ended"
	}
	return s.noRun()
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
	if r == nil {
		s.board.current = ""
		s.visits.entries, s.visits.handle, s.visits.list.Len = nil, nil, 0
		s.artifacts.show(&run{})
		return
	}
	s.board.current = r.handle.Dir()
	s.visits.show(r.handle, r.snap)
	s.artifacts.show(r)
	s.showBreakpoints(r)
	s.editor.ShowRun(r.snap.Source.Path, overlay(r.snap))
}
