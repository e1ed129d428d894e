package edit

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// problems is the Problems tab: the diagnostics, and under them the selected one in full.
type problems struct {
	*tview.Box
	theme *themes.Theme
	path  string            // of the text that was checked
	front string            // of the text in the Loop tab
	here  []loop.Diagnostic // those of front
	found []loop.Diagnostic
	list  widget.List
}

func newProblems(theme *themes.Theme) *problems { return &problems{Box: tview.NewBox(), theme: theme} }

func (p *problems) set(path string, found []loop.Diagnostic) {
	p.path, p.found, p.list.Len = path, found, len(found)
	p.list.Select(p.list.At)
}

// focus gives the problems of one file. Those of a prompt file stand in the loop, with a note at their own place.
func (p *problems) focus(path string) []loop.Diagnostic {
	p.front, p.here = path, nil
	for _, d := range p.found {
		for _, note := range d.Notes {
			if d.Span.File != path && note.Span.File == path {
				d.Span = note.Span
			}
		}
		if d.Span.File == path {
			p.here = append(p.here, d)
		}
	}
	return p.here
}

// at returns the problem of the cursor's line: the last that starts at or before the cursor, or else the first.
func (p *problems) at(cursor loop.Pos) (found loop.Diagnostic, ok bool) {
	for _, d := range p.here {
		onLine := d.Span.Start.Line <= cursor.Line && cursor.Line <= d.Span.End.Line
		if onLine && (!ok || d.Span.Start.Col <= cursor.Col) {
			found, ok = d, true
		}
	}
	return found, ok
}

func (p *problems) none() string {
	if len(p.found) == 0 {
		return "there are no problems"
	}
	return ""
}

func (p *problems) badge() widget.Row {
	if len(p.found) == 0 {
		return nil
	}
	role, mark := severity(p.found[max(slices.IndexFunc(p.found, func(d loop.Diagnostic) bool { return d.Severity == loop.Error }), 0)])
	return widget.Styled(role, fmt.Sprintf("%s%d ", mark, len(p.found)))
}

func (p *problems) place(d loop.Diagnostic) string {
	place := fmt.Sprintf("%d:%d", d.Span.Start.Line, d.Span.Start.Col)
	if d.Span.File != p.path {
		place = filepath.Base(d.Span.File) + ":" + place
	}
	return place
}

func severity(d loop.Diagnostic) (role themes.Role, mark string) {
	if d.Severity == loop.Error {
		return themes.Error, "✗ "
	}
	return themes.Warning, "! "
}

func sentence(d loop.Diagnostic) string {
	return strings.TrimSuffix(d.Message, ".") + "; " + d.Suggestion
}

func (p *problems) Draw(screen tcell.Screen) {
	pen, area := widget.Pen{Screen: screen, Theme: p.theme, Ground: themes.Text}, widget.RectOf(p.GetRect())
	if len(p.found) == 0 {
		pen.Placeholder(area, themes.OK, "✓ No problems.")
		return
	}
	selected := p.found[p.list.At]
	text := sentence(selected)
	for _, note := range selected.Notes {
		text += fmt.Sprintf("\nLine %d: %s", note.Span.Start.Line, note.Message)
	}
	detail := append([]widget.Row{widget.Section(selected.Code, area.W-2)}, widget.Wrapped(themes.Text, text, area.W-2)...)
	height := min(len(detail), area.H/2)
	pen.Paragraph(widget.Rect{X: area.X + 1, Y: area.Y + area.H - height, W: area.W - 2, H: height}, detail)
	area.H -= height
	p.list.Draw(pen, area, p.HasFocus(), func(i, _ int) widget.Row {
		return widget.Styled(severity(p.found[i])).Add(themes.Dim, fmt.Sprintf("%-7s ", p.place(p.found[i]))).Add(themes.Text, p.found[i].Message)
	})
}

func (p *problems) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return widget.Keys(func(event *tcell.EventKey) { p.list.Key(event) })
}

func (p *problems) MouseHandler() widget.MouseHandler {
	return widget.Mouse(func(what tview.MouseAction, x, y int) { p.list.Mouse(what, x, y) })
}
