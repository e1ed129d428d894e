package ui

import (
	"flag"
	"os"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

var update = flag.Bool("update", false, "rewrite docs/keys.md")

const keysIntro = `# Keys

This page lists the IDE's actions and their keys. F1 shows the same tables in the IDE. You need to remember only one key:
Ctrl-P, or Ctrl-N, opens the palette, which finds any action by name. For example, press Ctrl-P and type "theme" to
change the colours. That also reaches the actions that have no key, or whose key your terminal keeps for itself.

Arrows, Home, End, PgUp, PgDn and the mouse move as usual in every pane, and with Shift they select text. A few terminals treat
some keys differently:

| Terminal | What differs |
| --- | --- |
| VS Code | It keeps F1, F5, Ctrl-P and others for itself. The footer offers Ctrl-N for the palette |
| macOS | Cmd with a character acts as Ctrl, if the terminal passes it on. Alt needs the terminal's setting that makes Option a Meta key |
| Terminal.app, rxvt, PuTTY, the Linux console | They send the same codes for different function keys with Shift. The codes are read as Terminal.app's unless TERM starts with rxvt, putty or linux, so set PuTTY's terminal type to putty-256color |
`

func TestTheKeysPageIsTheTableOfActions(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("TERM_PROGRAM", "")
	looks, err := workbench.NewThemeSwitcher("", "")
	must(t, err)
	w := assemble(&desk{pump: screen.New(t.Context(), tcell.NewSimulationScreen("")), looks: looks}, place{dir: t.TempDir()})
	want := keysIntro + w.bench.Actions().Markdown()
	if *update {
		must(t, os.WriteFile("../docs/keys.md", []byte(want), 0o600))
	}
	if got, _ := os.ReadFile("../docs/keys.md"); string(got) != want {
		t.Error("docs/keys.md is out of date: run go test ./ui -run Keys -update")
	}
	for _, scope := range w.bench.Actions().Scopes() {
		bound := map[string]string{}
		for _, a := range w.bench.Actions().In(scope) {
			for _, key := range a.Keys {
				if other, taken := bound[key]; taken {
					t.Errorf("%s is bound to %q and to %q", key, other, a.Name)
				}
				bound[key] = a.Name
			}
		}
	}
}
