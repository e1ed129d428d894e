package markdown

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/reader"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// View shows one document with a cursor that moves by block. It implements reader.View.
type View struct {
	file     string
	document *document
	source   []widget.Row // the highlighted lines, once they have been shown
	revision revision
	notes    []reader.Note // sorted by their last line

	showSource, showRemoved bool

	area        widget.Rect
	width       int // of rows
	rows        []widget.Row
	stops       []stop // never empty
	cursor, top int    // rows

	anchor     *reader.Place // where the range started
	query      *regexp.Regexp
	aboveFirst bool // the cursor has not left the top, so that a search includes the first row
}

var _ reader.View = (*View)(nil)

// NewView returns a view of a file's text. If before is not nil, the view marks what differs from it. A file that is
// not Markdown is shown as highlighted source. A text without a file name is taken as Markdown.
func NewView(file, text string, before *string) *View {
	v := &View{file: cmp.Or(file, "text.md"), width: 80, aboveFirst: true}
	if isMarkdown(v.file) {
		v.document = parse(text)
	} else {
		v.document = &document{lines: splitLines(text)}
	}
	v.showSource = v.document.root == nil
	if before != nil {
		v.revision = compare(splitLines(*before), v.document.lines)
	}
	v.layout()
	return v
}

// Outline returns the document's headings in order.
func (v *View) Outline() []Heading { return v.document.outline() }

// Actions implements reader.View.
func (v *View) Actions() action.Table {
	toggle := func(shown *bool) func() {
		return func() {
			*shown = !*shown
			v.layout()
		}
	}
	disabledIf := func(disabled bool, why string) func() string {
		if !disabled {
			return nil
		}
		return func() string { return why }
	}
	return action.Table{
		{Name: "Start or end a range", Keys: []string{"v"}, Hint: "Range", Do: v.toggleRange},
		{
			Name: "Show or hide the source", Keys: []string{"s"}, Hint: "Source", Do: toggle(&v.showSource),
			Disabled: disabledIf(v.document.root == nil, "this file is only shown as source"),
		},
		{
			Name: "Show or hide the removed text", Keys: []string{"-"}, Hint: "Removed", Do: toggle(&v.showRemoved),
			Disabled: disabledIf(len(v.revision.removals) == 0, "no text was removed"),
		},
	}
}

func (v *View) toggleRange() {
	if place := v.Selection(); !v.DropRange() && place.Line > 0 {
		v.anchor = &place
	}
}

// DropRange implements reader.View.
func (v *View) DropRange() bool {
	had := v.anchor != nil
	v.anchor = nil
	return had
}

// Selection implements reader.View.
func (v *View) Selection() reader.Place {
	place := v.stops[v.current()].place
	if v.anchor == nil {
		return place
	}
	return reader.Place{Line: max(min(place.Line, v.anchor.Line), 1), EndLine: max(place.EndLine, v.anchor.EndLine)}
}

// GoTo implements reader.View. A place that is off the screen is scrolled to the top.
func (v *View) GoTo(place reader.Place) {
	s := v.stops[v.stopAtLine(place.Line)]
	v.cursor, v.aboveFirst = s.start, place.Line == 0
	if s.start < v.top || s.end > v.top+v.area.H {
		v.top = s.start
	}
}

// SetNotes implements reader.View.
func (v *View) SetNotes(notes []reader.Note) {
	v.notes = slices.SortedStableFunc(slices.Values(notes), func(a, b reader.Note) int { return cmp.Compare(a.EndLine, b.EndLine) })
	v.layout()
	if next := v.current() + 1; next < len(v.stops) && v.stops[next].isNote && v.area.H > 0 {
		v.top = max(v.top, min(v.stops[next].end-v.area.H, v.cursor)) // A note that was just written comes into view.
	}
}
