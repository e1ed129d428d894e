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

// rehearseView is the Rehearse tab. It shows the path so far, the results to pick from, and the rendered prompt or
// command.
type rehearseView struct {
	listDetail
	walk    *walk // nil until a rehearsal starts
	choices []rehearse.Choice
	overlay *graph.Overlay
}

func newRehearseView(theme *themes.Theme) *rehearseView {
	return &rehearseView{listDetail: listDetail{Box: tview.NewBox(), theme: theme}}
}

func (v *rehearseView) show(w *walk) {
	v.walk, v.choices, v.overlay = w, w.Choices(), w.overlay()
	v.list.Len, v.list.Selected = len(v.choices), 0
	title, why := w.status()
	text, err := w.Prompt()
	role := themes.Text
	text = strings.TrimSpace(why + "\n" + text)
	if err != nil {
		role, text = themes.Error, "✗ A run would stop here: "+err.Error()
	}
	v.detail.ScrollToTop()
	v.detail.Set(func(width int) []widget.Row {
		return append([]widget.Row{title}, widget.Wrapped(role, text, width)...)
	})
}

func (v *rehearseView) play(r rehearse.Result) error {
	err := v.walk.play(r)
	if err == nil {
		v.show(v.walk)
	}
	return err
}

func (v *rehearseView) selected() rehearse.Choice { return v.choices[v.list.Selected] }

func (v *rehearseView) whyCannotRestart() string {
	return disabledUnless(v.walk != nil, "no rehearsal is under way")
}

func (v *rehearseView) whyCannotPlay() string {
	return disabledUnless(len(v.choices) > 0, "there is no result to pick")
}

func (v *rehearseView) whyCannotType() string {
	return disabledUnless(len(v.choices) > 0 && v.selected().Needs != "", "the loop does not use the text of this result")
}

func (v *rehearseView) whyNothingPlayed() string {
	return disabledUnless(v.walk != nil && len(v.walk.played) > 0, "no result has been played")
}

// disabledUnless returns "" if enabled is true, and the reason otherwise. It is a helper for action.Action.Off.
func disabledUnless(enabled bool, reason string) string {
	if enabled {
		return ""
	}
	return reason
}

func (v *rehearseView) Draw(screen tcell.Screen) {
	pen, area := widget.Pen{Screen: screen, Theme: v.theme, Background: themes.Text}, widget.RectOf(v.GetRect())
	if v.walk == nil {
		pen.Placeholder(area, themes.Dim, "Press F7 to rehearse the loop with results that you pick. No agent or command is run.")
		return
	}
	pen.Row(area.X+1, area.Y, area.W-2, pathRow(v.walk.path(), area.W-2))
	area.Y, area.H = area.Y+1, area.H-1
	v.draw(pen, area, "Pick a result", v.row)
}

func (v *rehearseView) row(index, _ int) widget.Row {
	c := v.choices[index]
	row := widget.Styled(themes.Text, c.Label)
	if c.Pattern != "" {
		row = row.Add(themes.String, " /"+c.Pattern+"/")
	}
	if c.To != "" {
		row = row.Add(themes.Dim, " → ").Add(themes.Accent, c.To)
	} else if slices.ContainsFunc(v.walk.innermost().Node().Edges, func(e loop.Edge) bool { return e.Label == c.Label && e.Parks() }) {
		row = row.Add(themes.Dim, " → park")
	}
	if c.Needs != "" && c.Pattern == "" {
		row = row.Add(themes.Dim, "  t types the "+c.Needs)
	}
	return row
}

// pathRow returns a row with as many of the last nodes of path as fit.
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
