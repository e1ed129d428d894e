package screen

import "github.com/gdamore/tcell/v2"

// normalizeKey gives a key press one form, whichever encoding the terminal sent it in. It returns nil for a press that
// must do nothing.
func normalizeKey(event *tcell.EventKey) *tcell.EventKey {
	if event.Key() == tcell.KeyRune && event.Modifiers()&tcell.ModHyper != 0 {
		return nil
	}
	if held := event.Modifiers(); event.Key() == tcell.KeyRune && held&tcell.ModMeta != 0 { // Cmd-S acts as Ctrl-S.
		event = tcell.NewEventKey(tcell.KeyRune, event.Rune(), held&^tcell.ModMeta|tcell.ModCtrl)
	}
	key, held := event.Key(), event.Modifiers()
	withCtrl := key == tcell.KeyRune && held&^tcell.ModShift == tcell.ModCtrl
	switch {
	case key == tcell.KeyCtrlC: // tview quits on the original Ctrl-C event, but forwards a copy.
		return tcell.NewEventKey(tcell.KeyCtrlC, 0, held)
	case key == tcell.KeyNUL, withCtrl && (event.Rune() == ' ' || event.Rune() == '@'):
		return tcell.NewEventKey(tcell.KeyCtrlSpace, 0, tcell.ModCtrl)
	case withCtrl && event.Rune() == '[':
		return tcell.NewEventKey(tcell.KeyEscape, 0, tcell.ModNone)
	}
	return event
}
