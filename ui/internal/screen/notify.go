package screen

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// oscEscaper makes text safe inside an OSC sequence, where a semicolon ends a field and terminfo reads $<…> as a
// delay.
var oscEscaper = strings.NewReplacer(";", ",", "$<", "$ <")

func oscText(text string) string { return oscEscaper.Replace(paint.Truncate(text, 200)) }

// Notify rings the bell and asks the terminal for a desktop notification, by OSC 9 and OSC 777.
// Call it on the drawing goroutine.
func (p *Pump) Notify(text string) {
	p.Beep()
	if tty, ok := p.terminal.Tty(); ok {
		_, _ = fmt.Fprintf(tty, "\x1b]9;loopdesk: %[1]s\x1b\\\x1b]777;notify;loopdesk;%[1]s\x1b\\", oscText(text)) // The header shows the same news.
	}
}

// SetTitle sets the title of the terminal's window. Call it on the drawing goroutine.
func (p *Pump) SetTitle(title string) {
	if title != p.title {
		p.title = title
		p.terminal.SetTitle(oscText(title))
	}
}
