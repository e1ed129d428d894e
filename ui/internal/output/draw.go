package output

import (
	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

const followHint = " ↓ End "

// Draw paints the rows read last; it never touches the file.
func (v *View) Draw(screen tcell.Screen) {
	x, y, width, height := v.GetInnerRect()
	v.mu.Lock()
	if v.asked.width != width || v.asked.height != height {
		v.asked.width, v.asked.height = width, height
		v.Refresh()
	}
	shown, placeholder, loading := v.shown, v.placeholder, !v.shown.loaded && v.asked.path != ""
	selected := v.selection
	v.mu.Unlock()
	if width <= 0 || height <= 0 {
		return
	}

	base := v.theme.Style(themes.Text)
	paint.Fill(screen, x, y, width, height, base)
	if len(shown.rows) == 0 && !loading {
		role := themes.Dim
		if shown.problem != "" {
			placeholder, role = shown.problem, themes.Error
		}
		lines := paint.Wrap(placeholder, width)
		for i, line := range lines[:min(len(lines), height)] {
			paint.Text(screen, x, y+i, width, line, v.theme.Style(role))
		}
	}
	for i, cells := range shown.rows[:min(len(shown.rows), height)] {
		used := 0
		for _, c := range cells {
			if used+c.width > width {
				break
			}
			style := c.pen.on(base, v.theme.NoColor())
			switch {
			case c.mark == theMatch:
				style = v.theme.Style(themes.SearchMatch).Bold(true).Underline(true)
			case selected.has(c):
				style = v.theme.Style(themes.Selection)
			case c.mark == aMatch:
				style = v.theme.Style(themes.SearchMatch)
			}
			used += paint.Text(screen, x+used, y+i, c.width, c.text, style)
		}
	}
	if hint := paint.Width(followHint); shown.scrolled && width > hint {
		paint.Text(screen, x+width-hint, y+height-1, hint, followHint, v.theme.Style(themes.Selection))
	}
}
