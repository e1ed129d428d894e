// Package dialog has the boxes that ask a person something, a file for each. They show what they
// are given and call back; reading files and making moves is their caller's work.
package dialog

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Box is a dialog. From the top it has a body, choices, a field, a remark and a refusal, each only if set.
type Box struct {
	// Extra are buttons that its opener adds to its own.
	Extra action.Table
	// Opened is called each time that the box is put on the screen. It may be nil.
	Opened func()

	title   string
	width   int
	body    widget.Pager
	choices widget.List
	choice  func(index, width int) widget.Row
	clicked func() // after the mouse has moved the choice; may be nil
	label   string // of the field; empty to hide it
	field   *tview.InputField
	pasted  func(text string) // takes a paste in place of the field; may be nil
	remark  widget.Row
	about   string // stands in for the remark, on as many rows as it needs
	refusal string
	buttons action.Table
	spots   widget.Spots
	busy    bool
	open    bool
}

func newBox(title string, width int) *Box {
	return &Box{title: title, width: width, field: tview.NewInputField()}
}

// Close takes the box off the screen. It keeps what was typed, and can be opened again.
func (b *Box) Close() { b.open = false }

// IsOpen reports whether the box is on the screen, or under another that is.
func (b *Box) IsOpen() bool { return b.open }

// Done ends the wait for a move that the box asked for: it closes, or shows the refusal and keeps what was typed.
func (b *Box) Done(refusal error) {
	b.busy = false
	if refusal != nil {
		b.refusal = refusal.Error()
		return
	}
	b.Close()
}

func button(key, hint string, do func()) action.Action {
	return action.Action{Name: hint, Keys: []string{key}, Hint: hint, Do: do}
}

func (b *Box) typed() string { return strings.TrimSpace(b.field.GetText()) }

// Key handles a key press.
func (b *Box) Key(event *tcell.EventKey) {
	if b.busy {
		if event.Key() == tcell.KeyEscape {
			b.Close()
		}
		return
	}
	if a, ok := slices.Concat(b.buttons, b.Extra).Find(action.KeyName(event), action.Everywhere); ok && a.WhyOff() == "" {
		b.refusal = ""
		a.Do()
		return
	}
	key := event.Key()
	paging, stepping := key == tcell.KeyPgUp || key == tcell.KeyPgDn, key == tcell.KeyUp || key == tcell.KeyDown
	switch {
	case stepping && b.choices.Len > 0:
		b.choices.Key(event)
	case paging || stepping || b.label == "":
		b.body.Key(event)
	default:
		b.field.InputHandler()(event, func(tview.Primitive) {})
	}
}

// Paste puts text in the field, on one line.
func (b *Box) Paste(text string) {
	if b.pasted != nil && !b.busy {
		b.pasted(text)
	} else if b.label != "" && !b.busy {
		b.field.PasteHandler()(strings.ReplaceAll(text, "\n", " "), func(tview.Primitive) {})
	}
}

// Mouse handles a press or the wheel.
func (b *Box) Mouse(what tview.MouseAction, x, y int) {
	if b.busy || b.body.Mouse(what, x, y) {
		return
	}
	if b.choices.Len > 0 && b.choices.Mouse(what, x, y) {
		if b.clicked != nil {
			b.clicked()
		}
		return
	}
	if what == tview.MouseLeftDown {
		b.spots.Click(x, y)
	}
}
