// Package rehearsal is the side of the IDE that tries a loop without running anything: the Rehearse and Tests tabs.
package rehearsal

import (
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

const (
	walkTab  action.Scope = "Rehearse"
	testsTab action.Scope = "Tests"
)

// Editor is what this side needs of the one that edits.
type Editor interface {
	// WithDraft passes on the loop as it is in the editor, if it has no errors.
	WithDraft(use func(*loop.Loop))
	// WithLoop saves the loop and, if it has no errors, passes it on.
	WithLoop(use func(*loop.Loop))
	// WithSaved calls then once the file at path has no edits that are not on disk.
	WithSaved(path string, then func())
	// Open shows a file, with the cursor at pos unless that is zero.
	Open(path string, pos loop.Pos)
}

// Controller holds the walk and the latest results of tests. Its methods belong to the goroutine that draws.
type Controller struct {
	shell  *workbench.Window
	pump   *screen.Pump
	editor Editor
	stage  *stage
	tests  *tests
}

// New makes the side.
func New(sh *workbench.Window, pump *screen.Pump, theme *themes.Theme, editor Editor) *Controller {
	return &Controller{shell: sh, pump: pump, editor: editor, stage: newStage(theme), tests: newTests(theme)}
}

// WalkTab is the tab in which a person picks each result.
func (s *Controller) WalkTab() *workbench.Tab {
	return &workbench.Tab{Name: walkTab, Pane: workbench.Bottom, View: s.stage}
}

// TestsTab is the tab with the cases of the loop's test file.
func (s *Controller) TestsTab() *workbench.Tab {
	return &workbench.Tab{Name: testsTab, Pane: workbench.Bottom, View: s.tests, Status: s.tests.summary}
}

// Overlay is what the graph of the loop at path shows while one of the two tabs is in front, or else nil.
func (s *Controller) Overlay(path string) *graph.Overlay {
	w, testing := s.stage.walk, s.shell.InFront(testsTab)
	switch {
	case testing && s.tests.loopPath == path:
		return s.tests.overlay
	case (testing || s.shell.InFront(walkTab)) && w != nil && w.loop.Path == path:
		return s.stage.overlay
	}
	return nil
}

// Actions are this side's rows of the table.
func (s *Controller) Actions() action.Table {
	st := s.stage
	return action.Table{
		{Name: "Rehearse the loop", Keys: []string{"F7"}, Do: s.rehearse},
		{Name: "Run the loop's tests", Keys: []string{"Shift-F7"}, Do: s.runTests},
		{Name: "Play the result", Keys: []string{"Enter"}, Scope: walkTab, Hint: "Play", Off: st.noChoice, Do: s.play},
		{Name: "Type the result's text, and play it", Keys: []string{"t"}, Scope: walkTab, Hint: "Type", Off: st.noText, Do: s.playTyped},
		{Name: "Take back the last result", Keys: []string{"b", "Backspace"}, Scope: walkTab, Hint: "Back", Off: st.nothingPlayed, Do: s.back},
		{Name: "Keep the rehearsal as a test", Keys: []string{"s"}, Scope: walkTab, Hint: "Keep", Off: st.nothingPlayed, Do: s.save},
		{Name: "Start the rehearsal over", Keys: []string{"r"}, Scope: walkTab, Hint: "Restart", Off: st.noWalk, Do: s.startOver},
		{Name: "Go to the failure or the untested edge", Keys: []string{"Enter"}, Scope: testsTab, Hint: "Go to text", Off: s.tests.none, Do: s.goToEntry},
		{Name: "Run the tests again", Keys: []string{"r"}, Scope: testsTab, Hint: "Run tests", Do: s.runTests},
	}
}
