// Package graphedit lets the user edit a loop from its graph, by key, by mouse and by a menu. It asks what is wanted,
// has editor/assist work out the change of the text, and applies that to the loop's buffer.
package graphedit

import (
	"context"
	"errors"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// Files gives access to the loop that the graph shows.
type Files interface {
	// Loop returns the loop's file.
	Loop() (path string, pane *code.Pane)
	// Panes returns the panes of all open files, by path.
	Panes() map[string]*code.Pane
	// Nodes returns the nodes that the graph was drawn from.
	Nodes() []*loop.Node
	// SelectNode selects a node in the graph and in the text.
	SelectNode(id string)
	// RenameNode renames a node in every file that uses its name, and then calls done.
	RenameNode(id, name string, done func(error))
}

// Editor edits the loop of one window. Its methods must be called on the drawing goroutine.
type Editor struct {
	files  Files
	pane   *graph.Pane
	window *workbench.Window
	pump   *screen.Pump
	scope  action.Scope

	working  bool          // an edit is being worked out
	undrawn  bool          // the graph does not show the last edit yet
	landOn   string        // the node to select once it does
	choosing *targetChoice // nil unless the user is choosing where an edge leads
	form     *dialog.Form  // the last form; may be nil
	mouse    mouseState
}

// New returns an Editor for a pane that is shown in the tab named scope.
func New(files Files, pane *graph.Pane, window *workbench.Window, pump *screen.Pump, scope action.Scope) *Editor {
	return &Editor{files: files, pane: pane, window: window, pump: pump, scope: scope}
}

// Drawn tells the editor that the graph now shows the loop's present text.
func (e *Editor) Drawn() {
	if e.landOn != "" {
		e.files.SelectNode(e.landOn)
	}
	e.undrawn, e.landOn = false, ""
}

// Unsent returns what has been typed into a form that is still open.
func (e *Editor) Unsent() []dialog.Unsent {
	if e.form == nil {
		return nil
	}
	return e.form.Unsent()
}

// step is one change of a loop's text.
type step func(*assist.Document) (assist.Change, error)

// edit is what the user asked for. Each of its steps works on the text that the one before it left.
type edit struct {
	file   *code.Pane // the loop that it is meant for
	steps  []step
	landOn string // the node to select afterwards
	said   string // the notice that reports it; may be empty
}

// newEdit returns an edit of the loop that is shown now.
func (e *Editor) newEdit(landOn, said string, steps ...step) edit {
	_, file := e.files.Loop()
	return edit{file: file, steps: steps, landOn: landOn, said: said}
}

// snapshot holds the texts of the open files at one moment. Any goroutine may use it.
type snapshot struct {
	path  string
	texts map[string]string
}

func (e *Editor) snapshot() snapshot {
	path, file := e.files.Loop()
	s := snapshot{path: path, texts: map[string]string{}}
	for path, pane := range e.files.Panes() {
		s.texts[path] = pane.Buffer().Text()
	}
	s.texts[path] = file.Buffer().Text()
	return s
}

func (s snapshot) document() *assist.Document { return assist.New(s.path, s.texts[s.path], s.texts) }

// take makes the steps in the snapshot's copy of the loop.
func (s snapshot) take(steps []step) error {
	for _, next := range steps {
		change, err := next(s.document())
		if err != nil {
			return err
		}
		scratch := editor.New(s.texts[s.path], editor.Plain)
		if err := scratch.Apply(change.Edits); err != nil {
			return err
		}
		s.texts[s.path] = scratch.Text()
	}
	return nil
}

var (
	errTextChanged = errors.New("the text changed in the meantime: try again")
	errOtherLoop   = errors.New("another loop has been opened in the meantime")
)

// apply works an edit out in the background, makes it as one undo step, and calls done. It refuses if the text has
// changed by then.
func (e *Editor) apply(wanted edit, done func(error)) {
	if _, file := e.files.Loop(); file != wanted.file {
		done(errOtherLoop)
		return
	}
	buffer, texts := wanted.file.Buffer(), e.snapshot()
	version := buffer.Version()
	e.working = true
	e.pump.Go(func(context.Context) {
		err := texts.take(wanted.steps)
		e.pump.Post(func() {
			e.working = false
			if _, file := e.files.Loop(); err == nil && (file != wanted.file || buffer.Version() != version) {
				err = errTextChanged
			}
			if text := texts.texts[texts.path]; err == nil && text != buffer.Text() {
				e.undrawn, e.landOn = true, wanted.landOn
				wanted.file.Do(func() { buffer.SetText(text) })
				e.window.Say(themes.OK, wanted.said)
			}
			done(err)
		})
	})
}

// sayRefusal shows why an edit was not made, if it was not.
func (e *Editor) sayRefusal(err error) {
	if err != nil {
		e.window.Say(themes.Warning, "Not changed: "+err.Error())
	}
}

// node returns the node with that id, or nil if there is none.
func (e *Editor) node(id string) *loop.Node {
	for _, n := range e.files.Nodes() {
		if n.ID == id {
			return n
		}
	}
	return nil
}
