package review

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/diffview"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Offer is the work of a child that a person may pick.
type Offer struct {
	Agents  []string
	Checks  []*engine.Visit
	Err     error // Err says why the agents and the checks are not known.
	Changes Changes
}

// PickHost does for a Comparison what takes time. It calls each done on the goroutine that draws.
type PickHost struct {
	ReadOffer func(c *engine.Child, done func(Offer))
	ReadFile  func(tree, path string, done func(text string))
	// Pick merges the item with that index, or none for zero, and then calls Done on the comparison's box.
	Pick func(index int)
}

// candidate is an offered child, with the place that the user has reached in its changes.
type candidate struct {
	*engine.Child
	offer *Offer // It is nil until it has been read.
	file  int
	view  *diffview.View // It shows that file, and is made when it is first needed.
}

// Comparison is the screen on which a person compares the offered children of a subloop, and picks one or none.
type Comparison struct {
	Box *dialog.Box

	host       PickHost
	node       string
	candidates []*candidate
	list       widget.List
	sideBySide bool
	confirming bool // A choice waits for Enter, so that no single key picks.
	choice     int  // It is the index of the chosen item, or zero for none.
	sent       bool
	message    widget.Span
	clickAreas widget.ClickAreas
}

// NewComparison returns the screen for a subloop's offered children, of which there is at least one, and starts to read them.
func NewComparison(node string, children []*engine.Child, host PickHost) *Comparison {
	c := &Comparison{host: host, node: node, list: widget.List{Len: len(children)}}
	c.Box = dialog.Custom(c)
	c.Box.OnOpen = func() { c.confirming = false }
	for _, child := range children {
		c.candidates = append(c.candidates, &candidate{Child: child})
	}
	c.readFrom(0)
	return c
}

// readFrom reads the offers one after another, so that a long list starts one git at a time.
func (c *Comparison) readFrom(index int) {
	if index < len(c.candidates) {
		c.host.ReadOffer(c.candidates[index].Child, func(offer Offer) {
			c.candidates[index].offer = &offer
			c.readFrom(index + 1)
		})
	}
}

func (c *Comparison) selected() *candidate { return c.candidates[c.list.Selected] }

func (c *candidate) files() []*diffview.File {
	if c.offer == nil {
		return nil
	}
	return c.offer.Changes.Files
}

// view returns the view of the file on show, or nil if there is none.
func (c *Comparison) view() *diffview.View {
	s := c.selected()
	if s.view == nil && len(s.files()) > 0 {
		f := s.files()[s.file]
		s.view = diffview.NewView(f, diffview.Options{SideBySide: &c.sideBySide, Load: func(done func(string)) { c.host.ReadFile(s.Merge.Tip, f.Path, done) }})
	}
	return s.view
}

func (c *Comparison) turnOffer(by int) {
	c.list.Select((c.list.Selected + by + c.list.Len) % c.list.Len)
}

func (c *Comparison) turnFile(by int) {
	s := c.selected()
	s.file, s.view = (s.file+by+len(s.files()))%len(s.files()), nil
}

// Actions implements dialog.Content.
func (c *Comparison) Actions() action.Table {
	later := command("Decide later", "Later", c.Box.Close, "Esc")
	if c.sent {
		return action.Table{later}
	}
	if c.confirming {
		return action.Table{
			command("Confirm", "Confirm", func() { c.sent = true; c.host.Pick(c.choice) }, "Enter"),
			command("Back", "Back", func() { c.confirming = false }, "Esc"),
		}
	}
	s := c.selected()
	const oneFile = "there is no other changed file"
	actions := action.Table{
		command("Next result", "Next result", func() { c.turnOffer(1) }, "Tab"),
		command("Previous result", "", func() { c.turnOffer(-1) }, "Shift-Tab"),
		unless(len(s.files()) < 2, oneFile, command("Next file", "Next file", func() { c.turnFile(1) }, "n")),
		unless(len(s.files()) < 2, oneFile, command("Previous file", "", func() { c.turnFile(-1) }, "p")),
		unless(s.offer == nil, "it has not been read yet", command("Pick this result", "Pick", func() { c.confirming, c.choice = true, s.Item.Index }, "a")),
		command("Pick none", "None", func() { c.confirming, c.choice = true, 0 }, "r"),
		later,
	}
	if view := c.view(); view != nil {
		actions = append(actions, view.Actions()...)
	}
	return actions
}

// Key implements dialog.Content.
func (c *Comparison) Key(event *tcell.EventKey) {
	c.message = widget.Span{}
	a, bound := c.Actions().Find(action.KeyName(event), action.Everywhere)
	switch {
	case bound && a.DisabledReason() != "":
		c.message = widget.Span{Role: themes.Warning, Text: a.Name + ": " + a.DisabledReason()}
	case bound:
		a.Do()
	case !c.confirming && c.view() != nil:
		c.view().Key(event)
	}
}

// Paste implements dialog.Content. The screen takes no text.
func (c *Comparison) Paste(string) {}

// Mouse implements dialog.Content.
func (c *Comparison) Mouse(what tview.MouseAction, x, y int) {
	switch {
	case what == tview.MouseLeftDown && c.clickAreas.Click(x, y), c.confirming, c.list.Mouse(what, x, y):
	case c.view() != nil:
		c.view().Mouse(what, x, y)
	}
}

// Refused implements dialog.Content.
func (c *Comparison) Refused(err error) {
	c.sent, c.confirming = false, false
	c.message = widget.Span{Role: themes.Error, Text: "✗ " + err.Error()}
}
