// Package conversation shows the transcript of a prompt visit, and the box in which a person writes to the agent.
// It reads only the rows that are on the screen, and never on the goroutine that draws.
package conversation

import (
	"context"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// pollInterval is how often the transcript of a visit at work is looked at.
const pollInterval = 100 * time.Millisecond

// Source is a transcript that may still grow.
type Source interface {
	Refresh() (changed bool, err error)
	Len() int
	Row(index int) (engine.TranscriptEntry, error)
	Close()
}

// Pump runs the view's goroutine, and passes its results to the goroutine that draws.
type Pump interface {
	Go(work func(context.Context))
	Post(update func())
}

// frame is what the view draws.
type frame struct {
	lines   []line
	target  int
	chosen  bool // The user has chosen a row.
	hasRows bool
	below   int // This many entries are not yet reached by the screen.
	outcome output.Outcome
	err     error
}

// View shows a transcript, and follows its end until the user scrolls. Its methods belong to the goroutine that draws.
type View struct {
	pump       Pump
	onRows     func()
	reader     *reader
	frame      frame
	area       widget.Rect
	stopSearch context.CancelFunc
}

// New returns a view that shows nothing yet. It calls onRows when the result of HasRows has changed.
func New(pump Pump, onRows func()) *View {
	return &View{pump: pump, onRows: onRows, stopSearch: func() {}}
}

// Show turns to another transcript, or to none if source is nil. The view closes it when it is done with it.
func (v *View) Show(source Source) {
	if v.reader != nil {
		v.stopSearch()
		v.reader.stop()
	}
	// One transcript mostly follows another, so the page stays on show while the next is read.
	v.reader, v.frame = nil, frame{hasRows: v.frame.hasRows && source != nil}
	if source == nil {
		return
	}
	r := newReader(source)
	v.reader = r
	v.resize()
	v.pump.Go(func(ctx context.Context) {
		r.run(ctx, func(f frame) { v.pump.Post(func() { v.accept(r, f) }) })
	})
}

func (v *View) accept(from *reader, f frame) {
	if from != v.reader {
		return
	}
	had := v.frame.hasRows
	v.frame = f
	if had != f.hasRows {
		v.onRows()
	}
}

// do has the view's goroutine make a change, and then a new frame.
func (v *View) do(change func(*pager)) {
	if v.reader != nil {
		v.reader.ask(change)
	}
}

func (v *View) resize() {
	width, height := max(v.area.W-1, 1), v.area.H
	v.do(func(p *pager) { p.width, p.height = width, height })
}

// Refresh reads what has been added. While working is true, the view also does so by itself and its clocks run.
func (v *View) Refresh(working bool) {
	v.do(func(p *pager) {
		p.now = time.Time{}
		if working {
			p.now = time.Now()
		}
	})
}

// HasRows reports whether there is a conversation to show, or a reason why it cannot be read.
func (v *View) HasRows() bool { return v.frame.hasRows }

// Draw draws the lines that were read last. The first column holds the mark of the row that Enter opens.
func (v *View) Draw(pen widget.Pen, area widget.Rect, focused bool) {
	resized := area.W != v.area.W || area.H != v.area.H
	v.area = area
	if resized {
		v.resize()
	}
	for i, l := range v.frame.lines[:max(min(len(v.frame.lines), area.H), 0)] {
		if focused && l.entry == v.frame.target {
			pen.Row(area.X, area.Y+i, 1, widget.Styled(themes.Accent, "▌"))
		}
		pen.Row(area.X+1, area.Y+i, area.W-1, l.row)
		if l.found {
			underlineMatches(pen, widget.Rect{X: area.X + 1, Y: area.Y + i, W: area.W - 1, H: 1}, l.row)
		}
	}
	if v.frame.err != nil && area.H > 0 {
		pen.Row(area.X, area.Y+area.H-1, area.W, widget.Styled(themes.Error, widget.Pad("✗ "+v.frame.err.Error(), area.W)))
	}
}

// Below returns the number of entries that reach below the screen.
func (v *View) Below() int { return v.frame.below }

// Scroll scrolls down by a number of lines, or up if the number is negative.
func (v *View) Scroll(lines int) { v.do(func(p *pager) { p.visible(); p.scroll(lines) }) }

// Choose goes to the next tool call or request, or to the previous one if by is -1.
func (v *View) Choose(by int) { v.do(func(p *pager) { p.choose(by) }) }

// Toggle opens or closes the marked row.
func (v *View) Toggle() { v.do(func(p *pager) { p.toggle(p.target(p.visible())) }) }

// Deselect drops the user's choice of a row, and reports whether there was one.
func (v *View) Deselect() bool {
	had := v.frame.chosen
	v.frame.chosen = false
	v.do(func(p *pager) { p.chosen = none })
	return had
}

// Key scrolls by the page keys, Home and End.
func (v *View) Key(event *tcell.EventKey) {
	switch event.Key() {
	case tcell.KeyPgUp:
		v.Scroll(-max(v.area.H-1, 1))
	case tcell.KeyPgDn:
		v.Scroll(max(v.area.H-1, 1))
	case tcell.KeyHome:
		v.do(func(p *pager) { p.top = place{}; p.scroll(0) })
	case tcell.KeyEnd:
		v.do(func(p *pager) { p.scrolled, p.chosen = false, none })
	default:
	}
}

// Mouse scrolls by the wheel. A click chooses a row, and opens or closes a call. It reports whether it used the event.
func (v *View) Mouse(what tview.MouseAction, x, y int) bool {
	switch row := y - v.area.Y; {
	case !v.area.Contains(x, y):
		return false
	case what == tview.MouseScrollUp:
		v.Scroll(-3)
	case what == tview.MouseScrollDown:
		v.Scroll(3)
	case what == tview.MouseLeftDown && row < len(v.frame.lines):
		l := v.frame.lines[row]
		v.do(func(p *pager) {
			p.chosen = l.entry
			if l.opens && (l.line == 0 || !p.isOpen(l.entry)) {
				p.toggle(l.entry)
			}
		})
	default:
		return false
	}
	return true
}

// Find goes to the first match from the top of the screen, also inside a closed row. An empty query ends the search.
func (v *View) Find(query string) {
	v.search(func(ctx context.Context, p *pager) { p.find(ctx, query) })
}

// NextMatch goes to the next match or the previous one.
func (v *View) NextMatch(backward bool) {
	by := 1
	if backward {
		by = -1
	}
	if r := v.reader; r != nil {
		v.do(func(p *pager) { p.nextMatch(r.ctx, by) })
	}
}

// search calls off the search that is under way, and starts another.
func (v *View) search(work func(context.Context, *pager)) {
	v.stopSearch()
	if v.reader == nil {
		return
	}
	ctx, stop := context.WithCancel(v.reader.ctx)
	v.stopSearch, v.frame.outcome = stop, output.Searching
	v.do(func(p *pager) { work(ctx, p) })
}

// Outcome says how the last search ended.
func (v *View) Outcome() output.Outcome { return v.frame.outcome }

// Copy passes done the text of the whole transcript if all is true, and otherwise that of the chosen row or the screen.
func (v *View) Copy(all bool, done func(string, error)) {
	v.do(func(p *pager) {
		read := p.excerpt
		if all {
			read = func() (string, error) { return p.text(0, p.source.Len()) }
		}
		text, err := read()
		v.pump.Post(func() { done(text, err) })
	})
}
