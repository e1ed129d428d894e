package diffview

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/reader"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// window is a view on a simulated screen.
type window struct {
	*View
	tb  testing.TB
	pen widget.Pen
}

func open(tb testing.TB, name, before, after string, width, height int) window {
	tb.Helper()
	files, err := Parse(udiff.Unified(name, name, before, after))
	theme, themeErr := themes.Load("dark")
	screen := tcell.NewSimulationScreen("")
	if screenErr := screen.Init(); err != nil || themeErr != nil || screenErr != nil {
		tb.Fatal(err, themeErr, screenErr)
	}
	tb.Cleanup(screen.Fini)
	screen.SetSize(width, height)
	w := window{NewView(files[0], Options{Load: func(done func(string)) { done(after) }}), tb, widget.Pen{Screen: screen, Theme: theme, Background: themes.Text}}
	w.draw()
	return w
}

func (w window) draw() {
	width, height := w.pen.Screen.Size()
	w.Draw(w.pen, widget.Rect{W: width, H: height}, true)
}

// shown returns the screen without its scroll bar.
func (w window) shown() string {
	w.draw()
	var rows []string
	for y := range w.area.H {
		row := ""
		for x := 0; x < w.area.W-1; {
			text, _, width := w.pen.Screen.Get(x, y)
			row, x = row+text, x+max(width, 1)
		}
		rows = append(rows, strings.TrimRight(row, " "))
	}
	return strings.TrimRight(strings.Join(rows, "\n"), "\n")
}

func (w window) press(keys ...string) window {
	named := map[string]tcell.Key{"End": tcell.KeyEnd, "Home": tcell.KeyHome, "PgDn": tcell.KeyPgDn, "PgUp": tcell.KeyPgUp, "Left": tcell.KeyLeft}
	for _, name := range keys {
		if a, ok := w.Actions().Find(name, ""); ok {
			a.Do()
		} else if key, ok := named[name]; ok {
			w.Key(tcell.NewEventKey(key, 0, 0))
		} else {
			w.Key(tcell.NewEventKey(tcell.KeyRune, rune(name[0]), 0))
		}
		w.draw()
	}
	return w
}

func (w window) shows(wants ...string) window {
	w.tb.Helper()
	for _, want := range wants {
		if got := w.shown(); !strings.Contains(got, want) {
			w.tb.Errorf("the screen lacks\n%s\nIt shows\n%s", want, got)
		}
	}
	return w
}

func (w window) selects(line, endLine int, removed bool) window {
	w.tb.Helper()
	if got, want := w.Selection(), (reader.Place{Line: line, EndLine: endLine, Removed: removed}); got != want {
		w.tb.Errorf("the selection is %+v, not %+v, in\n%s", got, want, w.shown())
	}
	return w
}

func numbered(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "line %d\n", i+1)
	}
	return text.String()
}

func openEdit(t *testing.T) window {
	t.Helper()
	return open(t, "a.go", numbered(90), strings.Replace(numbered(90), "line 10\n", "fresh\nline ten\n", 1), 58, 14)
}

func TestLinesHaveBothNumbersAndContextExpands(t *testing.T) {
	w := openEdit(t).shows(`▸        ⋯ 6 lines (Enter shows them)
  7  7   line 7
  8  8   line 8
  9  9   line 9
 10    - line 10
    10 + fresh
    11 + line ten
 11 12   line 11
 12 13   line 12
 13 14   line 13
         ⋯ the rest of the file (Enter shows more)`)
	w.press("Enter").shows("▸ 1  1   line 1").press("End").shows("⋯ 77 lines (Enter shows more)")
	w.press("Enter", "End", "Enter", "End", "Enter", "End", "Enter", "End").shows("▸90 91   line 90")
}

func TestContextIsNotTakenFromAnotherText(t *testing.T) {
	w := openEdit(t)
	w.options.Load = func(done func(string)) { done(numbered(95)) }
	w.press("Enter").shows("⋯ 6 lines (cannot be read)")
}

