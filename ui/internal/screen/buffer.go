// Package screen stands between tview and the terminal: it sends only what changed, and draws only when something did.
package screen

import (
	"sync/atomic"

	"github.com/gdamore/tcell/v2"
)

// buffer collects a frame and hands the terminal its difference from the last one.
// Without it, tview's clearing makes tcell resend every cell.
type buffer struct {
	tcell.Screen
	grid    *grid
	shown   func()      // runs after each frame
	lost    atomic.Bool // the terminal may no longer hold the last frame
	pasting bool
	afterCR bool
}

func newBuffer(terminal tcell.Screen, shown func()) *buffer {
	return &buffer{Screen: terminal, grid: newGrid(terminal.Size()), shown: shown}
}

// Init does nothing: New has started the terminal, since tview would drop the error.
func (b *buffer) Init() error { return nil }

func (b *buffer) Clear() { b.Fill(' ', tcell.StyleDefault) }

// Fill begins a frame.
func (b *buffer) Fill(r rune, style tcell.Style) {
	width, height := b.Size()
	if b.lost.Swap(false) || width != b.grid.width || height != b.grid.height || b.grid.crowded() {
		b.grid = newGrid(width, height)
	}
	number, _ := b.grid.first(string(r))
	b.grid.fill(0, 0, width, height, number, style)
}

// Blank is paint.Fill at one stroke.
func (b *buffer) Blank(x, y, width, height int, style tcell.Style) {
	b.grid.fill(x, y, width, height, 0, style)
}

func (b *buffer) Resume() error {
	b.lost.Store(true)
	return b.Screen.Resume()
}

func (b *buffer) Put(x, y int, text string, style tcell.Style) (string, int) {
	if !b.grid.has(x, y) {
		return text, 0
	}
	number, rest := b.grid.first(text)
	b.grid.fill(x, y, 1, 1, number, style)
	return rest, b.grid.glyphs.values[number].width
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

func (b *buffer) Get(x, y int) (string, tcell.Style, int) { return b.grid.get(x, y) }

func (b *buffer) GetContent(x, y int) (rune, []rune, tcell.Style, int) {
	text, style, width := b.grid.get(x, y)
	if runes := []rune(text); len(runes) > 0 {
		return runes[0], runes[1:], style, width
	}
	return ' ', nil, style, width
}

func (b *buffer) Show() {
	b.grid.send(b.Screen)
	b.Screen.Show()
	b.shown()
}

// PollEvent turns each line end of a paste into one Enter: tview drops LF, which arrives as Ctrl-J.
func (b *buffer) PollEvent() tcell.Event {
	for {
		event := b.Screen.PollEvent()
		switch event := event.(type) {
		case *tcell.EventResize:
			b.lost.Store(true)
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
