package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/reader"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

func placeOf(c engine.Comment) reader.Place {
	return reader.Place{Line: c.Line, EndLine: max(c.EndLine, c.Line), Removed: c.Removed}
}

// placeName writes a comment's place, such as "limit.go:18-20".
func placeName(c engine.Comment) string {
	name := c.Path
	if c.Line > 0 {
		name += fmt.Sprint(":", c.Line)
	}
	if c.EndLine > c.Line {
		name += fmt.Sprint("-", c.EndLine)
	}
	if c.Removed {
		name += " (removed)"
	}
	return name
}

func fateName(fate engine.Fate) string {
	return map[engine.Fate]string{
		engine.LinesUnchanged: "unchanged since", engine.LinesChanged: "changed since",
		engine.LinesGone: "removed since", engine.LinesUnknown: "not compared",
	}[fate]
}

// shownPlace returns where a comment stands on the screen. Removed lines have numbers only against their own baseline.
func (s *Screen) shownPlace(c DraftComment) reader.Place {
	if c.Removed && c.Baseline.Tree != s.base().Tree {
		return reader.Place{}
	}
	return placeOf(c.Comment)
}

func (s *Screen) earlier() []engine.EarlierComment {
	if s.work == nil {
		return nil
	}
	return s.work.Earlier
}

// showNotes gives the page that is shown its comments, those of the last round first.
func (s *Screen) showNotes() {
	p := s.page()
	if p.view == nil {
		return
	}
	var notes []reader.Note
	for _, e := range s.earlier() {
		if p.has(e.Comment) {
			heading := fmt.Sprintf("round %d, %s", s.work.Round-1, fateName(e.Fate))
			notes = append(notes, reader.Note{Place: reader.Place{Line: e.NowLine, EndLine: e.NowEndLine}, Heading: heading, Text: e.Text, Earlier: true})
		}
	}
	for _, c := range s.draft.Comments {
		if !p.has(c.Comment) {
			continue
		}
		note := reader.Note{Place: s.shownPlace(c), Heading: "you", Text: c.Text}
		if c.Version != p.version && (c.Document || c.Baseline.Tree == s.base().Tree) {
			note.Heading = "you, before the file changed"
		}
		notes = append(notes, note)
	}
	p.view.SetNotes(notes)
}

// commentAt returns the index in the draft of the comment on a place of the page, or -1.
func (s *Screen) commentAt(place reader.Place) int {
	return slices.IndexFunc(s.draft.Comments, func(c DraftComment) bool { return s.page().has(c.Comment) && s.shownPlace(c) == place })
}

// comment edits the comment on a place of the page, which is new if the place has none.
func (s *Screen) comment(place reader.Place) {
	p, at := s.page(), s.commentAt(place)
	if at < 0 {
		c := engine.Comment{Path: p.path, Document: p.document != nil, Line: place.Line, Removed: place.Removed}
		if place.EndLine > place.Line {
			c.EndLine = place.EndLine
		}
		at = len(s.draft.Comments)
		s.draft.Comments = append(s.draft.Comments, DraftComment{Comment: c, Baseline: s.base(), Version: p.version})
		if p.file != nil {
			s.draft.Comments[at].OldPath = p.file.OldPath
		}
	}
	s.editComment(at)
}

// editComment opens the editor on a comment. The draft takes each key, so that nothing that was typed can be lost.
func (s *Screen) editComment(index int) {
	s.mode, s.editing, s.listFocused = commenting, index, false
	s.editText(s.draft.Comments[index].Text, "say what must change here", func(text string) { s.draft.Comments[index].Text = text })
}

func (s *Screen) finishComment() {
	s.mode = reading
	s.draft.Comments = slices.DeleteFunc(s.draft.Comments, func(c DraftComment) bool { return strings.TrimSpace(c.Text) == "" })
	if view := s.page().view; view != nil {
		view.DropRange()
	}
	s.commentsChanged()
}

func (s *Screen) commentsChanged() {
	s.showNotes()
	s.saveDraft()
}

func (s *Screen) commentActions() action.Table {
	remove := command("Delete the comment", "Delete", func() {
		s.mode = reading
		s.deleteComment(s.editing)
	}, "Alt-d")
	return action.Table{remove, s.newLineAction(), command("Keep the comment", "Done", s.finishComment, "Enter", "Esc")}
}

// selectedComment returns the index in the draft of the comment at the cursor, or -1.
func (s *Screen) selectedComment() int {
	if s.page().view == nil {
		return -1
	}
	return s.commentAt(s.page().view.Selection())
}

func (s *Screen) deleteComment(index int) {
	if c := s.draft.Comments[index]; c.Text != "" {
		s.deleted = append(s.deleted, c)
		s.message = widget.Span{Role: themes.Dim, Text: "The comment is deleted. u brings it back."}
	}
	s.draft.Comments = slices.Delete(s.draft.Comments, index, index+1)
	s.commentsChanged()
}

func (s *Screen) restoreComment() {
	last := len(s.deleted) - 1
	s.draft.Comments, s.deleted = append(s.draft.Comments, s.deleted[last]), s.deleted[:last]
	s.commentsChanged()
}

// listComments offers every comment. It is also the way to one whose file the baseline does not show.
func (s *Screen) listComments() {
	goTo := func(c engine.Comment, place reader.Place) {
		s.showPage(max(slices.IndexFunc(s.pages, func(p *page) bool { return p.has(c) }), 0))
		if view := s.page().view; view != nil {
			view.GoTo(place)
		}
	}
	name := func(c engine.Comment) string { return placeName(c) + "  " + strings.Join(strings.Fields(c.Text), " ") }
	var choices []dialog.Choice
	for i, c := range s.draft.Comments {
		choices = append(choices, dialog.Choice{Name: name(c.Comment), Detail: "edit", Do: func() {
			goTo(c.Comment, s.shownPlace(c))
			s.editComment(i)
		}})
	}
	for _, e := range s.earlier() {
		place := reader.Place{Line: e.NowLine, EndLine: e.NowEndLine}
		choices = append(choices, dialog.Choice{Name: name(e.Comment), Detail: fateName(e.Fate), Do: func() { goTo(e.Comment, place) }})
	}
	s.host.OpenDialog(dialog.Pick("Comments", choices))
}
