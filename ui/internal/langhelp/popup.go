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
	at    moment
	list  widget.List
	armed bool // Enter accepts, where otherwise it breaks the line
}

// showing asks for the list that fits what was typed, and reports whether one is open.
// The last list stays until the next has come, so that it does not flicker.
func (h *Helper) showing() bool {
	now := h.now()
	if before := h.typing; before != nil && before.pane == now.pane && before.version != now.version {
		h.complete(typed)
	}
	h.typing = nil
	return h.popup.at == now && len(h.popup.Items) > 0
}

func lineHead(b *editor.Buffer) string { return b.Line(b.Cursor().Line)[:b.Cursor().Byte] }

func invites(head string) bool {
	for _, end := range []string{": ", "{{", ".", "[", `"`, ", ", "{ "} {
		if strings.HasSuffix(head, end) {
			return true
		}
	}
	return false
}

// Key sees each key of the Loop tab first, and reports whether it took it.
func (h *Helper) Key(event *tcell.EventKey) bool {
	key, open, p := action.KeyName(event), h.showing(), &h.popup
	erases := event.Key() == tcell.KeyBackspace || event.Key() == tcell.KeyBackspace2
	if erases && !open || slices.Contains([]string{"Tab", "Enter", "Esc", "Up", "Down"}, key) {
		h.await() // A key means the same however soon it follows the last.
		open = h.showing()
	}
	switch {
	case open && (key == "Tab" || key == "Enter" && p.armed):
		h.apply(p.Items[p.list.At])
	case open && key == "Esc":
		p.Items = nil
	case open && (key == "Up" || key == "Down"):
		p.list.Key(event)
		p.armed = true
	case key == "Tab":
		return h.nextBlank()
	default:
		h.coming = nil
		if event.Key() == tcell.KeyRune || erases && open {
			h.typing = new(h.now())
		}
		if h.typing == nil || !open {
			p.Items = nil
		}
		return false
	}
	return true
}

// apply makes a change in the file in front, and offers what fits where it leaves the cursor.
func (h *Helper) apply(c assist.Change) {
	pane := h.now().pane
	err := edit(pane, c.Edits, c.Cursor)
	h.popup.Items = nil
	if err != nil {
		h.shell.Say(themes.Error, err.Error())
	} else if head := lineHead(pane.Buffer()); c.Cursor.Line > 0 && (invites(head) || strings.TrimSpace(head) == "") {
		h.complete(arrived)
	}
}

func (h *Helper) nextBlank() bool {
	now := h.now()
	if !now.isLoop || now.pane.Buffer().Selected() != "" {
		return false
	}
	to, ok := h.document(now)().NextBlank(now.cursor)
	if ok {
		now.pane.GoTo(to)
		h.complete(arrived)
	}
	return ok
}

// Draw shows the list under the cursor, or above it where there is more room.
func (h *Helper) Draw(screen tcell.Screen) {
	if !h.showing() {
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
	pen := widget.Pen{Screen: screen, Theme: h.theme, Ground: themes.Dialog}
	pen.Fill(box)
	pen.Border(box, themes.Border)
	p.list.Draw(pen, box.Inset(1, 1), p.armed, func(i, _ int) widget.Row { return widget.Styled(themes.Text, p.Items[i].Title) })
	keys := " Tab "
	if p.armed {
		keys = " Tab, Enter "
	}
	pen.Row(box.X+frame, box.Y+box.H-1, box.W-margin, widget.Styled(themes.Dim, keys))
}
