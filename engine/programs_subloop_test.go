package engine

import (
	"slices"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestMissingProgramsIncludeThoseOfSubloops(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	const missing = `, which is not on PATH or cannot be run`
	for fields, want := range map[string][]string{
		"agent: codex": {`in b.yaml: the agent "codex" needs the program "codex"` + missing},
		`agent: "{{nodes.a.item}}", items: [codex, codex]`: {`in b.yaml: the agent "codex" needs the program "codex"` + missing},
		`agent: "{{nodes.a.item}}", items: "codex\ngemini"`: {
			`in b.yaml: the agent "codex" needs the program "codex"` + missing, `in b.yaml: the agent "gemini" needs the program "gemini"` + missing,
		},
		`agent: "{{input}}", worktree: true, merge: { resolve: claude }`: {`the agent "claude" needs the program "claude"` + missing},
	} {
		l, found := loop.Parse("/a.yaml", []byte("{ name: a, entry: a, nodes: { a: { type: subloop, loop: b.yaml, "+fields+" } } }"),
			loop.Options{Unsaved: map[string]string{"/b.yaml": "{ name: b, entry: a, nodes: { a: { type: prompt, prompt: x } } }"}})
		if l == nil {
			t.Fatal(found)
		}
		var got []string
		for _, d := range MissingPrograms(l, "/") {
			got = append(got, d.Message)
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %s: got %q, want %q", fields, got, want)
		}
		if MissingPrograms(l.Node("a").Sub.Loop, "/") == nil {
			t.Errorf("with %s a child that has no agent to launch may start", fields)
		}
	}
}
