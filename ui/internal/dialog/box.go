// Package dialog implements the dialogs, one in each file. A dialog only displays what it is given and calls back. The
// caller reads the files and makes the moves.
package dialog

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Box is a dialog. From top to bottom it shows a body, a list of choices, a text field, and a status or error message.
// Each part is optional.
type Box struct {
	// ExtraButtons holds buttons that the caller adds to the dialog's own.
	ExtraButtons action.Table
	// OnOpen is called each time that the box is put on the screen. It may be nil.
	OnOpen func()
	// Item names the item of a subloop that the dialog is for. It is empty for a run that is no child.
	Item string
	// Unasked says that the box opened by itself and has had no input yet. Enter alone then sets no run going.
	Unasked bool

	content       Content // if set, the fields for drawing and input are not used
	title         string
	width         int
	body          widget.Pager
	onBodyRoom    func(rows int) // told before each draw how many rows the body may take; may be nil
	choices       widget.List
	renderChoice  func(index, width int) widget.Row
	onChoiceClick func() // called after the mouse selects a choice; may be nil
	fieldLabel    string // if empty, the field is hidden
	field         *tview.InputField
	area          *textArea         // if set, it takes the place of field
	onInput       func()            // called after each key, paste and click; may be nil
	onSent        func()            // called when what the user submitted has been taken; may be nil
	onStrayLetter func()            // called for a letter that no button and no field takes; may be nil
	onPaste       func(text string) // if set, it gets pasted text instead of the field
	status        widget.Row
	description   string // shown, wrapped, when there is no status
	errorText     string
	askedAgain    bool // the last key was an Enter that needs another
	buttons       action.Table
	clickAreas    widget.ClickAreas
	busy          bool // the dialog is waiting for a call to Done
	open          bool
}

func newBox(title string, width int) *Box {
	return &Box{title: title, width: width, field: tview.NewInputField()}
}

// Close takes the box off the screen. It keeps what was typed, and can be opened again.
func (b *Box) Close() { b.open = false }

// IsOpen reports whether the box is on the screen, or under another that is.
func (b *Box) IsOpen() bool { return b.open }

// Done reports the result of what the user submitted. If err is nil, the dialog closes. Otherwise it shows the error
// and keeps what was typed.
func (b *Box) Done(err error) {
	b.busy = false
	if err != nil && b.content != nil {
		b.content.Refused(err)
		return
	} else if err != nil {
		b.errorText = err.Error()
		return
	}
	if b.onSent != nil {
		b.onSent()
	}
	b.Close()
}

func button(key, hint string, do func()) action.Action {
	return action.Action{Name: hint, Keys: []string{key}, Hint: hint, Do: do}
}

func (b *Box) fieldText() string { return strings.TrimSpace(b.field.GetText()) }

// setFittedBody sets a body that is rendered again whenever the room for it changes.
func (b *Box) setFittedBody(render func(width, height int) []widget.Row) {
	height := -1
	b.onBodyRoom = func(rows int) {
		if rows != height {
			height = rows
			b.body.Set(func(width int) []widget.Row { return render(width, rows) })
		}
	}
}

// confirmed reports whether an Enter is meant for this box. If it may not be, the box asks for another.
func (b *Box) confirmed() bool {
	if b.Unasked {
		b.askedAgain = true
	}
	return !b.Unasked
}

func (b *Box) afterInput() {
	b.Unasked = false
	if b.onInput != nil {
		b.onInput()
	}
}

// Key handles a key press.
func (b *Box) Key(event *tcell.EventKey) {
	if b.content != nil {
		b.content.Key(event)
		return
	}
	if b.busy {
		if event.Key() == tcell.KeyEscape {
			b.Close()
		}
		return
	}
	b.askedAgain = false
	defer b.afterInput()
	if a, ok := slices.Concat(b.buttons, b.ExtraButtons).Find(action.KeyName(event), action.Everywhere); ok && a.DisabledReason() == "" {
		b.errorText = ""
		a.Do()
		return
	}
	key := event.Key()
	paging, stepping := key == tcell.KeyPgUp || key == tcell.KeyPgDn, key == tcell.KeyUp || key == tcell.KeyDown
	switch {
	case b.area != nil && b.area.key(event):
	case b.area != nil && key == tcell.KeyTab:
		b.choices.Select((b.choices.Selected + 1) % max(b.choices.Len, 1))
	case key == tcell.KeyRune && b.onStrayLetter != nil:
		b.onStrayLetter()
	case stepping && b.choices.Len > 0:
		b.choices.Key(event)
	case paging || stepping || b.fieldLabel == "":
		b.body.Key(event)
	case !widget.IsShortcut(event):
		b.field.InputHandler()(event, func(tview.Primitive) {})
	}
}

// Paste puts text in the field. A field of one line gets spaces for the line ends.
func (b *Box) Paste(text string) {
	if b.content != nil {
		b.content.Paste(text)
		return
	}
	if b.busy {
		return
	}
	defer b.afterInput()
	switch {
	case b.onPaste != nil:
		b.onPaste(text)
	case b.area != nil:
		b.area.insert(text)
	case b.fieldLabel != "":
		b.field.PasteHandler()(strings.ReplaceAll(text, "\n", " "), func(tview.Primitive) {})
	}
}

// Mouse handles a press or the wheel.
func (b *Box) Mouse(mouseAction tview.MouseAction, x, y int) {
	if b.content != nil {
		b.content.Mouse(mouseAction, x, y)
		return
	}
	if b.busy || b.body.Mouse(mouseAction, x, y) {
		return
	}
	if b.choices.Len > 0 && b.choices.Mouse(mouseAction, x, y) {
		defer b.afterInput()
		if b.onChoiceClick != nil {
			b.onChoiceClick()
		}
		return
	}
	if mouseAction == tview.MouseLeftDown {
		b.Unasked = false
		b.clickAreas.Click(x, y)
	}
}
