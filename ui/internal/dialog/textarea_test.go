package dialog

import (
	"math/rand/v2"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

func TestTheCursorOfATextAreaStaysInSight(t *testing.T) {
	theme, err := themes.Load("dark")
	if err != nil {
		t.Fatal(err)
	}
	screen := tcell.NewSimulationScreen("UTF-8")
	if err := screen.Init(); err != nil {
		t.Fatal(err)
	}
	defer screen.Fini()
	keys := []tcell.Key{tcell.KeyUp, tcell.KeyDown, tcell.KeyLeft, tcell.KeyRight, tcell.KeyHome, tcell.KeyEnd, tcell.KeyBackspace, tcell.KeyDelete}
	texts := []string{"a", "word ", "\n", "two\nlines", "三", "a sentence that is long enough to wrap "}
	for seed := range uint64(100) {
		random, area := rand.New(rand.NewPCG(seed, 0)), Drafts{}.named("note")
		for step := range 40 {
			if random.IntN(2) == 0 {
				area.insert(texts[random.IntN(len(texts))])
			} else {
				area.key(tcell.NewEventKey(keys[random.IntN(len(keys))], 0, tcell.ModNone))
			}
			area.draw(widget.Pen{Screen: screen, Theme: theme, Background: themes.Text}, widget.Rect{W: 20, H: min(area.height(20), 4)})
			if _, _, visible := screen.GetCursor(); !visible {
				t.Fatalf("seed %d, step %d: the cursor is hidden in %q", seed, step, area.input.GetText())
			}
		}
	}
}
