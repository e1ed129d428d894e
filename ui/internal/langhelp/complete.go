package langhelp

import (
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/themes"
)

// cause is why a list is wanted.
type cause int

const (
	typed   cause = iota
	arrived       // a completion or Tab has moved the cursor to a blank
	asked
)

// coming is a list that is being worked out.
type coming struct {
	at   moment
	why  cause
	find func() assist.Completion // does its work once
}

// complete has the list worked out off the drawing goroutine.
func (h *Helper) complete(why cause) {
	now := h.now()
	h.popup.at = now
	if why != typed {
		h.popup.Items = nil
	}
	c := &coming{now, why, sync.OnceValue(h.finder(now))}
	h.coming, h.helpAt = c, moment{} // Its job may replace that of the help.
	h.worker.do(func() func() {
		c.find()
		return func() {
			if h.coming == c {
				h.await()
			}
		}
	})
}

func (h *Helper) finder(now moment) func() assist.Completion {
	text := now.pane.Buffer().Text()
	if now.isLoop {
		return func() assist.Completion { return assist.Complete(now.path, text, now.cursor) }
	}
	if !strings.Contains(now.pane.Buffer().Line(now.cursor.Line-1), "{{") {
		return func() assist.Completion { return assist.Completion{} }
	}
	path, pane := h.files.Loop()
	loopText := pane.Buffer().Text()
	return func() assist.Completion {
		return assist.New(path, loopText, nil).CompletePrompt(now.path, text, now.cursor)
	}
}

// await opens the list that is coming, if any. Unless it was asked for, it takes Enter only to finish a word that is begun.
func (h *Helper) await() {
	c, p := h.coming, &h.popup
	h.coming = nil
	if c == nil {
		return
	}
	*p = (popup{})
	if c.at != h.now() {
		return
	}
	p.at, p.Completion = c.at, c.find()
	p.list.Len = len(p.Items)
	p.armed = c.why == asked || p.Typed != "" && len(p.Items) > 0 && (p.Items[0].Title != p.Typed || strings.HasPrefix(p.Items[0].Edits[0].Text, p.Typed+":"))
	switch {
	case c.why == asked && len(p.Items) == 0:
		h.shell.Say(themes.Dim, "Nothing to complete here")
	case c.why != asked && len(p.Items) == 1 && p.Items[0].Edits[0].Text == p.Typed:
		p.Items = nil
	case c.why == typed && p.Typed == "" && !invites(lineHead(c.at.pane.Buffer())):
		p.Items = nil // Indentation and the end of a word or of an entry ask for nothing.
	}
}

// Help is a line on the chosen completion, or else on the field under the cursor. The last stays until the next has come.
func (h *Helper) Help() (text string, completing bool) {
	if h.showing() {
		item := h.popup.Items[h.popup.list.At]
		return item.Title + ": " + item.Detail, true
	}
	now := h.now()
	switch buffer := now.pane.Buffer(); {
	case !now.isLoop:
		return "", false
	case buffer.Len() == 1 && buffer.Line(0) == "":
		return "Ctrl-Space starts a loop. Ctrl-K offers fixes for what it lacks.", false
	case now != h.helpAt && (h.coming == nil || h.coming.at != now):
		h.helpAt = now
		read := h.document(now)
		h.worker.do(func() func() {
			help := read().Help(now.cursor)
			return func() { h.help = help }
		})
	}
	return h.help, false
}
