package display

import (
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Split divides a tab into a list and what stands beside it.
func Split(pen widget.Pen, area widget.Rect) (left, right widget.Rect) {
	width := min(area.W*2/5, 52)
	pen.VerticalLine(area.X+width, area.Y, area.H, themes.Border)
	return widget.Rect{X: area.X, Y: area.Y, W: width, H: area.H}, widget.Rect{X: area.X + width + 2, Y: area.Y, W: area.W - width - 3, H: area.H}
}
