package assist

import (
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestEachMissingFileIsCreatedSoThatTheLoopChecks(t *testing.T) {
	const text = `name: a
entry: ask
preflight: ./hooks/all.mts#ready
defaults: { agent: claude, on_error: park }
artifacts: { plan: { file: plan.md, guard: "./hooks/all.mts#guard" } }
questions: { file: "Q-{n}.md", on_answer: "./old.mjs#answer" }
nodes:
  ask: { type: prompt, prompt_file: prompts/ask.md, schema: answer.json, route: review.verdict, outcomes: { good: list, bad: park } }
  list: { type: command, cmd: ls, schema: list.yaml, on_enter: "./hooks/all.mts#default", next: each }
  each: { type: subloop, loop: parts/part.loop.yaml, with: { task: x, who: y }, next: plan }
  plan: { type: prompt, prompt: "{{nodes.each.json.report}}", writes: plan, outcomes: { ok: done, unsure: { ask: plan } } }
  done: { type: stop }
`
	d := New("/none/a.loop.yaml", text, map[string]string{"/none/old.mjs": "export const other = 1;"})
	fixes := d.Fixes(loop.Pos{Line: 1, Col: 1})
	want := []string{
		"Create the hook module ./hooks/all.mts", "Add the hook answer to ./old.mjs", "Create the prompt file prompts/ask.md",
		"Create the schema answer.json", "Create the schema list.yaml", "Create the loop parts/part.loop.yaml",
	}
	texts := map[string]string{}
	for _, title := range want {
		i := slices.Index(titles(fixes), title)
		if i < 0 {
			t.Fatalf("no %q among %q", title, titles(fixes))
		}
		for path, text := range changed(t, d, fixes[i]) {
			texts[path] = text
		}
	}
	if l, found := loop.Parse(d.path, []byte(text), loop.Options{Unsaved: texts}); l == nil {
		t.Errorf("%v with %q", found, texts)
	}
	for name, part := range map[string]string{
		"hooks/all.mts": "export function guard(path, ctx)", "old.mjs": "other = 1;\n\n// Writes", "answer.json": `"enum": ["good", "bad"]`,
		"parts/part.loop.yaml": "required: [task, who]",
	} {
		if !strings.Contains(texts["/none/"+name], part) {
			t.Errorf("%s lacks %q:\n%s", name, part, texts["/none/"+name])
		}
	}
	if c, missing := New(d.path, text, texts).Creation(loop.Pos{Line: 3, Col: 15}); missing {
		t.Errorf("%q is offered for a hook that is there", c.Title)
	}
}
