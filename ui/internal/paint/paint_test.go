package paint

import (
	"slices"
	"testing"

	"github.com/gdamore/tcell/v2"
)

func TestNothingInTextActs(t *testing.T) {
	if got, want := Clean("[red]\x1b]0;x\a\u009b\xff\u202e\n"), "[red]␛]0;x␇��� "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWideCharactersAreNeverSplit(t *testing.T) {
	screen := tcell.NewSimulationScreen("")
	if err := screen.Init(); err != nil {
		t.Fatal(err)
	}
	defer screen.Fini()
	if used := Text(screen, 0, 0, 5, "日本語", tcell.StyleDefault); used != 4 {
		t.Errorf("used %d cells", used)
	}
	if got := Truncate("日本語", 4); got != "日…" {
		t.Errorf("got %q", got)
	}
}

func TestWrap(t *testing.T) {
	got := Wrap("one two three\r\n\nabcdefghij\n日本語日本", 7)
	if want := []string{"one two", "three", "", "abcdefg", "hij", "日本語", "日本"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
