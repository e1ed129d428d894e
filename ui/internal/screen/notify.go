package screen

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// A semicolon would end a field of the sequence, and terminfo reads $<…> as a delay.
var inert = strings.NewReplacer(";", ",", "$<", "$ <")

func plain(text string) string { return inert.Replace(paint.Truncate(text, 200)) }

// Notify rings the bell and asks the terminal for a desktop notification, by OSC 9 and OSC 777.
// Call it on the drawing goroutine.
func (p *Pump) Notify(text string) {
	p.Beep()
	if tty, ok := p.terminal.Tty(); ok {
		_, _ = fmt.Fprintf(tty, "\x1b]9;loopdesk: %[1]s\x1b\\\x1b]777;notify;loopdesk;%[1]s\x1b\\", plain(text)) // The header tells it too.
	}
}

// SetTitle names the terminal's window. Call it on the drawing goroutine.
func (p *Pump) SetTitle(title string) {
	if title != p.title {
		p.title = title
		p.terminal.SetTitle(plain(title))
	}
}
