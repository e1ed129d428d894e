package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func TestCapsCountForEachItem(t *testing.T) {
	p := newPlay(t, `
name: tasks
entry: list
defaults: { agent: claude, on_error: park, max_visits: 3 }
nodes:
  list: { type: command, cmd: "printf 'a\\r\\n\\n bad \\n[x] c\\nd\\n'", next: tasks }
  tasks: { type: each, items: "{{nodes.list.stdout}}", on: { item: test, done: report } }
  test: { type: command, cmd: "test {{nodes.tasks.item}} != bad", visits_per: tasks, on: { exit_0: tasks, exit_non_zero: fix } }
  fix: { type: prompt, prompt: "{{nodes.tasks.index}}/{{nodes.tasks.count}} {{nodes.tasks.item}}", max_visits: 2, visits_per: tasks, on_cap: tasks, next: test }
  report: { type: prompt, prompt: "{{nodes.tasks.count}} done{{nodes.tasks.item?}}", next: failed }
  failed: { type: stop, status: failed }
`, engine.Reply{})
	s := p.reaches("list tasks test tasks test fix test fix test tasks test tasks test tasks report failed error")
	if want := []string{"2/4 bad", "2/4 bad", "4 done"}; !slices.Equal(p.prompts, want) {
		t.Errorf("the prompts were %q", p.prompts)
	}
	if got := fmt.Sprint(s.Visit(11).Item, s.Latest("report").Item, s.End.Resumable); got != "3/4 [x] c <nil> false" {
		t.Errorf("got %s", got)
	}
}

func TestListsNestAndAreListedAgain(t *testing.T) {
	p := newPlay(t, `
name: nested
entry: plan
defaults: { agent: claude, on_error: park }
nodes:
  plan: { type: prompt, prompt: plan, next: outer }
  outer: { type: each, items: "{{nodes.plan.json.groups}}", on: { item: inner, done: done } }
  inner: { type: each, items: "{{nodes.outer.item.files}}", on: { item: work, done: outer } }
  work: { type: prompt, prompt: "{{nodes.outer.item.name}} {{nodes.inner.item}}", visits_per: inner, next: inner }
  done: { type: stop }
`, engine.Reply{Text: "Here:\n```json\n" + `{"groups": [{"name": "a", "files": ["x", 1.50]}, {"name": "b", "files": []}, {"name": "c", "files": ["y"]}]}` + "\n```\n"})
	s := p.reaches("plan outer inner work inner work inner outer inner outer inner work inner outer done ok")
	if want := []string{"plan", "a x", "a 1.50", "c y"}; !slices.Equal(p.prompts, want) || s.Latest("work").Item.List != "inner" {
		t.Errorf("the prompts were %q", p.prompts)
	}
}

func TestAnAnswerIsRoutedByItsJSONAlone(t *testing.T) {
	p := newPlay(t, `
name: routed
entry: review
nodes:
  review: { type: prompt, agent: claude, prompt: Review, route: review.verdict, outcomes: { approve: merge, rework: fix } }
  merge: { type: stop }
  fix: { type: stop }
`, says("I approve.", `{"review": {"verdict": "maybe"}}`,
		"Last time:\n```json\n{\"review\": {\"verdict\": \"approve\"}}\n```\nI cannot approve.\n```json\n{\"review\": {\"verdict\": \"Rework\"}}\n```\nverdict: approve")...)
	p.reaches("review review review fix ok")
	for i, want := range []string{`{"review": {"verdict": "…"}}, where review.verdict is one of: approve, rework`, "it is not JSON", `was "maybe"`} {
		if !strings.Contains(p.prompts[i], want) {
			t.Errorf("want %q in %q", want, p.prompts[i])
		}
	}
}

func TestARetrySpendsMoneyAndNoVisit(t *testing.T) {
	failure := engine.Reply{Exit: 1, Usage: engine.Usage{CostUSD: 1}}
	const text = `
name: retried
entry: try
nodes:
  try: { type: prompt, agent: claude, prompt: Go, retry: { times: 2, delay: 1ms }, on: { exit_0: done, exit_non_zero: park } }
  done: { type: stop }
`
	newPlay(t, text, failure, failure, engine.Reply{}).reaches("try done ok")
	if s := newPlay(t, text, failure).reaches("try parked"); s.Usage.CostUSD != 3 {
		t.Errorf("it spent %v", s.Usage)
	}
}

func TestInputsHaveDefaultsAndChoices(t *testing.T) {
	l := compile(t, t.TempDir(), `
name: a
entry: a
inputs:
  required: [{ name: issue, description: The issue's number }, { name: depth, default: quick, choices: [quick, deep] }]
nodes: { a: { type: stop } }
`)
	_, err := engine.Start(t.Context(), l, engine.StartOptions{WorkDir: t.TempDir(), Inputs: map[string]string{"depth": "all"}})
	refused(t, err, "\"issue\": The issue's number\nthe input \"depth\" cannot be \"all\" (one of quick, deep)")
	r, err := engine.Start(t.Context(), l, engine.StartOptions{WorkDir: t.TempDir(), Inputs: map[string]string{"issue": "7"}})
	must(t, err)
	if s, _ := r.Snapshot(); s.Inputs["depth"] != "quick" {
		t.Errorf("the inputs are %v", s.Inputs)
	}
}
