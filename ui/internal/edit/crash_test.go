package edit

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// terminal is a simulated screen that notes when it is restored.
type terminal struct {
	tcell.SimulationScreen
	restored bool
}

func (t *terminal) Fini() {
	t.restored = true
	t.SimulationScreen.Fini()
}

func TestAPanicInTheBackgroundRestoresTheTerminalAndKeepsTheText(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	looks, err := workbench.NewThemeSwitcher(themes.UserFolder(), themes.Default)
	if err != nil {
		t.Fatal(err)
	}
	dir, term := t.TempDir(), &terminal{SimulationScreen: tcell.NewSimulationScreen("")}
	pump := screen.New(t.Context(), term)
	w := New(workbench.New(looks), pump, looks.Theme(), dir)
	w.active.Buffer().SetText("my words") // This bypasses the pane, so no draft is written before the panic.
	pump.Post(func() {
		broken := &watcher{newPaths: make(chan []string, 1)}
		broken.start(pump, func(string) { panic("broken") })
		broken.set([]string{filepath.Join(dir, "file")})
	})
	if err := pump.Run(tview.NewBox()); err == nil || !strings.Contains(err.Error(), "broken") || !term.restored {
		t.Errorf("the IDE ended with %v, and restored the terminal: %v", err, term.restored)
	}
	if _, err := w.SaveDrafts(); err != nil {
		t.Fatal(err)
	}
	if drafts := editor.NewDrafts().Find(dir); len(drafts) != 1 || drafts[0].Text != "my words" {
		t.Errorf("the drafts are %v", drafts)
	}
}
