package results

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/searchbar"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// body is what a page shows: a Markdown text or the files of a diff.
type body interface {
	searchbar.Target
	Draw(pen widget.Pen, area widget.Rect, focused bool)
	Key(*tcell.EventKey)
	Mouse(what tview.MouseAction, x, y int) bool
	Actions() action.Table
	// dropRange ends the selection of a range, and reports whether there was one.
	dropRange() bool
	// textToCopy returns the selected range, or else all of the text.
	textToCopy() string
}

// page fills the window with a body that can be read, searched and copied. It implements dialog.Content.
type page struct {
	controller *Controller
	box        *dialog.Box
	title      string
	body       body
	links      action.Table // These lead on to other pages and dialogs.
	search     *searchbar.Bar
	clickAreas widget.ClickAreas
}

func (c *Controller) openPage(title string, body body) *page {
	p := &page{controller: c, title: title, body: body, search: searchbar.New(body, func(bool) {})}
	p.box = dialog.Custom(p)
	c.window.OpenDialog(p.box)
	return p
}

func command(name, hint string, do func(), keys ...string) action.Action {
	return action.Action{Name: name, Keys: keys, Hint: hint, Do: do}
}

// TakesWindow tells the window that the panes need not be drawn.
func (*page) TakesWindow() bool { return true }

func (p *page) Actions() action.Table {
	if p.search.IsOpen() {
		return action.Table{command("End the search", "End the search", p.search.Close, "Esc")}
	}
	return slices.Concat(p.links, p.body.Actions(), action.Table{
		command("Search", "Find", p.search.Open, "/", "Ctrl-F"),
		command("Copy the range, or else everything", "Copy", p.copy, "Ctrl-C"),
		command("Drop the range, or close", "Close", p.escape, "Esc"),
	})
}

func (p *page) copy() {
	text := p.body.textToCopy()
	p.controller.host.Copy(text)
	p.controller.window.Say(themes.OK, "Copied "+widget.Count(strings.Count(strings.TrimSuffix(text, "\n"), "\n")+1, "line")+".")
}

func (p *page) escape() {
	if !p.body.dropRange() {
		p.box.Close()
	}
}

func (p *page) Draw(pen widget.Pen, window widget.Rect) {
	pen.Fill(window)
	pen.Border(window, themes.BorderFocused)
	pen.Screen.HideCursor()
	pen.Row(window.X+2, window.Y, window.W-4, widget.Styled(themes.Title, " "+p.title+" "))
	p.clickAreas = nil
	p.clickAreas.Hints(pen, window.X+2, window.Y+window.H-1, window.W-4, p.Actions().Hints())
	area := window.Inset(1, 1)
	if p.search.IsOpen() {
		area.H--
		p.search.Draw(pen, widget.Rect{X: area.X + 1, Y: area.Y + area.H, W: area.W - 1, H: 1}, true)
	}
	p.body.Draw(pen, area, true)
}

func (p *page) Key(event *tcell.EventKey) {
	if p.search.Key(event) {
		return
	}
	if a, bound := p.Actions().Find(action.KeyName(event), action.Everywhere); bound && a.DisabledReason() == "" {
		a.Do()
		return
	}
	p.body.Key(event)
}

func (p *page) Mouse(what tview.MouseAction, x, y int) {
	if what != tview.MouseLeftDown || !p.clickAreas.Click(x, y) {
		p.body.Mouse(what, x, y)
	}
}

func (p *page) Paste(text string) { p.search.Paste(text) }

func (*page) Refused(error) {}
