package drafting

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/diffview"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// In a window narrower than this, the diff and the graph take turns.
const sideBySideWidth = 100

// review is the dialog that shows a draft's diff and graph.
type review struct {
	proposal
	controller *Controller
	box        *dialog.Box
	failure    error // why the draft has no loop, if so
	notice     string
	accepting  bool

	diff      widget.Pager
	graph     *graph.Pane
	graphArea widget.Rect // is empty while the graph is hidden
	onGraph   bool
	clicks    widget.ClickAreas
}

func newReview(c *Controller, p proposal, notice string) *review {
	r := &review{proposal: p, controller: c, failure: c.failure, notice: notice, graph: graph.New(c.theme)}
	r.box = dialog.Custom(r)
	r.graph.Show(p.drawing)
	r.diff.Set(r.diffRows)
	return r
}

// diffRows returns the findings, the agent's remarks and the diff of each file.
func (r *review) diffRows(width int) (rows []widget.Row) {
	section := func(heading string, body []widget.Row) {
		rows = slices.Concat(rows, []widget.Row{widget.Section(heading, width)}, body, []widget.Row{nil})
	}
	if findings := strings.TrimSpace(r.draft.Findings); findings != "" {
		section("Findings", widget.Wrapped(themes.Warning, findings, width))
	}
	if r.draft.Remarks != "" {
		section("The agent says", widget.Wrapped(themes.Text, r.draft.Remarks, width))
	}
	for _, c := range r.changes {
		name := r.controller.relative(c.Path)
		if !c.Exists {
			section(name+" · new", diffview.Rows(name, "", c.Text, width))
		} else if c.Text != c.Before {
			section(name, diffview.Rows(name, c.Before, c.Text, width))
		}
	}
	return rows
}

// summary returns the rows above the diff and the graph.
func (r *review) summary(width int) []widget.Row {
	spent := " · spent: " + r.draft.Cost
	var rows []widget.Row
	switch {
	case r.failure != nil:
		rows = widget.Wrapped(themes.Error, "✗ "+r.failure.Error()+spent+"\nIt cannot be accepted. It is kept in "+r.draft.Folder, width)
	case r.blocked != "":
		rows = widget.Wrapped(themes.Error, "✗ "+r.blocked+spent, width)
	default:
		rows = widget.Wrapped(themes.OK, "✓ No errors · "+widget.Count(r.draft.Cases, "test")+" passed"+spent, width)
		if r.merged {
			rows = append(rows, widget.Wrapped(themes.Accent, "What you typed meanwhile is kept, but the draft was checked without it.", width)...)
		}
	}
	if r.notice != "" {
		rows = append(rows, widget.Wrapped(themes.Warning, r.notice, width)...)
	}
	return rows
}

func (r *review) whyNotAccept() string {
	if r.failure != nil {
		return "the draft has errors"
	}
	return r.blocked
}

func (r *review) Actions() action.Table {
	other := "Graph"
	if r.onGraph {
		other = "Diff"
	}
	c := r.controller
	return action.Table{
		{Name: "Accept the draft", Keys: []string{"a"}, Hint: "Accept", Disabled: r.whyNotAccept, Do: func() { c.accept(r) }},
		{Name: "Edit the description and draft again", Keys: []string{"e"}, Hint: "Describe again", Do: func() {
			r.box.Close()
			c.openForm("")
		}},
		{Name: "Discard the draft", Keys: []string{"d"}, Hint: "Discard", Do: func() { c.discard(r) }},
		{Name: "Move between the diff and the graph", Keys: []string{"Tab"}, Hint: other, Do: func() { r.onGraph = !r.onGraph }},
		{Name: "Keep the draft for later", Keys: []string{"Esc"}, Hint: "Later", Do: r.box.Close},
	}
}

func (r *review) Draw(pen widget.Pen, window widget.Rect) {
	pen = pen.On(themes.Text)
	r.clicks = drawFrame(pen, window, "Draft of "+r.controller.relative(r.changes[0].Path), r.Actions())
	area := window.Inset(2, 1)
	summary := r.summary(area.W)
	top := min(len(summary), area.H/2)
	pen.Paragraph(widget.Rect{X: area.X, Y: area.Y, W: area.W, H: top}, summary)
	area.Y, area.H = area.Y+top+1, area.H-top-1

	diffArea := area
	r.graphArea = widget.Rect{}
	if window.W >= sideBySideWidth {
		diffArea.W = area.W * 11 / 20
		r.graphArea = widget.Rect{X: area.X + diffArea.W + 3, Y: area.Y, W: area.W - diffArea.W - 3, H: area.H}
		role := themes.Border
		if r.onGraph {
			role = themes.BorderFocused
		}
		pen.VerticalLine(area.X+diffArea.W+1, area.Y, area.H, role)
	} else if r.onGraph {
		r.graphArea = area
	}
	if r.graphArea != area {
		r.diff.Draw(pen, diffArea)
	}
	if g := r.graphArea; g.W > 0 {
		r.graph.SetRect(g.X, g.Y, g.W, g.H)
		r.graph.Draw(pen.Screen)
	}
}

func (r *review) Key(event *tcell.EventKey) {
	switch {
	case r.accepting, runKey(r.Actions(), event):
	case r.onGraph:
		runKey(r.graph.Actions(action.Everywhere), event)
	default:
		r.diff.Key(event)
	}
}

func (r *review) Mouse(what tview.MouseAction, x, y int) {
	switch {
	case r.accepting, what == tview.MouseLeftDown && r.clicks.Click(x, y):
	case r.graphArea.Contains(x, y):
		r.graph.MouseHandler()(what, tcell.NewEventMouse(x, y, tcell.ButtonNone, tcell.ModNone), func(tview.Primitive) { r.onGraph = true })
	default:
		r.diff.Mouse(what, x, y)
	}
}

func (r *review) Paste(string) {}

func (r *review) Refused(err error) { r.notice = err.Error() }
