package code

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestAnUpdatedLayoutEqualsANewOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"a", "word", " ", " ", "\t", "日", "\u0301", "\xff", "\x1b", "🇩", "👩\u200d", "unbreakable"}
	everything := func(int, place) bool { return false }
	for _, wrapWidth := range []int{0, 1, 3, 7, 20} {
		kept := lineLayout{hangs: wrapWidth > 3}
		text := strings.Repeat("some words ", 100)
		for range 400 {
			at := random.IntN(len(text) + 1)
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(at+random.IntN(6), len(text)):]
			fresh := lineLayout{hangs: kept.hangs}
			for _, l := range []*lineLayout{&kept, &fresh} {
				l.update(text, wrapWidth)
				l.find(everything)
			}
			if !slices.Equal(kept.starts, fresh.starts) {
				t.Fatalf("at width %d, %q has the segments\n%v, want\n%v", wrapWidth, text, kept.starts, fresh.starts)
			}
		}
	}
}

func TestTheFarEndOfALongLineIsDrawnAndSearched(t *testing.T) {
	p, screen := show(t, strings.Repeat("日 ", 5000)+"the end\nz", 12, 2)
	p.ToggleWrap()
	press(p, tcell.KeyEnd)
	p.Highlight(editor.NewQuery("END", false))
	wantRow(t, p, screen, 0, "  1 the end")
	_, plain, _ := screen.Get(4, 0)
	if _, marked, _ := screen.Get(8, 0); marked == plain {
		t.Error("the match is not marked")
	}
	press(p, tcell.KeyDown)
	press(p, tcell.KeyUp)
	if want := (loop.Pos{Line: 1, Col: 10008}); p.Cursor() != want {
		t.Errorf("the cursor is at %v, want %v", p.Cursor(), want)
	}
	p.ToggleWrap()
	wantRow(t, p, screen, 1, "      end")
}

func TestAKeyLaysOutOnlyWhatIsInView(t *testing.T) {
	p, screen := show(t, strings.Repeat("some words ", 50000)+"\nz", 40, 10)
	for range 2 {
		press(p, tcell.KeyRune)
		press(p, tcell.KeyRight)
		p.Draw(screen)
		if known := len(p.layoutOf(0).starts); known > 12 {
			t.Errorf("%d segments are laid out, wrap %v", known, p.wrap)
		}
		p.ToggleWrap()
	}
}
