package screen

import (
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
)

type recorder struct {
	tcell.Screen
	tty   recordedTty
	title string
}

type recordedTty struct {
	tcell.Tty
	sent strings.Builder
}

func (r *recordedTty) Write(p []byte) (int, error) { return r.sent.Write(p) }

func (r *recorder) Tty() (tcell.Tty, bool) { return &r.tty, true }
func (r *recorder) Beep() error            { return r.tty.sent.WriteByte('\a') }
func (r *recorder) SetTitle(title string)  { r.title = title }

func TestNotificationsAndTitlesCarryOnlyText(t *testing.T) {
	const text, want = "a;b\x1b]0\a\n$<9>", "a,b␛]0␇ $ <9>"
	terminal := &recorder{}
	p := New(t.Context(), terminal)
	p.Notify(text)
	if got := terminal.tty.sent.String(); got != "\a\x1b]9;loopdesk: "+want+"\x1b\\\x1b]777;notify;loopdesk;"+want+"\x1b\\" {
		t.Errorf("the terminal got %q", got)
	}
	p.SetTitle(text + "\u009c")
	if !strings.HasPrefix(terminal.title, want) || strings.Contains(terminal.title, "\u009c") {
		t.Errorf("the title is %q", terminal.title)
	}
}
