// Package board shows the items of a subloop's visit, one in a row, with what each child is doing.
package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Board is the table of one subloop's items. Its methods belong to the goroutine that draws.
type Board struct {
	handle   *engine.Run
	snap     engine.Snapshot
	visit    *engine.Visit
	children []*engine.Child
	list     widget.List
	chosen   bool // The user made the selection, so it no longer follows the first item that is not over.
	poller   poller
}

// New makes an empty board.
func New(pump *screen.Pump) *Board { return &Board{poller: poller{pump: pump}} }

// Show points the board at a subloop's visit. With a nil visit it shows none, and lets go of the children that it has read.
func (b *Board) Show(handle *engine.Run, snap engine.Snapshot, visit *engine.Visit) {
	if visit == nil {
		b.children = nil
		b.poller.want(nil, nil)
		return
	}
	if handle != b.handle || visit.Index != b.visit.Index {
		b.list, b.chosen = widget.List{}, false
	}
	b.handle, b.snap, b.visit, b.children = handle, snap, visit, snap.ChildrenOf(visit)
	b.list.Len = len(b.children)
	if !b.chosen {
		b.list.Select(slices.IndexFunc(b.children, func(c *engine.Child) bool { return !c.State.Final() }))
	}
}

// Selected returns the selected child, or nil.
func (b *Board) Selected() *engine.Child {
	if len(b.children) == 0 {
		return nil
	}
	return b.children[b.list.Selected]
}

// Select selects a child of the visit on show.
func (b *Board) Select(c *engine.Child) {
	b.chosen = true
	b.list.Select(slices.IndexFunc(b.children, func(other *engine.Child) bool { return other.Number == c.Number }))
}

// Key moves the selection, and reports whether it handled the key.
func (b *Board) Key(event *tcell.EventKey) bool {
	moved := b.list.Key(event)
	b.chosen = b.chosen || moved
	return moved
}

// Mouse moves the selection, and reports whether the pointer is on a row.
func (b *Board) Mouse(what tview.MouseAction, x, y int) bool {
	on := b.list.Mouse(what, x, y)
	b.chosen = b.chosen || on
	return on
}

// Draw draws a heading with the counts, the rows, and a line about the selected item that ends with hint.
func (b *Board) Draw(pen widget.Pen, area widget.Rect, focused bool, hint string) {
	pen.Row(area.X+1, area.Y, area.W-1, b.heading())
	if len(b.children) == 0 {
		pen.Row(area.X+1, area.Y+1, area.W-1, widget.Styled(themes.Dim, "The list has no open item."))
		return
	}
	widths := b.widthsFor(area.W - 1)
	head := cells{state: widget.Span{Role: themes.Dim, Text: "  State"}, title: "Item", node: "Node", agent: "Agent", took: "Time", cost: "Cost", last: "Last line"}
	pen.Row(area.X+1, area.Y+1, area.W-1, widths.row(head, themes.Dim))
	rows := area.H - 3
	if !widths.last {
		rows--
		if c := b.Selected(); c.Reason == "" { // The line below gives the reason.
			pen.Row(area.X+1, area.Y+area.H-2, area.W-1, widget.Styled(themes.Text, b.cellsOf(c).last))
		}
	}
	var visible []subject
	b.list.Draw(pen, widget.Rect{X: area.X, Y: area.Y + 2, W: area.W, H: max(rows, 0)}, focused, func(index, _ int) widget.Row {
		c := b.children[index]
		if c.Run != "" {
			visible = append(visible, b.subjectOf(c))
		}
		return widths.row(b.cellsOf(c), themes.Text)
	})
	b.poller.want(b.handle, visible)
	keys, y := widget.Styled(themes.Dim, " "+hint+" "), area.Y+area.H-1
	about := b.about(b.Selected())
	if about.Width()+keys.Width() < area.W {
		pen.Row(area.X+area.W-keys.Width(), y, keys.Width(), keys)
	}
	pen.Row(area.X+1, y, area.W-1, about)
}

func (b *Board) subjectOf(c *engine.Child) subject {
	s := subject{run: c.Run, state: c.State, driven: b.snap.Driven && b.snap.End == nil}
	for _, v := range b.snap.Open() {
		if v.Child == c.Number {
			s.step = v
		}
	}
	return s
}

func (b *Board) heading() widget.Row {
	counts := map[engine.ChildState]int{}
	for _, c := range b.children {
		counts[c.State]++
	}
	row := widget.Styled(themes.Title, b.visit.Node).Add(themes.Dim, "  "+display.Join(" · ", widget.Count(len(b.children), "item"), b.spent().Cost()))
	for _, state := range []engine.ChildState{
		engine.ChildWaiting, engine.ChildOffered, engine.ChildFailed, engine.ChildUnmerged, engine.ChildRunning, engine.ChildMerging, engine.ChildOK,
		engine.ChildQueued, engine.ChildReady, engine.ChildStopping, engine.ChildPending, engine.ChildSkipped, engine.ChildCancelled,
	} {
		if counts[state] > 0 {
			row = row.Add(display.ChildLabel(state).Role, fmt.Sprint("  ", counts[state], " ", state))
		}
	}
	return row
}

