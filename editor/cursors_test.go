package editor

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// marked returns a buffer with a cursor at each ‸ of text. A selection starts at «.
func marked(text string, language Language) *Buffer {
	var carets []Caret
	plain := ""
	parts := strings.Split(text, "‸")
	for _, part := range parts[:len(parts)-1] {
		before, selected, _ := strings.Cut(part, "«")
		carets = append(carets, Caret{endOf(Point{}, plain+before), endOf(Point{}, plain+before+selected)})
		plain += before + selected
	}
	b := New(plain+parts[len(parts)-1], language)
	b.setCursors(carets, len(carets)-1)
	return b
}

// marks is the inverse of marked.
func marks(b *Buffer) string {
	shown := New(b.Text(), Plain)
	for _, c := range slices.Backward(b.Carets()) {
		from, to := c.Bounds()
		shown.Move(to, false)
		shown.Insert("‸")
		if from != to {
			shown.Move(from, false)
			shown.Insert("«")
		}
	}
	return shown.Text()
}

func TestCommandsAtEveryCursor(t *testing.T) {
	up, down := func(b *Buffer) { b.MoveLines(false) }, func(b *Buffer) { b.MoveLines(true) }
	backspace := func(b *Buffer) { b.DeleteEach(b.PreviousStop) }
	paste := func(text string) func(*Buffer) { return func(b *Buffer) { b.Paste(Clip{Text: text}) } }
	for name, c := range map[string]struct {
		before, after string
		do            func(*Buffer)
	}{
		"type":                  {"日‸本«👩‍💻‸\r\n‸", "日é‸本é‸\r\né‸", func(b *Buffer) { b.Type('é') }},
		"break lines":           {"a:‸\r\n  b‸c‸", "a:\r\n  ‸\r\n  b\r\n  ‸c\r\n  ‸", (*Buffer).Newline},
		"erase a level":         {"    ‸a\n   ‸b\n  c ‸\n\t‸d", "  ‸a\n  ‸b\n  c‸\n‸d", backspace},
		"erase and join":        {"a\r\n‸b‸\r\n‸🇩🇪‸", "a‸", backspace},
		"erase one word twice":  {"x ab‸cd‸ y", "x ‸ y", func(b *Buffer) { b.DeleteEach(b.PreviousWord) }},
		"indent a line once":    {"a‸b‸\nc‸", "  a‸b‸\n  c‸", (*Buffer).Indent},
		"duplicate":             {"a‸b‸\r\n«c\r\n‸d\r\ne‸", "ab\r\na‸b‸\r\nc\r\n«c\r\n‸d\r\ne\r\ne‸", (*Buffer).DuplicateLines},
		"move up":               {"a\r\n«b\r\nc‸", "«b\r\nc‸\r\na", up},
		"move down":             {"a‸\nb‸\nc\nd‸\ne\n", "c\na‸\nb‸\ne\nd‸\n", down},
		"move above the start":  {"a‸\nb\nc‸", "a‸\nb\nc‸", up},
		"move below the end":    {"a\nb‸\n", "a\nb‸\n", down},
		"cut lines":             {"a‸a‸\r\nb\r\nc‸\r\nd", "‸b\r\n‸d", func(b *Buffer) { b.Cut() }},
		"copy and paste a line": {"a‸b\nc", "ab\n‸ab\nc", func(b *Buffer) { b.Paste(b.Copy()) }},
		"paste a line for each": {"a‸\nb‸", "a1‸\nb2‸", paste("1\r\n2\r\n")},
		"paste all for each":    {"  a‸\n  b‸", "  a1\n  2\n  3‸\n  b1\n  2\n  3‸", paste("1\n2\n3")},
		"next word, wrapping": {"fix prefix f‸ix fixes", "«fix‸ prefix «fix‸ fixes", func(b *Buffer) {
			_, _, _ = b.SelectNextOccurrence(), b.SelectNextOccurrence(), b.SelectNextOccurrence()
		}},
		"next selected text":     {"«fix‸ Fix prefix fix", "«fix‸ Fix pre«fix‸ fix", func(b *Buffer) { b.SelectNextOccurrence() }},
		"all, across lines":      {"«a\r\nb‸«a\r\nb‸ a\r\nb", "«a\r\nb‸«a\r\nb‸ «a\r\nb‸", func(b *Buffer) { b.SelectAllOccurrences() }},
		"all, with no word here": {"a ‸ a", "a ‸ a", func(b *Buffer) { b.SelectAllOccurrences() }},
	} {
		b := marked(c.before, YAML)
		c.do(b)
		if got := marks(b); got != c.after {
			t.Errorf("%s gives %q, want %q", name, got, c.after)
		}
		if b.Dirty() {
			b.Undo()
			if got := marks(b); got != c.before || b.Dirty() {
				t.Errorf("%s is undone to %q", name, got)
			}
			b.Redo()
			if got := marks(b); got != c.after {
				t.Errorf("%s is redone to %q", name, got)
			}
		}
	}
}

func TestTooManyOccurrencesAddNoCursor(t *testing.T) {
	b := New(strings.Repeat("a ", MaxCursors+1), Plain)
	if count := b.SelectAllOccurrences(); count != MaxCursors+1 || len(b.Carets()) != 1 {
		t.Errorf("%d occurrences gave %d cursors", count, len(b.Carets()))
	}
}

func TestInsertingAtEveryCursorIsAReplacementOfTheirMarks(t *testing.T) {
	must(t, flag.Set("rapid.seed", "1"))
	rapid.Check(t, func(t *rapid.T) {
		ending := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "ending")
		pieces := rapid.SampledFrom([]string{"a", "日", "👩‍💻", ending, "b‸", "«c‸", "«" + ending + "‸"})
		text := ending + "‸-" + strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")
		inserted := rapid.SampledFrom([]string{"x", "本\n", "\n\n🇩🇪"}).Draw(t, "inserted")
		b := marked(text, Plain)
		b.Insert(inserted)
		// A cursor at the start of a selection is merged with it.
		want := strings.NewReplacer("b‸«", "b«").Replace(text)
		want = strings.NewReplacer("«c", "", "«"+ending, "").Replace(want)
		want = strings.ReplaceAll(want, "‸", strings.ReplaceAll(inserted, "\n", ending)+"‸")
		if got := marks(b); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