func TestSideBySidePairsLinesThatAreAlike(t *testing.T) {
	w := openEdit(t).press("]", "s").shows("10 + fresh\n 10 - line 10               ▸11 + line ten")
	w.selects(11, 11, false).press("Left").selects(10, 10, true).press("s").shows("▸10    - line 10")
}

func TestARangeIsOfOneSide(t *testing.T) {
	w := openEdit(t).selects(0, 0, false).press("]").selects(10, 10, true)
	w.press("v", "j", "j").selects(10, 11, false)
	if got := w.RangeText(); got != "-line 10\n+fresh\n+line ten\n" || !w.DropRange() || w.DropRange() {
		t.Errorf("the range is %q, or it was not dropped once", got)
	}
	w.Mouse(tview.MouseLeftDown, 20, 3)
	w.Mouse(tview.MouseMove, 20, 1)
	w.Mouse(tview.MouseLeftUp, 20, 1)
	w.selects(7, 9, false)
}

func TestNotesStandUnderTheirLinesEvenHiddenOnes(t *testing.T) {
	w := openEdit(t)
	w.SetNotes([]reader.Note{
		{Heading: "you", Text: "whole"},
		{Place: reader.Place{Line: 10, EndLine: 10, Removed: true}, Heading: "you", Text: "why?\nkeep it"},
		{Place: reader.Place{Line: 50, EndLine: 51}, Heading: "round 1", Text: "far", Earlier: true},
	})
	w.shows("▸      ┃ you: whole", "- line 10\n       ┃ you: why?\n       ┃ keep it\n")
	w.GoTo(reader.Place{Line: 51, EndLine: 51})
	w.shows("▸50 51   line 50\n       ┆ round 1 (lines 50–51): far").press("j").selects(50, 51, false)
	w.GoTo(reader.Place{Line: 80, EndLine: 80, Removed: true})
	w.shows("▸80 81   line 80")
}

func TestFindGoesFromTheFirstLineToTheLastAndOpensAFoldedFile(t *testing.T) {
	w := open(t, "go.sum", "Über a\nb\n", "Über a\nc\nüber\n", 58, 9).shows("⋯ Lock file, 3 changed lines (Enter shows it)")
	var lines []int
	for w.Find("ÜBER", false) {
		lines = append(lines, w.Selection().Line)
	}
	if !slices.Equal(lines, []int{1, 3}) || !w.Find("über", true) || w.Find("über", true) {
		t.Errorf("the matches are on lines %v, and the search back ends at %v", lines, w.Selection())
	}
}

func TestOnlyTheChangedWordsAreMarked(t *testing.T) {
	w := open(t, "a.go", "return n < 1 // same\n", "return n < limit // same\n", 58, 4)
	var marked []string
	for i := range w.items {
		for _, s := range w.rows(i)[0][0].text {
			if s.background != "" || s.role == themes.Keyword {
				marked = append(marked, s.text)
			}
		}
	}
	if !slices.Equal(marked, []string{"return", "1", "return", "limit"}) {
		t.Errorf("the keywords and changed words are %q", marked)
	}
}

func TestWhatWouldNotBeSeenIsShown(t *testing.T) {
	open(t, "a", "same\r\nend\n", "same\r\n\t[red]\x1b[2J\u202e\u200b\xff\nend\r\nlast", 58, 9).
		shows("same\n", "+     [red]␛[2J���\n", "+ end␍\n", "+ last\n       \\ No newline at the end of the file")
}

func TestAHugeLineIsLaidOutOnlyWhereItIsShown(t *testing.T) {
	w := open(t, "a.js", "", strings.Repeat("漢a", 5<<18)+"needle.\n", 58, 10).shows("Large diff").press("Enter", "PgDn")
	if !w.Find("NEEDLE", false) || len(w.laidOut) > 5 {
		t.Errorf("there is no match, or %d pieces were laid out", len(w.laidOut))
	}
	w.press("End").shows("e.").selects(1, 1, false)
}

func TestRowsFitAPager(t *testing.T) {
	var got []string
	for _, r := range Rows("go.sum", "a\nb\n", "a\none two three four\n", 20) {
		text := ""
		for _, span := range r {
			text += span.Text
		}
		got = append(got, text)
	}
	if want := []string{" 1  1   a", " 2    - b", "    2 + one two ", "      + three four"}; !slices.Equal(got, want) {
		t.Errorf("the rows are %q", got)
	}
}

