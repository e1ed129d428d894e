package rehearse_test

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

const childLoop = `name: child
entry: work
inputs: { required: [task] }
outputs: { said: "{{nodes.work.stdout}}" }
nodes:
  work: { type: command, cmd: "make {{inputs.task}}", on: { exit_0: check, exit_non_zero: park } }
  check: { type: if, test: "inputs.task == 'b'", then: ask, else: done }
  ask: { type: gate, on: { approve: done, reject: bad } }
  done: { type: stop }
  bad: { type: stop, status: failed }
`

// parentLoop writes a loop whose subloop has those further fields to the current folder, and returns its path.
func parentLoop(t *testing.T, fields string) string {
	t.Helper()
	dir := t.TempDir()
	t.Chdir(dir)
	write(t, filepath.Join(dir, "child.loop.yaml"), childLoop)
	write(t, filepath.Join(dir, "TODO.md"), "- [x] z\n- [ ] a\n- [ ] b\n")
	return write(t, filepath.Join(dir, "p.loop.yaml"), `name: p
entry: many
nodes:
  many: { type: subloop, loop: child.loop.yaml, tasks: TODO.md, max: 2, with: { task: "{{nodes.many.item.title}}" }, on: { default: show }, `+fields+` }
  show: { type: command, cmd: "echo {{nodes.many.json}}", terminal: true }
`)
}

func failuresOf(path string) string {
	report := rehearse.RunFile(path)
	found := report.Faults
	for _, c := range report.Cases {
		found = append(found, c.Failures...)
	}
	return loop.FormatAll(found, func(string) []byte { return nil })
}

func TestChildrenAreScriptedOrPlayed(t *testing.T) {
	const two, merges, picks = "{tasks: [a, b]}", "worktree: true, merge: {verify: make}", "worktree: true, merge: {pick: true}"
	for _, c := range []struct{ fields, play, expect, fault string }{
		{"", "many: [" + two + ", {outputs: {said: hi}}, failed], show: {}", `prompts: {show: ['"said":"hi"', '"failed"'], many: "task: b"}`, ""},
		{"", "many: [{tasks_file: TODO.md}, ok, play], many/work: {stdout: ho}, many/ask: approve, show: {}", `prompts: {show: '"said":"ho"', many/work: make b}`, ""},
		{"", "many: [" + two + ", play, ok], many/work: {exit: 1}", "status: children", ""},
		{"", "many: [" + two + ", play, ok], many/work: [{exit: 1}, {move: work}, {}], show: {}", "status: ok", ""},
		{"", "many: [" + two + ", waiting, ok, ok], show: {}", "status: ok", ""},
		{"", "many: {tasks: []}, show: {}", "path: [many, show]", ""},
		{"fail_fast: true", "many: [" + two + ", failed], show: {}", "prompts: {show: cancelled}", ""},
		{merges, "many: [" + two + ", ok, ok], many.replay: conflict, many.verify: {exit: 1}, show: {}", "path: [many, many.replay, many.keep, many.replay, many.verify, many.keep, show]", ""},
		{picks, "many: [" + two + ", ok, ok]", "status: pick", ""},
		{picks, "many: [" + two + ", ok, failed, {pick: 2}]", "status: ok", "item 2 is not offered"},
		{"", "show: {}", "status: ok", "the run waits for the tasks of many"},
		{"", "many: ok", "status: ok", "reads its tasks first"},
		{"", "many: [" + two + ", {exit: 1}]", "status: ok", "is ok, failed or waiting"},
		{"", "many: [" + two + ", {outputs: {x: y}}]", "status: ok", `has no output "x"`},
		{"", "many: [" + two + ", play]", "status: ok", "in the child rehearsal.1, the run waits for a result of work"},
		{"", "many/absent: {}", "status: ok", `no node "many/absent"`},
	} {
		path := rehearse.TestPath(parentLoop(t, c.fields))
		write(t, path, "loop: p.loop.yaml\ncases:\n  - { name: a, play: {"+c.play+"}, expect: {"+c.expect+"} }\n")
		if got := failuresOf(path); !strings.Contains(got, c.fault) || c.fault == "" && got != "" {
			t.Errorf("%s: want %q, got:\n%s", c.play, c.fault, got)
		}
	}
}

func TestAnyWalkThroughASubloopIsSavedAsATestThatPasses(t *testing.T) {
	random, saved := rand.New(rand.NewPCG(1, 2)), 0
	for _, fields := range []string{"enough: 1", "worktree: true, merge: {verify: make, resolve: claude}", "worktree: true, merge: {pick: true}"} {
		path := parentLoop(t, fields)
		l, found := loop.Load(path)
		if l == nil {
			t.Fatal(found)
		}
		var text []byte
		for range 40 {
			w, err := rehearse.Start(l, "", nil)
			if err != nil || w.Choices()[0].Label != "the open tasks of TODO.md (2)" {
				t.Fatal(err, w.Choices())
			}
			for left := 1 + random.IntN(20); left > 0 && len(w.Choices()) > 0; left-- {
				choices := w.Choices()
				c := choices[random.IntN(len(choices))]
				if err := w.Play(c.With("b")); err != nil {
					t.Fatalf("%s: %v", c.Label, err)
				}
			}
			if more, err := w.AsTest("walk", text); err == nil {
				text, saved = more, saved+1
			}
		}
		write(t, "TODO.md", "The test has its own copy.")
		if got := failuresOf(write(t, rehearse.TestPath(path), string(text))); got != "" {
			t.Errorf("%s\n%s", got, text)
		}
	}
	if saved < 60 {
		t.Errorf("only %d walks could be saved", saved)
	}
}
