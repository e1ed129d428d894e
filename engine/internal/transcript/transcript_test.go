package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t testing.TB, path string, entries ...Entry) {
	w, err := Create(path)
	must(t, err)
	for _, e := range entries {
		w.Put(e)
	}
	must(t, w.Close())
}

func wantRows(t *testing.T, r *Reader, want ...string) {
	t.Helper()
	_, err := r.Refresh()
	must(t, err)
	var got []string
	for i := range r.Len() {
		e, err := r.Row(i)
		must(t, err)
		got = append(got, fmt.Sprint(e.Kind, " ", e.State, " ", e.Text, e.Output))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %.200q, want %.200q", got, want)
	}
}

func TestUpdatesAreMergedWithinAnAttempt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t")
	r := NewReader(path, false)
	defer r.Close()
	wantRows(t, r)
	const id = `a,"at":`
	put(t, path, Entry{ID: id, Kind: Tool, State: Running, Output: "x"}, Entry{ID: "b", Kind: Tool, State: Running},
		Entry{Kind: Usage, Usage: machine.Usage{InputTokens: 5}}, Entry{ID: id, State: OK, Output: "y"})
	wantRows(t, r, "tool ok xy", "tool stopped ")
	if r.Usage().Tokens() != 5 {
		t.Errorf("the usage is %+v", r.Usage())
	}
	put(t, path, Entry{Kind: Attempt}, Entry{ID: id, Kind: Text, Text: strings.Repeat("z", 2*maxField)})
	wantRows(t, r, "tool ok xy", "tool stopped ", "attempt  ", "text  "+strings.Repeat("z", maxField-len(cutMark))+cutMark)
	if r.Usage().Tokens() != 0 {
		t.Errorf("a new attempt has spent %+v", r.Usage())
	}
}

func TestAKillCostsOnlyTheTornLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t")
	must(t, os.WriteFile(path, []byte(`{"id":"a","kind":"tool","state":"running"}`+"\n"+`{"kind":"text","at":"20`), 0o600))
	r, ended := NewReader(path, false), NewReader(path, true)
	defer r.Close()
	defer ended.Close()
	wantRows(t, r, "tool running ")
	wantRows(t, ended, "tool stopped ")
	put(t, path, Entry{Kind: Attempt})
	wantRows(t, r, "tool stopped ", "attempt  ")
}

func BenchmarkOpen10000ToolCalls(b *testing.B) {
	path, output := filepath.Join(b.TempDir(), "t"), strings.Repeat("a line of output\n", 250)
	var entries []Entry
	for i := range 10000 {
		id := fmt.Sprint("toolu_", i)
		entries = append(entries, Entry{ID: id, Kind: Tool, State: Running, Tool: "Bash", Input: "go test"},
			Entry{ID: id, State: OK, Output: output}, Entry{Kind: Usage, Usage: machine.Usage{InputTokens: int64(i)}})
	}
	put(b, path, entries...)
	b.ReportAllocs()
	for b.Loop() {
		r := NewReader(path, true)
		_, err := r.Refresh()
		must(b, err)
		for i := 9950; i < 10000; i++ {
			_, err := r.Row(i)
			must(b, err)
		}
		r.Close()
	}
}
