package output

import (
	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

const followHint = " ↓ End "

// Draw draws the rows that were loaded last. It never reads the file.
func (v *View) Draw(screen tcell.Screen) {
	x, y, width, height := v.GetInnerRect()
	v.mu.Lock()
	if v.request.width != width || v.request.height != height {
		v.request.width, v.request.height = width, height
		v.Refresh()
	}
	shown, placeholder, loading := v.shown, v.placeholder, !v.shown.loaded && v.request.path != ""
	selected := v.selection
	v.mu.Unlock()
	if width <= 0 || height <= 0 {
		return
	}

	base := v.theme.Style(themes.Text)
	paint.Fill(screen, x, y, width, height, base)
	if len(shown.rows) == 0 && !loading {
		role := themes.Dim
		if shown.errorText != "" {
			placeholder, role = shown.errorText, themes.Error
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
			style := c.style.over(base, v.theme.NoColor())
			switch {
			case c.match == currentMatch:
				style = v.theme.Style(themes.SearchMatch).Bold(true).Underline(true)
			case selected.contains(c):
				style = v.theme.Style(themes.Selection)
			case c.match == otherMatch:
				style = v.theme.Style(themes.SearchMatch)
			}
			used += paint.Text(screen, x+used, y+i, c.width, c.text, style)
		}
	}
	if hint := paint.Width(followHint); shown.scrolled && width > hint {
		paint.Text(screen, x+width-hint, y+height-1, hint, followHint, v.theme.Style(themes.Selection))
	}
}
