package review

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// mostMessageRows leaves room for the page when a message is long.
const mostMessageRows = 5

func (s *Screen) messageRows(width int) []widget.Row {
	switch {
	case s.busy():
		return widget.Wrapped(themes.Dim, "◷ Checking…", width)
	case s.message.Text == "":
		return nil
	}
	rows := widget.Wrapped(s.message.Role, s.message.Text, width)
	return rows[:min(len(rows), mostMessageRows)]
}

// editorLabel returns what stands before the editor.
func (s *Screen) editorLabel() string {
	if s.mode == deciding {
		return verbOf(s.decision.move) + ": "
	}
	return ""
}

// editorRows returns the height of the editor, which has a row to spare so that it grows before it scrolls.
func (s *Screen) editorRows(width int) int {
	return min(max(len(paint.Wrap(s.text.GetText()+".", max(width-paint.Width(s.editorLabel()), 1))), 1)+1, mostEditorRows)
}

// panelHeight returns the rows that the panel under the page needs, its rule included. It is 0 if the panel is empty.
func (s *Screen) panelHeight(width int) int {
	rows := len(s.messageRows(width))
	switch s.mode {
	case reading:
	case searching:
		rows++
	case commenting:
		rows += s.editorRows(width)
	case deciding:
		rows += len(s.gate.Ask) + s.editorRows(width)
	}
	return rows + min(rows, 1)
}

func (s *Screen) panelTitle() string {
	switch s.mode {
	case commenting:
		return " Comment on " + placeName(s.draft.Comments[s.editing].Comment) + " "
	case deciding:
		return " " + display.Join(" · ", verbOf(s.decision.move)+" "+destinationOf(s.decision.move), s.decisionFacts()) + " "
	default:
		return ""
	}
}

// decisionFacts says what goes with the decision, and how much was marked as viewed.
func (s *Screen) decisionFacts() string {
	var comments, progress string
	if len(s.draft.Comments) > 0 {
		comments = "with " + widget.Count(len(s.draft.Comments), "comment")
	}
	viewed := 0
	for _, p := range s.pages[1:] {
		if s.draft.Viewed[p.viewedKey()] {
			viewed++
		}
	}
	if viewed > 0 {
		progress = fmt.Sprintf("%d of %d viewed", viewed, len(s.pages)-1)
	}
	return display.Join(" · ", comments, progress)
}

// drawPanel draws the search field, the comment or the decision that is being written, and then the message.
func (s *Screen) drawPanel(pen widget.Pen, area widget.Rect) {
	x, y, width, bottom := area.X+2, area.Y+1, area.W-4, area.Y+area.H
	pen.Row(area.X, area.Y, area.W, widget.Styled(themes.BorderFocused, "├"+strings.Repeat("─", area.W-2)+"┤"))
	pen.Row(x, area.Y, width, widget.Styled(themes.Title, s.panelTitle()))
	message := s.messageRows(width)
	message = message[:min(len(message), max(area.H-2, 1))]
	bottom -= len(message)
	pen.Paragraph(widget.Rect{X: x, Y: bottom, W: width, H: len(message)}, message)
	switch s.mode {
	case reading:
		return
	case searching:
		used := pen.Row(x, y, width, widget.Styled(themes.Accent, "Search all files: "))
		s.search.Draw(pen, x+used, y, width-used, true)
		return
	case deciding:
		room := max(bottom-y-1, 1)
		first := max(min(s.decision.focus, len(s.gate.Ask)-1)-room+1, 0)
		for i := first; i < min(len(s.gate.Ask), first+room); i++ {
			s.drawValue(pen, i, x, y, width)
			y++
		}
	case commenting:
	}
	s.drawEditor(pen, widget.Rect{X: x, Y: y, W: width, H: bottom - y})
}

func (s *Screen) drawEditor(pen widget.Pen, area widget.Rect) {
	used := pen.Row(area.X, area.Y, area.W/2, widget.Styled(themes.Accent, s.editorLabel()))
	s.text.SetTextStyle(pen.Theme.On(themes.Text, pen.Background)).SetPlaceholderStyle(pen.Theme.On(themes.Dim, pen.Background))
	s.text.SetSelectedStyle(pen.Theme.On(themes.Text, themes.Selection))
	_, background, _ := pen.Theme.On(themes.Text, pen.Background).Decompose()
	s.text.SetBackgroundColor(background)
	s.text.SetRect(area.X+used, area.Y, area.W-used, area.H)
	s.text.Blur()
	if _, onValue := s.focusedInput(); !onValue {
		s.text.Focus(ignoreFocus)
	}
	s.text.Draw(pen.Screen)
}

// drawValue draws one value of the gate's ask.
func (s *Screen) drawValue(pen widget.Pen, index, x, y, width int) {
	input, focused := s.gate.Ask[index], index == s.decision.focus
	value, label := s.draft.Values[input.Name], widget.Styled(themes.Dim, input.Name+": ")
	if focused {
		label = widget.Styled(themes.Accent, "▸ "+input.Name+": ")
	}
	used := s.clickAreas.Row(pen, x, y, width/2, label, func() { s.focusField(index) })
	x, width = x+used, width-used
	if focused && input.Choices == nil {
		s.decision.value.Draw(pen, x, y, width/2, true)
		x, width = x+width/2, width-width/2
	}
	var row widget.Row
	switch {
	case input.Choices != nil:
		row = widget.Styled(themes.Accent, "‹ "+cmp.Or(value, input.Default, "none")+" ›")
	case value != "" && !focused:
		row = widget.Styled(themes.Text, value)
	case value == "" && input.Default != "":
		row = widget.Styled(themes.Dim, "default: "+input.Default)
	case value == "" && input.Required:
		row = widget.Styled(themes.Warning, "required")
	}
	s.clickAreas.Row(pen, x, y, width, row.Add(themes.Dim, "  "+input.Description), func() {
		s.focusField(index)
		if input.Choices != nil {
			s.cycleValue(1)
		}
	})
}
