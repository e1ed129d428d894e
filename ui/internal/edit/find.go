package edit

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// finder is the search under the text. While it is open, keys go to its fields.
type finder struct {
	view                       *textView
	what, with, field          *widget.Field // field has the keys
	open, replacing, matchCase bool
	query                      editor.Query
	origin                     editor.Point // where the search as you type starts
	outcome                    string       // of Replace every match
	count                      count
	spots                      widget.Spots
}

func newFinder(view *textView) *finder {
	return &finder{view: view, what: widget.NewField(), with: widget.NewField()}
}

// start opens the search on the selection, or else on the last search.
func (f *finder) start(replacing bool) {
	buffer := f.view.Buffer()
	if text := buffer.Selected(); !f.open && text != "" && !strings.Contains(text, "\n") {
		f.what.SetText(text)
	}
	f.open, f.replacing, f.field, f.what.Offered = true, replacing, f.what, true
	f.origin, _ = buffer.Selection()
	f.search()
}

func (f *finder) close() {
	f.open = false
	f.view.Highlight(editor.Query{})
}

// search selects the first match from the origin on.
func (f *finder) search() {
	f.query, f.outcome = editor.NewQuery(f.what.Text(), f.matchCase), ""
	f.view.Highlight(f.query)
	f.view.Do(func() {
		f.view.Buffer().Move(f.origin, false)
		f.view.Buffer().Find(f.query, false)
	})
}

func (f *finder) step(backward bool) {
	if f.what.Text() == "" {
		f.start(f.open && f.replacing)
		return
	}
	f.view.Do(func() { f.view.Buffer().Find(f.query, backward) })
	f.origin, _ = f.view.Buffer().Selection()
	f.outcome = ""
}

func (f *finder) toggleCase() {
	f.matchCase = !f.matchCase
	if f.open {
		f.search()
	} else {
		f.start(false)
	}
}

func (f *finder) otherField() {
	if f.field == f.what {
		f.field, f.replacing = f.with, true
	} else {
		f.field = f.what
	}
}

// replace replaces the selected match, and selects the next.
func (f *finder) replace() {
	if selected, _ := f.view.Buffer().Count(f.query); selected > 0 {
		f.view.Do(func() { f.view.Buffer().Insert(f.with.Text()) })
	}
	f.step(false)
}

func (f *finder) notReplacing() string {
	if f.open && f.replacing {
		return ""
	}
	return "first say with what, by Ctrl-R"
}

func (f *finder) replaceAll() {
	f.view.Do(func() {
		f.outcome = fmt.Sprintf("replaced %d", f.view.Buffer().ReplaceAll(f.query, f.with.Text()))
	})
}

func (f *finder) key(event *tcell.EventKey) {
	switch key := event.Key(); {
	case key == tcell.KeyEnter && f.field == f.with:
		f.replace()
	case key == tcell.KeyEnter || key == tcell.KeyDown || key == tcell.KeyUp:
		f.step(key == tcell.KeyUp || event.Modifiers()&tcell.ModShift != 0)
	case key == tcell.KeyTab:
		f.otherField()
	default:
		f.edited(f.field.Key(event))
	}
}

func (f *finder) paste(text string) { f.edited(f.field.Paste(text)) }

// edited follows an edit of either field, and searches again if that changed what to look for.
func (f *finder) edited(changed bool) {
	f.what.Offered = false
	if changed && f.field == f.what {
		f.search()
	}
}
