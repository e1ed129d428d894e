package editor

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

func TestEditsOfALongLineKeepNoCopiesOfIt(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	text := strings.Repeat("some word ", 50000)
	b, before := New(text, YAML), heap()
	for range 40 {
		b.Type('x')
		b.Tokens(b.Cursor().Line)
		b.Indent()
		b.Delete(b.Next(b.Cursor()))
		b.Newline()
	}
	if grown := heap() - before; grown > 6*len(text) {
		t.Errorf("a line of %d bytes takes %d more after the edits", len(text), grown)
	}
	for b.Dirty() {
		b.Undo()
	}
	if b.Text() != text {
		t.Error("undo did not restore the line")
	}
}

func TestPreviousFindsWholeCharactersOnALongLine(t *testing.T) {
	for _, character := range []string{"a", "日", "e\u0301", "🇩🇪", "👩\u200d💻", "\xff"} {
		b := New(strings.Repeat(character, 1100), Plain)
		for at := len(b.Line(0)); at > len(character)*1090; at -= len(character) {
			if got := b.Previous(Point{0, at}); got.Byte != at-len(character) {
				t.Fatalf("before %q at %d comes %d", character, at, got.Byte)
			}
		}
	}
}

func TestAQueryMatchesAsARegularExpressionDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"a", "A", "k", "\u212a", "é", "É", "日", "\xff", "\xa9", "\ufffd", "."}
	text := func(length int) (s string) {
		for range length {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 1000 {
		wanted, line := text(1+random.IntN(2)), text(40)
		for flags, matchCase := range map[string]bool{"": true, "(?i)": false} {
			want := regexp.MustCompile(flags+regexp.QuoteMeta(strings.ToValidUTF8(wanted, "\ufffd"))).FindAllStringIndex(line, -1)
			if got := NewQuery(wanted, matchCase).Matches(line); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s%q in %q: got %v, want %v", flags, wanted, line, got, want)
			}
		}
	}
}
