package edit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// textActions are the rows of the table that work on the text in front.
func (s *Workspace) textActions() action.Table {
	find := s.text.find
	row := func(name string, do func(), keys ...string) action.Action {
		return action.Action{Name: name, Keys: keys, Scope: loopTab, Do: do}
	}
	pane := func(do func(*code.Pane)) func() { return func() { do(s.text.Pane) } }
	// inText is for what would be a surprise while keys go to the search.
	inText := func(do func(*code.Pane)) func() {
		return func() {
			find.close()
			do(s.text.Pane)
		}
	}
	comment := row("Comment the lines", inText((*code.Pane).Comment), "Ctrl-/", "Ctrl-_")
	comment.Off = func() string {
		if s.text.Buffer().CommentMark() == "" {
			return "this kind of file has no comments"
		}
		return ""
	}
	replaceAll := row("Replace every match", find.replaceAll, "Alt-a")
	replaceAll.Off = find.notReplacing
	return action.Table{
		row("Undo", pane((*code.Pane).Undo), "Ctrl-Z"),
		row("Redo", pane((*code.Pane).Redo), "Ctrl-Y"),
		row("Cut", inText((*code.Pane).Cut), "Ctrl-X"),
		row("Copy", pane((*code.Pane).Copy), "Ctrl-C"),
		row("Paste", func() { s.text.PasteHandler()(s.clipboard.Text(), nil) }, "Ctrl-V"),
		row("Select all", inText((*code.Pane).SelectAll), "Ctrl-A"),
		row("Find", func() { find.start(false) }, "Ctrl-F"),
		row("Find and replace", func() { find.start(true) }, "Ctrl-R"),
		row("Next match", func() { find.step(false) }, "F3"),
		row("Previous match", func() { find.step(true) }, "Shift-F3"),
		row("Match case, or not", find.toggleCase, "Alt-c"),
		replaceAll,
		row("Go to line", s.askLine, "Ctrl-G"),
		row("Indent the lines", inText((*code.Pane).Indent)),
		row("Outdent the lines", s.outdent, "Shift-Tab"),
		comment,
		row("Wrap long lines, or not", pane((*code.Pane).ToggleWrap), "Alt-z"),
		row("Edit in $EDITOR", s.editOutside, "Ctrl-E"),
	}
}

func (s *Workspace) outdent() {
	if s.text.find.open {
		s.text.find.otherField()
	} else {
		s.text.Outdent()
	}
}

func (s *Workspace) escape() {
	if s.text.find.open {
		s.text.find.close()
	} else {
		s.show(s.loop)
	}
}

func (s *Workspace) askLine() {
	s.text.find.close()
	f := s.front
	var box *dialog.Box
	box = dialog.Prompt("Go to line", fmt.Sprintf("A line from 1 to %d, or line:column.", f.Buffer().Len()), "", func(text string) {
		pos, err := parsePos(text)
		box.Done(err)
		if err == nil {
			f.GoTo(pos)
		}
	})
	s.shell.Open(box)
}

func parsePos(text string) (loop.Pos, error) {
	first, second, hasColumn := strings.Cut(text, ":")
	if !hasColumn {
		second = "1"
	}
	line, lineErr := strconv.Atoi(first)
	column, columnErr := strconv.Atoi(second)
	if lineErr != nil || columnErr != nil || line < 1 || column < 1 {
		return loop.Pos{}, fmt.Errorf("%q is not a place: write 12, or 12:5", text)
	}
	return loop.Pos{Line: line, Col: column}, nil
}
