package screen

import (
	"math/rand/v2"
	"testing"

	"github.com/gdamore/tcell/v2"
)

func TestTheTerminalHoldsEachFrame(t *testing.T) {
	terminal := tcell.NewSimulationScreen("UTF-8")
	if err := terminal.Init(); err != nil {
		t.Fatal(err)
	}
	defer terminal.Fini()
	random, b := rand.New(rand.NewPCG(1, 2)), newDiffScreen(terminal, func() {})
	texts := []string{"a", " ", "世", "e\u0301", "👩‍💻", "│"}
	for frame := range 2000 {
		if frame%300 == 0 {
			terminal.SetSize(4+random.IntN(6), 2+random.IntN(3))
		}
		b.Clear()
		for range random.IntN(12) {
			x, y, text := random.IntN(12)-1, random.IntN(6)-1, texts[random.IntN(len(texts))]
			style := tcell.StyleDefault.Foreground(tcell.NewHexColor(random.Int32N(1 << 24)))
			b.Blank(random.IntN(12)-1, y, random.IntN(4), 2, style)
			if rest, width := b.Put(x, y, text+"x", style); width > 0 {
				if got, gotStyle, _ := b.Get(x, y); got != text || gotStyle != style || rest != "x" {
					t.Fatalf("%q was put, and the cell holds %q with %q left", text, got, rest)
				}
			}
		}
		b.Show()
		columns, rows := terminal.Size()
		for y := range rows {
			for x := 0; x < columns; {
				want, wantStyle, width := b.Get(x, y)
				if got, style, _ := terminal.Get(x, y); got != want || style != wantStyle {
					t.Fatalf("frame %d has %q at %d,%d, want %q", frame, got, x, y, want)
				}
				x += width
			}
		}
	}
}
