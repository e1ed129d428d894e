package diffview

import (
	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/reader"
)

// position is a row of an item. Rows are never counted from the top of the file, because that would lay out all of it.
type position struct{ item, row int }

func (p position) before(q position) bool {
	return p.item < q.item || p.item == q.item && p.row < q.row
}

// step returns the position some rows below p, or above it if rows is negative. It stops at the ends.
func (v *View) step(p position, rows int) position {
	p.row += rows
	for p.row < 0 && p.item > 0 {
		p.item--
		p.row += len(v.rows(p.item))
	}
	for p.row > 0 && p.row >= len(v.rows(p.item)) {
		if p.item == len(v.items)-1 {
			return v.lastRow(p.item)
		}
		p.row -= len(v.rows(p.item))
		p.item++
	}
	p.row = max(p.row, 0)
	return p
}

func (v *View) lastRow(item int) position { return position{item, len(v.rows(item)) - 1} }

// rowsBetween counts the rows from p down to q, up to a screenful.
func (v *View) rowsBetween(p, q position) (rows int) {
	for ; p.before(q) && rows < v.area.H; rows++ {
		p = v.step(p, 1)
	}
	return rows
}

func (v *View) bottom() position { return v.step(v.top, v.area.H-1) }

// scrollTo puts a row at the top, or as near it as leaves no empty rows at the bottom.
func (v *View) scrollTo(top position) { v.top = v.step(v.step(top, v.area.H-1), 1-v.area.H) }

// reveal scrolls to the cursor. If they fit, the rest of its line and the notes under it come into view too.
func (v *View) reveal() {
	last := v.cursor.item
	for last+1 < len(v.items) && v.items[last+1].kind == noteItem {
		last++
	}
	top := v.step(v.lastRow(last), 1-v.area.H)
	if v.cursor.before(top) {
		top = v.step(v.cursor, 1-v.area.H)
	}
	switch {
	case v.cursor.before(v.top):
		v.top = v.cursor
	case v.top.before(top):
		v.top = top
	}
}

func (v *View) moveTo(p position) {
	v.cursor, v.edge, v.goal = p, noEdge, reader.Place{}
	v.reveal()
}

// jump moves the cursor to an item. One that was out of sight gets some context above it.
func (v *View) jump(item int) {
	p := position{item: item}
	if p.before(v.top) || v.bottom().before(p) {
		v.scrollTo(v.step(p, -v.area.H/3))
	}
	v.moveTo(p)
}

// down moves to the next item, or by one row while some of the cursor's item is out of sight.
func (v *View) down() {
	switch bottom := v.bottom(); {
	case bottom.before(v.lastRow(v.cursor.item)):
		v.moveTo(v.step(bottom, 1))
	case v.cursor.item+1 < len(v.items):
		v.moveTo(position{item: v.cursor.item + 1})
	}
}

func (v *View) up() {
	previous := max(v.cursor.item-1, 0)
	switch {
	case v.top.item == v.cursor.item && v.top.row > 0:
		v.moveTo(v.step(v.top, -1))
	case len(v.rows(previous)) > v.area.H && previous != v.cursor.item:
		v.moveTo(v.lastRow(previous))
	default:
		v.moveTo(position{item: previous})
	}
}

func (v *View) page(direction int) {
	rows := direction * max(v.area.H-1, 1)
	v.scrollTo(v.step(v.top, rows))
	v.cursor, v.edge, v.goal = v.step(v.cursor, rows), noEdge, reader.Place{}
	v.keepCursorInSight()
}

func (v *View) keepCursorInSight() {
	if bottom := v.bottom(); bottom.before(v.cursor) {
		v.cursor, v.edge = bottom, noEdge
	} else if v.cursor.before(v.top) {
		v.cursor, v.edge = v.top, noEdge
	}
}

// nextChange moves to the start of the next run of changed lines in a direction.
func (v *View) nextChange(by int) {
	isChange := func(at int) bool {
		for at >= 0 && v.items[at].kind == noteItem {
			at--
		}
		return at >= 0 && v.items[at].kind == lineItem && v.lines[max(v.items[at].left, v.items[at].right)].op != gitdiff.OpContext
	}
	for at := v.cursor.item + by; at >= 0 && at < len(v.items); at += by {
		if isChange(at) && !isChange(at-1) {
			v.jump(at)
			return
		}
	}
}

// ToStart moves the cursor to the top. A search forward from there finds the first match.
func (v *View) ToStart() {
	v.moveTo(position{})
	v.edge = topEdge
}

// ToEnd moves the cursor to the bottom. A search backward from there finds the last match.
func (v *View) ToEnd() {
	v.moveTo(v.lastRow(len(v.items) - 1))
	v.edge = bottomEdge
}

// AtStart reports whether the cursor can go no further up.
func (v *View) AtStart() bool { return v.cursor.item == 0 && v.top == position{} }

// AtEnd reports whether the cursor can go no further down.
func (v *View) AtEnd() bool {
	return v.cursor.item == len(v.items)-1 && v.bottom() == v.lastRow(v.cursor.item)
}

// Key implements reader.View. Side by side, Left and Right choose the side.
func (v *View) Key(event *tcell.EventKey) bool {
	typed := func(r rune) bool {
		return event.Key() == tcell.KeyRune && event.Rune() == r && event.Modifiers() == tcell.ModNone
	}
	switch key := event.Key(); {
	case key == tcell.KeyDown || typed('j'):
		v.down()
	case key == tcell.KeyUp || typed('k'):
		v.up()
	case key == tcell.KeyPgDn:
		v.page(1)
	case key == tcell.KeyPgUp:
		v.page(-1)
	case key == tcell.KeyHome:
		v.ToStart()
	case key == tcell.KeyEnd:
		v.ToEnd()
	case v.split && (key == tcell.KeyLeft || key == tcell.KeyRight):
		v.onLeft = key == tcell.KeyLeft
	default:
		return false
	}
	return true
}

// Mouse implements reader.View. A click moves the cursor or shows hidden lines, and a drag selects a range.
func (v *View) Mouse(what tview.MouseAction, x, y int) bool {
	const wheelRows = 3
	under := func() position { return v.step(v.top, min(max(y-v.area.Y, -1), v.area.H)) }
	switch {
	case v.dragging && what == tview.MouseMove:
		p := under()
		if v.anchor == none && p.item != v.cursor.item {
			v.anchor = v.cursor.item
		}
		v.moveTo(p)
	case v.dragging && what == tview.MouseLeftUp:
		v.dragging = false
	case !v.area.Contains(x, y):
		v.dragging = false
		return false
	case what == tview.MouseLeftDown:
		v.cursor, v.edge, v.goal = under(), noEdge, reader.Place{}
		v.anchor, v.onLeft = none, v.split && x < v.area.X+v.area.W/2
		kind := v.items[v.cursor.item].kind
		v.dragging = kind == lineItem
		if kind == gapItem || kind == foldItem {
			v.expand()
		}
	case what == tview.MouseScrollUp:
		v.scrollTo(v.step(v.top, -wheelRows))
		v.keepCursorInSight()
	case what == tview.MouseScrollDown:
		v.scrollTo(v.step(v.top, wheelRows))
		v.keepCursorInSight()
	default:
		return false
	}
	return true
}
