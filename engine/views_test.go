package engine_test

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

const documentPerItem = `
name: documents
entry: list
artifacts: { report: { file: report.md } }
nodes:
  list: { type: each, items: "{{input}}", on: { item: write, done: done } }
  write: { type: prompt, agent: claude, prompt: go, writes: report, visits_per: list, outcomes: { ok: list } }
  done: { type: stop }
`

// writeDocuments drives a run that writes n documents, and calls during at each of its dispatches.
func writeDocuments(tb testing.TB, n int, during func(r *engine.Run, dispatch int)) *engine.Run {
	tb.Helper()
	dir := tb.TempDir()
	r, err := engine.Start(tb.Context(), compile(tb, dir, documentPerItem), engine.StartOptions{WorkDir: dir, Input: strings.Repeat("item\n", n)})
	must(tb, err)
	written := 0
	s, err := r.Drive(tb.Context(), engine.DriveOptions{Agents: map[string]engine.Agent{"claude": func(context.Context, engine.Request) (engine.Reply, error) {
		written++
		during(r, written)
		return engine.Reply{}, os.WriteFile(r.Path("report.md"), fmt.Appendf(nil, "---\nstatus: ok\n---\n%d\n", written), 0o600)
	}}})
	if err != nil || written != n || s.End == nil || s.End.Status != engine.StatusOK {
		tb.Fatalf("%d of %d documents were written: %v, %+v", written, n, err, s.End)
	}
	return r
}

func TestRunJSONHasEachOfTheFirstDispatchesAtOnceAndAllAtTheEnd(t *testing.T) {
	check := func(r *engine.Run, want int) {
		data, err := os.ReadFile(r.Path("run.json"))
		if got := strings.Count(string(data), `"openedAt"`); got != want {
			t.Errorf("run.json has %d dispatches, want %d: %v", got, want, err)
		}
	}
	check(writeDocuments(t, 105, func(r *engine.Run, dispatch int) {
		if dispatch <= 100 {
			check(r, dispatch)
		}
	}), 105)
}

func BenchmarkDocuments(b *testing.B) {
	for _, n := range []int{100, 1000, 10000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			for b.Loop() {
				writeDocuments(b, n, func(*engine.Run, int) {})
			}
		})
	}
}
