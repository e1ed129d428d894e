package code

import (
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
)

func show(tb testing.TB, text string, width, height int) (*Pane, tcell.Screen) {
	tb.Helper()
	theme, err := themes.Load("dark")
	if err != nil {
		tb.Fatal(err)
	}
	screen := tcell.NewSimulationScreen("")
	if err := screen.Init(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(screen.Fini)
	screen.SetSize(width, height)
	p := New(editor.New(text, editor.YAML), theme, NewClipboard(func(string) {}))
	p.SetRect(0, 0, width, height)
	return p, screen
}

func press(p *Pane, key tcell.Key) { p.InputHandler()(tcell.NewEventKey(key, 'x', 0), nil) }

func wantRow(t *testing.T, p *Pane, screen tcell.Screen, y int, want string) {
	t.Helper()
	p.Draw(screen)
	var got strings.Builder
	for x, width := 0, 0; x < 12; x += width {
		var text string
		text, _, width = screen.Get(x, y)
		got.WriteString(text)
	}
	if strings.TrimRight(got.String(), " ") != want {
		t.Errorf("row %d is %q, want %q", y, got.String(), want)
	}
}

func TestDiagnosticIsUnderlinedExactly(t *testing.T) {
	p, screen := show(t, "日: ab\x1b", 12, 2)
	span := loop.Span{Start: loop.Pos{Line: 1, Col: 4}, End: loop.Pos{Line: 1, Col: 6}}
	p.SetDiagnostics([]loop.Diagnostic{{Severity: loop.Error, Span: span}})
	wantRow(t, p, screen, 0, "✗ 1 日: ab␛")
	for x := range 12 {
		_, style, _ := screen.Get(x, 0)
		if got := style.GetUnderlineStyle() != tcell.UnderlineStyleNone; got != (x == 8 || x == 9) {
			t.Errorf("column %d underlined: %v", x, got)
		}
	}
}

func TestLongLinesScrollOrWrap(t *testing.T) {
	p, screen := show(t, "0123456789", 12, 2)
	p.ToggleWrap()
	press(p, tcell.KeyEnd)
	wantRow(t, p, screen, 0, "  1 3456789")
	p.ToggleWrap()
	wantRow(t, p, screen, 1, "      89")
	press(p, tcell.KeyUp)
	if p.Cursor().Col != 5 {
		t.Errorf("cursor at %v", p.Cursor())
	}
}

func TestDragCutPasteAndIndent(t *testing.T) {
	p, _ := show(t, "abc:", 12, 4)
	for i, action := range []tview.MouseAction{tview.MouseLeftDown, tview.MouseMove, tview.MouseLeftUp} {
		p.MouseHandler()(action, tcell.NewEventMouse(4+2*i, 0, tcell.Button1, 0), func(tview.Primitive) {})
	}
	p.Cut()
	press(p, tcell.KeyEnd)
	press(p, tcell.KeyEnter)
	p.Paste()
	p.PasteHandler()(":\rd", nil)
	if got := p.Buffer().Text(); got != "c:\n  ab:\n    d" {
		t.Errorf("got %q", got)
	}
}

func TestCursorsAreAddedInAColumnAndDrawn(t *testing.T) {
	p, screen := show(t, "abcd\n\n日本語\nabcd", 12, 4)
	p.GoTo(loop.Pos{Line: 1, Col: 3})
	for range 4 {
		p.AddCursor(true)
	}
	p.Draw(screen)
	for y, x := range []int{6, 4, 6} {
		if _, style, _ := screen.Get(x, y); style != p.theme.Style(themes.Text).Reverse(true) {
			t.Errorf("row %d shows no cursor", y)
		}
	}
	p.toggleCursor(editor.Point{Line: 1})
	press(p, tcell.KeyRune)
	if got := p.Buffer().Text(); got != "abxcd\n\n日x本語\nabxcd" {
		t.Errorf("got %q", got)
	}
}

func BenchmarkKeyToFrame(b *testing.B) {
	p, screen := show(b, strings.Repeat("fix:\n  max_visits: 3 # cap\n  prompt: |\n    Mend {{ inputs.task }}\n", 500), 160, 48)
	p.GoTo(loop.Pos{Line: 2000, Col: 5})
	for i := 0; b.Loop(); i++ {
		press(p, []tcell.Key{tcell.KeyRune, tcell.KeyBackspace}[i%2])
		p.Draw(screen)
	}
}

func TestWheelScrollsAndDoubleClickSelectsAWord(t *testing.T) {
	p, screen := show(t, "a\nb\nc\n日 two x\ne\nf", 20, 2)
	p.Draw(screen)
	p.MouseHandler()(tview.MouseScrollDown, tcell.NewEventMouse(5, 0, tcell.WheelDown, 0), nil)
	wantRow(t, p, screen, 0, "  4 日 two x")
	p.MouseHandler()(tview.MouseLeftDoubleClick, tcell.NewEventMouse(8, 0, tcell.Button1, 0), nil)
	if got := p.Buffer().Selected(); got != "two" {
		t.Errorf("selected %q", got)
	}
}
