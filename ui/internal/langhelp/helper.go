// Package langhelp connects editor/assist to the Loop tab. It provides the completion list, quick fixes, go to
// definition, references and rename.
package langhelp

import (
	"sync"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// Files gives access to the open files.
type Files interface {
	// Active returns the file that is shown, and reports whether it is a loop.
	Active() (path string, pane *code.Pane, isLoop bool)
	// Loop returns the loop that the other files belong to.
	Loop() (path string, pane *code.Pane)
	// Panes returns the panes of all open files, by path.
	Panes() map[string]*code.Pane
	// Open shows a file.
	Open(path string, pos loop.Pos)
	// OpenHidden adds a buffer to the open files without showing it.
	OpenHidden(buffer *editor.Buffer) *code.Pane
	// Renamed is called when a rename has been made, as one undo step in each of its files.
	Renamed(Rename)
}

// Helper provides the language help of one window. Its methods must be called on the drawing goroutine.
type Helper struct {
	files  Files
	window *workbench.Window
	pump   *screen.Pump
	theme  *themes.Theme

	popup          popup
	pending        *pendingCompletion
	worker         worker
	beforeKey      *fileState  // the state before the last key, if that key may have changed the text
	jumpStack      []loop.Span // the positions that jumps started from
	help           string
	helpAt         fileState
	cachedDocument func() *assist.Document
	cachedAt       fileState // the state that cachedDocument is for, with a zero cursor
}

// New returns a Helper for the open files.
func New(files Files, window *workbench.Window, pump *screen.Pump, theme *themes.Theme) *Helper {
	return &Helper{files: files, window: window, pump: pump, theme: theme, worker: worker{pump: pump}}
}

// fileState identifies the active file, its version and its cursor. A result that was computed for one state is not
// valid for another.
type fileState struct {
	path    string
	pane    *code.Pane
	isLoop  bool
	version int
	cursor  loop.Pos
}

func (h *Helper) state() fileState {
	path, pane, isLoop := h.files.Active()
	return fileState{path, pane, isLoop, pane.Buffer().Version(), pane.Cursor()}
}

// hasHelp reports whether the file is a loop or a loop's test file.
func (s fileState) hasHelp() bool { return s.isLoop || assist.IsTestFile(s.path) }

// otherTexts returns, by path, the texts of the other open files if state is of a test file, whose loop may be among
// them. For another file it returns nil.
func (h *Helper) otherTexts(state fileState) map[string]string {
	if !assist.IsTestFile(state.path) {
		return nil
	}
	texts := map[string]string{}
	for path, pane := range h.files.Panes() {
		if pane != state.pane {
			texts[path] = pane.Buffer().Text()
		}
	}
	return texts
}

// onLongLine reports whether the cursor's line is so long that help which nobody asked for would slow each key down.
func (s fileState) onLongLine() bool {
	const longLine = 64 << 10 // bytes
	return len(s.pane.Buffer().Line(s.cursor.Line-1)) > longLine
}

// document returns a function that parses the text of state. The result is cached until the text changes.
func (h *Helper) document(state fileState) func() *assist.Document {
	state.cursor = loop.Pos{}
	if state != h.cachedAt {
		text, open := state.pane.Buffer().Text(), h.otherTexts(state)
		h.cachedDocument, h.cachedAt = sync.OnceValue(func() *assist.Document { return assist.New(state.path, text, open) }), state
	}
	return h.cachedDocument
}
