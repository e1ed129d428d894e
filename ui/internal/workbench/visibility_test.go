package workbench

import (
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// testWindow is a window whose F2 opens a dialog, in which Enter counts as a decision.
type testWindow struct {
	*Window
	screen    tcell.SimulationScreen
	decisions int
}

func newTestWindow(t *testing.T) *testWindow {
	t.Helper()
	looks, err := NewThemeSwitcher("", "")
	if err != nil {
		t.Fatal(err)
	}
	w := &testWindow{Window: New(looks), screen: tcell.NewSimulationScreen("")}
	if err := w.screen.Init(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.screen.Fini)
	w.SetHeader(func() widget.Row { return nil }, func() widget.Row { return nil }, func() {})
	w.AddTab(&Tab{Name: "Tab", View: tview.NewBox()})
	w.AddActions(action.Action{Keys: []string{"F2"}, Do: w.ask})
	w.drawAt(80, 24)
	return w
}

func (w *testWindow) ask() {
	w.OpenDialog(dialog.Confirm("Deploy?", "Really?", dialog.Choice{Name: "Yes", Do: func() { w.decisions++ }}))
}

func (w *testWindow) drawAt(width, height int) {
	w.SetRect(0, 0, width, height)
	w.Draw(w.screen)
}

func (w *testWindow) press(event *tcell.EventKey) { w.InputHandler()(event, ignoreFocus) }

func keyPress(key tcell.Key) *tcell.EventKey { return tcell.NewEventKey(key, 0, tcell.ModNone) }

func TestADialogThatIsNotDrawnTakesNoInput(t *testing.T) {
	w := newTestWindow(t)
	early := keyPress(tcell.KeyEnter)
	time.Sleep(time.Millisecond) // The clock must have moved on by the next frame.
	w.ask()
	w.press(keyPress(tcell.KeyEnter))
	w.drawAt(80, 24)
	w.press(early)
	w.drawAt(10, 3)
	w.press(keyPress(tcell.KeyEnter))
	for cell := range 80 * 24 {
		w.MouseHandler()(tview.MouseLeftDown, tcell.NewEventMouse(cell%80, cell/80, tcell.Button1, tcell.ModNone), ignoreFocus)
	}
	if w.decisions != 0 {
		t.Fatal("a dialog that was not on the screen was answered")
	}
	w.drawAt(80, 24)
	w.press(keyPress(tcell.KeyEnter))
	if w.decisions != 1 {
		t.Error("the dialog was not answered once it was drawn")
	}
}

func TestADialogThatTheUserOpensTakesKeysTypedAhead(t *testing.T) {
	w := newTestWindow(t)
	ahead := keyPress(tcell.KeyEnter)
	w.press(keyPress(tcell.KeyF2))
	w.drawAt(80, 24)
	w.press(ahead)
	if w.decisions != 1 {
		t.Error("the key was dropped")
	}
}
