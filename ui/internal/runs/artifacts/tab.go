// Package artifacts is the Artifacts tab: the current run's documents, and beside them the selected one.
package artifacts

import (
	"cmp"
	"context"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

const scope action.Scope = "Artifacts"

// Tab is the Artifacts tab.
type Tab struct {
	*tview.Box
	tracker   *runs.Tracker
	theme     *themes.Theme
	pump      *screen.Pump
	run       *runs.Run
	documents []engine.Document
	list      widget.List
	pager     widget.Pager
	onPage    engine.Document // what the pager shows, or is about to
}

// New makes the tab.
func New(pump *screen.Pump, theme *themes.Theme, tracker *runs.Tracker) *Tab {
	a := &Tab{Box: tview.NewBox(), theme: theme, pump: pump, tracker: tracker}
	tracker.OnShow(func() { a.show(cmp.Or(tracker.Current(), &runs.Run{})) })
	return a
}

// WindowTab returns the tab as the window holds it.
func (a *Tab) WindowTab() *workbench.Tab {
	status := func() widget.Row { return display.StatusLine(a.tracker.Current()) }
	return &workbench.Tab{Name: scope, Pane: workbench.Bottom, View: a, Badge: a.badge, Status: status}
}

func (a *Tab) show(r *runs.Run) {
	if r != a.run {
		a.onPage = engine.Document{}
	}
	a.run, a.documents, a.list.Len = r, r.Documents.Files, len(r.Documents.Files)
	a.list.Select(a.list.Selected)
}

func (a *Tab) selected() engine.Document { return a.documents[a.list.Selected] }

func (a *Tab) badge() widget.Row {
	if slices.ContainsFunc(a.documents, func(d engine.Document) bool { return d.Broken }) {
		return widget.Styled(themes.Error, "✗ ")
	}
	return nil
}

// load reads and judges the selected document, if the pager holds another.
func (a *Tab) load() {
	r, snap, d := a.run, a.run.Snap, a.selected()
	if d == a.onPage {
		return
	}
	if d.File != a.onPage.File {
		a.pager = widget.Pager{}
	}
	a.onPage = d
	show := func(p page) {
		a.pump.Post(func() {
			if a.run == r && a.onPage == d {
				a.pager.Set(p.rows)
			}
		})
	}
	p := page{document: d, changes: display.Changes(r.Documents.ChangesOf(d.File))}
	a.pump.Go(func(ctx context.Context) {
		p.text, _, p.err = r.Handle.Read(d.File)
		show(p)
		if p.err == nil && d.Artifact != "" {
			verdict := r.Verdict(ctx, snap, d, false)
			p.verdict = &verdict
			show(p)
		}
	})
}

// Draw implements tview.Primitive.
func (a *Tab) Draw(screen tcell.Screen) {
	pen, area := widget.Pen{Screen: screen, Theme: a.theme, Background: themes.Text}, widget.RectOf(a.GetRect())
	if len(a.documents) == 0 {
		pen.Placeholder(area, themes.Dim, "The documents that a run writes appear here.")
		return
	}
	a.load() // Only a document that is looked at is read.
	left, right := display.Split(pen, area)
	a.list.Draw(pen, left, a.HasFocus(), a.row)
	a.pager.Draw(pen, right)
}

func (a *Tab) row(index, _ int) widget.Row {
	d := a.documents[index]
	row := widget.Styled(themes.Text, d.File+"  ")
	switch {
	case d.Broken:
		return row.Add(themes.Error, "✗ frozen, but changed")
	case d.FrozenBy != "":
		return row.Add(themes.Active, "frozen by "+d.FrozenBy)
	case d.Hash == "":
		return row.Add(themes.Dim, "not written")
	}
	return row
}

// InputHandler implements tview.Primitive.
func (a *Tab) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return widget.Keys(func(event *tcell.EventKey) {
		if key := event.Key(); (key == tcell.KeyUp || key == tcell.KeyDown) && a.list.Len > 1 {
			a.list.Key(event)
		} else {
			a.pager.Key(event)
		}
	})
}

// MouseHandler implements tview.Primitive.
func (a *Tab) MouseHandler() widget.MouseHandler {
	return widget.Mouse(func(what tview.MouseAction, x, y int) {
		a.list.Mouse(what, x, y)
		a.pager.Mouse(what, x, y)
	})
}
