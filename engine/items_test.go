package engine_test

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func (p *play) forks(text string, before *engine.Visit) {
	p.t.Helper()
	fork, err := p.Fork(p.t.Context(), compile(p.t, p.dir, text), before, engine.ForkOptions{})
	must(p.t, err)
	p.Run, p.prompts = fork, nil
}

func TestAnApprovalOfOneItemLetsNoJumpPastTheGateOfTheNext(t *testing.T) {
	const text = `
name: guarded
entry: apps
supervisor: { agent: claude, halt_nodes: [halt] }
nodes:
  apps: { type: each, items: [good, bad], on: { item: test, done: done } }
  test: { type: command, cmd: "test {{nodes.apps.item}} = good", on: { exit_0: ask, exit_non_zero: halt } }
  ask: { type: gate, on: { approve: deploy, reject: apps } }
  deploy: { type: command, cmd: "true", on: { default: apps } }
  halt: { type: stop }
  done: { type: stop }
`
	for to, want := range map[string]string{"deploy": "supervisor_abort", "ask": "ask gate", "apps": "apps done ok"} {
		p := newPlay(t, text, says(`{"action":"jump","next_node":"`+to+`"}`)...)
		p.reaches("apps test ask gate")
		p.approves()
		p.reaches("apps test ask deploy apps test " + want)
	}
}

func TestEachItemHasItsOwnFrozenPlan(t *testing.T) {
	const text = `
name: planned
entry: tasks
artifacts: { plan: { file: plan.md } }
nodes:
  tasks: { type: each, items: [a, b], on: { item: plan, done: done } }
  plan: { type: prompt, agent: claude, prompt: "{{nodes.tasks.item}}", writes: plan, outcomes: { ok: ask } }
  ask: { type: gate, freezes: [plan], on: { approve: build, reject: plan } }
  build: { type: command, cmd: "true", on: { default: tasks } }
  done: { type: stop }
`
	for loop, want := range map[string]string{
		text: "tasks plan ask gate",
		strings.Replace(text, `"true"`, `"echo >>{{artifacts.plan.path}}"`, 1): "parked",
	} {
		p := newPlay(t, loop)
		p.opts.Agents["claude"] = func(_ context.Context, r engine.Request) (engine.Reply, error) {
			return engine.Reply{}, os.WriteFile(r.Document, []byte("---\nstatus: ok\n---\n"+r.Prompt), 0o600)
		}
		p.reaches("tasks plan ask gate")
		p.approves()
		p.reaches("tasks plan ask build " + want)
	}
}

const listed = `
name: listed
entry: tasks
nodes:
  tasks: { type: each, items: [a, b, c], on: { item: work, done: done } }
  work: { type: prompt, agent: claude, prompt: "{{nodes.tasks.item}}", visits_per: tasks, on: { default: tasks } }
  done: { type: stop }
`

func TestAForkFromBeforeAListRendersItAgain(t *testing.T) {
	p := newPlay(t, listed, engine.Reply{})
	s := p.reaches("tasks work tasks work tasks work tasks done ok")
	p.forks(strings.Replace(listed, "a, b, c", "x", 1), s.Visit(1))
	p.reaches("tasks work tasks done ok")
	if !slices.Equal(p.prompts, []string{"x"}) {
		t.Errorf("the prompts were %q", p.prompts)
	}
}

func TestAForkThatGoesBackToAGateLosesNoItem(t *testing.T) {
	gated := strings.Replace(listed, "entry: tasks", "entry: ask", 1) + "  ask: { type: gate, on: { approve: tasks, reject: done } }\n"
	for visit, path := range map[int]string{3: "tasks work ask ", 4: "tasks work tasks ask "} {
		p := newPlay(t, listed, engine.Reply{})
		p.forks(gated, p.reaches("tasks work tasks work tasks work tasks done ok").Visit(visit))
		p.reaches(path + "gate")
		p.approves()
		p.reaches(path + "tasks work tasks work tasks done ok")
		if !slices.Equal(p.prompts, []string{"b", "c"}) {
			t.Errorf("from visit %d the prompts were %q", visit, p.prompts)
		}
	}
}
