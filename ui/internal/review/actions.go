package review

import (
	"cmp"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/reader"
)

func command(name, hint string, do func(), keys ...string) action.Action {
	return action.Action{Name: name, Hint: hint, Keys: keys, Do: do}
}

// unless returns the action, disabled for a reason if the condition holds.
func unless(condition bool, reason string, a action.Action) action.Action {
	if condition {
		a.Disabled = func() string { return reason }
	}
	return a
}

// Actions implements dialog.Content.
func (s *Screen) Actions() action.Table {
	switch {
	case s.busy():
		return action.Table{command("Decide later", "Later", s.close, "Esc")}
	case s.mode == searching:
		return s.searchActions()
	case s.mode == commenting:
		return s.commentActions()
	case s.mode == deciding:
		return s.decisionActions()
	}
	return slices.Concat(s.readingActions(), s.closingActions())
}

func (s *Screen) readingActions() action.Table {
	const noFile, noPages, noSearch = "no document or file is shown", "there is no document or changed file", "nothing is searched for"
	view, alone := s.page().view, len(s.pages) == 1
	actions := action.Table{
		unless(s.query == "", noSearch, command("Next match", "Next match", func() { s.find(false) }, "f", "F3")),
		unless(s.query == "", noSearch, command("Previous match", "", func() { s.find(true) }, "F", "Shift-F3")),
		unless(alone, noPages, command("Next file", "Next", func() { s.turnPage(1) }, "n")),
		unless(alone, noPages, command("Previous file", "", func() { s.turnPage(-1) }, "p")),
		unless(view == nil, noFile, command("Comment, or edit the comment", "Comment", func() { s.comment(view.Selection()) }, "c")),
		unless(view == nil, noFile, command("Comment on the whole file", "", func() { s.comment(reader.Place{}) }, "C")),
		unless(s.selectedComment() < 0, "the cursor is on no comment of yours",
			command("Delete the comment", "Delete", func() { s.deleteComment(s.selectedComment()) }, "d")),
		unless(len(s.deleted) == 0, "no comment was deleted", command("Bring back the deleted comment", "", s.restoreComment, "u")),
		unless(view == nil, noFile, command("Mark as viewed, or unmark", "Viewed", s.toggleViewed, "Space")),
		unless(alone, noPages, command("Search all files", "Search", s.startSearch, "/", "Ctrl-F")),
		unless(s.work == nil || len(s.work.Baselines) < 2, "there is no other baseline",
			command("Next baseline", "Baseline", func() { s.setBaseline((s.baseline + 1) % len(s.work.Baselines)) }, "b")),
	}
	if view != nil {
		actions = append(actions, view.Actions()...)
	}
	if len(s.gate.Documents) > 0 {
		file := cmp.Or(s.page().document, &s.gate.Documents[0]).File
		hint := "Edit " + file
		if s.page().file != nil {
			hint = ""
		}
		actions = append(actions, command("Edit "+file, hint, func() {
			s.close()
			s.host.Edit(file)
		}, "e"))
	}
	return append(actions,
		unless(len(s.draft.Comments)+len(s.earlier()) == 0, "there are no comments", command("List the comments", "Comments", s.listComments, "l")),
		unless(alone, noPages, command("Hide or show the list", "", func() { s.listHidden, s.listFocused = !s.listHidden, false }, "z", "F4")),
		unless(alone, noPages, command("Show the summary", "", func() { s.showPage(0) }, "0")),
		unless(alone, noPages, command("Go to the list, or back", "List", func() { s.listFocused = !s.listFocused }, "Tab", "Shift-Tab")))
}

// closingActions are the ways to leave the gate.
func (s *Screen) closingActions() action.Table {
	actions, more := slices.Clone(s.Box.ExtraButtons), ""
	for _, move := range s.gate.Choices {
		if key := keyOf(move); key == moreKey {
			more = "More"
			actions = append(actions, command("Choose "+verbOf(move), "", func() { s.choose(move) }))
		} else {
			actions = append(actions, command(verbOf(move), verbOf(move), func() { s.choose(move) }, key))
		}
	}
	return append(actions, command("List the choices", more, s.offerChoices, moreKey), command("Decide later", "Later", s.escape, "Esc"))
}

const moreKey = "m"

// keyOf returns the key that leads to a choice.
func keyOf(move engine.Move) string {
	return cmp.Or(map[string]string{loop.Approve: "a", loop.Reject: "r"}[choiceOf(move)], moreKey)
}

// escape ends a range or a search. If there is neither, it closes the screen.
func (s *Screen) escape() {
	switch view := s.page().view; {
	case view != nil && view.DropRange():
	case s.query != "":
		s.clearSearch()
	default:
		s.close()
	}
}

func (s *Screen) close() {
	s.decision.waitsForWork = false
	s.Box.Close()
}
