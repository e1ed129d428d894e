package results

import (
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

func drawnDocument(t *testing.T, text string) *document {
	t.Helper()
	screen := tcell.NewSimulationScreen("")
	if err := screen.Init(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(screen.Fini)
	theme, err := themes.Load("")
	if err != nil {
		t.Fatal(err)
	}
	d := newDocument(text)
	d.Draw(widget.Pen{Screen: screen, Theme: theme, Background: themes.Text}, widget.Rect{W: 60, H: 20}, true)
	return d
}

func TestASearchGoesRoundTheEnds(t *testing.T) {
	d := drawnDocument(t, "apple\n\npear\n\nApple\n\nplum\n")
	for _, step := range []struct {
		do      func()
		line    int
		outcome output.Outcome
	}{
		{func() { d.Find("plum") }, 7, output.Found},
		{func() { d.Find("apple") }, 1, output.Found},
		{func() { d.NextMatch(false) }, 5, output.Found},
		{func() { d.NextMatch(false) }, 1, output.Wrapped},
		{func() { d.NextMatch(true) }, 5, output.Wrapped},
		{func() { d.Find("fig") }, 5, output.NotFound},
	} {
		step.do()
		if d.Selection().Line != step.line || d.Outcome() != step.outcome {
			t.Fatalf("%q: line %d and outcome %v, want %d and %v", d.query, d.Selection().Line, d.Outcome(), step.line, step.outcome)
		}
	}
}

func TestACopyIsTheRangeOrElseTheWholeSource(t *testing.T) {
	const text = "# Title\n\none **bold**\n\ntwo\n"
	d := drawnDocument(t, text)
	d.Find("one")
	if got := d.textToCopy(); got != text {
		t.Errorf("without a range, the copy is %q", got)
	}
	d.Actions()[0].Do()
	d.Key(tcell.NewEventKey(tcell.KeyDown, 0, tcell.ModNone))
	if got := d.textToCopy(); got != "one **bold**\n\ntwo\n" {
		t.Errorf("with a range, the copy is %q", got)
	}
}
