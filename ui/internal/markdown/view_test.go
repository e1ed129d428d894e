package markdown

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/reader"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// window draws a view after every key, as the IDE does.
type window struct {
	*View
	t    *testing.T
	pen  widget.Pen
	size widget.Rect
}

func open(t *testing.T, view *View, width, height int) *window {
	t.Helper()
	screen := tcell.NewSimulationScreen("")
	if err := screen.Init(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(screen.Fini)
	screen.SetSize(width, height)
	theme, err := themes.Load("")
	if err != nil {
		t.Fatal(err)
	}
	w := &window{view, t, widget.Pen{Screen: screen, Theme: theme, Background: themes.Text}, widget.Rect{W: width, H: height}}
	w.text()
	return w
}

func (w *window) text() string {
	w.pen.Fill(w.size)
	w.Draw(w.pen, w.size, true)
	rows := make([]widget.Row, w.size.H)
	for y := range rows {
		for x := 0; x < w.size.W; {
			cell, _, cells := w.pen.Screen.Get(x, y)
			rows[y], x = rows[y].Add(themes.Text, cell), x+max(cells, 1)
		}
	}
	return textOf(rows)
}

func (w *window) press(keys string) *window {
	named := map[string]tcell.Key{"PgDn": tcell.KeyPgDn, "PgUp": tcell.KeyPgUp, "Home": tcell.KeyHome, "End": tcell.KeyEnd}
	for key := range strings.FieldsSeq(keys) {
		if a, ok := w.Actions().Find(key, action.Everywhere); ok {
			if a.DisabledReason() == "" {
				a.Do()
			}
		} else if special, ok := named[key]; ok {
			w.Key(tcell.NewEventKey(special, 0, 0))
		} else {
			w.Key(tcell.NewEventKey(tcell.KeyRune, rune(key[0]), 0))
		}
		w.text()
	}
	return w
}

func (w *window) selects(first, last int) *window {
	w.t.Helper()
	if got := w.Selection(); got != (reader.Place{Line: first, EndLine: last}) {
		w.t.Fatalf("the selection is %+v, want lines %d to %d\n%s", got, first, last, w.text())
	}
	return w
}

func TestTheCursorMovesByBlock(t *testing.T) {
	w := open(t, NewView("plan.md", read(t, "plan.md"), nil), 60, 12)
	for _, lines := range [][2]int{
		{1, 3}, {4, 4}, {6, 7}, {9, 9}, {11, 11}, {12, 12}, {13, 13}, {14, 14}, {16, 16}, {18, 18}, {20, 24},
		{26, 27}, {28, 28}, {29, 29}, {31, 31}, {33, 34}, {36, 36}, {37, 37}, {39, 39}, {39, 39},
	} {
		w.selects(lines[0], lines[1]).press("j")
	}
	w.GoTo(reader.Place{Line: 22, EndLine: 22})
	w.selects(20, 24).press("s").selects(20, 20).press("j s").selects(20, 24).press("v k k").selects(16, 24).press("v").selects(16, 16)
	want := []Heading{{1, 4, "Limit requests"}, {2, 9, "Steps"}, {3, 31, "Left over"}}
	if got := w.Outline(); !slices.Equal(got, want) {
		t.Errorf("the outline is %v, want %v", got, want)
	}
}

func TestATallBlockScrolls(t *testing.T) {
	w := open(t, NewView("a.md", "```\n1\n2\n3\n4\n5\n```\n\nend", nil), 20, 3)
	if shown := w.press("j j").selects(1, 7).text(); !strings.Contains(shown, "5") {
		t.Fatalf("the end of the block is not shown:\n%s", shown)
	}
	if shown := w.press("j").selects(9, 9).press("k k k").selects(1, 7).text(); !strings.Contains(shown, "1") {
		t.Fatalf("the start of the block is not shown:\n%s", shown)
	}
}

func TestRevisionsAndNotes(t *testing.T) {
	before := "# Plan\n\n- keep\n- test it\n- old\n- stay\n\nlast words\n"
	w := open(t, NewView("plan.md", "# Plan\n\n- keep\n- new\n- stay\n", &before), 44, 14)
	w.SetNotes([]reader.Note{
		{Place: reader.Place{Line: 3, EndLine: 4}, Heading: "you", Text: "why?\n[red]\x1b[2J"},
		{Heading: "round 1", Text: "too vague", Earlier: true},
	})
	golden(t, "revised.golden", w.press("j j j").selects(3, 4).text()+w.press("-").text()+w.press("s").text())
}

func TestFind(t *testing.T) {
	w := open(t, NewView("a.md", "Needle\n\nhay hay hay a long needle\n\nhay", nil), 22, 8)
	if !w.Find("NEEDLE", false) || !w.selects(1, 1).Find("needle", false) || w.selects(3, 3).Find("needle", false) {
		t.Fatal("the two matches are not found in order")
	}
	w.text()
	if _, style, _ := w.pen.Screen.Get(marginWidth, 0); style != w.pen.Theme.Style(themes.SearchMatch) {
		t.Error("a match is not marked")
	}
	if !w.Find("long needle", true) {
		t.Error("words on two rows are not found")
	}
}

func TestTheCursorStaysOnTheScreen(t *testing.T) {
	keys := strings.Fields("j j j k k PgDn PgUp Home End s v -")
	for seed := range 60 {
		text, _ := randomDocument(seed)
		before, _ := randomDocument(seed + 1)
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		w := open(t, NewView([]string{"a.md", "a.md", "a.go"}[seed%3], text[:min(seed*seed, len(text))], &before), 24, 2+seed%5)
		for range 40 {
			w.Mouse([]tview.MouseAction{tview.MouseScrollDown, tview.MouseScrollUp, tview.MouseLeftClick}[random.IntN(3)], 1, random.IntN(20))
			if shown := w.press(keys[random.IntN(len(keys))]).text(); !strings.Contains(shown, "▌") {
				t.Fatalf("seed %d: there is no cursor in\n%s", seed, shown)
			}
		}
	}
}
