package ui

import (
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func TestARateLimitCountsDownAndCanBeCutShort(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": `name: a
entry: a
agents:
  mine:
    bin: sh
    new_session_args: [-c, "test -f tried && exit; touch tried; echo slow down; exit 1"]
    prompt_via: stdin
    rate_limit: { patterns: [{ regex: slow down }], default_wait_minutes: 120 }
nodes:
  a: { type: prompt, agent: mine, prompt: hi, terminal: true }
`}))
	snap := u.presses("F5").sees("rate limit: retry in").chooses("Cut the wait").seesRunEnd(engine.StatusOK)
	if len(snap.Visits) != 1 {
		t.Errorf("the retry used a visit: %d", len(snap.Visits))
	}
}

func TestABudgetIsRaisedByAdoptingTheEditedLoop(t *testing.T) {
	const text = `name: a
entry: a
limits: { duration: 1ms }
nodes:
  a: { type: command, cmd: sleep 0.01, next: b }
  b: { type: command, cmd: "true", terminal: true }
`
	dir := folder(t, map[string]string{"a.loop.yaml": text})
	u := sitDown(t, dir).presses("F5").sees("Parked at b", "limits.duration").presses("Ctrl-L").seesNo("Parked at b")
	u.presses("End", "Left", "Left", "Backspace", "Backspace").types("h")
	u.sees("duration: 1h").presses("F2").sees("Resume with my edits").presses("Enter").seesRunEnd(engine.StatusOK)
}
