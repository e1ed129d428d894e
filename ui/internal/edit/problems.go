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

// problemsView is the Problems tab. It lists the diagnostics, with the details of the selected one below them.
type problemsView struct {
	*tview.Box
	theme          *themes.Theme
	loopPath       string            // the loop file that was checked
	activePath     string            // the file shown in the Loop tab
	inActiveFile   []loop.Diagnostic // the diagnostics of activePath
	diagnostics    []loop.Diagnostic // those of the loop, and then those of the test file that is shown
	ofLoop, ofTest []loop.Diagnostic
	list           widget.List
}

func newProblemsView(theme *themes.Theme) *problemsView {
	return &problemsView{Box: tview.NewBox(), theme: theme}
}

func (p *problemsView) set(path string, diagnostics []loop.Diagnostic) {
	p.loopPath, p.ofLoop = path, diagnostics
	p.setTests(p.ofTest)
}

// setTests replaces the problems of the test file.
func (p *problemsView) setTests(diagnostics []loop.Diagnostic) {
	p.ofTest, p.diagnostics = diagnostics, slices.Concat(p.ofLoop, diagnostics)
	p.list.Len = len(p.diagnostics)
	p.list.Select(p.list.Selected)
}

// setActiveFile records which file is shown and returns its problems. A problem in a prompt file is reported in the
// loop, with a note in the prompt file, so the note's position is used for it.
func (p *problemsView) setActiveFile(path string) []loop.Diagnostic {
	p.activePath, p.inActiveFile = path, nil
	for _, d := range p.diagnostics {
		for _, note := range d.Notes {
			if d.Span.File != path && note.Span.File == path {
				d.Span = note.Span
			}
		}
		if d.Span.File == path {
			p.inActiveFile = append(p.inActiveFile, d)
		}
	}
	return p.inActiveFile
}

// at returns the problem of the cursor's line: the last that starts at or before the cursor, or else the first.
func (p *problemsView) at(cursor loop.Pos) (found loop.Diagnostic, ok bool) {
	for _, d := range p.inActiveFile {
		onLine := d.Span.Start.Line <= cursor.Line && cursor.Line <= d.Span.End.Line
		if onLine && (!ok || d.Span.Start.Col <= cursor.Col) {
			found, ok = d, true
		}
	}
	return found, ok
}

func (p *problemsView) whyDisabled() string {
	if len(p.diagnostics) == 0 {
		return "there are no problems"
	}
	return ""
}

func (p *problemsView) badge() widget.Row {
	if len(p.diagnostics) == 0 {
		return nil
	}
	role, mark := severityStyle(p.diagnostics[max(slices.IndexFunc(p.diagnostics, func(d loop.Diagnostic) bool { return d.Severity == loop.Error }), 0)])
	return widget.Styled(role, fmt.Sprintf("%s%d ", mark, len(p.diagnostics)))
}

func (p *problemsView) location(d loop.Diagnostic) string {
	location := fmt.Sprintf("%d:%d", d.Span.Start.Line, d.Span.Start.Col)
	if d.Span.File != p.loopPath {
		location = filepath.Base(d.Span.File) + ":" + location
	}
	return location
}

func severityStyle(d loop.Diagnostic) (role themes.Role, mark string) {
	if d.Severity == loop.Error {
		return themes.Error, "✗ "
	}
	return themes.Warning, "! "
}

// inOtherFile names the file of a note, if it is not that of its problem.
func inOtherFile(note, problem loop.Span) string {
	if note.File == problem.File || note.File == "" {
		return ""
	}
	return " of " + filepath.Base(note.File)
}

func fullMessage(d loop.Diagnostic) string {
	return strings.TrimSuffix(d.Message, ".") + "; " + d.Suggestion
}

func (p *problemsView) Draw(screen tcell.Screen) {
	pen, area := widget.Pen{Screen: screen, Theme: p.theme, Background: themes.Text}, widget.RectOf(p.GetRect())
	if len(p.diagnostics) == 0 {
		pen.Placeholder(area, themes.OK, "✓ No problems.")
		return
	}
	selected := p.diagnostics[p.list.Selected]
	text := fullMessage(selected)
	for _, note := range selected.Notes {
		text += fmt.Sprintf("\nLine %d%s: %s", note.Span.Start.Line, inOtherFile(note.Span, selected.Span), note.Message)
	}
	detail := append([]widget.Row{widget.Section(selected.Code, area.W-2)}, widget.Wrapped(themes.Text, text, area.W-2)...)
	height := min(len(detail), area.H/2)
	pen.Paragraph(widget.Rect{X: area.X + 1, Y: area.Y + area.H - height, W: area.W - 2, H: height}, detail)
	area.H -= height
	p.list.Draw(pen, area, p.HasFocus(), func(i, _ int) widget.Row {
		return widget.Styled(severityStyle(p.diagnostics[i])).Add(themes.Dim, fmt.Sprintf("%-7s ", p.location(p.diagnostics[i]))).Add(themes.Text, p.diagnostics[i].Message)
	})
}

func (p *problemsView) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return widget.Keys(func(event *tcell.EventKey) { p.list.Key(event) })
}

func (p *problemsView) MouseHandler() widget.MouseHandler {
	return widget.Mouse(func(mouseAction tview.MouseAction, x, y int) { p.list.Mouse(mouseAction, x, y) })
}
