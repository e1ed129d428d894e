package timeline

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/conversation"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// composer is the state of the message box.
type composer struct {
	boxes    map[string]*conversation.Box // Each run keeps its own draft, under its folder.
	open     bool
	hasSent  bool          // A message has been sent since the box was opened.
	node     string        // This branch gets the message. If it is empty, whichever agent works or is next does.
	lastSent chan struct{} // This is closed once the latest message has been recorded or refused.
}

func (v *Tab) box() *conversation.Box {
	dir := v.handle.Dir()
	if v.composer.boxes[dir] == nil {
		v.composer.boxes[dir] = conversation.NewBox()
	}
	return v.composer.boxes[dir]
}

// Unsent returns what is written in the message box of each run.
func (v *Tab) Unsent() (unsent []dialog.Unsent) {
	for _, dir := range slices.Sorted(maps.Keys(v.composer.boxes)) {
		if text := strings.TrimSpace(v.composer.boxes[dir].Text()); text != "" {
			unsent = append(unsent, dialog.Unsent{Run: filepath.Base(dir), Place: "Message box of the Run tab", Text: text})
		}
	}
	return unsent
}

func (v *Tab) messageActions() action.Table {
	notWriting := func() string {
		if !v.composer.open {
			return "the message box is not open"
		}
		return ""
	}
	return action.Table{
		{Name: "Write a message to the agent", Keys: []string{"m"}, Scope: Scope, Disabled: v.noListener, Do: v.openBox},
		{Name: "Interrupt the agent and send the message now", Keys: []string{"Ctrl-T"}, Scope: Scope, Disabled: notWriting, Do: func() { v.send(true) }},
	}
}

// noListener says why no message can be written, or is empty if one can.
func (v *Tab) noListener() string {
	switch {
	case v.handle == nil:
		return "no run is open"
	case v.snap.Finished() && v.box().Text() == "": // A draft stays within reach, so that it can be copied.
		return "the run is over"
	}
	return ""
}

func (v *Tab) openBox() {
	v.finder.Close()
	v.composer.open, v.composer.node, v.tab.TakesText = true, "", true
	v.composer.hasSent = false
	if visit := v.Selected(); visit != nil && visit.Kind == loop.Prompt && visit.Parent > 0 && visit.EndedAt.IsZero() {
		v.composer.node = visit.Node
	}
}

// writing reports whether the user has opened the box for a message that is not sent yet.
func (v *Tab) writing() bool {
	return v.composer.open && (!v.composer.hasSent || v.box().Text() != "")
}

// whoWaits names who waits for the user, since no dialog opens over the box. It is empty if nobody does.
func (v *Tab) whoWaits() string {
	switch {
	case len(v.snap.Requests) > 0 && v.snap.Driven:
		return "The agent"
	case v.composer.open && v.snap.Condition().Tone == engine.ToneWaiting:
		return "The run"
	}
	return ""
}

func (v *Tab) closeBox() {
	if v.composer.open {
		v.composer.open, v.tab.TakesText = false, false
	}
}

// interceptKey gives a key to the message box or the search field, if one is open.
func (v *Tab) interceptKey(event *tcell.EventKey) bool {
	if !v.composer.open {
		return v.finder.Key(event)
	}
	switch name, key := action.KeyName(event), event.Key(); {
	case key == tcell.KeyLF, name == "Ctrl-J", name == "Alt-Enter", name == "Shift-Enter":
		v.box().Insert("\n")
	case name == "Enter":
		v.send(false)
	case name == "Esc":
		v.closeBox()
	case name == "Ctrl-C" && v.box().Text() != "":
		v.copy(v.box().Text())
	case key == tcell.KeyRune && event.Modifiers()&tcell.ModAlt == 0, slices.Contains([]tcell.Key{
		tcell.KeyBackspace, tcell.KeyBackspace2, tcell.KeyDelete, tcell.KeyLeft, tcell.KeyRight, tcell.KeyUp, tcell.KeyDown, tcell.KeyHome, tcell.KeyEnd,
		tcell.KeyCtrlA, tcell.KeyCtrlE, tcell.KeyCtrlK, tcell.KeyCtrlU, tcell.KeyCtrlW, tcell.KeyCtrlY, tcell.KeyCtrlZ,
	}, key):
		v.box().Key(event)
	default:
		return false
	}
	return true
}

