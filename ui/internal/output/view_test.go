package output

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
)

const paneWidth, paneHeight = 20, 3

type pane struct {
	*View
	t      *testing.T
	screen tcell.SimulationScreen
	path   string
	dirty  chan struct{}
}

func open(t *testing.T) *pane {
	t.Setenv("NO_COLOR", "")
	theme, err := themes.Load("")
	p := &pane{t: t, screen: tcell.NewSimulationScreen(""), path: filepath.Join(t.TempDir(), "log"), dirty: make(chan struct{}, 1000)}
	if err := errors.Join(err, p.screen.Init()); err != nil {
		t.Fatal(err)
	}
	p.View = New(theme, p)
	t.Cleanup(p.screen.Fini)
	p.SetRect(0, 0, paneWidth, paneHeight)
	p.SetFile(p.path)
	return p
}

func (p *pane) Go(work func(context.Context)) { go work(p.t.Context()) }
func (p *pane) Redraw()                       { p.dirty <- struct{}{} }

func (p *pane) write(text string) {
	file, err := os.OpenFile(p.path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	_, writeErr := file.WriteString(text)
	if err := errors.Join(err, writeErr, file.Close()); err != nil {
		p.t.Fatal(err)
	}
	p.Refresh()
}

func (p *pane) press(key tcell.Key) { p.InputHandler()(tcell.NewEventKey(key, 0, 0), nil) }

// shows draws only when the view asks for it, until the rows, joined by "|", are as wanted.
func (p *pane) shows(want string) {
	p.t.Helper()
	for {
		p.Draw(p.screen)
		var rows []string
		for y := range paneHeight {
			line := ""
			for x := 0; x < paneWidth; {
				text, _, width := p.screen.Get(x, y)
				line, x = line+text, x+max(width, 1)
			}
			rows = append(rows, strings.TrimRight(line, " "))
		}
		got := strings.TrimRight(strings.Join(rows, "|"), "|")
		if got == want {
			return
		}
		select {
		case <-p.dirty:
		case <-time.After(10 * time.Second):
			p.t.Fatalf("the pane shows %q, want %q", got, want)
		}
	}
}

func TestFollowsUntilScrolled(t *testing.T) {
	const hint = "             ↓ End"
	p := open(t)
	p.shows("No output yet.")
	p.write("1\n2\n3\n4\n5\n")
	p.shows("3|4|5")
	p.press(tcell.KeyUp)
	p.shows("2|3|4" + hint)
	p.write("6\n7\n8\n")
	p.press(tcell.KeyDown)
	p.shows("3|4|5" + hint)
	p.press(tcell.KeyHome)
	p.shows("1|2|3" + hint)
	p.MouseHandler()(tview.MouseScrollDown, tcell.NewEventMouse(1, 1, 0, 0), nil)
	p.shows("4|5|6" + hint)
	p.press(tcell.KeyPgDn)
	p.shows("6|7|8")
	p.write("9")
	p.shows("7|8|9")
	p.press(tcell.KeyPgUp)
	p.shows("5|6|7" + hint)
	if err := os.Truncate(p.path, 2); err != nil {
		t.Fatal(err)
	}
	p.Refresh()
	p.shows("1")
}

func TestText(t *testing.T) {
	for log, want := range map[string]string{
		"[red]a[-]\r\n\nb\tc":                               "[red]a[-]||b       c",
		"10% long\r50%\r\x1b[Kdone\nx\x1b[1Gy\r":            "done|y",
		"a\x1b]0;title\ab\x1b]52;c;eA==\x1b\\c":             "abc",
		"a\x1b[2J\x1b[?25l\x1b(B\x00\x07\u009bb\x1b[":       "ab",
		"a\x1b]0;never ended\nb\xffc":                       "a|b\uFFFDc",
		"a sentence that must be wrapped":                   "a sentence that must|be wrapped",
		"x" + strings.Repeat("語", 11):                       "x" + strings.Repeat("語", 9) + "|語語",
		"go\n" + strings.Repeat("50% ==>\r", 9000) + "done": "go|done",
	} {
		p := open(t)
		p.write(log)
		p.shows(want)
	}
}

func TestCharacterSplitAcrossWrites(t *testing.T) {
	p := open(t)
	p.write("a" + "語"[:2])
	p.shows("a")
	p.write("語"[2:])
	p.shows("a語")
}

func TestColours(t *testing.T) {
	p := open(t)
	p.write("\x1b[1;31mabove\n")
	p.write("a\x1b[0mb\x1b[38;5;200mc\x1b[38:2::1:2:3md\ne\nf")
	for _, noColor := range []bool{false, true} {
		want := []tcell.Color{tcell.ColorMaroon, 0, tcell.PaletteColor(200), tcell.NewRGBColor(1, 2, 3)}
		if noColor {
			t.Setenv("NO_COLOR", "1")
			plain, err := themes.Load(themes.Default)
			if err != nil {
				t.Fatal(err)
			}
			*p.theme = *plain
			clear(want)
		}
		p.shows("abcd|e|f")
		for x, color := range want {
			if color == 0 {
				color, _, _ = p.theme.Style(themes.Text).Decompose()
			}
			_, style, _ := p.screen.Get(x, 0)
			if fg, _, attrs := style.Decompose(); fg != color || (attrs&tcell.AttrBold != 0) != (x == 0) {
				t.Errorf("no colour %v, column %d: %v, %v", noColor, x, fg, attrs)
			}
		}
	}
}

// endless is a file that repeats a pattern and counts what is read of it.
type endless struct {
	pattern string
	read    int
}

func (e *endless) ReadAt(p []byte, offset int64) (int, error) {
	for i := range p {
		p[i] = e.pattern[(offset+int64(i))%int64(len(e.pattern))]
	}
	e.read += len(p)
	return len(p), nil
}

func TestCostDoesNotGrowWithTheLog(t *testing.T) {
	for pattern, limit := range map[string]int{"a line\n": 1 << 17, "語x": 1 << 17, "\x00": 1 << 20, "50%\r": 1 << 23} {
		file := &endless{pattern: pattern}
		l := layout{log: newLog(file, 1<<30), width: 80}
		if rows := l.screenful(l.up(rowPos{offset: 1 << 30}, 10), 10); len(rows) != 10 || file.read > limit {
			t.Errorf("%q: %d rows from %d bytes", pattern, len(rows), file.read)
		}
	}
}

func TestNoiseIsCutAlikeFromBothEndsAndDrawsNoControl(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"\n", "\r", "\r\n", "語", "x", "\x1b[", "\x1b[31m", "\x1b]", "\x80", "\t"}
	for range 20 {
		var text strings.Builder
		for range 30 {
			text.WriteString(strings.Repeat(parts[1+random.IntN(len(parts)-1)], random.IntN(1<<random.IntN(15))))
			text.WriteString(parts[random.IntN(len(parts))] + string([]byte{byte(random.Uint32())}))
		}
		l := layout{log: newLog(strings.NewReader(text.String()), int64(text.Len())), width: 1 + random.IntN(80)}
		for start := int64(0); start < l.log.size; {
			end := l.log.pieceEnd(start)
			if back := l.log.pieceStart(end); back != start || end-start > 2*blockSize+cutSearchBytes+1 {
				t.Fatalf("the piece %d to %d starts at %d when read backwards", start, end, back)
			}
			for _, r := range l.rows(start, end, &textStyle{}) {
				if slices.ContainsFunc(r, func(c cell) bool { return strings.ContainsFunc(c.text, unicode.IsControl) }) {
					t.Fatalf("a control in %v", r)
				}
			}
			start = end
		}
	}
}

func BenchmarkScreenful(b *testing.B) {
	for _, pattern := range []string{"\x1b[32mok\x1b[0m shop/cart\n", "x", "50%\r"} {
		b.Run(fmt.Sprintf("%.8q", pattern), func(b *testing.B) {
			for b.Loop() {
				l := layout{log: newLog(&endless{pattern: pattern}, 1<<30), width: 160}
				l.screenful(l.up(rowPos{offset: 1 << 30}, 48), 48)
			}
		})
	}
}
