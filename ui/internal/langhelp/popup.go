package langhelp

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

const popupRows = 8

// popup is the completion list.
type popup struct {
	assist.Completion
	at           fileState
	list         widget.List
	enterAccepts bool // Enter accepts the selected item instead of breaking the line
}

// refreshPopup starts a completion if the last key changed the text, and reports whether the list is open. The old
// list stays until the new one is ready, so that it does not flicker.
func (h *Helper) refreshPopup() bool {
	now := h.state()
	if before := h.beforeKey; before != nil && before.pane == now.pane && before.version != now.version && !now.onLongLine() {
		h.complete(triggerTyping)
	}
	h.beforeKey = nil
	return h.popup.at == now && len(h.popup.Items) > 0
}

func textBeforeCursor(b *editor.Buffer) string { return b.Line(b.Cursor().Line)[:b.Cursor().Byte] }

func endsWithTrigger(head string) bool {
	for _, end := range []string{": ", "{{", ".", "[", `"`, ", ", "{ "} {
		if strings.HasSuffix(head, end) {
			return true
		}
	}
	return false
}

// Key gets each key of the Loop tab before the editor does, and reports whether it handled the key.
func (h *Helper) Key(event *tcell.EventKey) bool {
	key, open, p := action.KeyName(event), h.refreshPopup(), &h.popup
	erases := event.Key() == tcell.KeyBackspace || event.Key() == tcell.KeyBackspace2
	if erases && !open || slices.Contains([]string{"Tab", "Enter", "Esc", "Up", "Down"}, key) {
		h.openPending() // Wait for the list, so that the key's effect does not depend on typing speed.
		open = h.refreshPopup()
	}
	switch {
	case open && (key == "Tab" || key == "Enter" && p.enterAccepts):
		h.apply(p.Items[p.list.Selected])
	case open && key == "Esc":
		p.Items = nil
	case open && (key == "Up" || key == "Down"):
		p.list.Key(event)
		p.enterAccepts = true
	case key == "Tab":
		return h.nextBlank()
	default:
		h.pending = nil
		if event.Key() == tcell.KeyRune || erases && open {
			h.beforeKey = new(h.state())
		}
		if h.beforeKey == nil || !open {
			p.Items = nil
		}
		return false
	}
	return true
}

// apply makes a change in the active file. If that leaves the cursor at a blank, it starts a completion there.
func (h *Helper) apply(c assist.Change) {
	pane := h.state().pane
	err := applyEdits(pane, c.Edits, c.Cursor)
	h.popup.Items = nil
	if err != nil {
		h.window.Say(themes.Error, err.Error())
		return
	}
	onBlankLine := strings.TrimSpace(pane.Buffer().Line(pane.Buffer().Cursor().Line)) == ""
	if c.Cursor.Line > 0 && (endsWithTrigger(textBeforeCursor(pane.Buffer())) || onBlankLine) {
		h.complete(triggerBlank)
	}
}

func (h *Helper) nextBlank() bool {
	now := h.state()
	if !now.hasHelp() || now.pane.Buffer().Selected() != "" {
		return false
	}
	to, ok := h.document(now)().NextBlank(now.cursor)
	if ok {
		now.pane.GoTo(to)
		h.complete(triggerBlank)
	}
	return ok
}

// Draw shows the list under the cursor, or above it where there is more room.
func (h *Helper) Draw(screen tcell.Screen) {
	if !h.refreshPopup() {
		return
	}
	p := &h.popup
	x, y, visible := p.at.pane.CursorOnScreen()
	if !visible || !p.at.pane.HasFocus() {
		return
	}
	const frame, margin, narrowest = 2, 3, 14
	pane, width := widget.RectOf(p.at.pane.GetRect()), narrowest
	for _, item := range p.Items {
		width = max(width, paint.Width(item.Title))
	}
	box := widget.Rect{Y: y + 1, W: min(width+frame+margin, pane.W), H: min(len(p.Items), popupRows) + frame}
	box.X = max(pane.X, min(x-paint.Width(p.Typed)-margin, pane.X+pane.W-box.W))
	if below, above := pane.Y+pane.H-box.Y, y-pane.Y; below < box.H && above > below {
		box.H = min(box.H, above)
		box.Y = y - box.H
	} else {
		box.H = min(box.H, below)
	}
	if box.H <= frame {
		return
	}
	pen := widget.Pen{Screen: screen, Theme: h.theme, Background: themes.Dialog}
	pen.Fill(box)
	pen.Border(box, themes.Border)
	p.list.Draw(pen, box.Inset(1, 1), p.enterAccepts, func(i, _ int) widget.Row { return widget.Styled(themes.Text, p.Items[i].Title) })
	keys := " Tab "
	if p.enterAccepts {
		keys = " Tab, Enter "
	}
	pen.Row(box.X+frame, box.Y+box.H-1, box.W-margin, widget.Styled(themes.Dim, keys))
}
