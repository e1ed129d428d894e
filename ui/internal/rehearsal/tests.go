package rehearsal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/graph/diagram"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// testsView is the Tests tab. It lists the cases, and then the edges that no case takes.
type testsView struct {
	listDetail
	loopPath    string
	report      rehearse.Report
	entries     []entry
	detailIndex int // the index of the entry whose text is shown
	overlay     *graph.Overlay
}

// entry is a row of the tab.
type entry struct {
	row      widget.Row
	text     string
	location loop.Span // the position that Enter opens
}

func newTestsView(theme *themes.Theme) *testsView {
	return &testsView{listDetail: listDetail{Box: tview.NewBox(), theme: theme}}
}

func (c *Controller) runTests() {
	c.editor.WithLoop(func(l *loop.Loop) {
		path := rehearse.TestPath(l.Path)
		c.editor.WithSaved(path, func() {
			c.pump.Go(func(context.Context) {
				if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
					c.pump.Post(func() {
						c.window.Say(themes.Warning, "There is no "+filepath.Base(path)+" yet. Rehearse with F7, and press s to save the rehearsal as a test")
					})
					return
				}
				report := rehearse.RunFile(path)
				c.pump.Post(func() {
					c.tests.show(l.Path, path, report)
					c.window.ShowTab(testsTab)
				})
			})
		})
	})
}

func (c *Controller) goToEntry() {
	location := c.tests.entries[c.tests.list.Selected].location
	c.editor.Open(location.File, location.Start)
}

func (t *testsView) show(loopPath, path string, r rehearse.Report) {
	t.loopPath, t.report, t.entries, t.detailIndex = loopPath, r, nil, -1
	t.overlay = &graph.Overlay{Untested: map[graph.Edge]bool{}}
	for _, d := range r.Faults {
		t.entries = append(t.entries, failureEntry(d.Message, d))
	}
	for _, c := range r.Cases {
		if len(c.Failures) > 0 {
			t.entries = append(t.entries, failureEntry(c.Name, c.Failures...))
		} else {
			t.entries = append(t.entries, entry{widget.Styled(themes.OK, "✓ ").Add(themes.Text, c.Name), "The case passes.", loop.Span{File: path}})
		}
	}
	var defaults []string
	var firstDefault loop.Span
	for _, step := range r.Untaken {
		t.overlay.Untested[graph.Edge{From: step.From, Label: step.Edge, To: step.To}] = true
		edges := r.Loop.Node(step.From).Edges
		edge := edges[slices.IndexFunc(edges, func(e loop.Edge) bool { return e.Label == step.Edge && e.To == step.To })]
		text := step.From + ": " + step.Edge + " → " + cmp.Or(step.To, "park")
		if diagram.Inherited(r.Loop.Node(step.From), edge) {
			defaults, firstDefault = append(defaults, text), cmp.Or(firstDefault, edge.Span)
		} else {
			t.entries = append(t.entries, entry{untestedRow(text), "No case takes this edge.", edge.Span})
		}
	}
	if defaults != nil {
		row := untestedRow(widget.Count(len(defaults), "edge") + " from defaults")
		t.entries = append(t.entries, entry{row, "No case takes:\n" + strings.Join(defaults, "\n"), firstDefault})
	}
	t.list.Len = len(t.entries)
	t.list.Select(slices.IndexFunc(r.Cases, func(c rehearse.Case) bool { return len(c.Failures) > 0 }))
}

func untestedRow(text string) widget.Row {
	return widget.Styled(themes.Warning, "? ").Add(themes.Dim, text)
}

func failureEntry(name string, found ...loop.Diagnostic) entry {
	var lines []string
	addLine := func(at loop.Span, text string) {
		lines = append(lines, fmt.Sprintf("%s:%d: %s", filepath.Base(at.File), at.Start.Line, text))
	}
	for _, d := range found {
		addLine(d.Span, strings.TrimSuffix(d.Message+"; "+d.Suggestion, "; "))
		for _, note := range d.Notes {
			addLine(note.Span, note.Message)
		}
	}
	return entry{widget.Styled(themes.Error, "✗ ").Add(themes.Text, name), strings.Join(lines, "\n"), found[0].Span}
}

func (t *testsView) whyDisabled() string {
	return disabledUnless(len(t.entries) > 0, "no tests have run")
}

func (t *testsView) summary() widget.Row {
	switch r := t.report; {
	case len(r.Faults) > 0:
		return widget.Styled(themes.Error, "No case ran")
	case r.Loop != nil:
		return widget.Styled(themes.Text, fmt.Sprintf("%d passed, %d failed, %s untested", len(r.Cases)-r.Failed(), r.Failed(), widget.Count(len(r.Untaken), "edge")))
	}
	return nil
}

func (t *testsView) Draw(screen tcell.Screen) {
	pen, area := widget.Pen{Screen: screen, Theme: t.theme, Background: themes.Text}, widget.RectOf(t.GetRect())
	if len(t.entries) == 0 {
		pen.Placeholder(area, themes.Dim, "Press r to run the cases in the loop's test file. No agent or command is run.")
		return
	}
	if e := t.entries[t.list.Selected]; t.detailIndex != t.list.Selected {
		t.detailIndex = t.list.Selected
		t.detail.ScrollToTop()
		t.detail.Set(func(width int) []widget.Row {
			return append([]widget.Row{e.row}, widget.Wrapped(themes.Text, e.text, width)...)
		})
	}
	t.draw(pen, area, filepath.Base(rehearse.TestPath(t.loopPath)), func(i, _ int) widget.Row { return t.entries[i].row })
}
