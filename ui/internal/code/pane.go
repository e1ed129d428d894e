// Package code implements the pane that displays and edits a text buffer.
package code

import (
	"strings"

	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
)

// Pane edits one buffer.
type Pane struct {
	*tview.Box
	OnChange func()         // called after the text changes
	OnCursor func(loop.Pos) // called after the cursor moves

	buffer       *editor.Buffer
	theme        *themes.Theme
	clipboard    *Clipboard
	diagnostics  []loop.Diagnostic
	breakpoints  []int
	query        editor.Query
	top          row
	left         int
	goalColumns  []int // for each cursor, the column that Up and Down try to keep; nil after any other key
	addColumn    int   // the column that AddCursor tries to keep, or -1
	wrap         bool
	followCursor bool // whether to keep the cursor visible; the mouse wheel turns this off
	dragging     bool
	revealLine   int // a line, counted from 1, that the next frame shows if it can; zero for none

	layouts, oldLayouts map[int]*lineLayout // by line; those used since the last frame began, and in the frame before
}

// New returns a pane that edits buffer. Soft wrap is initially on for the files that hold prompts and commands:
// Markdown, text, YAML and JSON.
func New(buffer *editor.Buffer, theme *themes.Theme, clipboard *Clipboard) *Pane {
	return &Pane{
		Box: tview.NewBox(), buffer: buffer, theme: theme, clipboard: clipboard,
		wrap: buffer.Prose() || isNested(buffer), addColumn: -1, followCursor: true, layouts: map[int]*lineLayout{},
	}
}

// isNested reports whether the indentation of a text shows its structure.
func isNested(buffer *editor.Buffer) bool {
	return buffer.Language() == editor.YAML || buffer.Language() == editor.JSON
}

// Buffer returns the pane's buffer. Change it only inside a call to Do.
func (p *Pane) Buffer() *editor.Buffer { return p.buffer }

// Do calls action, which may edit the text or move the cursor. It then scrolls to the cursor and calls OnChange and
// OnCursor as needed.
func (p *Pane) Do(action func()) {
	version, cursor := p.buffer.Version(), p.buffer.Cursor()
	action()
	p.followCursor, p.goalColumns, p.addColumn, p.revealLine = true, nil, -1, 0
	if p.OnChange != nil && version != p.buffer.Version() {
		p.OnChange()
	}
	if p.OnCursor != nil && cursor != p.buffer.Cursor() {
		p.OnCursor(p.Cursor())
	}
}

// Cursor returns the position of the cursor in the text.
func (p *Pane) Cursor() loop.Pos { return p.buffer.Pos(p.buffer.Cursor()) }

// GoTo moves the cursor.
func (p *Pane) GoTo(pos loop.Pos) { p.Do(func() { p.buffer.Move(p.buffer.Point(pos), false) }) }

// GoToRange moves the cursor to the start of a span, and shows as much of the span as fits.
func (p *Pane) GoToRange(span loop.Span) {
	p.GoTo(span.Start)
	p.revealLine = span.End.Line
}

// SetDiagnostics sets the diagnostics to underline. They must all be in this buffer's file.
func (p *Pane) SetDiagnostics(diagnostics []loop.Diagnostic) { p.diagnostics = diagnostics }

// SetBreakpoints sets the lines, counted from 1, that have a breakpoint mark.
func (p *Pane) SetBreakpoints(lines []int) { p.breakpoints = lines }

// Highlight marks the matches of a query; the zero Query clears them.
func (p *Pane) Highlight(query editor.Query) { p.query = query }

// Undo reverts the last edit.
func (p *Pane) Undo() { p.Do(p.buffer.Undo) }

// Redo repeats the last undone edit.
func (p *Pane) Redo() { p.Do(p.buffer.Redo) }

// Indent indents the selected lines.
func (p *Pane) Indent() { p.Do(p.buffer.Indent) }

// Outdent removes one level of indentation from the selected lines.
func (p *Pane) Outdent() { p.Do(p.buffer.Outdent) }

// Comment comments or uncomments the selected lines.
func (p *Pane) Comment() { p.Do(p.buffer.Comment) }

// ToggleWrap turns soft wrap on or off.
func (p *Pane) ToggleWrap() { p.wrap, p.left, p.followCursor = !p.wrap, 0, true }

// SelectAll selects the whole text.
func (p *Pane) SelectAll() {
	p.Do(func() { p.buffer.Select(editor.Point{}, editor.Point{Line: p.buffer.Len()}) })
}

// Copy copies the selections or, if there are none, the lines of the cursors.
func (p *Pane) Copy() { p.clipboard.put(p.buffer.Copy()) }

// Cut is like Copy, and also removes the text.
func (p *Pane) Cut() { p.Do(func() { p.clipboard.put(p.buffer.Cut()) }) }

// Paste inserts what was last copied.
func (p *Pane) Paste() { p.Do(func() { p.buffer.Paste(p.clipboard.clip) }) }

// PasteHandler inserts a bracketed paste.
func (p *Pane) PasteHandler() func(string, func(tview.Primitive)) {
	return func(text string, _ func(tview.Primitive)) {
		// The terminal may hand back what was copied here, of which the clipboard knows more than its text.
		clip := p.clipboard.clip
		if text != clip.Text {
			clip = editor.Clip{Text: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)}
		}
		p.Do(func() { p.buffer.Paste(clip) })
	}
}
