package loop

import (
	"fmt"
	"strings"
	"testing"
)

// shapeOf writes each node as id:type, with its branches, its list and its edges.
func shapeOf(l *Loop) string {
	var nodes []string
	for _, n := range l.Nodes {
		words := []string{fmt.Sprintf("%s:%s", n.ID, n.Kind)}
		if len(n.Branches) > 0 {
			words = append(words, fmt.Sprint(n.Branches))
		}
		if n.List != "" {
			words = append(words, "in "+n.List)
		}
		for _, e := range n.Edges {
			words = append(words, e.Label+">"+e.To)
		}
		nodes = append(nodes, strings.Join(words, " "))
	}
	return strings.Join(nodes, "; ")
}

func TestASketchKeepsWhatIsKnown(t *testing.T) {
	for _, c := range []struct{ name, file, text, want string }{
		{"an empty file", "a.loop.yaml", "", ""},
		{"a word", "a.loop.yaml", "nam", ""},
		{"only an id", "a.loop.yaml", "nodes:\n  a:", "a:"},
		{"an undefined target", "a.loop.yaml", "nodes: {a: {type: command, next: b}}", "a:command next>b"},
		{"no target yet", "a.loop.yaml", "nodes:\n  a:\n    type: command\n    on: {exit_0: [], exit_non_zero: park}\n    next: ''", "a:command exit_non_zero>"},
		{"half a type", "a.loop.yaml", "nodes: {a: {type: comm, next: b, on: {stdout_matches: [{pattern: x, next: c}], exit_0: a}}}", "a:comm exit_0>a stdout_matches>c next>b"},
		{"no type", "a.loop.yaml", "nodes: {a: {outcomes: {ok: b, open: {ask: a}}, on_cap: abort}, b: {on: {approve: a}}}", "a: ok>b open>a; b: approve>a"},
		{"an empty id", "a.loop.yaml", "{name: a, entry: a, nodes: {'': {type: stop}, a: {type: stop}}}", "a:stop"},
		{"an empty id in JSON", "a.loop.json", `{"stops": {"": {}, "s": {}}}`, "s:stop"},
		{"wrong branches", "a.loop.yaml", "nodes: {p: {type: parallel, branches: [p, a, a, s, new]}, a: {type: command}, s: {type: stop}}", "p:parallel [a new]; a:command; s:stop"},
		{"a list", "a.loop.yaml", "nodes: {e: {type: each, on: {item: a, done: z}}, a: {type: command, next: e}}", "e:each item>a done>z; a:command in e next>e"},
		{"an unquoted colon", "a.loop.yaml", "nodes:\n  a:\n    type: command\n    cmd: echo a: b\n    next: b", "a:command next>b"},
		{"JSON", "a.loop.json", `{"gates": {"g": {}}, "machine": {"g.approve": "end"}}`, "g:gate approve>end"},
	} {
		t.Run(c.name, func(t *testing.T) {
			l, _ := Sketch(c.file, []byte(c.text), Options{})
			if l == nil || !l.IsSketch() {
				t.Fatalf("got %+v, want a sketch", l)
			}
			if got := shapeOf(l); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestTextThatCannotBeReadHasNoSketch(t *testing.T) {
	for file, text := range map[string]string{"a.loop.yaml": "nodes: {a: [", "a.loop.json": `{"steps": `} {
		if l, found := Sketch(file, []byte(text), Options{}); l != nil || len(found) == 0 || found[0].Code != codeSyntax {
			t.Errorf("%s gives %+v and %+v, want only a syntax error", file, l, found)
		}
	}
}
