package edit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// textActions returns the actions that work on the text of the active file.
func (w *Workspace) textActions() action.Table {
	find := w.text.find
	newAction := func(name string, do func(), keys ...string) action.Action {
		return action.Action{Name: name, Keys: keys, Scope: loopTab, Do: do}
	}
	onPane := func(do func(*code.Pane)) func() { return func() { do(w.text.Pane) } }
	// closingSearch wraps the actions that would be surprising while the search bar has the focus.
	closingSearch := func(do func(*code.Pane)) func() {
		return func() {
			find.close()
			do(w.text.Pane)
		}
	}
	comment := newAction("Comment the lines", closingSearch((*code.Pane).Comment), "Ctrl-/", "Ctrl-_")
	comment.Disabled = func() string {
		if w.text.Buffer().CommentMark() == "" {
			return "this kind of file has no comments"
		}
		return ""
	}
	replaceAll := newAction("Replace every match", find.replaceAll, "Alt-a")
	replaceAll.Disabled = find.whyCannotReplaceAll
	onBuffer := func(do func(*editor.Buffer)) func() {
		return closingSearch(func(p *code.Pane) { p.Do(func() { do(p.Buffer()) }) })
	}
	return action.Table{
		newAction("Undo", onPane((*code.Pane).Undo), "Ctrl-Z"),
		newAction("Redo", onPane((*code.Pane).Redo), "Ctrl-Y"),
		newAction("Cut", closingSearch((*code.Pane).Cut), "Ctrl-X"),
		newAction("Copy", onPane((*code.Pane).Copy), "Ctrl-C"),
		newAction("Paste", func() { w.text.PasteHandler()(w.clipboard.Text(), nil) }, "Ctrl-V"),
		newAction("Select all", closingSearch((*code.Pane).SelectAll), "Ctrl-A"),
		newAction("Find", func() { find.start(false) }, "Ctrl-F"),
		newAction("Find and replace", func() { find.start(true) }, "Ctrl-R"),
		newAction("Next match", func() { find.nextMatch(false) }, "F3"),
		newAction("Previous match", func() { find.nextMatch(true) }, "Shift-F3"),
		newAction("Turn case matching on or off", find.toggleCase, "Alt-c"),
		newAction("Turn regular expressions on or off", find.toggleRegexp, "Alt-r"),
		replaceAll,
		newAction("Go to line", w.askLine, "Ctrl-G"),
		newAction("Indent the lines", closingSearch((*code.Pane).Indent)),
		newAction("Outdent the lines", w.outdent, "Shift-Tab"),
		comment,
		newAction("Duplicate the lines", onBuffer((*editor.Buffer).DuplicateLines), "Alt-Shift-Down", "Alt-y"),
		newAction("Move the lines up", onBuffer(func(b *editor.Buffer) { b.MoveLines(false) }), "Alt-Up"),
		newAction("Move the lines down", onBuffer(func(b *editor.Buffer) { b.MoveLines(true) }), "Alt-Down"),
		newAction("Add a cursor above", closingSearch(func(p *code.Pane) { p.AddCursor(false) }), "Ctrl-Up", "Ctrl-Alt-Up"),
		newAction("Add a cursor below", closingSearch(func(p *code.Pane) { p.AddCursor(true) }), "Ctrl-Down", "Ctrl-Alt-Down"),
		newAction("Add a cursor at the next occurrence", onBuffer(w.selectNextOccurrence), "Ctrl-D"),
		newAction("Add cursors at all occurrences or matches", w.selectAllOccurrences, "Alt-l"),
		newAction("Turn line wrapping on or off", onPane((*code.Pane).ToggleWrap), "Alt-z"),
		newAction("Edit in $EDITOR", w.openExternalEditor, "Ctrl-E"),
	}
}

func (w *Workspace) selectNextOccurrence(buffer *editor.Buffer) {
	if !buffer.SelectNextOccurrence() {
		w.window.Say(themes.Dim, "No further occurrence")
	}
}

// selectAllOccurrences puts a cursor on each match of the open search, or else on each occurrence of the selection.
func (w *Workspace) selectAllOccurrences() {
	count, find := 0, w.text.find
	w.text.Do(func() {
		if find.open {
			count = w.text.Buffer().SelectMatches(find.query)
		} else {
			count = w.text.Buffer().SelectAllOccurrences()
		}
	})
	switch {
	case count == 0:
		w.window.Say(themes.Dim, "Nothing to select")
	case count > editor.MaxCursors:
		w.window.Say(themes.Warning, fmt.Sprintf("%d places are more than the %d cursors allowed: use find and replace", count, editor.MaxCursors))
	default:
		find.close()
	}
}

func (w *Workspace) outdent() {
	if w.text.find.open {
		w.text.find.switchField()
	} else {
		w.text.Outdent()
	}
}

func (w *Workspace) escape() {
	switch {
	case w.text.find.open:
		w.text.find.close()
	case w.text.hasSeveralCursors():
		w.text.KeepMainCursor()
	default:
		w.show(w.loop)
	}
}

func (w *Workspace) askLine() {
	w.text.find.close()
	f := w.active
	var box *dialog.Box
	box = dialog.Prompt("Go to line", fmt.Sprintf("A line from 1 to %d, or line:column.", f.Buffer().Len()), "", func(text string) {
		pos, err := parsePos(text)
		box.Done(err)
		if err == nil {
			f.GoTo(pos)
		}
	})
	w.window.OpenDialog(box)
}

func parsePos(text string) (loop.Pos, error) {
	first, second, hasColumn := strings.Cut(text, ":")
	if !hasColumn {
		second = "1"
	}
	line, lineErr := strconv.Atoi(first)
	column, columnErr := strconv.Atoi(second)
	if lineErr != nil || columnErr != nil || line < 1 || column < 1 {
		return loop.Pos{}, fmt.Errorf("%q is not a line number: write a line such as 12, or a line and column such as 12:5", text)
	}
	return loop.Pos{Line: line, Col: column}, nil
}
