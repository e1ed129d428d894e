// Package assist brings the language help into the Loop tab: the completion list, and the actions on names and problems.
package assist

import (
	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/shell"
)

// mostBytes bounds the files that are read again at each key. In larger ones, completion waits to be asked.
const mostBytes = 32 << 10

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
	shell *shell.Shell
	pump  *screen.Pump
	theme *themes.Theme

	popup  popup
	typing *moment     // just before the last key, if that may have typed
	trail  []loop.Span // where jumps came from
	help   string
	helpAt moment
	read   *assist.Document
	readAt moment // without its cursor
}

// New makes the help for a set of files.
func New(files Files, sh *shell.Shell, pump *screen.Pump, theme *themes.Theme) *Helper {
	return &Helper{files: files, shell: sh, pump: pump, theme: theme}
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

func (m moment) small() bool {
	buffer, size := m.pane.Buffer(), 0
	for n := 0; n < buffer.Len() && size <= mostBytes; n++ {
		size += len(buffer.Line(n)) + 1
	}
	return size <= mostBytes
}

// document reads the text of a moment, once for all places of the cursor.
func (h *Helper) document(m moment) *assist.Document {
	if m.cursor = (loop.Pos{}); m != h.readAt {
		h.read, h.readAt = assist.New(m.path, m.pane.Buffer().Text(), nil), m
	}
	return h.read
}
