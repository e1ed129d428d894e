package assist

import (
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

// complete opens the list. Unless it was asked for, it takes Enter only to finish a word that is begun.
func (h *Helper) complete(asked bool) {
	now := h.now()
	h.popup = popup{at: now}
	if !asked && !now.small() {
		return
	}
	p, text := &h.popup, now.pane.Buffer().Text()
	if now.isLoop {
		p.Completion = assist.Complete(now.path, text, now.cursor)
	} else if path, pane := h.files.Loop(); strings.Contains(now.pane.Buffer().Line(now.cursor.Line-1), "{{") {
		p.Completion = assist.New(path, pane.Buffer().Text(), nil).CompletePrompt(now.path, text, now.cursor)
	}
	p.list.Len = len(p.Items)
	p.armed = asked || p.Typed != "" && len(p.Items) > 0 && (p.Items[0].Title != p.Typed || strings.HasPrefix(p.Items[0].Edits[0].Text, p.Typed+":"))
	if !asked && len(p.Items) == 1 && p.Items[0].Edits[0].Text == p.Typed {
		p.Items = nil
	}
}

// showing brings the list up to date with what was typed, and reports whether it is open.
func (h *Helper) showing() bool {
	now := h.now()
	if before := h.typing; before != nil && before.pane == now.pane && before.version != now.version {
		h.complete(false)
		// Indentation and the end of a word or of an entry ask for nothing.
		if head := lineHead(now.pane.Buffer()); h.popup.Typed == "" && !invites(head) {
			h.popup.Items = nil
		}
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
		erases := event.Key() == tcell.KeyBackspace || event.Key() == tcell.KeyBackspace2
		if event.Key() == tcell.KeyRune || erases && open {
			h.typing = new(h.now())
		}
		p.Items = nil
		return false
	}
	return true
}

// apply makes a change in the file in front, and offers what fits where it leaves the cursor.
func (h *Helper) apply(c assist.Change) {
	pane := h.now().pane
	err := edit(pane, c.Edits, c.Cursor)
	if h.popup.Items = nil; err != nil {
		h.shell.Say(themes.Error, err.Error())
	} else if head := lineHead(pane.Buffer()); c.Cursor.Line > 0 && (invites(head) || strings.TrimSpace(head) == "") {
		h.complete(false)
	}
}

func (h *Helper) nextBlank() bool {
	now := h.now()
	if !now.isLoop || !now.small() || now.pane.Buffer().Selected() != "" {
		return false
	}
	to, ok := h.document(now).NextBlank(now.cursor)
	if ok {
		now.pane.GoTo(to)
		h.complete(false)
	}
	return ok
}

// Help is a line on the chosen completion, or else on the field under the cursor.
func (h *Helper) Help() (text string, completing bool) {
	if h.showing() {
		item := h.popup.Items[h.popup.list.At]
		return item.Title + ": " + item.Detail, true
	}
	if now := h.now(); now != h.helpAt {
		if h.help, h.helpAt = "", now; now.isLoop && now.small() {
			h.help = h.document(now).Help(now.cursor)
		}
		if now.isLoop && now.pane.Buffer().Len() == 1 && now.pane.Buffer().Line(0) == "" {
			h.help = "Ctrl-Space starts a loop. Ctrl-K offers fixes for what it lacks."
		}
	}
	return h.help, false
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
