// Package drafting implements "Describe a loop or a change": the form, the wait for the agent, and the review of its draft.
package drafting

import (
	"context"
	"errors"
	"fmt"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/draft"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

const (
	title = "Describe a loop or a change"
	key   = "Alt-w"
)

// Files is what drafting needs of the editor.
type Files interface {
	// LoopToChange returns the path of the current loop, or "" if the user has not begun one.
	LoopToChange() string
	// OpenTexts returns the text of each open file, by path.
	OpenTexts() map[string]string
	// ReplaceText gives a file a new text as one undo step. If the file is not open, it is opened from unopened.
	ReplaceText(path, text string, unopened *editor.Buffer)
	Open(path string, pos loop.Pos)
}

// Controller holds one description and its draft. Its methods must be called on the drawing goroutine.
type Controller struct {
	window *workbench.Window
	pump   *screen.Pump
	theme  *themes.Theme
	files  Files
	dir    string

	values   map[string]string // the form as it was last sent; they stay until the draft is accepted or discarded
	changing string            // the loop that the last request changed, if any
	form     *dialog.Form      // the last one that was opened; may be nil
	work     *progress         // is set while the agent works
	draft    *draft.Draft      // waits for the user's review; may be nil
	failure  error             // why the last request gave no draft that can be accepted
	created  bool              // the draft's new files have been written
	review   *review           // the last one that was opened; may be nil
}

// New returns a controller for the loops in dir.
func New(window *workbench.Window, pump *screen.Pump, theme *themes.Theme, files Files, dir string) *Controller {
	return &Controller{window: window, pump: pump, theme: theme, files: files, dir: dir}
}

// Action returns the action that describes a change to the current loop, or returns to the draft that is under way.
func (c *Controller) Action() action.Action {
	return action.Action{Name: title, Keys: []string{key}, Do: func() { c.show(c.files.LoopToChange()) }}
}

// DescribeNew is like the action, but offers a new loop.
func (c *Controller) DescribeNew() { c.show("") }

func (c *Controller) show(loopPath string) {
	switch {
	case c.work != nil:
		c.window.OpenDialog(c.work.box)
	case c.draft != nil:
		c.openReview("")
	default:
		c.openForm(loopPath)
	}
}

// Status returns what the header says of the draft.
func (c *Controller) Status() widget.Row {
	switch {
	case c.work != nil:
		return widget.Styled(themes.Active, "  ◷ drafting · "+key)
	case c.failure != nil:
		return widget.Styled(themes.Error, "  ✗ no draft · "+key)
	case c.draft != nil:
		return widget.Styled(themes.Waiting, "  ◆ draft ready · "+key)
	}
	return nil
}

// Unsent returns the description, unless its draft has been accepted or discarded.
func (c *Controller) Unsent() (unsent []dialog.Unsent) {
	if c.form != nil {
		unsent = c.form.Unsent()
	}
	if text := c.values[descriptionField]; text != "" {
		unsent = append(unsent, dialog.Unsent{Place: title + ": its draft is not accepted yet", Text: text})
	}
	return unsent
}

// start sets the agent to work.
func (c *Controller) start(request draft.Request) {
	stopped, stop := context.WithCancel(context.Background())
	work := newProgress(request.Description, stop)
	request.Progress = func(line string) { c.pump.Post(func() { work.lines = append(work.lines, line) }) }
	c.work, c.changing, c.draft, c.failure, c.created = work, request.From, nil, nil, false
	c.window.OpenDialog(work.box)
	c.pump.Go(func(ide context.Context) {
		defer stop()
		defer context.AfterFunc(ide, stop)()
		d, err := draft.Make(stopped, request)
		c.pump.Post(func() { c.finish(d, err) })
	})
}

// finish shows the outcome if the user is waiting for it. Otherwise only the header tells, so that their typing goes on.
func (c *Controller) finish(d *draft.Draft, err error) {
	work := c.work
	c.work, c.failure = nil, err
	switch {
	case d == nil:
	case errors.Is(err, context.Canceled):
		c.failure = fmt.Errorf("the agent was stopped (spent: %s); its answers so far are in %s", d.Cost, d.Folder)
	case len(d.Files) > 0:
		c.draft = d
	default:
		c.failure = fmt.Errorf("%w (spent: %s); the agent's answers are in %s", err, d.Cost, d.Folder)
	}
	if !work.box.IsOpen() {
		return
	}
	// The box stays until the next one is ready, so that no key falls through to the editor.
	if c.draft != nil {
		c.prepareReview(func(p proposal) {
			if work.box.IsOpen() {
				work.box.Close()
				c.showReview(p, "")
			}
		})
		return
	}
	work.box.Close()
	c.openForm("")
}

// forget ends the work on a description.
func (c *Controller) forget() { c.values, c.draft, c.failure = nil, nil, nil }
