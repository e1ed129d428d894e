package runs

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// artifacts is the Artifacts tab: the run's documents, and beside them the selected one.
type artifacts struct {
	*tview.Box
	theme     *themes.Theme
	pump      *screen.Pump
	handle    *engine.Run
	snap      engine.Snapshot
	documents []engine.Document
	list      widget.List
	pager     widget.Pager
	paged     engine.Document // what the pager shows, or is about to
}

func newArtifacts(theme *themes.Theme, pump *screen.Pump) *artifacts {
	return &artifacts{Box: tview.NewBox(), theme: theme, pump: pump}
}

func (a *artifacts) show(handle *engine.Run, snap engine.Snapshot, documents []engine.Document) {
	if handle != a.handle {
		a.paged = engine.Document{}
	}
	a.handle, a.snap, a.documents, a.list.Len = handle, snap, documents, len(documents)
	a.list.Select(a.list.At)
}

func (a *artifacts) empty() string {
	if len(a.documents) == 0 {
		return "there is no document"
	}
	return ""
}

func (a *artifacts) selectedPath() string {
	return filepath.Join(a.handle.Dir(), a.documents[a.list.At].File)
}

func (a *artifacts) badge() widget.Row {
	if slices.ContainsFunc(a.documents, func(d engine.Document) bool { return d.Broken }) {
		return widget.Styled(themes.Error, "✗ ")
	}
	return nil
}

// load reads and judges the selected document, if the pager holds another.
func (a *artifacts) load() {
	handle, snap, d := a.handle, a.snap, a.documents[a.list.At]
	if d == a.paged {
		return
	}
	if d.File != a.paged.File {
		a.pager = widget.Pager{}
	}
	a.paged = d
	a.pump.Go(func(ctx context.Context) {
		render, err := readDocument(ctx, handle, snap, d)
		if err != nil {
			render = func(width int) []widget.Row { return widget.Wrapped(themes.Error, err.Error(), width) }
		}
		a.pump.Post(func() {
			if a.paged == d {
				a.pager.Set(render)
			}
		})
	})
}

func readDocument(ctx context.Context, handle *engine.Run, snap engine.Snapshot, d engine.Document) (func(int) []widget.Row, error) {
	if d.Hash == "" {
		return func(width int) []widget.Row { return widget.Wrapped(themes.Dim, "There is no such file yet.", width) }, nil
	}
	text, _, err := handle.Read(d.File)
	if err != nil {
		return nil, err
	}
	verdict, err := handle.Judge(ctx, snap, d)
	if err != nil {
		return nil, err
	}
	var frozen string
	if d.Broken {
		if frozen, err = handle.Stored(snap.Freezes[d.File].Hash); err != nil {
			return nil, err
		}
	}
	return func(width int) []widget.Row {
		rows := widget.Wrapped(themes.OK, "✓ The guard accepts it: "+verdict.Status, width)
		if len(verdict.Problems) > 0 {
			rows = widget.Wrapped(themes.Error, "✗ "+strings.Join(verdict.Problems, "\n✗ "), width)
		}
		if d.Broken {
			rows = append(append(rows, widget.Section("Changed since it was frozen", width)), widget.Diff(frozen, text, width)...)
		}
		return append(append(rows, widget.Section(d.File, width)), widget.Document(text, width)...)
	}, nil
}

func (a *artifacts) Draw(screen tcell.Screen) {
	pen, area := widget.Pen{Screen: screen, Theme: a.theme, Ground: themes.Text}, widget.RectOf(a.GetRect())
	if len(a.documents) == 0 {
		pen.Paragraph(area.Inset(2, 1), widget.Wrapped(themes.Dim, "The documents that a run writes appear here.", area.W-4))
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
