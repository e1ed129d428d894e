package assist

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	childText = `name: child
entry: a
inputs:
  required: [{ name: task, description: What to do }]
  optional: [{ name: level, choices: [low, high] }]
agents: { careful: { bin: claude } }
outputs: { summary: x, score: y }
nodes: { a: { type: stop } }
`
	parentText = `name: n
entry: one
agents: { careful: { bin: claude } }
nodes:
  one: { type: subloop, loop: child.loop.yaml, agent: careful, with: { task: x }, next: many }
  many: { type: subloop, loop: child.loop.yaml, tasks: TODO.md, with: { task: "{{nodes.many.item}}" }, worktree: true, merge: { resolve: careful } }
`
)

// besideChild returns the path of a loop file in a new folder that holds child.loop.yaml.
func besideChild(t *testing.T) (parent, child string) {
	t.Helper()
	dir := t.TempDir()
	child = filepath.Join(dir, "child.loop.yaml")
	if err := os.WriteFile(child, []byte(childText), 0o600); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "a.loop.yaml"), child
}

func TestASubloopIsCompletedFromItsChild(t *testing.T) {
	path, _ := besideChild(t)
	const sub = "  a: { type: subloop, loop: child.loop.yaml, "
	for tail, want := range map[string][]string{
		sub + `with: { ‸ } }`:                                                    {"task", "level"},
		sub + `with: { task: x, ‸ } }`:                                           {"level"},
		sub + `with: { level: ‸ } }`:                                             {"low", "high"},
		sub + `agent: ca‸ }`:                                                     {"careful"},
		sub + `items: [x], with: { task: "{{nodes.a.i‸" } }`:                     {"item", "index"},
		sub + `with: { task: "{{nodes.a.i‸" } }`:                                 nil,
		sub + `tasks: T.md, with: { task: "{{nodes.a.item.‸" } }`:                {"title", "id"},
		"  a:\n    type: subloop\n    loop: child.loop.yaml\n    with:\n      ‸": {"task", "level"},
		`  a: { type: subloop, loop: gone.loop.yaml, with: { ‸ } }`:              nil,
		`  a: { type: command, cmd: "{{nodes.many.‸" }`:                          {"exit_code", "json", "count", "this_item", "any_item"},
		`  a: { type: command, cmd: "{{nodes.one.json.‸" }`:                      {"summary", "score"},
		`  a: { type: command, cmd: "{{nodes.many.json.0.‸" }`:                   {"item", "run", "status", "outputs", "branch"},
		`  a: { type: command, cmd: "{{nodes.many.json.0.outputs.‸" }`:           {"summary", "score"},
		`  a: { type: if, test: "nodes.one.json.su‸" }`:                          {"summary"},
	} {
		text, pos := marked(parentText + tail)
		if got := titles(Complete(path, text, pos).Items); !slices.Equal(got, want) {
			t.Errorf("%s is offered %q, want %q", tail, got, want)
		}
	}
}

func TestASubloopLeadsIntoItsChild(t *testing.T) {
	path, child := besideChild(t)
	for use, line := range map[string]int{"loop: chi‸ld": 1, "{ ta‸sk: x": 4} {
		text, pos := marked(strings.Replace(parentText, strings.Replace(use, "‸", "", 1), use, 1))
		if got, err := New(path, text, nil).Definition(pos); err != nil || got.File != child || got.Start.Line != line {
			t.Errorf("%s: %v, %v", use, got, err)
		}
	}
	text, pos := marked(strings.Replace(parentText, "task: x", "task: ‸x", 1))
	d := New(path, text, nil)
	if got := d.Help(pos); got != "task: A required input of the children: What to do" {
		t.Errorf("the help is %q", got)
	}
	if got := d.Files(); !slices.Equal(got, []string{child}) {
		t.Errorf("the files to watch are %q", got)
	}
	snippets := d.Snippets()
	if i := slices.Index(titles(snippets), "New subloop"); i < 0 || !strings.Contains(snippets[i].Edits[0].Text, "loop: ") {
		t.Errorf("the snippets are %v", snippets)
	}
}

// The agent of a subloop is a name in the children's file, so it stays when the parent's agent of that name is renamed.
func TestARenameReachesASubloopsOwnNames(t *testing.T) {
	path, _ := besideChild(t)
	for at, want := range map[string]string{
		"  ma‸ny:":    strings.ReplaceAll(parentText, "many", "other"),
		"{ care‸ful:": strings.NewReplacer("{ careful:", "{ other:", "resolve: careful", "resolve: other").Replace(parentText),
	} {
		text, pos := marked(strings.Replace(parentText, strings.Replace(at, "‸", "", 1), at, 1))
		edits, err := New(path, text, nil).Rename(pos, "other")
		if got := newSource(path, text).applyEdits(edits[path]); err != nil || got != want {
			t.Errorf("%s gives %v and\n%s", at, err, got)
		}
	}
}
