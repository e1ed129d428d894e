package dialog

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// menu is a small list of actions that opens at a place of the screen.
type menu struct {
	box     *Box
	title   string
	x, y    int
	actions action.Table
	list    widget.List
	frame   widget.Rect
}

// Menu shows actions below the cell x, y. Each must have a key, which runs it as Enter or a click does.
func Menu(title string, x, y int, actions action.Table) *Box {
	m := &menu{title: title, x: x, y: y, actions: actions, list: widget.List{Len: len(actions)}}
	m.box = Custom(m)
	return m.box
}

func (m *menu) Draw(pen widget.Pen, window widget.Rect) {
	const keyWidth = 8
	width := paint.Width(m.title) + 6
	for _, a := range m.actions {
		width = max(width, paint.Width(a.Name)+keyWidth+5)
	}
	width, height := min(width, window.W), min(len(m.actions)+2, window.H)
	m.frame = widget.Rect{
		X: max(min(m.x, window.X+window.W-width), window.X), Y: max(min(m.y+1, window.Y+window.H-height), window.Y),
		W: width, H: height,
	}
	pen = pen.On(themes.Dialog)
	pen.Fill(m.frame)
	pen.Border(m.frame, themes.BorderFocused)
	pen.Row(m.frame.X+2, m.frame.Y, width-4, widget.Styled(themes.Title, " "+m.title+" "))
	m.list.Draw(pen, m.frame.Inset(1, 1), true, func(i, width int) widget.Row {
		key := " " + m.actions[i].Keys[0] + " "
		return widget.Styled(themes.Text, widget.Pad(m.actions[i].Name, width-len(key))).Add(themes.Accent, key)
	})
	pen.Screen.HideCursor()
}

func (m *menu) Key(event *tcell.EventKey) {
	a, bound := m.actions.Find(action.KeyName(event), action.Everywhere)
	switch {
	case event.Key() == tcell.KeyEscape:
		m.box.Close()
	case event.Key() == tcell.KeyEnter:
		m.run(m.actions[m.list.Selected])
	case bound:
		m.run(a)
	default:
		m.list.Key(event)
	}
}

func (m *menu) Mouse(what tview.MouseAction, x, y int) {
	onRow := m.list.Mouse(what, x, y)
	switch {
	case what == tview.MouseLeftDown && onRow:
		m.run(m.actions[m.list.Selected])
	case (what == tview.MouseLeftDown || what == tview.MouseRightDown) && !m.frame.Contains(x, y):
		m.box.Close()
	}
}

func (m *menu) run(a action.Action) {
	m.box.Close()
	a.Do()
}

func (m *menu) Actions() action.Table {
	var table action.Table
	for _, a := range m.actions {
		table = append(table, action.Action{Name: a.Name, Keys: a.Keys, Do: func() { m.run(a) }})
	}
	return table
}

func (*menu) Paste(string) {}

func (*menu) Refused(error) {}
