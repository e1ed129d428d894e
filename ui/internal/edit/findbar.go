package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// findBar is the search bar below the text. While it is open, keys go to its fields.
type findBar struct {
	view                             *textView
	findField, replaceField, focused *widget.Field // focused is one of the other two
	open, replacing, matchCase       bool
	useRegexp                        bool
	patternErr                       error // why the text to find is not a regular expression
	query                            editor.Query
	origin                           editor.Point // where the incremental search starts
	replaceResult                    string       // the message from the last replaceAll
	count                            matchCount
	clickAreas                       widget.ClickAreas
}

func newFindBar(view *textView) *findBar {
	return &findBar{view: view, findField: widget.NewField(), replaceField: widget.NewField()}
}

// start opens the search bar with the selected text or, if there is none, with the previous search.
func (f *findBar) start(replacing bool) {
	buffer := f.view.Buffer()
	if text := buffer.Selected(); !f.open && text != "" && !strings.Contains(text, "\n") {
		// A selected match of the last pattern must not take the pattern's place.
		if !f.useRegexp {
			f.findField.SetText(text)
		} else if selected, _ := buffer.Count(f.query); selected == 0 {
			f.findField.SetText(regexp.QuoteMeta(text))
		}
	}
	f.open, f.replacing = true, replacing
	f.focus(f.findField)
	f.origin, _ = buffer.Selection()
	f.search()
}

func (f *findBar) close() {
	f.open = false
	f.view.Highlight(editor.Query{})
}

// search selects the first match at or after the origin.
func (f *findBar) search() {
	f.query, f.patternErr, f.replaceResult = editor.NewQuery(f.findField.Text(), f.matchCase), nil, ""
	if f.useRegexp {
		f.query, f.patternErr = editor.NewRegexpQuery(f.findField.Text(), f.matchCase)
	}
	f.view.Highlight(f.query)
	f.view.Do(func() {
		f.view.Buffer().Move(f.origin, false)
		// Find would move on from an empty match at the origin.
		isAtOrigin := func(match []int) bool { return match[0] == f.origin.Byte && match[1] == f.origin.Byte }
		if !f.useRegexp || !slices.ContainsFunc(f.query.Matches(f.view.Buffer().Line(f.view.Buffer().Cursor().Line)), isAtOrigin) {
			f.view.Buffer().Find(f.query, false)
		}
	})
}

func (f *findBar) nextMatch(backward bool) {
	if f.findField.Text() == "" {
		f.start(f.open && f.replacing)
		return
	}
	f.view.Do(func() { f.view.Buffer().Find(f.query, backward) })
	f.origin, _ = f.view.Buffer().Selection()
	f.replaceResult = ""
}

func (f *findBar) toggleCase() {
	f.matchCase = !f.matchCase
	f.searchAgain()
}

func (f *findBar) toggleRegexp() {
	f.useRegexp = !f.useRegexp
	f.searchAgain()
}

// problem returns what is wrong with the pattern or the replacement, if anything.
func (f *findBar) problem() error {
	if f.patternErr != nil || !f.replacing {
		return f.patternErr
	}
	return f.query.CheckReplacement(f.replaceField.Text())
}

func (f *findBar) searchAgain() {
	if f.open {
		f.search()
	} else {
		f.start(false)
	}
}

func (f *findBar) switchField() {
	if f.focused == f.findField {
		f.replacing = true
		f.focus(f.replaceField)
	} else {
		f.focus(f.findField)
	}
}

// focus sends the keys to a field, and selects its text so that typing replaces it.
func (f *findBar) focus(field *widget.Field) {
	f.findField.Preselected, f.replaceField.Preselected = false, false
	f.focused, field.Preselected = field, true
}

// replace replaces the selected match, and selects the next.
func (f *findBar) replace() {
	if f.problem() != nil {
		return
	}
	f.view.Do(func() { f.view.Buffer().Replace(f.query, f.replaceField.Text()) })
	f.nextMatch(false)
}

func (f *findBar) whyCannotReplaceAll() string {
	if f.open && f.replacing {
		return ""
	}
	return "press Ctrl-R and type the replacement first"
}

func (f *findBar) replaceAll() {
	if f.problem() != nil {
		return
	}
	f.view.Do(func() {
		f.replaceResult = fmt.Sprintf("replaced %d", f.view.Buffer().ReplaceAll(f.query, f.replaceField.Text()))
	})
}

func (f *findBar) handleKey(event *tcell.EventKey) {
	switch key := event.Key(); {
	case key == tcell.KeyEnter && f.focused == f.replaceField:
		f.replace()
	case key == tcell.KeyEnter || key == tcell.KeyDown || key == tcell.KeyUp:
		f.nextMatch(key == tcell.KeyUp || event.Modifiers()&tcell.ModShift != 0)
	case key == tcell.KeyTab:
		f.switchField()
	default:
		f.afterEdit(f.focused.Key(event))
	}
}

func (f *findBar) paste(text string) { f.afterEdit(f.focused.Paste(text)) }

// afterEdit is called after a key or paste in either field. It searches again if the search text has changed.
func (f *findBar) afterEdit(changed bool) {
	if changed && f.focused == f.findField {
		f.search()
	}
}
