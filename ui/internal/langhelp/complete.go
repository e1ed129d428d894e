package langhelp

import (
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/themes"
)

// trigger is the reason that completion was started.
type trigger int

const (
	triggerTyping trigger = iota
	triggerBlank          // a completion or Tab moved the cursor to a blank to fill in
	triggerKey            // the user pressed Ctrl-Space
)

// pendingCompletion is a completion list that is still being computed.
type pendingCompletion struct {
	at      fileState
	trigger trigger
	compute func() assist.Completion // computes the list on the first call, and then returns it again
}

// complete starts to compute the completion list in the background.
func (h *Helper) complete(why trigger) {
	now := h.state()
	h.popup.at = now
	if why != triggerTyping {
		h.popup.Items = nil
	}
	c := &pendingCompletion{now, why, sync.OnceValue(h.completionFunc(now))}
	h.pending, h.helpAt = c, fileState{} // This job may displace a queued job for the help line.
	h.worker.submit(func() func() {
		c.compute()
		return func() {
			if h.pending == c {
				h.openPending()
			}
		}
	})
}

func (h *Helper) completionFunc(now fileState) func() assist.Completion {
	text := now.pane.Buffer().Text()
	if now.hasHelp() {
		open := h.otherTexts(now)
		return func() assist.Completion { return assist.CompleteWith(now.path, text, now.cursor, open) }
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

// openPending waits for the pending completion list, if there is one, and opens it. Unless the user asked for the
// list, Enter accepts an item only when that finishes a partly typed word.
func (h *Helper) openPending() {
	c, p := h.pending, &h.popup
	h.pending = nil
	if c == nil {
		return
	}
	*p = popup{}
	if c.at != h.state() {
		return
	}
	p.at, p.Completion = c.at, c.compute()
	p.list.Len = len(p.Items)
	p.enterAccepts = c.trigger == triggerKey || p.Typed != "" && len(p.Items) > 0 && (p.Items[0].Title != p.Typed || strings.HasPrefix(p.Items[0].Edits[0].Text, p.Typed+":"))
	switch {
	case c.trigger == triggerKey && len(p.Items) == 0:
		h.window.Say(themes.Dim, "Nothing to complete here")
	case c.trigger != triggerKey && len(p.Items) == 1 && p.Items[0].Edits[0].Text == p.Typed:
		p.Items = nil
	case c.trigger == triggerTyping && p.Typed == "" && !endsWithTrigger(textBeforeCursor(c.at.pane.Buffer())):
		p.Items = nil // Do not open the list after indentation, a finished word or a finished entry.
	}
}

// Help returns one line of help for the selected completion or, if the list is closed, for the field under the cursor.
// It returns the previous line until the new one has been computed. If hidesProblem is true, the line is of more use
// than a problem at the cursor.
func (h *Helper) Help() (text string, hidesProblem bool) {
	if h.refreshPopup() {
		item := h.popup.Items[h.popup.list.Selected]
		return item.Title + ": " + item.Detail, true
	}
	now := h.state()
	switch buffer := now.pane.Buffer(); {
	case !now.hasHelp() || now.onLongLine():
		return "", false
	case isBlank(buffer) && !now.isLoop:
		return "Ctrl-Space starts a test file.", true
	case isBlank(buffer):
		return "Ctrl-Space starts a loop. Ctrl-K offers quick fixes for missing parts.", true
	case now != h.helpAt && (h.pending == nil || h.pending.at != now):
		h.helpAt = now
		read := h.document(now)
		h.worker.submit(func() func() {
			help := read().Help(now.cursor)
			return func() { h.help = help }
		})
	}
	return h.help, false
}

// isBlank reports whether the buffer holds nothing but white space.
func isBlank(buffer *editor.Buffer) bool {
	for n := range buffer.Len() {
		if strings.TrimSpace(buffer.Line(n)) != "" {
			return false
		}
	}
	return true
}
