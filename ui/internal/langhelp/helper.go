// Package langhelp brings the language help into the Loop tab: the completion list, and the actions on names and problems.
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

// Files are the open files.
type Files interface {
	// Front is the file that is shown, and whether it is a loop.
	Front() (path string, pane *code.Pane, isLoop bool)
	// Loop is the loop to which the other files belong.
	Loop() (path string, pane *code.Pane)
	// Panes are all of them, by path.
	Panes() map[string]*code.Pane
	// Open shows a file.
	Open(path string, pos loop.Pos)
	// Include makes a buffer one of them, without showing it.
	Include(buffer *editor.Buffer) *code.Pane
}

// Helper is the language help of one IDE. Its methods belong to the goroutine that draws.
type Helper struct {
	files Files
	shell *workbench.Window
	pump  *screen.Pump
	theme *themes.Theme

	popup  popup
	coming *coming
	worker worker
	typing *moment     // just before the last key, if that may have typed
	trail  []loop.Span // where jumps came from
	help   string
	helpAt moment
	read   func() *assist.Document
	readAt moment // without its cursor
}

// New makes the help for a set of files.
func New(files Files, sh *workbench.Window, pump *screen.Pump, theme *themes.Theme) *Helper {
	return &Helper{files: files, shell: sh, pump: pump, theme: theme, worker: worker{pump: pump}}
}

// moment is a state of the file in front. What was worked out for one holds for no other.
type moment struct {
	path    string
	pane    *code.Pane
	isLoop  bool
	version int
	cursor  loop.Pos
}

func (h *Helper) now() moment {
	path, pane, isLoop := h.files.Front()
	return moment{path, pane, isLoop, pane.Buffer().Version(), pane.Cursor()}
}

// document gives the reading of a moment's text, made at the first call and once for all places of the cursor.
func (h *Helper) document(m moment) func() *assist.Document {
	m.cursor = (loop.Pos{})
	if m != h.readAt {
		text := m.pane.Buffer().Text()
		h.read, h.readAt = sync.OnceValue(func() *assist.Document { return assist.New(m.path, text, nil) }), m
	}
	return h.read
}
