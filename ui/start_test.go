package ui

import (
	"path/filepath"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func TestAnExternalAgentIsBoundAtTheStart(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	u := sitDownWith(t, Options{Path: folder(t, map[string]string{"a.loop.yaml": `name: a
entry: plan
inputs: { required: [who] }
agents:
  first: { external: true }
  second: { external: true }
  stand-in:
    bin: /bin/sh
    prompt_via: stdin
    new_session_args: [-c, 'for d in .loopdesk/runs/*; do echo "status: ok" > $d/plan.yaml; done']
artifacts: { plan: { file: plan.yaml }, work: { file: work.md } }
nodes:
  plan: { type: prompt, agent: first, prompt: Plan., writes: plan, outcomes: { ok: work } }
  work: { type: prompt, agent: second, writes: work, outcomes: { ok: done } }
  done: { type: stop }
`})}, 80, 24)
	u.presses("F5").sees("agent second").types("you").presses("Tab", "Right").sees("‹ claude › not installed")
	u.presses("Enter").sees(`needs the program "claude"`)
	if runs, _ := engine.List(filepath.Join(u.dir, engine.DefaultRunsDir)); len(runs) > 0 {
		t.Fatal("a run was made")
	}
	u.presses("Left", "Left").sees("‹ stand-in ›").presses("Enter").sees("Dispatch: work, for second", "who: you")
}

func TestAPreflightsRefusalShowsInTheStartDialog(t *testing.T) {
	dir := folder(t, map[string]string{"a.loop.yaml": `name: a
entry: a
inputs: { required: [who] }
preflight: { cmd: "test -f asked && exit; touch asked; echo lacks $((6*7)) things >&2; exit 1" }
nodes:
  a: { type: command, cmd: "echo hello-{{inputs.who}}", terminal: true }
`})
	u := sitDown(t, dir).presses("F5").sees("Start a run of a").types("you").presses("Enter").sees("lacks 42 things", "Start a run of a")
	u.presses("Enter").sees("hello-you").seesRunEnd(engine.StatusOK)
}
