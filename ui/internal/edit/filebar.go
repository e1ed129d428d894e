package edit

import (
	"slices"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// fileLabel is the entry of an open file in the file bar, which is the row above the text.
type fileLabel struct {
	row    widget.Row
	active bool
	show   func()
}

func (w *Workspace) fileLabels() []fileLabel {
	labels := make([]fileLabel, len(w.files))
	for i, f := range w.files {
		row := widget.Styled(themes.Dim, "  "+w.displayName(f)+" ")
		if f == w.active {
			row = widget.Styled(themes.Accent, " ▸"+w.displayName(f)+" ")
		}
		if f.Buffer().Dirty() {
			row = row.Add(themes.Warning, "● ")
		}
		labels[i] = fileLabel{row, f == w.active, func() { w.show(f) }}
	}
	return labels
}

func (w *Workspace) cycleFile(by int) {
	w.show(w.files[(slices.Index(w.files, w.active)+by+len(w.files))%len(w.files)])
}

// pickOpenFile lets the user switch to an open file. The active file is listed last.
func (w *Workspace) pickOpenFile() {
	var choices []dialog.Choice
	after := slices.Index(w.files, w.active) + 1
	for _, f := range slices.Concat(w.files[after:], w.files[:after]) {
		choice := dialog.Choice{Name: w.displayName(f), Do: func() {
			w.show(f)
			w.window.ShowTab(loopTab)
		}}
		if path := f.Buffer().Path(); path != "" {
			choice.Name = w.relative(path)
		}
		if f.Buffer().Dirty() {
			choice.Detail = "not saved"
		}
		choices = append(choices, choice)
	}
	w.window.OpenDialog(dialog.Pick("Open files", choices))
}

// drawFileBar draws the names of the open files. It skips as many of the first ones as it must to show the active one.
func (t *textView) drawFileBar(screen tcell.Screen) {
	t.clickAreas = nil
	if t.fileBar.H == 0 {
		return
	}
	pen, labels := widget.Pen{Screen: screen, Theme: t.theme, Background: themes.Dialog}, t.fileLabels()
	pen.Fill(t.fileBar)
	first := slices.IndexFunc(labels, func(l fileLabel) bool { return l.active })
	for used := labels[first].row.Width(); first > 0 && used+labels[first-1].row.Width() < t.fileBar.W; first-- {
		used += labels[first-1].row.Width()
	}
	x := t.fileBar.X
	if first > 0 {
		x += t.clickAreas.Row(pen, x, t.fileBar.Y, 1, widget.Styled(themes.Dim, "‹"), labels[first-1].show)
	}
	for _, l := range labels[first:] {
		x += t.clickAreas.Row(pen, x, t.fileBar.Y, t.fileBar.X+t.fileBar.W-x, l.row, l.show)
	}
}
