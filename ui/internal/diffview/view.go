package diffview

import (
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/reader"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Options are what a view needs from its screen.
type Options struct {
	// Load fetches the file's new text off the goroutine that draws, and calls done on that goroutine, with "" if it fails.
	// If Load is nil, the lines between hunks cannot be shown.
	Load func(done func(newText string))
	// SideBySide is a setting that several views share. If it is nil, the view has its own.
	SideBySide *bool
}

// View shows the diff of a file. Its methods belong to the goroutine that draws.
type View struct {
	file    *File
	options Options
	notes   []reader.Note
	folded  bool
	query   string // query is the text that is searched for, in lower case.

	state  loadState
	text   []string       // text holds the lines of the new file, once it is loaded.
	opened []reader.Place // opened holds the unchanged lines that were asked for.
	goal   reader.Place   // goal is where the cursor goes when the text arrives, unless it has moved since.

	lines   []line
	items   []item // There is always at least one.
	split   bool   // split is true if the items are side by side.
	digits  int    // digits is the width of a line number.
	colors  map[colorBlock]map[int]widget.Row
	laidOut map[int][]row // laidOut holds the rows of the items that were lately on screen.

	area        widget.Rect
	top, cursor position
	anchor      int  // anchor is the item at which a range starts, or none.
	onLeft      bool // onLeft is true if the cursor is on the old side, when side by side.
	edge        edge
	dragging    bool
}

var _ reader.View = (*View)(nil)

// NewView returns a view with its cursor at the top.
func NewView(f *File, opts Options) *View {
	if opts.SideBySide == nil {
		opts.SideBySide = new(bool)
	}
	v := &View{
		file: f, options: opts, folded: f.whyFolded() != "", anchor: none, edge: topEdge, area: widget.Rect{W: 80, H: 24},
		colors: map[colorBlock]map[int]widget.Row{}, laidOut: map[int][]row{},
	}
	if opts.Load == nil {
		v.state = unavailable
	}
	v.rebuild()
	return v
}

// wantsSplit reports whether the lines should stand side by side. Those of a file with only one side never do.
func (v *View) wantsSplit() bool {
	return *v.options.SideBySide && v.area.W >= minSplitWidth && v.file.Added < len(v.file.lines) && v.file.Removed < len(v.file.lines)
}

// Actions implements reader.View.
func (v *View) Actions() action.Table {
	return action.Table{
		{Name: "Start or drop a range of lines", Keys: []string{"v"}, Hint: "Range", Do: v.toggleRange},
		{Name: "Show the diff side by side, or in one column", Keys: []string{"s"}, Hint: "Side by side", Do: v.toggleSplit},
		{Name: "Show the hidden lines", Keys: []string{"Enter"}, Disabled: v.whyNoExpand, Do: v.expand},
		{Name: "Go to the next change", Keys: []string{"]"}, Do: func() { v.nextChange(1) }},
		{Name: "Go to the previous change", Keys: []string{"["}, Do: func() { v.nextChange(-1) }},
	}
}

func (v *View) toggleRange() {
	if !v.DropRange() {
		v.anchor = v.cursor.item
	}
}

func (v *View) toggleSplit() {
	*v.options.SideBySide = !*v.options.SideBySide
	v.rebuild()
}

// DropRange implements reader.View.
func (v *View) DropRange() bool {
	had := v.anchor != none
	v.anchor = none
	return had
}

// selected returns the first and the last item of the range, or the cursor's item twice.
func (v *View) selected() (first, last int) {
	if v.anchor == none {
		return v.cursor.item, v.cursor.item
	}
	return min(v.anchor, v.cursor.item), max(v.anchor, v.cursor.item)
}

// Selection implements reader.View. A range with lines of both sides stands for those of the new side, unless the cursor is
// on the left of a side-by-side view. What is not a line stands for the whole file.
func (v *View) Selection() reader.Place {
	first, last := v.selected()
	if it := v.items[first]; first == last && it.kind == noteItem {
		return it.note.Place
	}
	before, after, removes := reader.Place{Removed: true}, reader.Place{}, false
	for _, it := range v.items[first : last+1] {
		if it.kind != lineItem {
			continue
		}
		removes = removes || it.left != none && v.lines[it.left].op == gitdiff.OpDelete
		for _, p := range []*reader.Place{&before, &after} {
			if n := v.number(it, p.Removed); n > 0 {
				p.EndLine = n
				if p.Line == 0 {
					p.Line = n
				}
			}
		}
	}
	if removes && (after.Line == 0 || v.split && v.onLeft) {
		return before
	}
	return after
}

// RangeText returns the lines of the range as a patch has them, each with its sign. It is empty if there is no range.
func (v *View) RangeText() string {
	if v.anchor == none {
		return ""
	}
	first, last := v.selected()
	var indexes []int
	for _, it := range v.items[first : last+1] {
		if it.kind == lineItem {
			indexes = append(indexes, it.left, it.right)
		}
	}
	slices.Sort(indexes)
	var text strings.Builder
	for _, index := range slices.Compact(indexes) {
		if index != none {
			text.WriteString(v.lines[index].op.String() + v.lines[index].text + "\n")
		}
	}
	return text.String()
}

// GoTo implements reader.View. It shows the lines if they were hidden.
func (v *View) GoTo(p reader.Place) {
	v.anchor = none
	if p.Line == 0 {
		v.ToStart()
		return
	}
	hidden := v.file.hides(p)
	if hidden {
		v.opened = append(v.opened, around(p))
	}
	v.folded, v.onLeft = false, p.Removed
	v.rebuild()
	v.jump(v.itemAt(p.Line, p.Removed))
	if hidden {
		v.goal = p
		v.load()
	}
}

// SetNotes implements reader.View.
func (v *View) SetNotes(notes []reader.Note) {
	if slices.Equal(notes, v.notes) {
		return
	}
	v.notes = slices.Clone(notes)
	v.folded = v.folded && !slices.ContainsFunc(notes, func(n reader.Note) bool { return n.Line > 0 })
	atTop := v.edge == topEdge
	v.rebuild()
	if atTop {
		v.top, v.cursor = position{}, position{}
	}
	if slices.ContainsFunc(notes, func(n reader.Note) bool { return v.file.hides(n.Place) }) {
		v.load()
	}
}
