package edit

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// finder is the search under the text. While it is open, keys go to its fields.
type finder struct {
	view                       *textView
	what, with, field          *tview.InputField // field has the keys
	open, replacing, matchCase bool
	offered                    bool // what holds an earlier search, which typing replaces
	query                      editor.Query
	origin                     editor.Point // where the search as you type starts
	outcome                    string       // of Replace every match
	count                      count
	spots                      widget.Spots
}

func newFinder(view *textView) *finder {
	f := &finder{view: view, what: tview.NewInputField(), with: tview.NewInputField()}
	f.what.SetRect(0, 0, 80, 1) // A field moves its cursor by a width, also before its first draw.
	f.with.SetRect(0, 0, 80, 1)
	return f
}

// start opens the search on the selection, or else on the last search.
func (f *finder) start(replacing bool) {
	buffer := f.view.Buffer()
	if text := buffer.Selected(); !f.open && text != "" && !strings.Contains(text, "\n") {
		f.what.SetText(text)
	}
	f.open, f.replacing, f.field, f.offered = true, replacing, f.what, true
	f.origin, _ = buffer.Selection()
	f.search()
}

func (f *finder) close() {
	f.open = false
	f.view.Highlight(editor.Query{})
}

// search selects the first match from the origin on.
func (f *finder) search() {
	f.query, f.outcome = editor.NewQuery(f.what.GetText(), f.matchCase), ""
	f.view.Highlight(f.query)
	f.view.Do(func() {
		f.view.Buffer().Move(f.origin, false)
		f.view.Buffer().Find(f.query, false)
	})
}

func (f *finder) step(backward bool) {
	if f.what.GetText() == "" {
		f.start(f.open && f.replacing)
		return
	}
	f.view.Do(func() { f.view.Buffer().Find(f.query, backward) })
	f.origin, _ = f.view.Buffer().Selection()
	f.outcome = ""
}

func (f *finder) toggleCase() {
	if f.matchCase = !f.matchCase; f.open {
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
		f.view.Do(func() { f.view.Buffer().Insert(f.with.GetText()) })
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
		f.outcome = fmt.Sprintf("replaced %d", f.view.Buffer().ReplaceAll(f.query, f.with.GetText()))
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
		f.change(key == tcell.KeyRune, func() { f.field.InputHandler()(event, func(tview.Primitive) {}) })
	}
}

func (f *finder) paste(text string) {
	line, _, _ := strings.Cut(text, "\n")
	f.change(true, func() { f.field.PasteHandler()(line, func(tview.Primitive) {}) })
}

// change edits a field, and searches again if that changes what to look for.
func (f *finder) change(inserts bool, edit func()) {
	before := f.what.GetText()
	if f.offered && inserts && f.field == f.what {
		f.what.SetText("")
	}
	f.offered = false
	if edit(); f.what.GetText() != before {
		f.search()
	}
}
