package dialog

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Content is a dialog that draws itself and handles its own input.
type Content interface {
	// Draw draws the dialog, frame included, anywhere in the window.
	Draw(pen widget.Pen, window widget.Rect)
	Key(*tcell.EventKey)
	Paste(text string)
	Mouse(what tview.MouseAction, x, y int)
	// Actions are the dialog's commands as they stand. Help and the palette offer them while it is open.
	Actions() action.Table
	// Refused shows why what the user submitted was not taken.
	Refused(error)
}

// Custom returns a box that leaves everything to its content.
func Custom(content Content) *Box { return &Box{content: content} }

// Content returns what a custom box shows, or nil for any other.
func (b *Box) Content() Content { return b.content }
