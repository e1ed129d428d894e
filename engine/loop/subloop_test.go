package loop

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// loopOf returns a loop that starts at the node a, with more top-level fields after its nodes.
func loopOf(nodes, more string) string { return "name: n\nentry: a\nnodes: { " + nodes + " }\n" + more }

// parseTree compiles /a.yaml among those files.
func parseTree(files map[string]string, stored bool) (*Loop, []Diagnostic) {
	return Parse("/a.yaml", []byte(files["/a.yaml"]), Options{Stored: stored, ReadFile: func(path string) ([]byte, error) {
		if text, ok := files[path]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}})
}

func mustParseTree(t *testing.T, parent, child string) *Loop {
	t.Helper()
	l, found := parseTree(map[string]string{"/a.yaml": parent, "/b.yaml": child}, false)
	if found != nil {
		t.Fatal(found)
	}
	return l
}

func TestALoopCannotLeadBackToItselfThroughALink(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.yaml")
	if err := os.WriteFile(path, []byte(loopOf("a: { type: subloop, loop: link/a.yaml }", "")), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(".", filepath.Join(dir, "link")); err != nil {
		t.Fatal(err)
	}
	if _, found := Load(path); len(found) != 1 || found[0].Code != codeRecursiveLoop {
		t.Errorf("got %v", found)
	}
}

// Each level has 20 subloops of the next, so following every path would never end.
func TestDepthIsBoundedAndEachFileIsCompiledOnce(t *testing.T) {
	for depth, want := range map[int]string{8: "", 9: codeTooLarge} {
		files, path := map[string]string{}, "/a.yaml"
		for level := range depth {
			next := fmt.Sprintf("/%d.yaml", level)
			nodes := "a: { type: subloop, loop: " + next + " }"
			for i := range 19 {
				nodes += fmt.Sprintf(", n%d: { type: subloop, loop: %s }", i, next)
			}
			files[path], path = loopOf(nodes, ""), next
		}
		files[path] = loopOf("a: { type: stop }", "")
		l, found := parseTree(files, true)
		switch {
		case want != "":
			if l != nil || found[0].Code != want {
				t.Errorf("at depth %d: %v", depth, found)
			}
		case l == nil:
			t.Errorf("at depth %d: %v", depth, found)
		case l.Node("a").Sub.Loop != l.Node("n0").Sub.Loop || l.Commits() || l.UsesInput() || l.CallBound().Calls != 0 || len(l.Sources) != depth+1:
			t.Errorf("at depth %d: %+v", depth, l)
		}
	}
}

func TestAStoredLoopHasTheFilesOfItsChildren(t *testing.T) {
	files := map[string]string{
		"/a.yaml":     loopOf(`a: { type: subloop, loop: sub/b.yaml, agent: "{{input}}" }`, ""),
		"/sub/b.yaml": loopOf(`a: { type: prompt, prompt_file: p.md, on_enter: "./h.mts#f" }`, ""),
		"/sub/p.md":   "Work",
		"/sub/h.mts":  "export const f = () => true",
	}
	for _, stored := range []bool{false, true} {
		l, found := parseTree(files, stored)
		if found != nil {
			t.Fatal(found)
		}
		child, found := l.Node("a").Sub.Loop.WithDefaultAgent("codex")
		if found != nil {
			t.Fatal(found)
		}
		if len(l.Sources) != 4 || len(child.Sources) != 3 || !slices.Equal(l.Modules, []string{"/sub/h.mts"}) || !slices.Equal(child.Modules, l.Modules) {
			t.Errorf("stored %v: got %q and %q, with the modules %q and %q", stored, l.Sources, child.Sources, l.Modules, child.Modules)
		}
	}
}

func TestTheDefaultAgentIsReplacedWithoutItsModel(t *testing.T) {
	l := mustParseTree(t, loopOf("a: { type: prompt, prompt: x, next: b }, b: { type: prompt, prompt: x, agent: claude }",
		"defaults: { agent: claude, model: opus, on_error: park }\nagents: { careful: { bin: claude } }"), "")
	for name, want := range map[string]string{"codex": "codex/ claude/opus", "careful": "careful/opus claude/opus"} {
		bound, found := l.WithDefaultAgent(name)
		if found != nil {
			t.Fatal(found)
		}
		again, _ := Parse(l.Path, l.Sources[l.Path], Options{Stored: true, Bindings: bound.Bindings})
		for _, l := range []*Loop{bound, again} {
			if a, b := l.Node("a"), l.Node("b"); a.Agent+"/"+a.Model+" "+b.Agent+"/"+b.Model != want {
				t.Errorf("with %s: got %+v and %+v", name, a, b)
			}
		}
	}
	if _, found := l.WithDefaultAgent("codx"); len(found) != 1 || found[0].Message != `a.yaml has no agent "codx"` || found[0].Suggestion != `did you mean "codex"?` {
		t.Errorf("got %v", found)
	}
}

func TestTheResolveAgentIsSetUpAsAtAPromptNode(t *testing.T) {
	l := mustParseTree(t, loopOf("a: { type: subloop, loop: b.yaml, worktree: true, merge: { resolve: mender } }",
		"defaults: { model: opus, permissions: full, idle_timeout: 1m, fallback: [codex] }\nagents: { mender: { bin: claude, permissions: edit } }"),
		loopOf("a: { type: stop }", ""))
	n := l.StepNode("a", StepResolve)
	if got := fmt.Sprintln(n.Model, n.Permissions, n.IdleTimeout, l.Agents[n.Agent].Fallback); got != "opus edit 1m0s [codex]\n" {
		t.Errorf("got %s", got)
	}
}

func TestTheBoundAndTheInputIncludeTheChildren(t *testing.T) {
	child := loopOf(`a: { type: prompt, agent: claude, prompt: "{{input}}", retry: { times: 2 } }`, "")
	for fields, want := range map[string]Bound{
		"terminal: true": {Calls: 3},
		"items: [x, y]":  {Calls: 6},
		"items: [x, y], worktree: true, merge: { resolve: claude }": {Calls: 10},
		"tasks: TODO.md": {Calls: 3, PerItem: true},
		"max_visits: 2, on: { default: a, exit_0: park }": {Calls: 6},
	} {
		l, found := parseTree(map[string]string{"/a.yaml": loopOf("a: { type: subloop, loop: b.yaml, "+fields+" }", ""), "/b.yaml": child}, false)
		if l == nil {
			t.Fatal(found)
		}
		if got := l.CallBound(); got != want || !l.UsesInput() {
			t.Errorf("with %s the bound is %v, want %v; it uses the input: %v", fields, got, want, l.UsesInput())
		}
	}
}

func TestARequirementIsProvedOverASubloopsEdges(t *testing.T) {
	for failure, broken := range map[string]bool{"park": false, "done": true} {
		_, found := parseTree(map[string]string{
			"/a.yaml": loopOf(`a: { type: subloop, loop: b.yaml, items: [x], with: { x: "{{nodes.a.item}}" }, on: { exit_0: done, exit_non_zero: `+failure+" } }, done: { type: stop }",
				"require: [{ reach: done, after: a.exit_0 }]"),
			"/b.yaml": loopOf("a: { type: stop }", "inputs: { required: [x] }"),
		}, false)
		if (found != nil) != broken || broken && found[0].Code != codeBrokenRequirement {
			t.Errorf("with a failure that leads to %s: %v", failure, found)
		}
	}
}

func TestTheFixForASharedCheckoutAddsAWorktree(t *testing.T) {
	for _, node := range []string{
		" { type: subloop, loop: b.yaml, items: [x], max: 2 }",
		" { type: subloop, loop: b.yaml, merge: {}}",
		" { type: subloop, loop: b.yaml, worktree: false, merge: {} }",
		"\n    type: subloop\n    loop: b.yaml\n    merge: {}",
		"\n    type: subloop\n    merge:\n    loop: b.yaml",
	} {
		files := map[string]string{"/a.yaml": "name: n\nentry: a\nnodes:\n  a:" + node, "/b.yaml": loopOf("a: { type: commit, message: m }", "")}
		_, found := parseTree(files, false)
		if len(found) != 1 || found[0].Code != codeSharedCheckout || len(found[0].Fixes) != 1 {
			t.Fatalf("%s gives %v", node, found)
		}
		edit, lines := found[0].Fixes[0].Edits[0], strings.Split(files["/a.yaml"], "\n")
		line := &lines[edit.Span.Start.Line-1]
		*line = (*line)[:edit.Span.Start.Col-1] + edit.Text + (*line)[edit.Span.End.Col-1:]
		files["/a.yaml"] = strings.Join(lines, "\n")
		if l, found := parseTree(files, false); found != nil || (l.Node("a").Sub.Merge != nil) != strings.Contains(node, "merge") {
			t.Errorf("%s gives %v", files["/a.yaml"], found)
		}
	}
}
