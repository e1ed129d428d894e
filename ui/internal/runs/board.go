package runs

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// board is the Runs tab: a row for each run, those that need a person first.
type board struct {
	*tview.Box
	theme   *themes.Theme
	redraw  func()
	open    func() // the selected run
	rows    []engine.Listing
	err     error  // why the folder cannot be listed
	current string // the folder of the run that the other tabs show
	list    widget.List
	chosen  bool // the selection is the user's, and stays with its run when rows move
	clock   *time.Timer
}

func (b *board) set(rows []engine.Listing) {
	slices.SortStableFunc(rows, func(a, b engine.Listing) int { return cmp.Compare(rankOf(a), rankOf(b)) })
	if (b.chosen || b.HasFocus()) && len(b.rows) > 0 {
		if at := indexOf(rows, b.selected().Dir); at >= 0 {
			b.list.At = at
		}
	}
	b.rows, b.list.Len = rows, len(rows)
	b.list.Select(b.list.At)
}

func indexOf(rows []engine.Listing, dir string) int {
	return slices.IndexFunc(rows, func(l engine.Listing) bool { return l.Dir == dir })
}

func (b *board) selected() engine.Listing { return b.rows[b.list.At] }

// ranked returns the rows of one rank.
func (b *board) ranked(r rank) []engine.Listing {
	start := func(r rank) int {
		at, _ := slices.BinarySearchFunc(b.rows, r, func(l engine.Listing, r rank) int { return cmp.Compare(rankOf(l), r) })
		return at
	}
	return b.rows[start(r):start(r+1)]
}

func (b *board) badge() widget.Row {
	if n := len(b.ranked(waits)); n > 0 {
		return widget.Styled(themes.Waiting, fmt.Sprintf("◆%d ", n))
	}
	return nil
}

func (b *board) status() widget.Row {
	var counts []string
	for r, word := range []string{waits: "waiting", interrupted: "interrupted", works: "running", unreadable: "unreadable", finished: "finished"} {
		if n := len(b.ranked(rank(r))); n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", word))
		}
	}
	if counts == nil {
		return nil
	}
	return widget.Styled(themes.Dim, strings.Join(counts, " · "))
}

func (b *board) Draw(screen tcell.Screen) {
	pen, area := widget.Pen{Screen: screen, Theme: b.theme, Ground: themes.Text}, widget.RectOf(b.GetRect())
	if len(b.rows) == 0 {
		role, text := themes.Dim, "The runs of this folder appear here, whichever terminal starts them."
		if b.err != nil {
			role, text = themes.Error, b.err.Error()
		}
		pen.Placeholder(area, role, text)
		return
	}
	head := widget.Span{Role: themes.Dim, Text: "  State"}
	pen.Row(area.X+1, area.Y, area.W-1, columns(area.W-1, head, themes.Dim, "Loop", "Node", "Age", "Cost", "  ", "Run"))
	b.list.Draw(pen, widget.Rect{X: area.X, Y: area.Y + 1, W: area.W, H: area.H - 1}, b.HasFocus(), b.row)
	if len(b.ranked(works)) > 0 { // Ages move by themselves only while they are looked at and something runs.
		if b.clock != nil {
			b.clock.Stop()
		}
		b.clock = time.AfterFunc(time.Second, b.redraw)
	}
}

func (b *board) row(index, width int) widget.Row {
	l := b.rows[index]
	id, snap := filepath.Base(l.Dir), l.Snapshot
	if l.Err != nil {
		cause := strings.ReplaceAll(l.Err.Error(), l.Dir, id)
		return widget.Styled(themes.Error, widget.Pad("✗ unreadable", stateWidth)).Add(themes.Text, id+"  ").Add(themes.Dim, cause)
	}
	mark := "  "
	if l.Dir == b.current {
		mark = "• "
	}
	spent := strings.NewReplacer("at least ", "≥", "cost ", "").Replace(snap.Usage.Cost())
	return columns(width, state(snap), themes.Text, snap.LoopName, join(" ", snap.At, itemInHand(snap)), age(time.Since(snap.StartedAt)), spent, mark, id)
}

func (b *board) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return widget.Keys(func(event *tcell.EventKey) { b.chosen = b.list.Key(event) || b.chosen })
}

func (b *board) MouseHandler() widget.MouseHandler {
	return widget.Mouse(func(what tview.MouseAction, x, y int) {
		if b.list.Mouse(what, x, y) {
			b.chosen = true
			if what == tview.MouseLeftDoubleClick {
				b.open()
			}
		}
	})
}
