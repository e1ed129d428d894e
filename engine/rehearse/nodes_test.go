package rehearse_test

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

const listed = `name: listed
entry: list
defaults: { agent: claude }
inputs: { optional: [{ name: depth, default: quick, choices: [quick, deep] }] }
nodes:
  list: { type: command, cmd: "ls {{inputs.depth}}", next: tasks }
  tasks: { type: each, items: "{{nodes.list.stdout}}", on: { item: work, done: done } }
  work:
    type: prompt
    prompt: "{{nodes.tasks.index}}/{{nodes.tasks.count}} {{nodes.tasks.item}} {{nodes.judge.json.why?}}"
    retry: { times: 1, delay: 1h }
    max_visits: 2
    visits_per: tasks
    on_cap: tasks
    on: { exit_0: checks, exit_non_zero: bad }
  checks: { type: parallel, branches: [a, b, c], max: 2, fail_fast: true, visits_per: tasks, human: [bad], on: { exit_0: judge, exit_non_zero: park } }
  a: { type: command, cmd: a, retry: { times: 1 } }
  b: { type: command, cmd: b }
  c: { type: command, cmd: c }
  judge: { type: prompt, prompt: Judge, route: review.is, visits_per: tasks, outcomes: { fit: tasks, unfit: work } }
  bad: { type: stop, status: failed }
  done: { type: stop }
`

func TestListsBranchesRoutesAndRetriesAreScripted(t *testing.T) {
	const (
		one   = "list: {stdout: x}, "
		green = one + "work: {}, a: {}, b: {}, c: {}, "
		round = "list, tasks, work, checks, a, b, c"
	)
	for _, c := range []struct{ play, expect, fault string }{
		{"list: {}", "path: [list, tasks, done], prompts: {list: ls quick}", ""},
		{green + "judge: fit", "path: [" + round + ", judge, tasks, done], status: ok", ""},
		{green + "judge: {json: {review: {is: fit}}}", "status: ok", ""},
		{green + `judge: {json: '{"review": {"is": "fit"}}'}`, "status: ok", ""},
		{green + "judge: [{stdout: fit}, {status: fit, stdout: not unfit}]", "path: [" + round + ", judge, judge, tasks, done]", ""},
		{green + "judge: {status: unfit, json: {why: [1.10, '2', true, ~, <é>]}}", `status: running, prompts: {work: '[1.10,"2",true,null,"<é>"]'}`, ""},
		{"list: {json: [x, y]}, work: [{}, {}], a: [{}, {}], b: [{}, {}], c: [{}, {}], judge: [unfit, unfit]", "status: running, prompts: {work: 2/2 y}", ""},
		{one + "work: [{exit: 1}, {exit: 1}]", "path: [list, tasks, work, bad], status: error", ""},
		{one + "work: {}, a: [{exit: 1}, {}], b: {exit: 1}", "path: [" + round + "], status: parked", ""},
		{one + "work: {}, a: [{exit: 1}, {exit: 1}], checks: {move: bad}", "path: [" + round + ", bad]", ""},
		{one + "work: {}, a: {move: bad}", "path: [list, tasks, work, bad]", ""},
		{one + "work: {}, a: {}, b: {exit: 1}, c: {}", "status: parked", "fail_fast cancelled c"},
		{one + "work: {exit: 1}", "status: ok", "result of work, retry 1, for item 1/1 x"},
		{one + "tasks: {}", "status: running", "each has no result of its own"},
		{one, "path: [list, tasks, done]", "tasks took its edge item"},
		{green + "judge: fitt", "path: [" + round + ", judge, tasks]", "the answer of judge was unusable"},
		{green + "judge: {status: fit, json: {review: {is: unfit}}}", "status: ok", "leave one of them out"},
		{green + "judge: {status: fit, json: [1]}", "status: ok", "no object to hold review.is"},
		{`list: {stdout: '["x'}`, "status: ok", "the items of tasks"},
		{"list: {json: [], stdout: x}", "status: ok", "cannot have both"},
		{"list: {json: x}", "status: ok", "not JSON"},
		{"x-a: &a " + strings.Repeat("a", 1<<17) + ", list: {json: [" + strings.Repeat("*a, ", 65) + "]}", "status: ok", "limit of 8 MiB"},
	} {
		if got := findingsOn(t, listed, oneCase(c.play, c.expect)); !strings.Contains(got, c.fault) || c.fault == "" && got != "" {
			t.Errorf("%.200s: want %q, got:\n%s", c.play, c.fault, got)
		}
	}
}

func TestAnInputKeepsToItsChoices(t *testing.T) {
	if got := findingsOn(t, listed, oneCase("", "status: running")+"  inputs: {depth: wide}\n"); !strings.Contains(got, "quick, deep") {
		t.Errorf("got %q", got)
	}
}

func TestRandomWalksOverAListPassAsTestsAndTakeEveryEdge(t *testing.T) {
	l, found := loop.Load(write(t, filepath.Join(t.TempDir(), "a.loop.yaml"), listed))
	if l == nil {
		t.Fatal(found)
	}
	var file []byte
	for seed := range uint64(80) {
		random := rand.New(rand.NewPCG(seed, 0))
		w, err := rehearse.Start(l, "", nil)
		for i := 0; err == nil && i < 40 && w.Choices() != nil; i++ {
			choices := w.Choices()
			pick := random.IntN(len(choices))
			if w.State().At != "judge" && random.IntN(4) > 0 {
				pick = 0
			}
			err = w.Play(choices[pick].With("x\ny"))
			if random.IntN(8) == 0 {
				w.Back()
			}
		}
		if err == nil {
			file, err = w.AsTest("walk", file)
		}
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
	if r := rehearse.RunFile(write(t, rehearse.TestPath(l.Path), string(file))); len(r.Cases) != 80 || r.Failed() > 0 || r.Untaken != nil {
		t.Errorf("%d of %d cases failed, and none took %v; faults: %v", r.Failed(), len(r.Cases), r.Untaken, r.Faults)
	}
}
