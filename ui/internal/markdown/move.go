package markdown

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/action"
)

// Key implements reader.View.
func (v *View) Key(event *tcell.EventKey) bool {
	page := max(v.area.H-1, 1)
	switch action.KeyName(event) {
	case "Down", "j":
		v.down()
	case "Up", "k":
		v.up()
	case "PgDn":
		v.scroll(page, page)
	case "PgUp":
		v.scroll(-page, -page)
	case "Home":
		v.moveTo(0)
	case "End":
		v.moveTo(len(v.rows) - 1)
	default:
		return false
	}
	v.aboveFirst = false
	return true
}

// down scrolls to more of the current block if its end is off the screen, and otherwise moves to the next one.
func (v *View) down() {
	index := v.current()
	if v.area.H > 0 && v.stops[index].end > v.top+v.area.H {
		v.scroll(1, 0)
	} else if index+1 < len(v.stops) {
		next := v.stops[index+1]
		v.moveTo(min(next.end, next.start+max(v.area.H, 1)) - 1)
		v.moveTo(next.start)
	}
}

// up is the opposite of down.
func (v *View) up() {
	index := v.current()
	if v.area.H > 0 && v.stops[index].start < v.top {
		v.scroll(-1, 0)
	} else if index > 0 {
		previous := v.stops[index-1]
		v.moveTo(max(previous.start, previous.end-max(v.area.H, 1)))
	}
}

// moveTo puts the cursor on a row, and scrolls just enough to show it.
func (v *View) moveTo(row int) {
	v.cursor, v.aboveFirst = row, false
	if v.area.H > 0 {
		v.top = max(min(v.top, row), row-v.area.H+1)
	}
}

// scroll moves the text and the cursor by numbers of rows, and keeps the cursor on the screen.
func (v *View) scroll(text, cursor int) {
	height := max(v.area.H, 1)
	v.top = max(min(v.top+text, len(v.rows)-height), 0)
	bottom := min(v.top+height, len(v.rows)) - 1
	v.cursor = max(min(v.cursor+cursor, bottom), v.top)
	if v.cursor == bottom && v.cursor > v.top && v.stops[v.current()].start > bottom {
		v.cursor-- // The last row is the space above a block that is off the screen.
	}
}

// Mouse implements reader.View. A click moves the cursor, and the wheel scrolls.
func (v *View) Mouse(what tview.MouseAction, x, y int) bool {
	if !v.area.Contains(x, y) {
		return false
	}
	switch what {
	case tview.MouseScrollDown:
		v.scroll(3, 0)
	case tview.MouseScrollUp:
		v.scroll(-3, 0)
	case tview.MouseLeftDown, tview.MouseLeftClick:
		v.moveTo(min(v.top+y-v.area.Y, len(v.rows)-1))
	default:
		return false
	}
	return true
}
