package edit

import (
	"slices"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// label is an open file in the strip.
type label struct {
	row   widget.Row
	front bool
	show  func()
}

func (s *Workspace) strip() []label {
	labels := make([]label, len(s.files))
	for i, f := range s.files {
		row := widget.Styled(themes.Dim, "  "+s.name(f)+" ")
		if f == s.front {
			row = widget.Styled(themes.Accent, " ▸"+s.name(f)+" ")
		}
		if f.Buffer().Dirty() {
			row = row.Add(themes.Warning, "● ")
		}
		labels[i] = label{row, f == s.front, func() { s.show(f) }}
	}
	return labels
}

func (s *Workspace) step(by int) {
	s.show(s.files[(slices.Index(s.files, s.front)+by+len(s.files))%len(s.files)])
}

// switcher offers the open files, the one in front last.
func (s *Workspace) switcher() {
	var choices []dialog.Choice
	after := slices.Index(s.files, s.front) + 1
	for _, f := range slices.Concat(s.files[after:], s.files[:after]) {
		choice := dialog.Choice{Name: s.name(f), Do: func() {
			s.show(f)
			s.shell.Show(loopTab)
		}}
		if path := f.Buffer().Path(); path != "" {
			choice.Name = s.relative(path)
		}
		if f.Buffer().Dirty() {
			choice.Detail = "not saved"
		}
		choices = append(choices, choice)
	}
	s.shell.Open(dialog.Pick("Open files", choices))
}

// drawStrip leaves out as many of the first files as it takes to show the one in front.
func (t *textView) drawStrip(screen tcell.Screen) {
	t.spots = nil
	if t.top.H == 0 {
		return
	}
	pen, labels := widget.Pen{Screen: screen, Theme: t.theme, Ground: themes.Dialog}, t.strip()
	pen.Fill(t.top)
	first := slices.IndexFunc(labels, func(l label) bool { return l.front })
	for need := labels[first].row.Width(); first > 0 && need+labels[first-1].row.Width() < t.top.W; first-- {
		need += labels[first-1].row.Width()
	}
	x := t.top.X
	if first > 0 {
		x += t.spots.Row(pen, x, t.top.Y, 1, widget.Styled(themes.Dim, "‹"), labels[first-1].show)
	}
	for _, l := range labels[first:] {
		x += t.spots.Row(pen, x, t.top.Y, t.top.X+t.top.W-x, l.row, l.show)
	}
}
