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
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// tests is the Tests tab: the cases, then the edges that none took.
type tests struct {
	split
	loopPath string
	report   rehearse.Report
	entries  []entry
	detailed int // the entry whose text is on show
	overlay  *graph.Overlay
}

// entry is a row of the tab.
type entry struct {
	row   widget.Row
	text  string
	place loop.Span // where Enter leads
}

func newTests(theme *themes.Theme) *tests {
	return &tests{split: split{Box: tview.NewBox(), theme: theme}}
}

func (s *Controller) runTests() {
	s.editor.WithLoop(func(l *loop.Loop) {
		path := rehearse.TestPath(l.Path)
		s.editor.WithSaved(path, func() {
			s.pump.Go(func(context.Context) {
				if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
					s.pump.Post(func() {
						s.shell.Say(themes.Warning, "There is no "+filepath.Base(path)+" yet. Rehearse with F7, and save the walk with s")
					})
					return
				}
				report := rehearse.RunFile(path)
				s.pump.Post(func() {
					s.tests.show(l.Path, path, report)
					s.shell.Show(testsTab)
				})
			})
		})
	})
}

func (s *Controller) goToEntry() {
	place := s.tests.entries[s.tests.list.At].place
	s.editor.Open(place.File, place.Start)
}

func (t *tests) show(loopPath, path string, r rehearse.Report) {
	t.loopPath, t.report, t.entries, t.detailed = loopPath, r, nil, -1
	t.overlay = &graph.Overlay{Untested: map[graph.Edge]bool{}}
	for _, d := range r.Faults {
		t.entries = append(t.entries, failure(d.Message, d))
	}
	for _, c := range r.Cases {
		if len(c.Failures) > 0 {
			t.entries = append(t.entries, failure(c.Name, c.Failures...))
		} else {
			t.entries = append(t.entries, entry{widget.Styled(themes.OK, "✓ ").Add(themes.Text, c.Name), "The case passes.", loop.Span{File: path}})
		}
	}
	for _, step := range r.Untaken {
		t.overlay.Untested[graph.Edge{From: step.From, Label: step.Edge, To: step.To}] = true
		edges := r.Loop.Node(step.From).Edges
		edge := edges[slices.IndexFunc(edges, func(e loop.Edge) bool { return e.Label == step.Edge && e.To == step.To })]
		row := widget.Styled(themes.Warning, "? ").Add(themes.Dim, step.From+": "+step.Edge+" → "+cmp.Or(step.To, "park"))
		t.entries = append(t.entries, entry{row, "No case takes this edge.", edge.Span})
	}
	t.list.Len = len(t.entries)
	t.list.Select(slices.IndexFunc(r.Cases, func(c rehearse.Case) bool { return len(c.Failures) > 0 }))
}

func failure(name string, found ...loop.Diagnostic) entry {
	var lines []string
	placed := func(at loop.Span, text string) {
		lines = append(lines, fmt.Sprintf("%s:%d: %s", filepath.Base(at.File), at.Start.Line, text))
	}
	for _, d := range found {
		placed(d.Span, strings.TrimSuffix(d.Message+"; "+d.Suggestion, "; "))
		for _, note := range d.Notes {
			placed(note.Span, note.Message)
		}
	}
	return entry{widget.Styled(themes.Error, "✗ ").Add(themes.Text, name), strings.Join(lines, "\n"), found[0].Span}
}

func (t *tests) none() string { return unless(len(t.entries) > 0, "no tests have run") }

func (t *tests) summary() widget.Row {
	switch r := t.report; {
	case len(r.Faults) > 0:
		return widget.Styled(themes.Error, "No case ran")
	case r.Loop != nil:
		return widget.Styled(themes.Text, fmt.Sprintf("%d passed, %d failed, %s untested", len(r.Cases)-r.Failed(), r.Failed(), widget.Count(len(r.Untaken), "edge")))
	}
	return nil
}

func (t *tests) Draw(screen tcell.Screen) {
	pen, area := widget.Pen{Screen: screen, Theme: t.theme, Ground: themes.Text}, widget.RectOf(t.GetRect())
	if len(t.entries) == 0 {
		pen.Placeholder(area, themes.Dim, "r runs the cases of the loop's test file. No agent and no command runs.")
		return
	}
	if e := t.entries[t.list.At]; t.detailed != t.list.At {
		t.detailed = t.list.At
		t.detail.Rewind()
		t.detail.Set(func(width int) []widget.Row {
			return append([]widget.Row{e.row}, widget.Wrapped(themes.Text, e.text, width)...)
		})
	}
	t.draw(pen, area, filepath.Base(rehearse.TestPath(t.loopPath)), func(i, _ int) widget.Row { return t.entries[i].row })
}
