package graphedit

import (
	"errors"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// oneFile is a Files with only a loop.
type oneFile struct {
	Files
	pane *code.Pane
}

func (f oneFile) Loop() (string, *code.Pane) { return "/a.loop.yaml", f.pane }

func (oneFile) Panes() map[string]*code.Pane { return nil }

// applyEntry makes b the entry of text. It calls meanwhile after the edit has started, and before it can end.
func applyEntry(t *testing.T, text string, meanwhile func(*editor.Buffer)) (result string, refusal error) {
	t.Helper()
	buffer := editor.New(text, editor.YAML)
	pump := screen.New(t.Context(), tcell.NewSimulationScreen("UTF-8"))
	e := New(oneFile{pane: code.New(buffer, nil, nil)}, nil, &workbench.Window{}, pump, "Graph")
	pump.Post(func() {
		e.apply(e.newEdit("b", "", func(d *assist.Document) (assist.Change, error) { return d.SetEntry("b") }), func(err error) {
			refusal = err
			pump.Quit()
		})
		meanwhile(buffer)
	})
	if err := pump.Run(tview.NewBox()); err != nil {
		t.Fatal(err)
	}
	return buffer.Text(), refusal
}

func TestAnEditIsRefusedIfTheTextChangesWhileItIsWorkedOut(t *testing.T) {
	const text = "entry: a\nnodes:\n  a: { type: stop }\n  b: { type: stop }\n"
	got, err := applyEntry(t, text, func(b *editor.Buffer) { b.Insert("# typed\n") })
	if !errors.Is(err, errTextChanged) || got != "# typed\n"+text {
		t.Errorf("got %q and the error %v, want only the typed line and a refusal", got, err)
	}
}

func TestAnEditKeepsTheLineEndings(t *testing.T) {
	const nodes = "\r\nnodes:\n  a: { type: stop }\r\n  b: { type: stop }"
	got, err := applyEntry(t, "entry: a"+nodes, func(*editor.Buffer) {})
	if err != nil || got != "entry: b"+nodes {
		t.Errorf("got %q and the error %v", got, err)
	}
}
