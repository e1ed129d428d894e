package loop

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// state is a step, a gate or a stop of the JSON dialect.
type state struct {
	tree.Pair
	kind Kind
}

// compileJSON is like compile, but for the JSON dialect.
func (c *compiler) compileJSON(root *tree.Value) {
	c.root = root
	if root.Kind == tree.Null {
		c.fail(codeMissingField, c.span(tree.Range{}), "the file is empty", "give the loop a name, artifacts, steps and a machine")
		return
	}
	states := c.states()
	if len(states) > maxNodes {
		c.fail(codeTooLarge, c.span(states[maxNodes].Key.Range), "the loop has more than the limit of 20,000 states", "split it into several loops")
		c.root = nil
		return
	}
	all := &tree.Value{Kind: tree.Map}
	for _, s := range states {
		all.Pairs = append(all.Pairs, s.Pair)
	}
	c.declare(root, all)
	c.names[nodeNames].noun, c.names[nodeNames].under = "state", "steps, gates or stops"
	table := jsonLoopField()
	c.validate(root, table, table.name, tree.Range{Start: root.Start, End: root.Start})
	if root.Kind != tree.Map {
		return
	}
	if steps := root.Entry("steps"); steps.Value.Is(tree.Map) && steps.Value.Pairs == nil {
		c.fail(codeMissingField, c.span(steps.Key.Range), "the loop has no step", "add one, with an agent, writes and outcomes")
	}
	c.topLevelFields()
	c.loop.IterwardShapes = true
	c.loop.Rules = Rules{
		AnswerLeavesFile:            true,
		QuestionsNeedOutcome:        true,
		StopOpensWithQuestions:      true,
		DeletedAnswerIsUnfrozen:     true,
		FailedEntryCheckIsFix:       true,
		RefusedMoveKeepsStatus:      true,
		ApprovalNeedsIntactFreezes:  true,
		ApprovalGuardsMayWrite:      true,
		DecisionTargetDropsFreeze:   true,
		DecisionDropsOnlyWithFreeze: true,
	}
	for _, group := range root.Get("inputs").Entries() {
		for _, name := range group.Value.Elements() {
			c.refuseReserved(name, "an input", "the command loopdesk new uses that name", "config", "run", "_")
		}
	}
	c.documents("onAnswer")
	for _, a := range c.loop.Artifacts {
		a.Unguarded = a.Guard == nil
	}
	c.externalAgents()
	for _, s := range states {
		n := c.state(s)
		c.loop.Nodes, c.loop.nodes[n.ID] = append(c.loop.Nodes, n), n
	}
	c.checkGuards()
	c.machine(states)
	c.humanMoves()
	c.checkFreezes(all.Pairs)
	c.labels(all.Pairs)
}

// states returns the steps, gates and stops in the order of the file, each name once.
func (c *compiler) states() []state {
	kinds := map[string]Kind{"steps": Prompt, "gates": Gate, "stops": Stop}
	var states []state
	seen := map[string]*tree.Value{}
	for _, group := range c.root.Entries() {
		if kinds[group.Key.Text] == "" {
			continue
		}
		for _, p := range withIDs(group.Value.Entries()) {
			c.refuseReserved(p.Key, "a state", "the name is reserved", "blocked", park, start)
			if first := seen[p.Key.Text]; first != nil {
				c.fail(codeDuplicateName, c.span(p.Key.Range), fmt.Sprintf("there are two states %q", p.Key.Text), "rename one: steps, gates and stops share their names").
					note(c.span(first.Range), "the other is here")
				continue
			}
			seen[p.Key.Text], states = p.Key, append(states, state{p, kinds[group.Key.Text]})
		}
	}
	return states
}

// refuseReserved reports an error if name is one of the reserved names.
func (c *compiler) refuseReserved(name *tree.Value, what, why string, names ...string) {
	if slices.Contains(names, name.Text) {
		c.fail(codeBadName, c.span(name.Range), fmt.Sprintf("%s cannot be called %q: %s", what, name.Text, why), "choose another name")
	}
}

// externalAgents declares the agent of each step, and binds those that Options name.
func (c *compiler) externalAgents() {
	for _, p := range c.root.Get("steps").Entries() {
		if name := p.Value.Get("agent"); name != nil && c.loop.Agents[name.Text] == nil {
			c.loop.Agents[name.Text] = &Agent{Name: name.Text, External: true, Span: c.span(name.Range)}
		}
	}
	c.applyBindings()
}

// state compiles a state without its edges.
func (c *compiler) state(s state) *Node {
	v := s.Value
	n := &Node{
		ID: s.Key.Text, Kind: s.kind, OnEnter: c.check(v.Get("onEnter")),
		Span: c.span(s.Key.Range), Body: c.span(tree.Range{Start: s.Key.Start, End: s.End}),
	}
	switch s.kind {
	case Prompt:
		n.Agent, n.Writes = v.Get("agent").String(), v.Get("writes").String()
		n.Text, n.MaxVisits, n.CapSpan = c.briefs[n.Agent], c.loop.Limits.Opens, n.Span
		if opens := c.root.Get("limits").Get("opens"); opens != nil {
			n.CapSpan = c.span(opens.Range)
		}
	case Gate:
		n.Label, n.Freezes = cmp.Or(v.Get("label").String(), n.ID), v.Get("freezes").Strings()
	default:
	}
	return n
}

// checkGuards refuses a step whose document has no guard to give its status.
func (c *compiler) checkGuards() {
	lacking := map[string]*tree.Value{}
	for _, p := range c.root.Get("artifacts").Entries() {
		if p.Value.Is(tree.Map) && c.lacks(p.Value, "guard") {
			lacking[p.Key.Text] = p.Key
		}
	}
	for _, p := range c.root.Get("steps").Entries() {
		if name := p.Value.Get("writes"); name != nil && lacking[name.Text] != nil {
			c.fail(codeMissingField, c.span(name.Range), fmt.Sprintf("%s writes %s, which has no guard to give its status", p.Key.Text, name.Text),
				`add "guard": "./hooks.mts#NAME" to the artifact`).note(c.span(lacking[name.Text].Range), "the artifact is here")
		}
	}
}

func (c *compiler) humanMoves() {
	for _, p := range c.root.Get("human").Entries() {
		switch n := c.loop.Node(p.Key.Text); {
		case n == nil:
		case n.Kind == Gate:
			c.fail(codeBadValue, c.span(p.Key.Range), n.ID+" is a gate, which a run can leave only by a decision", "remove it: human takes steps and stops")
		default:
			for _, to := range p.Value.Elements() {
				c.addEdge(n, Edge{Kind: OnHuman, Label: "human"}, to)
			}
		}
	}
}
