// Package reader says what the diff view and the Markdown view have in common, so that a screen can show either.
package reader

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Place is a file, or lines of it.
type Place struct {
	Line, EndLine int  // These count from 1, and are equal for one line. Both are zero for the whole file.
	Removed       bool // Removed is true if the lines are of the old side of a diff.
}

// Note is a text that a view shows under the last line of its place, or at the top for a whole file.
type Note struct {
	Place
	Heading string // Heading says whose it is, such as "you" or "round 1, changed since".
	Text    string
	Earlier bool // Earlier is true for a note of an earlier round, which is drawn fainter.
}

// View shows one file, with a cursor that can select a range of its lines. Its methods belong to the goroutine that draws.
type View interface {
	Draw(pen widget.Pen, area widget.Rect, focused bool)
	// Key moves the cursor or scrolls, and reports whether it handled the key. It takes arrows, page keys, Home, End, j and k.
	Key(*tcell.EventKey) bool
	Mouse(what tview.MouseAction, x, y int) bool
	// Actions are the view's own commands, such as v for a range. Their scope is action.Everywhere.
	Actions() action.Table

	// Selection returns the selected lines, or those of the cursor. On a note it returns that note's place.
	Selection() Place
	// DropRange ends the selection of a range, and reports whether there was one.
	DropRange() bool
	// GoTo moves the cursor to a place.
	GoTo(Place)
	// SetNotes replaces the notes. A line that has one is never folded away.
	SetNotes([]Note)
	// Find marks the matches of a text, in any letter case, and moves to the next one after the cursor or the last one
	// before it. It reports false if there is none in that direction. An empty text clears the marks.
	Find(text string, backward bool) bool
}