// spent returns the cost of the children and of their merge steps, which are the parent's own visits.
func (b *Board) spent() engine.Usage {
	total := b.visit.Usage
	for _, v := range b.snap.Visits[min(b.visit.Index, len(b.snap.Visits)):] {
		if v.Child > 0 && b.snap.Child(v.Child).Visit == b.visit.Index {
			total.CostUSD += v.Usage.CostUSD
			total.CostUnknown = total.CostUnknown || v.Usage.CostUnknown
		}
	}
	return total
}

// about says why a child stands where it does, and where its work is.
func (b *Board) about(c *engine.Child) widget.Row {
	var branch string
	if c.Branch != "" {
		branch = "branch " + c.Branch
	}
	if text := display.Join(" · ", firstLine(c.Reason), branch); text != "" {
		return widget.Styled(themes.Text, text)
	}
	return widget.Styled(themes.Dim, c.Run)
}

func (b *Board) title(c *engine.Child) string {
	if c.Item.Text == "" {
		return b.visit.Node
	}
	_, title, _ := strings.Cut(c.Item.String(), " ")
	return fmt.Sprintf("%*d %s", len(fmt.Sprint(c.Item.Count)), c.Item.Index, title)
}

func (b *Board) cellsOf(c *engine.Child) cells {
	g := b.poller.glances[c.Run]
	row := cells{state: display.ChildLabel(c.State), title: b.title(c), node: g.node, agent: g.agent, last: cmp.Or(firstLine(c.Reason), g.last)}
	if c.State == engine.ChildOK && c.Next == loop.StepLand {
		row.last = "merged"
	}
	busy, usage := c.Busy(), c.Usage
	if g.state == c.State && (c.State == engine.ChildRunning || c.State == engine.ChildWaiting) {
		row.state, busy, usage = cmp.Or(g.label, row.state), max(busy, g.busy), g.usage
	}
	if c.Run != "" {
		row.took, row.cost = display.Duration(busy), display.ShortCost(usage)
	}
	return row
}

// cells are the texts of one row.
type cells struct {
	state                                widget.Span
	title, node, agent, took, cost, last string
}

// widths are those of the columns. A column of width zero is left out.
type widths struct {
	title, node, agent, cost int
	last                     bool // There is room for each item's last line.
}

const stateWidth, timeWidth = 14, 7

// A title is cut to no less than minTitleWidth to make room for a last line, which needs minLastWidth.
const minTitleWidth, minLastWidth = 30, 20

// widthsFor gives no room to agents or costs if the board has none, and leaves what it can to the last line.
// If that would be too little to read, the titles get it.
func (b *Board) widthsFor(width int) widths {
	w := widths{title: len("Item"), node: len("Node")}
	for _, c := range b.children[max(b.list.Selected-50, 0):min(b.list.Selected+50, len(b.children))] {
		w.title = max(w.title, paint.Width(b.title(c)))
	}
	for _, g := range b.poller.glances {
		w.node = max(w.node, paint.Width(g.node), 8)
		if g.agent != "" {
			w.agent = max(w.agent, min(paint.Width(g.agent), 10)+1, len("Agent")+1)
		}
		if g.usage.Cost() != "" {
			w.cost = 9
		}
	}
	w.node = min(w.node, max(width/9, 8)) + 1
	free := width - stateWidth - w.node - w.agent - timeWidth - w.cost
	shortened := min(w.title, max(width/4, minTitleWidth)) + 2
	w.last = free-shortened >= minLastWidth
	if w.last {
		w.title = shortened
	} else {
		w.title = max(min(w.title+2, free), 8)
	}
	return w
}

func (w widths) row(c cells, role themes.Role) widget.Row {
	cell := func(text string, width int) string { return widget.Pad(paint.Truncate(text, max(width-1, 0)), width) }
	figures := fmt.Sprintf("%*s", timeWidth-1, c.took)
	if w.cost > 0 {
		figures += fmt.Sprintf("%*s", w.cost-1, c.cost)
	}
	if w.last {
		figures += "  " + c.last
	}
	return widget.Styled(c.state.Role, cell(c.state.Text, stateWidth)).Add(role, cell(c.title, w.title)+cell(c.node, w.node)).
		Add(themes.Dim, cell(c.agent, w.agent)+figures)
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}
