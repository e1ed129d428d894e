package dashboard

import (
	"os"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestTheLatestRowsAndTheSpendOfACallAreShown(t *testing.T) {
	l, problems := loop.Parse("a.loop.yaml", []byte("name: a\nentry: fix\nnodes:\n  fix: { type: prompt, agent: claude, prompt: a, terminal: true }\n"), loop.Options{})
	if l == nil {
		t.Fatal(problems)
	}
	r, err := engine.Start(t.Context(), l, engine.StartOptions{WorkDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	const entries = `{"kind":"text","text":"first\nsecond"}
{"id":"a","kind":"tool","tool":"Bash","summary":"make","state":"failed"}
{"kind":"usage","usage":{"in":700,"usd":0.5}}
`
	v := &engine.Visit{Index: 1, Node: "fix"}
	if err := os.WriteFile(strings.TrimSuffix(r.LogPath(v), "log")+"transcript", []byte(entries), 0o600); err != nil {
		t.Fatal(err)
	}
	d := &Dashboard{Run: r}
	rows := r.Transcript(v)
	if _, err := rows.Refresh(); err != nil {
		t.Fatal(err)
	}
	d.transcripts = map[string]*engine.Transcript{r.LogPath(v): rows}
	defer d.closeTranscripts()
	if got := strings.Join(d.latestRows(d.Run, v, 2), "\n"); got != " │ second\n │ ✗ Bash (failed) make" {
		t.Errorf("the rows are:\n%s", got)
	}
	if got := rows.Usage(); got.CostUSD != 0.5 {
		t.Errorf("the call has spent %+v", got)
	}
}
