package loop

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

var update = flag.Bool("update", false, "rewrite the expected diagnostics")

func TestDiagnostics(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.loop.*")
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		_, found := Load(path)
		var got strings.Builder
		for _, d := range found {
			got.WriteString(d.Format(text))
		}
		golden := strings.TrimSuffix(path, ".loop"+filepath.Ext(path)) + ".out"
		if *update {
			if err := os.WriteFile(golden, []byte(got.String()), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if want, _ := os.ReadFile(golden); got.String() != string(want) {
			t.Errorf("%s gives:\n%s", path, &got)
		}
		crlf := strings.ReplaceAll(string(text), "\n", "\r\n")
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
		for _, saved := range []string{crlf, "\uFEFF" + crlf, wide} {
			if _, again := Parse(path, []byte(saved), Options{}); !reflect.DeepEqual(again, found) {
				t.Errorf("%s gives other findings when saved as %q…", path, saved[:8])
			}
		}
	}
}

func TestEdgesAndCaps(t *testing.T) {
	l, found := Parse("a.loop.yaml", []byte(`
name: a
entry: plan
defaults: { agent: codex, on_error: park }
artifacts: { plan: { file: plan.md } }
nodes:
  plan: { type: prompt, prompt: {{input}}, writes: plan, outcomes: { ok: test } }
  test: { type: command, cmd: true, next: end, human: [plan], on_cap: end }
  end: { type: command, cmd: true, terminal: true, max_visits: 1 }
`), Options{})
	if found != nil {
		t.Fatal(found)
	}
	var got []string
	for _, n := range l.Nodes {
		got = append(got, fmt.Sprint(n.ID, ":", n.MaxVisits))
		for _, e := range n.Edges {
			got = append(got, e.Label+">"+e.To)
		}
	}
	want := "plan:3 ok>test on_cap> test:5 on_error> next>end on_cap>end human>plan end:1 on_error>"
	if strings.Join(got, " ") != want || !l.UsesInput() {
		t.Errorf("got %v and UsesInput %v, want %s", got, l.UsesInput(), want)
	}
}

func TestAliasBombIsRefused(t *testing.T) {
	text := "a0: &a0 [x, x]\n"
	for i := range 60 {
		text += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i+1, i+1, i, i)
	}
	if _, found := Parse("a.loop.yaml", []byte(text), Options{}); len(found) != 1 || found[0].Code != codeTooLarge {
		t.Errorf("got %v", found)
	}
}

func TestHalfTypedFilesGiveALoopOrAnError(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.loop.*")
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		for i := range text {
			if l, found := Parse(path, text[:i], Options{Stored: true}); l == nil && found == nil {
				t.Errorf("nothing for %q", text[:i])
			}
		}
	}
}

func BenchmarkParse2000Lines(b *testing.B) {
	text := []byte("name: big\nentry: n0\nnodes:\n")
	for i := range 500 {
		text = fmt.Appendf(text, "  n%d:\n    type: command\n    cmd: echo {{input}}\n    next: n%d\n", i, (i+1)%500)
	}
	for b.Loop() {
		Parse("big.loop.yaml", text, Options{})
	}
}
