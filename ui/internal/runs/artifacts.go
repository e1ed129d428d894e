package runs

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// artifacts is the Artifacts tab: the run's documents, and beside them the selected one.
type artifacts struct {
	*tview.Box
	theme     *themes.Theme
	pump      *screen.Pump
	run       *run
	documents []engine.Document
	list      widget.List
	pager     widget.Pager
	paged     engine.Document // what the pager shows, or is about to
}

func newArtifacts(theme *themes.Theme, pump *screen.Pump) *artifacts {
	return &artifacts{Box: tview.NewBox(), theme: theme, pump: pump}
}

func (a *artifacts) show(r *run) {
	if r != a.run {
		a.paged = engine.Document{}
	}
	a.run, a.documents, a.list.Len = r, r.shelf.documents, len(r.shelf.documents)
	a.list.Select(a.list.At)
}

func (a *artifacts) empty() string {
	if len(a.documents) == 0 {
		return "there is no document"
	}
	return ""
}

func (a *artifacts) selected() engine.Document { return a.documents[a.list.At] }

func (a *artifacts) badge() widget.Row {
	if slices.ContainsFunc(a.documents, func(d engine.Document) bool { return d.Broken }) {
		return widget.Styled(themes.Error, "✗ ")
	}
	return nil
}

// load reads and judges the selected document, if the pager holds another.
func (a *artifacts) load() {
	r, snap, d := a.run, a.run.snap, a.selected()
	if d == a.paged {
		return
	}
	if d.File != a.paged.File {
		a.pager = widget.Pager{}
	}
	a.paged = d
	show := func(p page) {
		a.pump.Post(func() {
			if a.run == r && a.paged == d {
				a.pager.Set(p.rows)
			}
		})
	}
	p := page{document: d, changes: r.shelf.changeOf(d.File)}
	a.pump.Go(func(ctx context.Context) {
		p.text, _, p.err = r.handle.Read(d.File)
		show(p)
		if p.err == nil && d.Artifact != "" {
			verdict := r.judge.verdict(ctx, snap, d, false)
			p.verdict = &verdict
			show(p)
		}
	})
}

// page is what the tab shows of one document.
type page struct {
	document engine.Document
	changes  []dialog.Change
	text     string
	err      error
	verdict  *engine.Verdict
}

func (p page) rows(width int) (rows []widget.Row) {
	switch {
	case errors.Is(p.err, fs.ErrNotExist):
		rows = widget.Wrapped(themes.Dim, "There is no such file.", width)
	case p.err != nil:
		rows = widget.Wrapped(themes.Error, p.err.Error(), width)
	case p.document.Artifact != "":
		rows = widget.Verdict(p.verdict, width)
	}
	for _, c := range p.changes {
		rows = append(rows, c.Rows(width)...)
	}
	if p.err != nil {
		return rows
	}
	return append(append(rows, widget.Section(p.document.File, width)), widget.Document(p.text, width)...)
}

func (a *artifacts) Draw(screen tcell.Screen) {
	pen, area := widget.Pen{Screen: screen, Theme: a.theme, Ground: themes.Text}, widget.RectOf(a.GetRect())
	if len(a.documents) == 0 {
		pen.Placeholder(area, themes.Dim, "The documents that a run writes appear here.")
		return
	}
	a.load() // Only a document that is looked at is read.
	left, right := split(pen, area)
	a.list.Draw(pen, left, a.HasFocus(), a.row)
	a.pager.Draw(pen, right)
}

func (a *artifacts) row(index, _ int) widget.Row {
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

func (a *artifacts) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return widget.Keys(func(event *tcell.EventKey) {
		if key := event.Key(); (key == tcell.KeyUp || key == tcell.KeyDown) && a.list.Len > 1 {
			a.list.Key(event)
		} else {
			a.pager.Key(event)
		}
	})
}

func (a *artifacts) MouseHandler() widget.MouseHandler {
	return widget.Mouse(func(what tview.MouseAction, x, y int) {
		a.list.Mouse(what, x, y)
		a.pager.Mouse(what, x, y)
	})
}
