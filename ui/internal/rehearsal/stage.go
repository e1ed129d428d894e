package rehearsal

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// stage is the Rehearse tab: the path so far, the results to pick from, and the rendered text.
type stage struct {
	split
	walk    *walk // nil before the first
	choices []rehearse.Choice
	overlay *graph.Overlay
}

func newStage(theme *themes.Theme) *stage {
	return &stage{split: split{Box: tview.NewBox(), theme: theme}}
}

func (s *stage) show(w *walk) {
	s.walk, s.choices, s.overlay = w, w.Choices(), w.overlay()
	s.list.Len, s.list.At = len(s.choices), 0
	title, why := w.standing()
	text, err := w.Prompt()
	role := themes.Text
	text = strings.TrimSpace(why + "\n" + text)
	if err != nil {
		role, text = themes.Error, "✗ A run would stop here: "+err.Error()
	}
	s.detail.Rewind()
	s.detail.Set(func(width int) []widget.Row {
		return append([]widget.Row{title}, widget.Wrapped(role, text, width)...)
	})
}

func (s *stage) play(r rehearse.Result) error {
	err := s.walk.play(r)
	if err == nil {
		s.show(s.walk)
	}
	return err
}

func (s *stage) choice() rehearse.Choice { return s.choices[s.list.At] }

func (s *stage) noWalk() string { return unless(s.walk != nil, "no rehearsal is under way") }

func (s *stage) noChoice() string { return unless(len(s.choices) > 0, "there is no result to pick") }

func (s *stage) noText() string {
	return unless(len(s.choices) > 0 && s.choice().Needs != "", "the loop reads no text of this result")
}

func (s *stage) nothingPlayed() string {
	return unless(s.walk != nil && len(s.walk.played) > 0, "no result has been played")
}

func unless(holds bool, why string) string {
	if holds {
		return ""
	}
	return why
}

func (s *stage) Draw(screen tcell.Screen) {
	pen, area := widget.Pen{Screen: screen, Theme: s.theme, Ground: themes.Text}, widget.RectOf(s.GetRect())
	if s.walk == nil {
		pen.Placeholder(area, themes.Dim, "F7 walks the loop with results that you pick. No agent and no command runs.")
		return
	}
	pen.Row(area.X+1, area.Y, area.W-2, pathRow(s.walk.path(), area.W-2))
	area.Y, area.H = area.Y+1, area.H-1
	s.draw(pen, area, "Pick a result", s.row)
}

func (s *stage) row(index, _ int) widget.Row {
	c := s.choices[index]
	row := widget.Styled(themes.Text, c.Label)
	if c.Pattern != "" {
		row = row.Add(themes.String, " /"+c.Pattern+"/")
	}
	if c.To != "" {
		row = row.Add(themes.Dim, " → ").Add(themes.Accent, c.To)
	} else if slices.ContainsFunc(s.walk.node().Edges, func(e loop.Edge) bool { return e.Label == c.Label && e.Parks() }) {
		row = row.Add(themes.Dim, " → park")
	}
	if c.Needs != "" && c.Pattern == "" {
		row = row.Add(themes.Dim, "  t types the "+c.Needs)
	}
	return row
}

// pathRow names as much of a path's end as fits.
func pathRow(path []string, width int) widget.Row {
	const title, arrow = "Path: ", " → "
	text := ""
	for _, id := range slices.Backward(path) {
		if text != "" && paint.Width(title+"…"+arrow+id+text) > width {
			text = "…" + text
			break
		}
		text = arrow + id + text
	}
	return widget.Styled(themes.Dim, title).Add(themes.Text, strings.TrimPrefix(text, arrow))
}
