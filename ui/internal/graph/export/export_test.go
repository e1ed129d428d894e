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
  deps: { type: each, items: [x], on: { item: fan, done: keep } }
  fan: { type: parallel, branches: [one], next: deps }
  one: { type: command, cmd: ls }
  lost: { type: stop, status: failed }
  keep: { type: commit, message: m, on: { unchanged: drop }, next: lost }
  drop: { type: revert, to: deps, next: part }
  part: { type: stop, status: incomplete }
`), loop.Options{})
	if l == nil {
		t.Fatal(problems)
	}
	for got, wants := range map[string][]string{
		Mermaid(l): {`n1[/"deps"/]`, `n2[["fan"]]`, "[\"at once\"]\n    n3[\"one\"]\n  end\n", `n2 -.->|"branch"| n3`, `"lost, failed"`,
			`n5[("keep")]`, `n5 -->|"unchanged"| n6`, `n6{{"drop, back to deps"}}`, `"part, incomplete"`},
		DOT(l): {"cluster_n2 {\n    label=\"at once\";\n    n3 [label=\"one\", shape=box];\n  }\n", "n2 -> n3", `"lost, failed"`,
			`"keep", shape=cylinder`, `"drop, back to deps", shape=invhouse`},
	} {
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("no %q in:\n%s", want, got)
			}
		}
	}
}

func TestEachChoiceOfAGateIsAnEdge(t *testing.T) {
	l, problems := loop.Parse("a.loop.yaml", []byte(`name: a
entry: ship
nodes:
  ship: { type: gate, on: { approve: done, reject: ship, later: ship, drop: done } }
  done: { type: stop }
`), loop.Options{})
	if l == nil {
		t.Fatal(problems)
	}
	for got, wants := range map[string][]string{
		Mermaid(l): {`n1 -->|"later"| n1`, `n1 -->|"drop"| n2`},
		DOT(l):     {`n1 -> n1 [label="later"`, `n1 -> n2 [label="drop"`},
	} {
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("no %q in:\n%s", want, got)
			}
		}
	}
}

func TestConditionsAndTheFinallyNode(t *testing.T) {
	l, problems := loop.Parse("a.loop.yaml", []byte(`name: a
entry: fan
finally: tidy
nodes:
  tidy: { type: command, cmd: ls }
  fan: { type: parallel, branches: [one, two], enough: 1, next: good }
  one: { type: command, cmd: ls, when: input != "" }
  two: { type: command, cmd: ls }
  good: { type: if, test: input == "a", then: done, else: lost }
  done: { type: stop }
  lost: { type: stop }
`), loop.Options{})
	if l == nil {
		t.Fatal(problems)
	}
	for got, wants := range map[string][]string{
		Mermaid(l): {`n5>"good, input #61;#61; #34;a#34;"]`, `n5 -->|"then"| n6`, `n5 -->|"else"| n7`, "n1[\"tidy, finally\"]\n  start -->"},
		DOT(l):     {`"good, input == \"a\"", shape=hexagon`, `"one, when input != \"\""`, `"fan, enough: 1 of 2"`, `"tidy, finally"`},
	} {
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("no %q in:\n%s", want, got)
			}
		}
	}
}

func TestASubloopShowsItsFileAndSettings(t *testing.T) {
	l, problems := loop.Parse("/a.loop.yaml", []byte(`name: a
entry: many
nodes:
  many: { type: subloop, loop: b.loop.yaml, tasks: TODO.md, max: 4, worktree: true, merge: {}, next: race }
  race: { type: subloop, loop: b.loop.yaml, items: [x, y], worktree: true, merge: { pick: true } }
`), loop.Options{Unsaved: map[string]string{"/b.loop.yaml": "{ name: b, entry: a, nodes: { a: { type: stop } } }"}})
	if l == nil {
		t.Fatal(problems)
	}
	for got, want := range map[string]string{
		Mermaid(l): `n1[/"many, b.loop.yaml, TODO.md, max 4, merge"\]`,
		DOT(l):     `"race, b.loop.yaml, 2 items, pick", shape=box3d`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
