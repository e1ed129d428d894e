package diffview

import (
	"fmt"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Files shows the files of a patch, one at a time.
type Files struct {
	files      []*File
	current    int
	views      map[string]*View // views holds those that were shown, by the ID of their file.
	load       func(path string, done func(string))
	sideBySide bool
	buttons    widget.ClickAreas
	query      string
	outcome    output.Outcome
}

// Clear removes the files.
func (d *Files) Clear() { d.files, d.views, d.current = nil, nil, 0 }

// Len returns the number of files.
func (d *Files) Len() int { return len(d.files) }

// Show turns to the file with that index.
func (d *Files) Show(index int) { d.current = index }

// Set replaces the files, and stays at the same line of the same file if it can.
func (d *Files) Set(files []*File, load func(path string, done func(string))) {
	var path string
	was := d.View()
	if was != nil {
		path = d.files[d.current].Path
	}
	kept := map[string]*View{}
	for _, f := range files {
		if view := d.views[f.ID]; view != nil {
			kept[f.ID] = view
		}
	}
	at := slices.IndexFunc(files, func(f *File) bool { return f.Path == path })
	d.files, d.views, d.load, d.current = files, kept, load, max(at, 0)
	if at >= 0 && d.View() != was && !was.AtStart() {
		d.View().GoTo(was.Selection())
	}
}

// View returns the view of the current file, or nil if there are no files.
func (d *Files) View() *View {
	if len(d.files) == 0 {
		return nil
	}
	f, load := d.files[d.current], d.load
	if d.views[f.ID] == nil {
		d.views[f.ID] = NewView(f, Options{SideBySide: &d.sideBySide, Load: func(done func(string)) { load(f.Path, done) }})
	}
	return d.views[f.ID]
}

// Turn goes to the next or the previous file, round the ends.
func (d *Files) Turn(by int) { d.current = (d.current + by + len(d.files)) % len(d.files) }

// enter turns to another file, and puts the cursor at the end from which one comes.
func (d *Files) enter(by int) {
	d.Turn(by)
	if by > 0 {
		d.View().ToStart()
	} else {
		d.View().ToEnd()
	}
}

// Key moves the cursor. Past the end of a file, it goes on in the next one.
func (d *Files) Key(event *tcell.EventKey) {
	switch view, key := d.View(), event.Key(); {
	case view == nil:
	case (key == tcell.KeyDown || key == tcell.KeyPgDn) && view.AtEnd() && d.current+1 < len(d.files):
		d.enter(1)
	case (key == tcell.KeyUp || key == tcell.KeyPgUp) && view.AtStart() && d.current > 0:
		d.enter(-1)
	default:
		view.Key(event)
	}
}

// Mouse handles a click or the wheel, and reports whether it did.
func (d *Files) Mouse(what tview.MouseAction, x, y int) bool {
	return len(d.files) > 0 && (what == tview.MouseLeftDown && d.buttons.Click(x, y) || d.View().Mouse(what, x, y))
}

// Draw draws the current file below its path. There must be a file.
func (d *Files) Draw(pen widget.Pen, area widget.Rect, focused bool) {
	f, end := d.files[d.current], area.X+area.W
	d.buttons = nil
	if len(d.files) > 1 {
		place := widget.Styled(themes.Dim, fmt.Sprintf("%d of %d", d.current+1, len(d.files)))
		end -= place.Width() + 5
		d.buttons.Row(pen, end, area.Y, 3, widget.Styled(themes.Accent, " ‹ "), func() { d.Turn(-1) })
		pen.Row(end+3, area.Y, place.Width(), place)
		d.buttons.Row(pen, end+3+place.Width(), area.Y, 2, widget.Styled(themes.Accent, " ›"), func() { d.Turn(1) })
	}
	counts := widget.Styled(themes.DiffAdded, fmt.Sprintf("  +%d", f.Added)).Add(themes.DiffRemoved, fmt.Sprintf(" −%d", f.Removed))
	path := paint.Wrap(f.Path, end-area.X-counts.Width())
	for i, part := range path[:max(min(len(path), area.H), 0)] {
		row := widget.Styled(themes.Title, part)
		if i == len(path)-1 {
			row = append(row, counts...)
		}
		pen.Row(area.X, area.Y+i, end-area.X, row)
	}
	d.View().Mark(d.query)
	d.View().Draw(pen, widget.Rect{X: area.X, Y: area.Y + len(path), W: area.W, H: area.H - len(path)}, focused)
}

// Find starts a search of all files. The cursor stays on its line while that still matches.
func (d *Files) Find(text string) {
	d.query, d.outcome = text, output.Found
	if text == "" {
		d.outcome = output.Idle
	}
	if view := d.View(); view != nil && !view.Mark(text) {
		d.NextMatch(false)
	}
}

// NextMatch goes to the next match or the previous one, in whichever file it is.
func (d *Files) NextMatch(backward bool) {
	if d.query == "" {
		return
	}
	by := 1
	if backward {
		by = -1
	}
	d.outcome = output.Found
	if len(d.files) > 0 && d.View().Find(d.query, backward) {
		return
	}
	for i := range d.files {
		at := d.current + by*(i+1)
		if at < 0 || at >= len(d.files) {
			d.outcome = output.Wrapped
		}
		if d.files[(at+len(d.files))%len(d.files)].Contains(d.query) {
			d.enter(by * (i + 1))
			d.View().Find(d.query, backward)
			return
		}
	}
	d.outcome = output.NotFound
}

// Outcome says how the last search ended.
func (d *Files) Outcome() output.Outcome { return d.outcome }
