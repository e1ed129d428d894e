package drafting

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// progress is the dialog that shows what the agent is doing.
type progress struct {
	box         *dialog.Box
	description string
	lines       []string // the first names the agent and its limits
	stop        func()
	stopping    bool
	clicks      widget.ClickAreas
}

func newProgress(description string, stop func()) *progress {
	p := &progress{description: description, stop: stop}
	p.box = dialog.Custom(p)
	return p
}

func (p *progress) Actions() action.Table {
	return action.Table{
		{Name: "Return to the editor while the agent works", Keys: []string{"b"}, Hint: "Back to the editor", Do: p.box.Close},
		{Name: "Stop the agent", Keys: []string{"Esc", "Ctrl-C"}, Hint: "Stop", Do: func() {
			p.stopping = true
			p.stop()
		}},
	}
}

func (p *progress) Draw(pen widget.Pen, window widget.Rect) {
	const width, height, descriptionRows = 88, 16, 3
	pen = pen.On(themes.Dialog)
	frame := widget.Rect{W: min(width, window.W), H: min(height, window.H)}
	frame.X, frame.Y = window.X+(window.W-frame.W)/2, window.Y+min(window.H/8, window.H-frame.H)
	heading := "◷ Drafting"
	if p.stopping {
		heading = "◷ Stopping the agent"
	}
	p.clicks = drawFrame(pen, frame, heading, p.Actions())

	area := frame.Inset(3, 2)
	rows := widget.Wrapped(themes.Accent, p.description, area.W)
	rows = append(rows[:min(len(rows), descriptionRows)], nil)
	if len(p.lines) > 0 {
		rows = append(rows, widget.Wrapped(themes.Text, p.lines[0], area.W)...)
		steps := p.lines[1:]
		for _, line := range steps[max(len(steps)-max(area.H-len(rows), 0), 0):] {
			rows = append(rows, widget.Styled(themes.Dim, line))
		}
	}
	pen.Paragraph(area, rows)
}

func (p *progress) Key(event *tcell.EventKey) { runKey(p.Actions(), event) }

func (p *progress) Mouse(what tview.MouseAction, x, y int) {
	if what == tview.MouseLeftDown {
		p.clicks.Click(x, y)
	}
}

func (p *progress) Paste(string)  {}
func (p *progress) Refused(error) {}

// drawFrame draws an empty dialog with the hints of its actions, and returns where those can be clicked.
func drawFrame(pen widget.Pen, frame widget.Rect, heading string, actions action.Table) (clicks widget.ClickAreas) {
	pen.Screen.HideCursor()
	pen.Fill(frame)
	pen.Border(frame, themes.BorderFocused)
	pen.Row(frame.X+2, frame.Y, frame.W-4, widget.Styled(themes.Title, " "+heading+" "))
	clicks.Hints(pen, frame.X+2, frame.Y+frame.H-1, frame.W-4, actions.Hints())
	return clicks
}

// runKey runs the action of a key, and reports whether there was one that is enabled.
func runKey(actions action.Table, event *tcell.EventKey) bool {
	a, bound := actions.Find(action.KeyName(event), action.Everywhere)
	if !bound || a.DisabledReason() != "" {
		return false
	}
	a.Do()
	return true
}
