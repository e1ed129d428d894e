package conversation

import (
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// none stands for no entry where an index is expected.
const none = -1

// place is a line of an entry.
type place struct{ entry, line int }

// line is a line on the screen.
type line struct {
	place
	row   widget.Row
	found bool // The search stands on this line.
	opens bool // Its entry can be opened.
}

// layout is an entry with its lines, and what they depend on.
type layout struct {
	of    engine.TranscriptEntry
	open  bool
	width int
	now   time.Time
	rows  []widget.Row
}

// pager holds the reader's place in a transcript. It reads the disk, so it belongs to the view's goroutine.
type pager struct {
	source        Source
	err           error
	width, height int
	now           time.Time // This is zero unless the visit is at work.
	hasRows       bool

	top      place
	scrolled bool // The user has left the end.
	opened   map[int]bool
	chosen   int
	search   search

	// Only the layouts that the last two frames used are kept.
	layouts, earlier map[int]layout
}

func newPager(source Source) *pager {
	return &pager{source: source, opened: map[int]bool{}, chosen: none, search: search{revealed: none}, layouts: map[int]layout{}}
}

func (p *pager) refresh() (changed bool) {
	changed, err := p.source.Refresh()
	changed, p.err = changed || (err == nil) != (p.err == nil), err
	for i := 0; changed && !p.hasRows && i < p.source.Len(); i++ {
		p.hasRows = p.entry(i).Kind != engine.EntryAttempt
	}
	return changed
}

// entry reads an entry. If that fails, it returns a notice that says why.
func (p *pager) entry(index int) engine.TranscriptEntry {
	e, err := p.source.Row(index)
	if err != nil {
		return engine.TranscriptEntry{Kind: engine.EntryNotice, State: engine.StateFailed, Text: "This row cannot be read: " + err.Error()}
	}
	if ticks(e) && p.now.IsZero() { // The driver was killed before it could say so.
		e.State = engine.StateStopped
	}
	return e
}

func (p *pager) isOpen(index int) bool { return p.opened[index] || p.search.revealed == index }

// rows returns the lines of an entry.
func (p *pager) rows(index int) []widget.Row {
	l, fresh := p.layouts[index]
	if !fresh {
		l = p.earlier[index]
	}
	e, open, now := l.of, p.isOpen(index), time.Time{}
	if !fresh {
		e = p.entry(index)
	}
	if ticks(e) {
		now = p.now
	}
	if l.of != e || l.open != open || l.width != p.width || !l.now.Equal(now) {
		l = layout{of: e, open: open, width: p.width, now: now}
		if !isFirstAttempt(index, e) {
			l.rows = render(e, open, p.width, now)
		}
	}
	p.layouts[index] = l
	return l.rows
}

// isFirstAttempt reports whether an entry begins the first attempt, which needs no rule to set it off.
func isFirstAttempt(index int, e engine.TranscriptEntry) bool {
	return index == 0 && e.Kind == engine.EntryAttempt
}

// forget has the entries read again when they are next needed.
func (p *pager) forget() { p.earlier, p.layouts = p.layouts, map[int]layout{} }

// move returns the place that is a number of lines below from, or above it if the number is negative.
func (p *pager) move(from place, lines int) place {
	at := place{from.entry, from.line + lines}
	for at.line < 0 && at.entry > 0 {
		at.entry--
		at.line += len(p.rows(at.entry))
	}
	at.line = max(at.line, 0)
	for at.entry < p.source.Len() && at.line >= len(p.rows(at.entry)) {
		at = place{at.entry + 1, at.line - len(p.rows(at.entry))}
	}
	return at
}

func (a place) before(b place) bool {
	return a.entry < b.entry || a.entry == b.entry && a.line < b.line
}

// lastPage returns the top of the screen that shows the end.
func (p *pager) lastPage() place { return p.move(place{entry: p.source.Len()}, -p.height) }

// scroll moves by a number of lines. Reaching the end follows it again.
func (p *pager) scroll(lines int) {
	p.top = p.move(p.top, lines)
	p.scrolled = p.move(p.top, p.height).entry < p.source.Len()
}

// visible settles the top of the screen, and returns the lines on it.
func (p *pager) visible() (lines []line) {
	if !p.scrolled || p.move(p.top, p.height).entry >= p.source.Len() {
		p.top = p.lastPage()
	}
	for at := p.move(p.top, 0); len(lines) < p.height && at.entry < p.source.Len(); at = p.move(at, 1) {
		row := p.rows(at.entry)[at.line]
		lines = append(lines, line{place: at, row: row, opens: opens(p.layouts[at.entry].of)})
	}
	return lines
}

// reveal scrolls as little as it takes to show a place and the line below it, and stops following the end.
func (p *pager) reveal(at place) {
	p.scrolled = true
	if lowest := p.move(at, min(2-p.height, 0)); at.before(p.top) {
		p.top = at
	} else if p.top.before(lowest) {
		p.top = lowest
	}
}

// target returns the entry that Enter acts on: the chosen one if it is on the screen, or else the lowest that opens.
func (p *pager) target(lines []line) int {
	target := none
	for _, l := range lines {
		if l.entry == p.chosen {
			return p.chosen
		}
		if l.opens {
			target = l.entry
		}
	}
	return target
}

// choose goes to the next entry that opens, or to the previous one if by is -1.
func (p *pager) choose(by int) {
	from := p.target(p.visible())
	if from == none {
		from = p.top.entry
	}
	for i := from + by; i >= 0 && i < p.source.Len(); i += by {
		if opens(p.entry(i)) {
			p.chosen = i
			p.reveal(place{entry: i})
			return
		}
	}
}

// toggle opens or closes an entry, and shows as much of it as fits.
func (p *pager) toggle(index int) {
	if index == none || index >= p.source.Len() {
		return
	}
	open := !p.isOpen(index)
	p.opened[index], p.chosen, p.search.revealed = open, index, none
	p.reveal(place{index, max(len(p.rows(index))-2, 0)})
	p.reveal(place{entry: index})
	if !open {
		p.scroll(0)
	}
}
