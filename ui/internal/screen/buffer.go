// Package screen stands between tview and the terminal: it sends only what changed, and draws only when something did.
package screen

import (
	"github.com/gdamore/tcell/v2"
)

// buffer collects a frame and hands the terminal its difference from the last one.
// Without it, tview's clearing makes tcell resend every cell.
type buffer struct {
	tcell.Screen
	cells   tcell.CellBuffer
	pasting bool
	afterCR bool
}

// Init does nothing: New has started the terminal, since tview would drop the error.
func (b *buffer) Init() error { return nil }

func (b *buffer) Clear() { b.Fill(' ', tcell.StyleDefault) }

func (b *buffer) Fill(r rune, style tcell.Style) {
	b.cells.Resize(b.Size())
	b.cells.Fill(r, style)
}

func (b *buffer) Put(x, y int, text string, style tcell.Style) (string, int) {
	// A wide character to the left would hide this cell.
	if _, left, width := b.cells.Get(x-1, y); width > 1 {
		b.cells.Put(x-1, y, " ", left)
	}
	return b.cells.Put(x, y, text, style)
}

func (b *buffer) PutStr(x, y int, text string) { b.PutStrStyled(x, y, text, tcell.StyleDefault) }

func (b *buffer) PutStrStyled(x, y int, text string, style tcell.Style) {
	for width := 1; text != "" && width > 0; x += width {
		text, width = b.Put(x, y, text, style)
	}
}

func (b *buffer) SetContent(x, y int, primary rune, combining []rune, style tcell.Style) {
	b.Put(x, y, string(primary)+string(combining), style)
}

func (b *buffer) Get(x, y int) (string, tcell.Style, int) { return b.cells.Get(x, y) }

func (b *buffer) GetContent(x, y int) (rune, []rune, tcell.Style, int) {
	text, style, width := b.cells.Get(x, y)
	if runes := []rune(text); len(runes) > 0 {
		return runes[0], runes[1:], style, width
	}
	return ' ', nil, style, width
}

func (b *buffer) Show() {
	columns, rows := b.cells.Size()
	for y := range rows {
		for x := 0; x < columns; {
			text, style, width := b.cells.Get(x, y)
			if shown, shownStyle, _ := b.Screen.Get(x, y); shown != text || shownStyle != style {
				b.Screen.Put(x, y, text, style)
			}
			x += max(width, 1)
		}
	}
	b.Screen.Show()
}

// PollEvent turns each line end of a paste into one Enter: tview drops LF, which arrives as Ctrl-J.
func (b *buffer) PollEvent() tcell.Event {
	for {
		event := b.Screen.PollEvent()
		switch event := event.(type) {
		case *tcell.EventPaste:
			b.pasting, b.afterCR = event.Start(), false
		case *tcell.EventKey:
			afterCR := b.afterCR
			b.afterCR = event.Key() == tcell.KeyEnter
			if b.pasting && (event.Key() == tcell.KeyCtrlJ || event.Key() == tcell.KeyLF) {
				if afterCR {
					continue
				}
				return tcell.NewEventKey(tcell.KeyEnter, 0, tcell.ModNone)
			}
		}
		return event
	}
}
