package loop

import (
	"cmp"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// Supervisor is an agent that is consulted when the graph cannot handle what happened.
type Supervisor struct {
	Agent       string // a key of Loop.Agents
	Objective   string // empty for the default mission
	Constraints []string

	OnUnhandledFailure bool
	SuspectVisits      int // it is consulted before a node runs more often than this; zero for never
	HaltNodes          []string

	MaxCalls       int
	Timeout        time.Duration
	SnapshotVisits int // how many visits of each node the supervisor is shown
	SnapshotChars  int // how many characters of each output it is shown
}

func supervisorField() field {
	return field{name: "supervisor", shape: shapeObject, help: "An agent that steps in when the graph cannot handle what happened", fields: []field{
		{name: "agent", required: true, refers: agentNames, help: "The agent that supervises"},
		{name: "mission", fallback: "the default mission", help: "What it is to achieve, as text or { objective, constraints }", fields: []field{
			{name: "objective", help: "What the run is for"},
			{name: "constraints", shape: shapeList, elem: &field{}, help: "What it must never do"},
		}},
		{name: "on_unhandled_failure", shape: shapeBool, fallback: "true if no other trigger is set", help: "Consult it at a halt node, a dead end or a cap"},
		{name: "on_suspect_visits", shape: shapeBool, fallback: "false", help: "Consult it before a node runs more than suspect_visits times"},
		{name: "suspect_visits", shape: shapeCount, fallback: "3", help: "How many visits of one node are suspect"},
		{name: "halt_nodes", shape: shapeList, elem: &field{refers: nodeNames}, help: "Nodes that mean that something went wrong"},
		{name: "max_calls", shape: shapeCount, fallback: "10", help: "Consultations before the run ends with supervisor_max_calls"},
		{name: "await_supervisor_timeout_ms", shape: shapeCount, fallback: "300000", help: "How long a consultation may take"},
		{name: "max_visits_in_snapshot", shape: shapeCount, fallback: "3", help: "How many visits of each node it is shown"},
		{name: "max_snapshot_log_chars", shape: shapeCount, fallback: "4000", help: "How much of the end of each output it is shown"},
	}}
}

func (c *compiler) supervisor(v *tree.Value) {
	agent, mission := v.Get("agent"), v.Get("mission")
	if !agent.Is(tree.Scalar) {
		return
	}
	if c.useAgent(agent).External {
		c.fail(codeConflict, c.span(agent.Range), "a supervisor cannot be an external agent", "use an agent that is launched")
	}
	s := &Supervisor{
		Agent: agent.Text, Objective: cmp.Or(mission.Get("objective").String(), mission.String()),
		Constraints: mission.Get("constraints").Strings(), HaltNodes: v.Get("halt_nodes").Strings(),
		MaxCalls:       cmp.Or(countOf(v.Get("max_calls")), 10),
		Timeout:        time.Duration(cmp.Or(countOf(v.Get("await_supervisor_timeout_ms")), 300_000)) * time.Millisecond,
		SnapshotVisits: cmp.Or(countOf(v.Get("max_visits_in_snapshot")), 3),
		SnapshotChars:  cmp.Or(countOf(v.Get("max_snapshot_log_chars")), 4000),
	}
	if boolOf(v.Get("on_suspect_visits")) {
		s.SuspectVisits = cmp.Or(countOf(v.Get("suspect_visits")), 3)
	}
	unhandled := v.Get("on_unhandled_failure")
	s.OnUnhandledFailure = boolOf(unhandled) || unhandled == nil && s.SuspectVisits == 0
	c.loop.Supervisor = s
}
