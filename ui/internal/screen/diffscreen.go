// Package screen sits between tview and the terminal. It draws a frame only when something has changed, and sends the
// terminal only the cells that differ.
package screen

import (
	"sync/atomic"

	"github.com/gdamore/tcell/v2"
)

// diffScreen is a tcell.Screen that collects a frame and sends the terminal only what differs from the previous one.
// Without it, tcell would resend every cell, because tview clears the screen before each frame.
type diffScreen struct {
	tcell.Screen
	grid       *grid
	afterFrame func()      // called after each frame is shown
	stale      atomic.Bool // the terminal may no longer show the last frame
	pasting    bool
	afterCR    bool
}

func newDiffScreen(terminal tcell.Screen, afterFrame func()) *diffScreen {
	return &diffScreen{Screen: terminal, grid: newGrid(terminal.Size()), afterFrame: afterFrame}
}

// Init does nothing. Pump.Run initializes the terminal itself, because tview would discard the error.
func (s *diffScreen) Init() error { return nil }

func (s *diffScreen) Clear() { s.Fill(' ', tcell.StyleDefault) }

// Fill starts a new frame in which every cell is r.
func (s *diffScreen) Fill(r rune, style tcell.Style) {
	width, height := s.Size()
	if s.stale.Swap(false) || width != s.grid.width || height != s.grid.height || s.grid.tooManyInterned() {
		s.grid = newGrid(width, height)
	}
	glyphID, _ := s.grid.firstGlyph(string(r))
	s.grid.fill(0, 0, width, height, glyphID, style)
}

// Blank clears a rectangle. It is the fast path of paint.Fill.
func (s *diffScreen) Blank(x, y, width, height int, style tcell.Style) {
	s.grid.fill(x, y, width, height, 0, style)
}

func (s *diffScreen) Resume() error {
	s.stale.Store(true)
	return s.Screen.Resume()
}

func (s *diffScreen) Put(x, y int, text string, style tcell.Style) (string, int) {
	if !s.grid.contains(x, y) {
		return text, 0
	}
	glyphID, rest := s.grid.firstGlyph(text)
	s.grid.fill(x, y, 1, 1, glyphID, style)
	return rest, s.grid.glyphs.values[glyphID].width
}

func (s *diffScreen) PutStr(x, y int, text string) { s.PutStrStyled(x, y, text, tcell.StyleDefault) }

func (s *diffScreen) PutStrStyled(x, y int, text string, style tcell.Style) {
	for width := 1; text != "" && width > 0; x += width {
		text, width = s.Put(x, y, text, style)
	}
}

func (s *diffScreen) SetContent(x, y int, primary rune, combining []rune, style tcell.Style) {
	s.Put(x, y, string(primary)+string(combining), style)
}

func (s *diffScreen) Get(x, y int) (string, tcell.Style, int) { return s.grid.get(x, y) }

func (s *diffScreen) GetContent(x, y int) (rune, []rune, tcell.Style, int) {
	text, style, width := s.grid.get(x, y)
	if runes := []rune(text); len(runes) > 0 {
		return runes[0], runes[1:], style, width
	}
	return ' ', nil, style, width
}

func (s *diffScreen) Show() {
	s.grid.send(s.Screen)
	s.Screen.Show()
	s.afterFrame()
}

// PollEvent returns the next event. It turns each line ending in pasted text into one Enter, because tview drops LF,
// which arrives as Ctrl-J.
func (s *diffScreen) PollEvent() tcell.Event {
	for {
		event := s.Screen.PollEvent()
		switch event := event.(type) {
		case *tcell.EventResize:
			s.stale.Store(true)
		case *tcell.EventPaste:
			s.pasting, s.afterCR = event.Start(), false
		case *tcell.EventKey:
			afterCR := s.afterCR
			s.afterCR = event.Key() == tcell.KeyEnter
			if s.pasting && (event.Key() == tcell.KeyCtrlJ || event.Key() == tcell.KeyLF) {
				if afterCR {
					continue
				}
				return tcell.NewEventKey(tcell.KeyEnter, 0, tcell.ModNone)
			}
		}
		return event
	}
}
