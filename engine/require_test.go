package engine_test

import (
	"strings"
	"testing"
)

const required = `
name: required
entry: test
supervisor: { agent: claude, halt_nodes: [halt] }
require: [{ reach: ship, after: test.exit_0 }]
nodes:
  test: { type: command, cmd: "false", on: { exit_0: ship, exit_non_zero: halt } }
  ship: { type: stop }
  halt: { type: stop }
`

func TestASupervisorCannotJumpPastARequirement(t *testing.T) {
	s := newPlay(t, required, says(`{"action":"jump","reason":"good enough","next_node":"ship"}`)...).reaches("test supervisor_abort")
	if !strings.Contains(s.End.Reason, "ship can be reached without test.exit_0") {
		t.Errorf("the reason is %q", s.End.Reason)
	}
}

func TestAdoptingProvesRequirementsFromWhereTheRunStands(t *testing.T) {
	const before = `
name: a
entry: test
nodes:
  test: { type: command, cmd: "false", on: { exit_0: ask, exit_non_zero: ask } }
  ask: { type: gate, on: { approve: ship, reject: test } }
  ship: { type: stop }
`
	p := newPlay(t, before)
	p.reaches("test ask gate")
	stricter := strings.Replace(before, "exit_non_zero: ask", "exit_non_zero: park", 1)
	_, err := p.Adopt(t.Context(), compile(t, p.dir, stricter+"require: [{ reach: ship, after: test.exit_0 }]"))
	refused(t, err, "ask (approve) → ship")
	_, err = p.Adopt(t.Context(), compile(t, p.dir, stricter+"require: [{ reach: ship, after: ask.approve }]"))
	must(t, err)
}