// TestAnyKeysKeepTheCursorInSightAndLoseNoText also checks that each line number belongs to its text.
func TestAnyKeysKeepTheCursorInSightAndLoseNoText(t *testing.T) {
	keys := []string{"j", "j", "k", "PgDn", "PgUp", "Home", "End", "Enter", "s", "v", "]", "[", "Left"}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		sides := map[bool][]string{}
		for i := range 1 + random.IntN(90) {
			text := fmt.Sprint(i, strings.Repeat("wörd 漢字 ", random.IntN(3)*random.IntN(3)*random.IntN(12)))
			kind := random.IntN(14)
			if kind != 0 && i > 0 {
				sides[true] = append(sides[true], text)
			}
			if kind == 2 {
				text += "more"
			}
			if kind != 1 || i == 0 {
				sides[false] = append(sides[false], text)
			}
		}
		w := open(t, "a.md", strings.Join(sides[true], "\n")+"\n", strings.Join(sides[false], "\n")+"\n", 20+random.IntN(70), 1+random.IntN(20))
		for range 60 {
			switch n := 1 + random.IntN(100); random.IntN(12) {
			case 0:
				w.SetNotes([]reader.Note{{Place: reader.Place{Line: n, EndLine: n, Removed: n%2 == 0}, Text: "a\nb"}})
			case 1:
				w.GoTo(reader.Place{Line: n, EndLine: n})
			case 2:
				w.pen.Screen.SetSize(10+n, 1+n%17)
			case 3:
				w.Mouse(tview.MouseScrollDown, 1, 0)
			}
			w.press(keys[random.IntN(len(keys))]).Selection()
			if !strings.ContainsAny(w.shown(), "▸▌") {
				t.Fatalf("seed %d: the cursor is out of sight in\n%s", seed, w.shown())
			}
		}
		for i, it := range w.items {
			for side, old := range []bool{true, false} {
				n := w.number(it, old)
				if it.kind != lineItem || n == 0 || n > len(sides[old]) {
					continue
				}
				text := ""
				for _, r := range w.rows(i) {
					for _, s := range r[min(side, len(r)-1)].text {
						text += s.text
					}
				}
				if text != sides[old][n-1] {
					t.Fatalf("seed %d: line %d is shown as %q, not %q", seed, n, text, sides[old][n-1])
				}
			}
		}
	}
}

func code(lines int, word string) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "\tif err := %s(ctx, \"item %d\"); err != nil { // It may fail.\n", word, i)
	}
	return text.String()
}

func BenchmarkParse1000FilesWith50000ChangedLines(b *testing.B) {
	var patch strings.Builder
	for i := range 1000 {
		name := fmt.Sprintf("pkg/file%d.go", i)
		fmt.Fprintf(&patch, "diff --git a/%s b/%[1]s\n%s", name, udiff.Unified("a/"+name, "b/"+name, code(25, "load"), code(25, "store")))
	}
	b.ReportAllocs()
	for b.Loop() {
		if files, err := Parse(patch.String()); len(files) != 1000 {
			b.Fatal(len(files), err)
		}
	}
}

// BenchmarkKey measures a key and its frame at 140×42. The cursor always moves on to lines that are not yet laid out.
func BenchmarkKey(b *testing.B) {
	for _, c := range []struct{ name, key, before, after string }{
		{"Down", "j", code(1400, "load"), code(1400, "store")},
		{"PgDn", "PgDn", code(1400, "load"), code(1400, "store")},
		{"PgDnIn5MBLine", "PgDn", "", strings.Repeat("var a=1;", 5<<17)},
	} {
		b.Run(c.name, func(b *testing.B) {
			w := open(b, "a.go", c.before, c.after, 140, 42).press("Enter")
			for b.Loop() {
				if w.press(c.key).AtEnd() {
					w.ToStart()
					w.rebuild()
				}
			}
		})
	}
}
