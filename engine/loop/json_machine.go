package loop

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// start is the key of the machine that names the first step.
const start = "start"

// machine holds the "machine" object while it is compiled: its targets, and which keys are allowed or missing.
type machine struct {
	targets map[string]*tree.Value
	allowed map[string]bool
	missing []missingKey
}

// missingKey is a key that the machine needs but does not have.
type missingKey struct {
	key, message, suggestion string
	at                       Span
}

// machine gives each state its edges, and the loop its entry.
func (c *compiler) machine(states []state) {
	table := c.root.Entry("machine")
	if !table.Value.Is(tree.Map) {
		return
	}
	m := &machine{targets: map[string]*tree.Value{}, allowed: map[string]bool{start: true}}
	for _, p := range table.Value.Pairs {
		m.targets[p.Key.Text] = p.Value
	}
	if to := m.targets[start]; to == nil {
		m.missing = append(m.missing, missingKey{start, "the machine has no start", `add "start" with the first step`, c.span(table.Key.Range)})
	} else {
		c.loop.Entry = to.Text
		if to.Is(tree.Map) || c.isKeyword(to, park) || c.isGateOrStop(to) {
			c.fail(codeBadTarget, c.span(to.Range), "a run must start at a step", "name one of the steps")
		}
	}
	for _, s := range states {
		if n := c.loop.Node(s.Key.Text); n.Kind == Prompt {
			c.stepEdges(m, n, s.Value.Get("outcomes"))
		} else if n.Kind == Gate {
			c.gateEdges(m, n)
		}
	}
	var wanted []string
	for _, g := range m.missing {
		wanted = append(wanted, g.key)
	}
	misspelt := map[string]bool{}
	for _, p := range table.Value.Pairs {
		if !m.allowed[p.Key.Text] {
			message, suggestion := c.explainUnknownKey(p.Key.Text)
			misspelt[c.reportUnknown(codeUnknownEdge, c.word(p.Key), message, wanted, suggestion)] = true
		}
	}
	for _, g := range m.missing {
		if !misspelt[g.key] {
			c.fail(codeMissingField, g.at, g.message, g.suggestion)
		}
	}
}

// isGateOrStop reports whether a target names a gate or a stop.
func (c *compiler) isGateOrStop(to *tree.Value) bool {
	n := c.loop.Node(to.String())
	return n != nil && n.Kind != Prompt
}

func (c *compiler) stepEdges(m *machine, n *Node, outcomes *tree.Value) {
	if outcomes.Is(tree.List) && outcomes.Items == nil {
		c.fail(codeBadValue, c.span(outcomes.Range), n.ID+" has no outcomes", `list each status that its guard can give, as in ["ok", "blocked"]`)
	}
	seen := map[string]*tree.Value{}
	for _, outcome := range outcomes.Elements() {
		if !validName(outcome.Text) {
			continue
		}
		if first := seen[outcome.Text]; first != nil {
			c.fail(codeDuplicateName, c.span(outcome.Range), fmt.Sprintf("the outcome %q is listed twice", outcome.Text), "remove one of them").
				note(c.span(first.Range), "the other is here")
			continue
		}
		own, shared := n.ID+"."+outcome.Text, "*."+outcome.Text
		seen[outcome.Text], m.allowed[own], m.allowed[shared] = outcome, true, true
		to := cmp.Or(m.targets[own], m.targets[shared])
		if to == nil {
			m.missing = append(m.missing, missingKey{own, own + " has no target", fmt.Sprintf("add %q or %q to machine", own, shared), c.span(outcome.Range)})
		}
		c.checkAsk(to)
		if unused := m.targets[shared]; unused != to && c.strictJSON() {
			c.checkAsk(unused)
			c.checkQuestionsDeclared(unused)
		}
		c.outcomeEdge(n, outcome.Text, to)
	}
	n.Edges = append(n.Edges, Edge{Kind: OnCap, Label: "on_cap", Span: n.Span})
}

// checkAsk refuses a target that asks, and then leads to anything but a step.
func (c *compiler) checkAsk(to *tree.Value) {
	if ask := to.Get("ask"); c.isGateOrStop(ask) {
		c.fail(codeBadTarget, c.span(ask.Range), "ask must name a step", "name the step that reads the answers")
	}
}

func (c *compiler) gateEdges(m *machine, n *Node) {
	for _, decision := range []string{Approve, Reject} {
		key := n.ID + "." + decision
		m.allowed[key] = true
		switch to := m.targets[key]; {
		case to == nil:
			m.missing = append(m.missing, missingKey{key, key + " has no target", fmt.Sprintf("add %q to machine", key), n.Span})
		case to.Is(tree.Map) || c.isKeyword(to, park):
			c.fail(codeBadTarget, c.span(to.Range), "a decision cannot lead to park or ask", "name a step, a gate or a stop")
		default:
			c.addEdge(n, Edge{Kind: OnDecision, Label: decision}, to)
		}
	}
}

// explainUnknownKey explains why a key of the machine belongs to no state.
func (c *compiler) explainUnknownKey(key string) (message, suggestion string) {
	id, outcome, dotted := strings.Cut(key, ".")
	switch n := c.loop.Node(id); {
	case !dotted:
		return fmt.Sprintf("%q cannot be a key of the machine", key), "use start, STEP.OUTCOME, *.OUTCOME, GATE.approve or GATE.reject"
	case id == "*":
		return fmt.Sprintf("no step has the outcome %q", outcome), "remove the key, or add the outcome to a step"
	case n == nil:
		return fmt.Sprintf("there is no step or gate %q", id), "remove the key, or declare it under steps or gates"
	case n.Kind == Stop:
		return id + " is a stop, and has no outcomes", "list the ways out of a stop under human"
	case n.Kind == Gate:
		return fmt.Sprintf("the gate %s has no decision %q", id, outcome), "use approve or reject"
	}
	return fmt.Sprintf("%s has no outcome %q", id, outcome), "remove the key, or add the outcome to the step"
}
