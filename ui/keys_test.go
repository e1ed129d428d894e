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

F1 shows this table in the IDE. Ctrl-P finds every action by name, so none depends on a key that a terminal keeps for
itself. Arrows, Home, End, PgUp, PgDn and the mouse move as usual in every pane; with Shift they select text.
`

func TestTheKeysPageIsTheTableOfActions(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	looks, err := workbench.NewThemeSwitcher("", "")
	must(t, err)
	w := assemble(&desk{pump: screen.New(t.Context(), tcell.NewSimulationScreen("")), looks: looks}, place{dir: t.TempDir()})
	defer w.runs.timeline.Close()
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
