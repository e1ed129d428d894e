package ui

import (
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

const gatedLoop = `name: gated
entry: ask
nodes:
  ask: { type: gate, label: "Go [red]on?", on: { approve: work, reject: done } }
  work: { type: command, cmd: echo all $((6*7)) done, next: done }
  done: { type: stop }
`

func TestAGateApprovedElsewhereClosesItsDialogAndTheRunGoesOn(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": gatedLoop}))
	r, _ := u.presses("F5").sees("Gate: ask").latestRun()
	_, err := r.Decide(t.Context(), engine.Decision{Gate: "ask", Approve: true})
	must(t, err)
	u.seesNo("Gate: ask").sees("all 42 done").seesRunEnd(engine.StatusOK)
}

func TestEscMeansLaterAndNoSingleKeyDecides(t *testing.T) {
	u := sitDownWith(t, Options{Path: folder(t, map[string]string{"a.loop.yaml": gatedLoop})}, 80, 24)
	u.presses("F5").sees("Gate: ask", "Go [red]on?").presses("Enter", "a", "Esc", "Esc").seesNo("Gate: ask").sees("1 run needs you")
	if _, s := u.latestRun(); s.Phase() != engine.AtGate {
		t.Fatalf("the run is %s", s.Phase())
	}
	u.presses("F2", "a", "Enter").seesRunEnd(engine.StatusOK)
}

func TestInputsAreAskedAndAParkedRunIsResumedWithANote(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": `name: parks
entry: try
inputs: { required: [who] }
nodes:
  try: { type: command, cmd: "test -n {{note}} && echo {{inputs.who}}-{{note}}", on: { exit_0: done, exit_non_zero: park } }
  done: { type: stop }
`}))
	u.presses("F5").sees("Start a run of parks").types("you").presses("Enter")
	u.sees("Parked at try").presses("Enter").sees("needs a note").types("again").presses("Enter")
	u.sees("you-again").seesRunEnd(engine.StatusOK)
}

func TestAMissingAgentIsNamedBeforeAnythingRuns(t *testing.T) {
	dir := folder(t, map[string]string{"a.loop.yaml": `name: a
entry: a
agents: { mine: { bin: no-such-agent, prompt_via: stdin } }
nodes:
  a: { type: prompt, agent: mine, prompt: hi, terminal: true }
`})
	sitDown(t, dir).presses("F5").sees("The run cannot start", "install it")
	if runs, _ := engine.List(dir + "/" + engine.DefaultRunsDir); len(runs) > 0 {
		t.Error("a run was made")
	}
}

func TestStoppingFromThePaletteLeavesTheRunResumable(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": `name: a
entry: a
nodes:
  a: { type: command, cmd: "test -f began && exit; touch began; echo at $((1+1)); sleep 300", terminal: true }
`}))
	u.presses("F5").sees("at 2").chooses("Stop the run").seesRunEnd(engine.StatusAborted)
	u.seesNo("Shift-F5 Stop").sees("F5 Run").presses("F5").sees("Resume it").presses("Enter").sees("ended ok")
}

func TestAGateShowsItsRenderedLabel(t *testing.T) {
	sitDown(t, folder(t, map[string]string{"a.loop.yaml": `name: a
entry: a
nodes:
  a: { type: command, cmd: printf $((6*7)), next: ask }
  ask: { type: gate, label: "Ship {{nodes.a.stdout}}?", on: { approve: done, reject: done } }
  done: { type: stop }
`})).presses("F5").sees("Gate: ask", "Ship 42?")
}
