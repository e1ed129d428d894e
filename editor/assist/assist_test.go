package assist

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

const (
	yamlPath = "/loops/a.loop.yaml"
	jsonPath = "/loops/a.loop.json"
	head     = "name: n\nentry: test\ninputs: { required: [subject] }\nnodes:\n  test:\n    type: command\n    cmd: ls\n    on: { exit_0: done }\n  done: { type: stop }\n"
	jsonHead = `{"name": "n", "artifacts": {"plan": {"file": "p.md"}}, "stops": {"done": {}},` + "\n"
)

// marked takes the ‸ out of a text, and says where it was.
func marked(text string) (string, loop.Pos) {
	at := strings.Index(text, "‸")
	text = strings.Replace(text, "‸", "", 1)
	return text, newSource("", text).pos(at)
}

func pathFor(text string) string {
	if strings.HasPrefix(text, "{") {
		return jsonPath
	}
	return yamlPath
}

func titles(changes []Change) (names []string) {
	for _, c := range changes {
		names = append(names, c.Title)
	}
	return names
}

// chosen applies the change of that title, and marks the cursor.
func chosen(t *testing.T, text string, changes []Change, title string) string {
	t.Helper()
	i := slices.Index(titles(changes), title)
	if i < 0 {
		t.Fatalf("no %q among %q in:\n%s", title, titles(changes), text)
	}
	s := newSource("", newSource("", text).applyEdits(changes[i].Edits))
	if changes[i].Cursor.Line == 0 {
		return s.text
	}
	at := s.offset(changes[i].Cursor)
	return s.text[:at] + "‸" + s.text[at:]
}

func TestCompletion(t *testing.T) {
	for _, c := range []struct{ text, title, want string }{
		{head + "  a:\n    type: command\n    c‸", "cmd", "    cmd: ‸"},
		{head + "  a:\n    ‸", "type", "    type: ‸"},
		{head + "  a:\n    type: ga‸", "gate", "type: gate\n    label: ‸\n    on:\n      approve: \n      reject: "},
		{head + "  a: { type: command, next: d‸", "done", "next: done‸"},
		{head + "  a: { type: command, on: { ex‸ } }", "exit_0", "{ exit_0: ‸ }"},
		{head + "  a:\n    type: prompt\n    prompt: |\n      é: see {{nodes.t‸\n    next: done", "test", "{{nodes.test.‸\n"},
		{head + "  a:\n    type: prompt\n    prompt: \"see {{inputs.‸", "subject", "{{inputs.subject}}‸"},
		{head + "  a:\n    type: prompt\n    prompt: {{nodes.test.stdo‸}}", "stdout", "stdout‸}}"},
		{"broken: [\n" + head + "require:\n  - reach: done\n    after: test.‸", "exit_0", "test.exit_0‸"},
		{head + "require:\n  - r‸", "reach", "- reach: ‸"},
		{head + "defaults:\n  agent: co‸", "codex", "agent: codex‸"},
		{"entry: plan\nnodes:\n  p‸", "plan", "  plan:\n    type: ‸"},
		{"‸", "Start a loop", "entry: ‸\n"},
		{jsonHead + `"steps": {"a": {"wr‸"}}}`, "writes", `{"writes": "‸"}`},
		{jsonHead + `"steps": {"a": {"writes": "p‸`, "plan", `"plan‸`},
		{jsonHead + `"machine": {"start": ‸}}`, "done", `"start": "done"‸}`},
		{jsonHead + `"steps": {"a": {"outcomes": ["ok"]}}, "machine": {"a.‸": 1}}`, "ok", `"a.ok‸"`},
	} {
		text, pos := marked(c.text)
		if got := chosen(t, text, Complete(pathFor(text), text, pos).Items, c.title); !strings.Contains(got, c.want) {
			t.Errorf("want %q in:\n%s", c.want, got)
		}
	}
}

func TestProseIsNotCompleted(t *testing.T) {
	for _, tail := range []string{"prompt: t‸", "prompt: |\n      ne‸", "prompt: |\n      next: t‸", "prompt: one\n      ne‸", "prompt:\n      ne‸", "prompt: {{note}} n‸", "# n‸"} {
		text, pos := marked(head + "  a:\n    type: prompt\n    " + tail)
		if items := Complete(yamlPath, text, pos).Items; items != nil {
			t.Errorf("%q is offered %q", tail, titles(items))
		}
	}
}

func TestFixes(t *testing.T) {
	for _, c := range []struct{ text, title, want string }{
		{head + "  a: { type: command, cmd: ls, next: ‸tets }\n", "Change to test", "next: test }"},
		{head + "  a: { type: command, cmd: ls, next: ‸b } # why\n", "Create the command node b", "# why\n  b:\n    type: command\n    cmd: ‸\n    next: \n"},
		{"entry: ‸a\nnodes:\n", "Create the stop node a", "nodes:\n  a:\n    type: stop\n"},
		{head + "  a: { type: prompt, session: ‸main\n", "Declare the session main", "sessions:\n  main: {}\nnodes:"},
		{head + "  a: { type: prompt, writes: ‸plan }", "Declare the artifact plan", "artifacts:\n  plan:\n    file: plan.md\n"},
		{head + "  a: { type: prompt, agent: ‸mine }", "Declare the agent mine", "  mine:\n    bin: mine‸\n"},
		{head + "  a: { type: command, cmd: echo {{inputs.‸b}} }", "Declare the required input b", "[subject, b]"},
		{head + "  a: { type: command, cmd: echo {{inputs.‸b}} }", "Declare the optional input b", "[subject], optional: [b] }"},
		{head + "  ‸a:\n    type: command\n", "Add cmd to a", "command\n    cmd: ‸\n"},
		{head + "  a:\n    type: command\n    next: ‸\n    cmd: ls\n", "Remove the blank next on line 12", "command\n    cmd: ls\n"},
		{head + "  ‸a: { type: prompt }\n", "Add prompt to a", "prompt, prompt: ‸ }"},
		{jsonHead + `"machine": {"start": "‸a"}}`, "Declare the step a", `"steps": { "a": { "agent": "‸", "writes": "", "outcomes": [""] } }}`},
		{jsonHead + `"steps": {"a": {"outcomes": ["‸ok"]}}, "machine": {"start": "a"}}`, "Add a.ok to machine", `"a", "a.ok": "‸"}`},
	} {
		text, pos := marked(c.text)
		if got := chosen(t, text, New(pathFor(text), text, nil).Fixes(pos), c.title); !strings.Contains(got, c.want) {
			t.Errorf("want %q in:\n%s", c.want, got)
		}
	}
}

