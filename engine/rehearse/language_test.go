package rehearse_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

const scored = `name: scored
entry: rate
defaults: { agent: claude, preamble: Be brief. }
sessions: { main: }
outputs: { score: "{{nodes.rate.json.score?}}" }
finally: tell
nodes:
  rate:
    type: prompt
    session: main
    prompt: Rate it.
    schema: { type: object, required: [score], properties: { score: { type: integer, minimum: 1 } } }
    next: good
  good: { type: if, test: nodes.rate.json.score >= 8, then: all, else: judge }
  judge:
    type: prompt
    session: main
    prompt: Judge it.
    schema: { type: object, required: [verdict, why], properties: { verdict: { enum: [again, stop] }, why: { type: string } } }
    route: verdict
    outcomes: { again: rate, stop: done }
  all: { type: parallel, branches: [deep, a, b], enough: 1, next: done }
  deep: { type: command, when: nodes.rate.json.score == 10, cmd: "true" }
  a: { type: command, cmd: "true" }
  b: { type: command, cmd: "true" }
  tell: { type: command, cmd: "echo ended {{status}}" }
  done: { type: stop }
`

const unshaped = `name: unshaped
entry: count
nodes:
  count: { type: command, cmd: ./count, next: many }
  many: { type: if, test: nodes.count.json.n > 3, then: done, else: park }
  done: { type: stop }
`

const shaped = `name: shaped
entry: all
nodes:
  all: { type: parallel, branches: [probe], on: { exit_0: ready, exit_non_zero: park } }
  probe: { type: command, cmd: ./probe, schema: { type: object, required: [up] } }
  ready:
    type: command
    cmd: ./ready
    schema: { type: object, required: [ok], properties: { ok: { type: boolean } } }
    route: ok
    outcomes: { "true": done, "false": odd }
  odd: { type: command, cmd: ./odd, schema: { not: { type: object } }, next: done }
  done: { type: stop }
`

func TestConditionsSchemasAndEndingsAreScripted(t *testing.T) {
	for _, c := range []struct{ loop, play, expect, fault string }{
		{scored, "rate: {}, judge: stop", "path: [rate, good, judge, done, tell], outputs: {score: 1}, prompts: {tell: ended ok}", ""},
		{scored, "rate: {json: {score: 8}}, a: {}", "path: [rate, good, all, deep, a, b, done, tell], status: ok", ""},
		{scored, "rate: {json: {score: 10}}, deep: {exit: 1}, a: {exit: 1}, b: {}", "status: ok", ""},
		{scored, "rate: {}, good: then, deep: [run, {}]", "status: ok", ""},
		{scored, "rate: {json: {score: 10}}, deep: skip, a: {}", "status: ok", ""},
		{scored, "rate: [{json: {score: 0}}, {}]", "path: [rate, rate, good, judge], status: running", ""},
		{scored, "rate: {}, judge: {status: stop, json: {why: 3}}", "path: [rate, good, judge, judge], status: running", ""},
		{scored, "rate: {}, judge: stop, tell: {exit: 1}", "status: ok", ""},
		{scored, "rate: {}, judge: stop", "prompts: {rate: \"Be brief.\\n\\nRate it.\"}", ""},
		{scored, "rate: {}, judge: stop", "prompts: {judge: Be brief.}", "does not contain"},
		{scored, "rate: {}, judge: stop", "outputs: {score: 2}", `the output score is "1", not "2"`},
		{scored, "rate: {}, judge: stop", "outputs: {scores: 2}", `the loop has no output "scores"`},
		{scored, "rate: {}", "status: running, outputs: {score: 1}", "has no outputs yet"},
		{scored, "rate: {}, good: {exit: 1}", "status: ok", "then or else alone"},
		{scored, "rate: {json: {score: 8}}, a: {}, b: {}", "status: ok", "so b was cancelled"},
		{shaped, "probe: [{json: {}}, {}], ready: true", "path: [all, probe, probe, ready, done]", ""},
		{shaped, "probe: {}, ready: {status: false, json: {why: late}}, odd: {json: [1]}", "path: [all, probe, ready, odd, done]", ""},
		{shaped, "probe: {}, ready: false, odd: {}", "status: ok", "no answer could be made up"},
		{unshaped, "count: {}", "status: ok", "the condition of many cannot be evaluated"},
		{unshaped, "count: {}, many: then", "path: [count, many, done]", ""},
		{unshaped, "count: {json: {n: 3}}", "status: parked", ""},
	} {
		if got := findingsOn(t, c.loop, oneCase(c.play, c.expect)); !strings.Contains(got, c.fault) || c.fault == "" && got != "" {
			t.Errorf("%s: want %q, got:\n%s", c.play, c.fault, got)
		}
	}
}

func TestARehearsalWithConditionsIsSavedAsATestThatPasses(t *testing.T) {
	for _, c := range []struct{ loop, picks, shown, saved, notSaved string }{
		{scored, "answer misses the schema,next,else,stop,exit 0", "score >= 8\n\nIt is false.", "path: [rate, rate, good, judge, done, tell]", "good:"},
		{scored, "next,else,again,next,then,run,exit 0,exit 1", "score == 10\n\nIt is false.", "good: [else, then]", "skip"},
		{unshaped, "next,then", "a run would stop here", "many: [then]", "else"},
	} {
		l, found := loop.Load(write(t, filepath.Join(t.TempDir(), "a.loop.yaml"), c.loop))
		if l == nil {
			t.Fatal(found)
		}
		w, err := rehearse.Start(l, "", nil)
		if err != nil {
			t.Fatal(err)
		}
		var shown strings.Builder
		for label := range strings.SplitSeq(c.picks, ",") {
			text, _ := w.Prompt()
			shown.WriteString(text)
			choices := w.Choices()
			i := slices.IndexFunc(choices, func(c rehearse.Choice) bool { return c.Label == label })
			if i < 0 {
				t.Fatalf("%s: %s does not offer %s, only %v", c.picks, w.Node().ID, label, choices)
			}
			if err := w.Play(choices[i].Result); err != nil {
				t.Fatal(err)
			}
		}
		text, err := w.AsTest("saved", nil)
		if err != nil || !strings.Contains(shown.String(), c.shown) || !strings.Contains(string(text), c.saved) || strings.Contains(string(text), c.notSaved) {
			t.Errorf("%s: %v; it showed\n%s\nand saved\n%s", c.picks, err, &shown, text)
		}
		if got := findingsOn(t, c.loop, string(text)); got != "" {
			t.Errorf("%s: the saved test fails: %s", c.picks, got)
		}
	}
}
