// Package code is the pane that shows and edits a buffer.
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
	OnChange func()         // after the text changed
	OnCursor func(loop.Pos) // after the cursor moved

	buffer      *editor.Buffer
	theme       *themes.Theme
	clipboard   *Clipboard
	diagnostics []loop.Diagnostic
	breakpoints []int
	query       editor.Query
	top         row
	left        int
	goal        int // the column that vertical moves aim for, or -1
	wrap        bool
	follow      bool // whether to keep the cursor in view; the wheel lets go of it
	dragging    bool
}

// New makes a pane over buffer. Prose starts out wrapped.
func New(buffer *editor.Buffer, theme *themes.Theme, clipboard *Clipboard) *Pane {
	return &Pane{Box: tview.NewBox(), wrap: buffer.Prose(), buffer: buffer, theme: theme, clipboard: clipboard, goal: -1, follow: true}
}

// Buffer is the pane's buffer. Change it through Do.
func (p *Pane) Buffer() *editor.Buffer { return p.buffer }

// Do runs a change or a move, brings the cursor into view and calls the callbacks.
func (p *Pane) Do(action func()) {
	version, cursor := p.buffer.Version(), p.buffer.Cursor()
	action()
	p.follow, p.goal = true, -1
	if p.OnChange != nil && version != p.buffer.Version() {
		p.OnChange()
	}
	if p.OnCursor != nil && cursor != p.buffer.Cursor() {
		p.OnCursor(p.Cursor())
	}
}

// Cursor is the cursor's place in the text.
func (p *Pane) Cursor() loop.Pos { return p.buffer.Pos(p.buffer.Cursor()) }

// GoTo moves the cursor.
func (p *Pane) GoTo(pos loop.Pos) { p.Do(func() { p.buffer.Move(p.buffer.Point(pos), false) }) }

// SetDiagnostics sets the findings to mark, which must all be about this buffer's file.
func (p *Pane) SetDiagnostics(diagnostics []loop.Diagnostic) { p.diagnostics = diagnostics }

// SetBreakpoints marks those lines, counted from 1.
func (p *Pane) SetBreakpoints(lines []int) { p.breakpoints = lines }

// Highlight marks the matches of a query; the zero Query clears them.
func (p *Pane) Highlight(query editor.Query) { p.query = query }

// Undo takes back the last edit.
func (p *Pane) Undo() { p.Do(p.buffer.Undo) }

// Redo repeats the last undone edit.
func (p *Pane) Redo() { p.Do(p.buffer.Redo) }

// Indent moves the selected lines in.
func (p *Pane) Indent() { p.Do(p.buffer.Indent) }

// Outdent moves the selected lines out.
func (p *Pane) Outdent() { p.Do(p.buffer.Outdent) }

// Comment comments the selected lines out, or back in.
func (p *Pane) Comment() { p.Do(p.buffer.Comment) }

// ToggleWrap turns soft wrap on or off.
func (p *Pane) ToggleWrap() { p.wrap, p.left, p.follow = !p.wrap, 0, true }

// SelectAll selects the whole text.
func (p *Pane) SelectAll() {
	p.Do(func() { p.buffer.Select(editor.Point{}, editor.Point{Line: p.buffer.Len()}) })
}

// Copy copies the selection, if there is one.
func (p *Pane) Copy() {
	if text := p.buffer.Selected(); text != "" {
		p.clipboard.Copy(text)
	}
}

// Cut copies the selection and removes it.
func (p *Pane) Cut() {
	p.Copy()
	p.Do(func() { p.buffer.Insert("") })
}

// Paste inserts what was last copied.
func (p *Pane) Paste() { p.paste(p.clipboard.text) }

// PasteHandler takes a bracketed paste as it is, with no auto-indent.
func (p *Pane) PasteHandler() func(string, func(tview.Primitive)) {
	return func(text string, _ func(tview.Primitive)) {
		p.paste(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text))
	}
}

func (p *Pane) paste(text string) {
	if text != "" {
		p.Do(func() { p.buffer.Insert(text) })
	}
}
