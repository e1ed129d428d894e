package workbench

import (
	"slices"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// drawTabs draws the names of a pane's tabs in its top border. An arrow stands for those that do not fit.
func (l *layout) drawTabs(pen widget.Pen, pane Pane, spots *widget.ClickAreas) {
	tabs := slices.DeleteFunc(slices.Clone(l.tabs), func(tab *Tab) bool { return !l.lists(pane, tab) })
	labels := make([]widget.Row, len(tabs))
	for i, tab := range tabs {
		labels[i] = l.label(tab, tab == l.front[pane] && l.frames[pane].H > 1)
	}
	frame := l.frames[pane]
	x, end := frame.X+1, frame.X+frame.W-1
	first, last, gap := fitLabels(labels, slices.Index(tabs, l.front[pane]), end-x)
	put := func(row widget.Row, tab *Tab) {
		x += gap + spots.Row(pen, x, frame.Y, end-x, row, func() { l.focus(tab) })
	}
	if first > 0 {
		put(widget.Styled(themes.Accent, " ‹"), tabs[first-1])
	}
	for i := first; i <= last; i++ {
		put(labels[i], tabs[i])
	}
	if last < len(tabs)-1 {
		put(widget.Styled(themes.Accent, "› "), tabs[last+1])
	}
	// While the user writes, the rest of the bottom pane's row tells how the run stands.
	if watched := l.mainTab(Watching); watched != nil && pane == Bottom && l.current == Writing && !l.singlePane() {
		status := watched.paddedStatus()
		x = min(max(x, end-status.Width()), end)
		put(status, watched)
	}
}

// lists reports whether a pane's row names a tab. The tabs of a hidden pane are named in another, so that a click reaches them.
func (l *layout) lists(pane Pane, tab *Tab) bool {
	return tab.Pane == pane || l.singlePane() || l.current == Watching && tab.Pane == Left && pane == Bottom
}

func (l *layout) label(tab *Tab, inFront bool) widget.Row {
	row := widget.Styled(themes.Dim, " "+string(tab.Name)+" ")
	if tab == l.focused {
		row = widget.Styled(themes.Accent, " ▸ "+string(tab.Name)+" ")
	} else if inFront {
		row[0].Role = themes.Title
	}
	if tab.Badge != nil {
		row = append(row, tab.Badge()...)
	}
	return row
}

// fitLabels chooses the labels to show around the one in front, and the gap between them.
func fitLabels(labels []widget.Row, front, width int) (first, last, gap int) {
	total := 0
	for _, label := range labels {
		total += label.Width()
	}
	last = len(labels) - 1
	if total+last <= width {
		return 0, last, 1
	}
	if total <= width {
		return 0, last, 0
	}
	const arrows = 4
	for total > width-arrows && first < last {
		if last-front >= front-first {
			total, last = total-labels[last].Width(), last-1
		} else {
			total, first = total-labels[first].Width(), first+1
		}
	}
	return first, last, 0
}
