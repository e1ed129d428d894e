package screen

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/ui/internal/action"
)

type scriptedTty struct {
	tcell.Tty
	input io.Reader
}

func (s scriptedTty) Read(p []byte) (int, error) { return s.input.Read(p) }

// keysIn returns the names of the keys that the IDE gets when a terminal sends input.
func keysIn(t *testing.T, term string, input io.Reader) string {
	t.Helper()
	translated, err := io.ReadAll(&translatingTty{Tty: scriptedTty{input: input}, term: term})
	if err != nil && !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	events := make(chan tcell.Event, 100)
	tcell.NewInputProcessor(events).ScanUTF8(translated)
	var names []string
	for len(events) > 0 {
		if key := normalizeKey((<-events).(*tcell.EventKey)); key != nil {
			names = append(names, action.KeyName(key))
		}
	}
	return strings.Join(names, " ")
}

func TestAKeyHasOneNameInEveryEncoding(t *testing.T) {
	for _, c := range []struct{ terminal, term, sent, want string }{
		{"legacy", "xterm", "\x00\x1f\x13", "Ctrl-Space Ctrl-_ Ctrl-S"},
		{"kitty", "xterm-kitty", "\x1b[32;5u\x1b[47;5u\x1b[115;5u\x1b[91;5u", "Ctrl-Space Ctrl-/ Ctrl-S Esc"},
		{"kitty with Cmd and Hyper", "xterm-kitty", "\x1b[115;9u\x1b[49;9u\x1b[115;17u", "Ctrl-S Ctrl-1"},
		{"kitty's real F13 and F17", "xterm-kitty", "\x1b[57376u\x1b[57380u", "F13 F17"},
		{"xterm", "xterm", "\x1b[27;5;32~\x1b[27;6;64~\x1b[27;2;1046~\x1b[15;2~", "Ctrl-Space Ctrl-Space Ж Shift-F5"},
		{"win32", "xterm", "\x1b[32;57;32;1;8;1_\x1b[32;57;0;1;8;1_\x1b[191;53;0;1;8;1_\x1b[191;53;0;0;8;1_", "Ctrl-Space Ctrl-Space Ctrl-/"},
		{"win32's dead keys", "xterm", "\x1b[191;53;0;1;0;1_\x1b[191;53;0;1;9;1_", ""},
		{"Terminal.app", "xterm-256color", "\x1b[15~\x1b[25~\x1b[26~\x1b[31~\x1b[34~", "F5 Shift-F5 Shift-F6 Shift-F9 Shift-F12"},
		{"rxvt", "rxvt-unicode", "\x1b[25~\x1b[28~\x1b[31~", "Shift-F3 Shift-F5 Shift-F7"},
		{"the Linux console", "linux", "\x1b[25~\x1b[31~", "Shift-F1 Shift-F5"},
	} {
		if got := keysIn(t, c.term, strings.NewReader(c.sent)); got != c.want {
			t.Errorf("%s: the keys are %q, want %q", c.terminal, got, c.want)
		}
	}
}

func TestASequenceMayArriveInPieces(t *testing.T) {
	input := io.MultiReader(strings.NewReader("a\x1b["), iotest.OneByteReader(strings.NewReader("25~b")))
	if got, want := keysIn(t, "xterm", input), "a Shift-F5 b"; got != want {
		t.Errorf("the keys are %q, want %q", got, want)
	}
}
