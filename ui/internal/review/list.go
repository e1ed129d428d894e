package review

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/markdown"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/reader"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// A side list narrower than this has room only for the names of files.
const leastWidthForCounts = 30

// entry is a row of the side list: a title, a page, or a heading of the document that is shown.
type entry struct {
	title   string
	folder  bool // The title is a folder's name.
	page    int  // For a title it is the first page under it.
	heading *markdown.Heading
}

// buildList lists the pages, the files under their folders, and selects the one that is shown.
func (s *Screen) buildList() {
	s.entries = s.entries[:0]
	folder := ""
	for i, p := range s.pages {
		if i == 1 && p.document != nil {
			s.entries = append(s.entries, entry{title: "Documents", page: i})
		} else if i == 1+len(s.gate.Documents) {
			s.entries = append(s.entries, entry{title: "Files", page: i})
		}
		if dir, _ := path.Split(p.path); p.file != nil && dir != folder {
			s.entries, folder = append(s.entries, entry{title: cmp.Or(dir, "./"), folder: true, page: i}), dir
		}
		s.entries = append(s.entries, entry{page: i})
		if i == s.current {
			s.list.Selected = len(s.entries) - 1
			for _, heading := range p.outline {
				s.entries = append(s.entries, entry{page: i, heading: &heading})
			}
		}
	}
	s.list.Len = len(s.entries)
}

func (s *Screen) entryRow(index, width int) widget.Row {
	e := s.entries[index]
	p := s.pages[e.page]
	switch {
	case e.folder:
		return widget.Styled(themes.Dim, keepEnd(e.title, width-1))
	case e.title != "":
		return widget.Styled(themes.Title, e.title)
	case e.heading != nil:
		return widget.Styled(themes.Dim, strings.Repeat(" ", 2+e.heading.Level)+e.heading.Title)
	case e.page == 0:
		return widget.Styled(themes.Title, "Summary")
	}
	row, role, name := widget.Styled(themes.Text, "  "), themes.Text, p.path
	if s.draft.Viewed[p.viewedKey()] {
		row, role = widget.Styled(themes.OK, "✓ "), themes.Dim
	}
	marks := s.commentMarks(p)
	if p.file != nil {
		name = path.Base(name)
		if counts := lineCounts(p.file.Added, p.file.Removed); width >= leastWidthForCounts {
			marks = append(marks, counts...)
		}
	}
	return append(row.Add(role, widget.Pad(name, width-3-marks.Width())), marks...)
}

// commentMarks counts a page's comments, of the last round and of this one.
func (s *Screen) commentMarks(p *page) (row widget.Row) {
	var earlier, own int
	for _, e := range s.earlier() {
		if p.has(e.Comment) {
			earlier++
		}
	}
	for _, c := range s.draft.Comments {
		if p.has(c.Comment) {
			own++
		}
	}
	if earlier > 0 {
		row = row.Add(themes.Dim, fmt.Sprint(" ✎", earlier))
	}
	if own > 0 {
		row = row.Add(themes.Accent, fmt.Sprint(" ✎", own))
	}
	return row
}

func lineCounts(added, removed int) (row widget.Row) {
	if added > 0 {
		row = row.Add(themes.OK, fmt.Sprint(" +", added))
	}
	if removed > 0 {
		row = row.Add(themes.Error, fmt.Sprint(" −", removed))
	}
	return row
}

// keepEnd shortens a path from its start, since its end says the most.
func keepEnd(text string, width int) string {
	text = paint.Clean(text)
	over := paint.Width(text) - width
	if over <= 0 {
		return text
	}
	for over >= 0 && text != "" {
		cluster, cells := paint.First(text)
		text, over = text[len(cluster):], over-cells
	}
	return "…" + text
}

// listKey moves in the side list, and reports whether it took the key.
func (s *Screen) listKey(event *tcell.EventKey) bool {
	before := s.list.Selected
	if by := rowsForLetter(event); by != 0 {
		s.list.Select(before + by)
	} else if event.Key() == tcell.KeyEnter || event.Key() == tcell.KeyRight {
		s.listFocused = false
		return true
	} else if !s.list.Key(event) {
		return false
	}
	s.followList(s.list.Selected < before)
	return true
}

func (s *Screen) listMouse(what tview.MouseAction, x, y int) bool {
	before := s.list.Selected
	if !s.list.Mouse(what, x, y) {
		return false
	}
	if s.list.Selected != before {
		s.followList(what == tview.MouseScrollUp)
	}
	return true
}

// followList shows what the list has selected. A title cannot be selected, so the selection goes on past it.
func (s *Screen) followList(upward bool) {
	for upward && s.entries[s.list.Selected].title != "" {
		s.list.Selected--
	}
	if e := s.entries[s.list.Selected]; e.heading != nil {
		s.page().view.GoTo(reader.Place{Line: e.heading.Line, EndLine: e.heading.Line})
	} else {
		s.showPage(e.page)
	}
}
