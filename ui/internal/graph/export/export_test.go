package export

import (
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestBranchesShareAFrame(t *testing.T) {
	l, problems := loop.Parse("a.loop.yaml", []byte(`name: a
entry: deps
nodes:
  deps: { type: each, items: [x], on: { item: fan, done: lost } }
  fan: { type: parallel, branches: [one], next: deps }
  one: { type: command, cmd: ls }
  lost: { type: stop, status: failed }
`), loop.Options{})
	if l == nil {
		t.Fatal(problems)
	}
	for got, wants := range map[string][]string{
		Mermaid(l): {`n1[/"deps"/]`, `n2[["fan"]]`, "[\"at once\"]\n    n3[\"one\"]\n  end\n", `n2 -.->|"branch"| n3`, `"lost, failed"`},
		DOT(l):     {"cluster_n2 {\n    label=\"at once\";\n    n3 [label=\"one\", shape=box];\n  }\n", "n2 -> n3", `"lost, failed"`},
	} {
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("no %q in:\n%s", want, got)
			}
		}
	}
}