func (v *Tab) paste(text string, _ func(tview.Primitive)) {
	if v.composer.open {
		v.box().Insert(text)
	} else {
		v.finder.Paste(text)
	}
}

// send records the box's text as a message. A refusal puts the text back, before whatever was typed since.
func (v *Tab) send(now bool) {
	box, handle := v.box(), v.handle
	message := engine.Message{Node: v.composer.node, Text: strings.TrimSpace(box.Text()), Now: now}
	if message.Text == "" {
		return
	}
	box.SetText("")
	v.composer.hasSent = true
	previous, sent := v.composer.lastSent, make(chan struct{})
	v.composer.lastSent = sent
	v.pump.Go(func(ctx context.Context) {
		defer close(sent)
		if previous != nil {
			<-previous
		}
		if _, err := handle.Say(ctx, message); err != nil {
			v.pump.Post(func() { box.SetText(display.Join("\n", message.Text, box.Text())) })
			v.tracker.Report(ctx, fmt.Errorf("not sent: %w", err))
		}
	})
}

// drawMessages draws the messages and the box at the bottom of area, and returns the number of rows that they take.
func (v *Tab) drawMessages(pen widget.Pen, area widget.Rect) int {
	y := area.Y + area.H
	writes := v.composer.open || v.box().Text() != ""
	if keys := v.keyHints(); len(keys) > 0 && !v.finder.IsOpen() {
		y--
		v.spots.Hints(pen, area.X, y, area.W, keys)
	}
	if writes {
		height := max(min(v.box().Height(area.W-2), area.H/2), 1)
		y -= height
		v.spots.Row(pen, area.X, y, area.W, widget.Styled(themes.Accent, widget.Pad("›", area.W)), v.openBox)
		v.box().Draw(pen, widget.Rect{X: area.X + 2, Y: y, W: area.W - 2, H: height}, "Message to "+cmp.Or(v.composer.node, "the agent"), v.composer.open && v.HasFocus())
	}
	for _, row := range slices.Backward(conversation.MessageRows(v.snap, v.Selected())) {
		if y > area.Y+2 {
			y--
			pen.Row(area.X, y, area.W, row)
		}
	}
	if who := v.whoWaits(); who != "" && y > area.Y+2 {
		y--
		pen.Row(area.X, y, area.W, widget.Styled(themes.Waiting, "◆ "+who+" waits for you. F2 answers."))
	}
	if (writes || v.onTranscript()) && y > area.Y+5 {
		y--
		v.drawRule(pen, area.X, y, area.W)
	}
	return area.Y + area.H - y
}

// drawRule draws the line under the transcript, which says how much of it is below the screen.
func (v *Tab) drawRule(pen widget.Pen, x, y, width int) {
	pen.Row(x, y, width, widget.Styled(themes.Border, strings.Repeat("─", max(width, 0))))
	if below := v.transcript.Below(); below > 0 && v.onTranscript() {
		pen.Row(x+1, y, width-1, widget.Styled(themes.Accent, fmt.Sprintf(" ↓ %d more · End follows ", below)))
	}
}

// keyHints returns the keys that are named under the box or the transcript.
func (v *Tab) keyHints() (keys action.Table) {
	add := func(key, hint string, do func()) {
		keys = append(keys, action.Action{Keys: []string{key}, Hint: hint, Do: do})
	}
	if v.composer.open {
		add("Esc", "Leave", v.closeBox)
		add("Ctrl-J", "New line", func() { v.box().Insert("\n") })
		add("Enter", "Send", func() { v.send(false) })
		add("Ctrl-T", "Send now", func() { v.send(true) })
		return keys
	}
	if v.onTranscript() {
		add("[ ]", "Choose", func() { v.transcript.Choose(-1) })
		add("Enter", "Open", v.transcript.Toggle)
	}
	if v.noListener() == "" && (v.onTranscript() || v.box().Text() != "") {
		add("m", "Message", v.openBox)
	}
	return keys
}