func TestEachNodeTypeHasASnippetThatLacksOnlyValues(t *testing.T) {
	d := New(yamlPath, head, nil)
	for _, kind := range fieldOf(fieldOf(d.table, "", "nodes").Elem, "", "type").Words {
		text := strings.Replace(chosen(t, head, d.Snippets(), "New "+kind), "‸", "", 1)
		for _, p := range d.problems(text) {
			if p.Code == "syntax" || p.Code == "unknown-field" {
				t.Errorf("%s in:\n%s", p.Message, text)
			}
		}
		if New(yamlPath, text, nil).root.Get("nodes").Get(kind).Get("type").String() != kind {
			t.Errorf("no node %s in:\n%s", kind, text)
		}
	}
}

func TestHelp(t *testing.T) {
	text, pos := marked(head + "  a: { type: prompt, permissions: re‸ad")
	if got := New(yamlPath, text, nil).Help(pos); !strings.HasPrefix(got, "permissions: ") || !strings.Contains(got, "Default: edit") {
		t.Error(got)
	}
}

func TestDefinitions(t *testing.T) {
	open := map[string]string{"/loops/p.md": "go", "/loops/h.mts": "// check\nexport function check() {}"}
	const template = "templates:\n  t:\n    params: [n]\n    nodes:\n      make-{{n}}: { type: stop }\ninstances:\n  - { template: t, vars: { n: 1 } }\n"
	for tail, want := range map[string]loop.Span{
		"next: do‸ne":                  {File: yamlPath, Start: loop.Pos{Line: 16, Col: 3}},
		"next: ma‸ke-1":                {File: yamlPath, Start: loop.Pos{Line: 5, Col: 7}},
		"prompt: {{inputs.sub‸ject}}":  {File: yamlPath, Start: loop.Pos{Line: 10, Col: 22}},
		"prompt_file: p‸.md":           {File: "/loops/p.md", Start: loop.Pos{Line: 1, Col: 1}},
		`on_enter: "./h.mts#ch‸eck" ]`: {File: "/loops/h.mts", Start: loop.Pos{Line: 2, Col: 17}},
	} {
		text, pos := marked(template + head + "  a:\n    type: prompt\n    " + tail)
		if got, err := New(yamlPath, text, open).Definition(pos); err != nil || got.File != want.File || got.Start != want.Start {
			t.Errorf("%s: %v, %v", tail, got, err)
		}
	}
}

func BenchmarkCompleteIn32KiB(b *testing.B) {
	text := head
	for n := 0; len(text) < 32<<10; n++ {
		text += fmt.Sprintf("  n%d:\n    type: command\n    cmd: echo {{nodes.test.stdout}}\n    next: done\n", n)
	}
	text, pos := marked(text + "    on: { exit_0: n‸")
	for b.Loop() {
		Complete(yamlPath, text, pos)
	}
}

func examples(t testing.TB) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, pattern := range []string{"*.loop.*", "*/*.loop.*"} {
		paths, _ := filepath.Glob("../../examples/" + pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			path, _ = filepath.Abs(path)
			texts[path] = string(text)
		}
	}
	return texts
}

// FuzzAnyText asks every question of a text that is cut off at the cursor, and of the whole.
func FuzzAnyText(f *testing.F) {
	for path, text := range examples(f) {
		for at := 0; at < len(text); at += len(text)/7 + 1 {
			f.Add(text, uint(at), strings.HasSuffix(path, ".json"))
		}
	}
	f.Add("templates: {{", uint(13), false)
	f.Fuzz(func(t *testing.T, whole string, cursor uint, json bool) {
		path := map[bool]string{false: yamlPath, true: jsonPath}[json]
		whole = newSource("", strings.ToValidUTF8(whole, "")).text
		cut := strings.ToValidUTF8(whole[:cursor%uint(len(whole)+1)], "")
		pos := newSource("", cut).pos(len(cut))
		for _, text := range []string{cut, whole} {
			d := New(path, text, nil)
			d.Help(pos)
			d.NextBlank(pos)
			_, _ = d.Definition(pos)
			_, _ = d.Rename(pos, "other")
			for _, c := range slices.Concat(Complete(path, text, pos).Items, d.Fixes(pos), d.Snippets()) {
				if after := d.applyEdits(c.Edits); strings.Count(after, caret) > strings.Count(text, caret) {
					t.Errorf("%s leaves a caret", c.Title)
				}
			}
		}
	})
}
