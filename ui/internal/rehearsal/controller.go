// Package rehearsal implements the Rehearse and Tests tabs, which try out a loop without running any agent or command.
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
	rehearseTab action.Scope = "Rehearse"
	testsTab    action.Scope = "Tests"
)

// Editor is the part of the editing workspace that this package uses.
type Editor interface {
	// WithDraft calls use with the loop as it is in the editor, if it has no errors.
	WithDraft(use func(*loop.Loop))
	// WithLoop saves the loop and, if it has no errors, calls use with it.
	WithLoop(use func(*loop.Loop))
	// WithSaved saves the file at path if it has unsaved edits, and then calls then.
	WithSaved(path string, then func())
	// Open shows a file, with the cursor at pos unless that is zero.
	Open(path string, pos loop.Pos)
}

// Controller holds the current rehearsal and the latest test results. Its methods must be called on the drawing
// goroutine.
type Controller struct {
	window *workbench.Window
	pump   *screen.Pump
	editor Editor
	view   *rehearseView
	tests  *testsView
}

// New returns a controller with no rehearsal and no test results.
func New(window *workbench.Window, pump *screen.Pump, theme *themes.Theme, editor Editor) *Controller {
	return &Controller{window: window, pump: pump, editor: editor, view: newRehearseView(theme), tests: newTestsView(theme)}
}

// RehearseTab returns the Rehearse tab, in which the user picks the result of each node.
func (c *Controller) RehearseTab() *workbench.Tab {
	begun := func() bool { return c.view.walk != nil }
	return &workbench.Tab{Name: rehearseTab, Pane: workbench.Bottom, Layout: workbench.Writing, View: c.view, HasContent: begun}
}

// TestsTab returns the tab that lists the cases of the loop's test file.
func (c *Controller) TestsTab() *workbench.Tab {
	ran := func() bool { return c.tests.loopPath != "" }
	return &workbench.Tab{Name: testsTab, Pane: workbench.Bottom, Layout: workbench.Writing, View: c.tests, Status: c.tests.summary, HasContent: ran}
}

// Overlay returns what to show on the graph of the loop at path while the Rehearse or Tests tab is in front. Otherwise
// it returns nil.
func (c *Controller) Overlay(path string) *graph.Overlay {
	w, testing := c.view.walk, c.window.InFront(testsTab)
	switch {
	case testing && c.tests.loopPath == path:
		return c.tests.overlay
	case (testing || c.window.InFront(rehearseTab)) && w != nil && w.loop.Path == path:
		return c.view.overlay
	}
	return nil
}

// Actions returns the actions of the Rehearse and Tests tabs.
func (c *Controller) Actions() action.Table {
	view := c.view
	return action.Table{
		{Name: "Rehearse the loop", Keys: []string{"F7"}, Do: c.rehearse},
		{Name: "Run the loop's tests", Keys: []string{"Shift-F7"}, Do: c.runTests},
		{Name: "Play the result", Keys: []string{"Enter"}, Scope: rehearseTab, Hint: "Play", Disabled: view.whyCannotPlay, Do: c.play},
		{Name: "Type the result's text, and play it", Keys: []string{"t"}, Scope: rehearseTab, Hint: "Type", Disabled: view.whyCannotType, Do: c.playTyped},
		{Name: "Undo the last result", Keys: []string{"b", "Backspace"}, Scope: rehearseTab, Hint: "Back", Disabled: view.whyNothingPlayed, Do: c.undoLastResult},
		{Name: "Save the rehearsal as a test", Keys: []string{"s"}, Scope: rehearseTab, Hint: "Save test", Disabled: view.whyNothingPlayed, Do: c.saveAsTest},
		{Name: "Start the rehearsal over", Keys: []string{"r"}, Scope: rehearseTab, Hint: "Restart", Disabled: view.whyCannotRestart, Do: c.startOver},
		{Name: "Go to the failure or the untested edge", Keys: []string{"Enter"}, Scope: testsTab, Hint: "Go to text", Disabled: c.tests.whyDisabled, Do: c.goToEntry},
		{Name: "Run the tests again", Keys: []string{"r"}, Scope: testsTab, Hint: "Run tests", Do: c.runTests},
	}
}
