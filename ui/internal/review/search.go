package review

import (
	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/ui/internal/action"
)

func (s *Screen) startSearch() {
	s.mode, s.search.Preselected = searching, true
}

func (s *Screen) searchActions() action.Table {
	return action.Table{
		command("Find", "Find", func() {
			s.mode = reading
			s.clearSearch()
			s.query = s.search.Text()
			if s.query != "" {
				s.find(false)
			}
		}, "Enter"),
		command("Back", "Back", func() { s.mode = reading }, "Esc"),
	}
}

func (s *Screen) clearSearch() {
	s.query = ""
	for _, p := range s.pages {
		if p.view != nil {
			p.view.Find("", false)
		}
	}
}

// find goes to the next match or the previous one, through all pages and around the end.
func (s *Screen) find(backward bool) {
	s.listFocused = false
	if view := s.page().view; view != nil && view.Find(s.query, backward) {
		return
	}
	direction, edge := 1, tcell.KeyHome
	if backward {
		direction, edge = -1, tcell.KeyEnd
	}
	for step := 1; step <= len(s.pages); step++ {
		index := (s.current + step*direction + len(s.pages)) % len(s.pages)
		if !s.pages[index].contains(s.query) {
			continue
		}
		s.showPage(index)
		view := s.page().view
		view.Key(tcell.NewEventKey(edge, 0, tcell.ModNone))
		// Find skips the cursor's own line, so a step back is needed to reach a match at the very edge.
		if view.Find(s.query, backward) {
			view.Find(s.query, !backward)
		}
		return
	}
	s.Warn("No document or changed file has “" + s.query + "”.")
}
