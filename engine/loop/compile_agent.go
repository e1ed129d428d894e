package loop

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

func (c *compiler) agent(p tree.Pair) *Agent {
	v := p.Value
	a := &Agent{
		Name:        p.Key.Text,
		Bin:         v.Get("bin").String(),
		NewArgs:     c.arguments(v.Get("new_session_args")),
		ResumeArgs:  c.arguments(v.Get("resume_session_args")),
		Args:        v.Get("args").Strings(),
		Env:         c.env(v.Get("env")),
		SessionID:   c.pattern(v.Get("session_id_regex")),
		Model:       v.Get("model").String(),
		Permissions: v.Get("permissions").String(),
		Protocol:    v.Get("protocol").String(),
		Live:        optionalBool(c.ownOrDefault(v, "live")),
		CanAsk:      optionalBool(v.Get("can_ask")),
		PromptVia:   v.Get("prompt_via").String(),
		Parser:      v.Get("output_parser").String(),
		UsageFormat: v.Get("usage_format").String(),
		External:    boolOf(v.Get("external")),
		Setup:       c.setup(v, AgentSetup{}),
		Span:        c.span(p.Key.Range),
	}
	if a.Bin == "" && !a.External && slices.Contains(builtinAgents(), a.Name) {
		a.Bin = a.Name
	}
	a.RateLimit = c.rateLimit(a, v.Entry("rate_limit").Value)
	switch {
	case a.External && a.Bin != "":
		c.fail(codeConflict, c.span(v.Entry("bin").Key.Range), "an external agent is never launched, so it has no bin", "remove bin or external")
	case a.Protocol != "" && a.NewArgs != nil:
		c.fail(codeConflict, c.span(v.Entry("new_session_args").Key.Range), "an agent with a protocol gets its prompt through that, not as an argument", "put the program's arguments in args")
	case a.External || v.Kind == tree.Scalar || v.Kind == tree.List:
	case a.Bin == "":
		if c.lacks(v, "bin") || v.Get("bin").Is(tree.Scalar) {
			c.fail(codeMissingField, a.Span, fmt.Sprintf("the agent %s has no bin", a.Name), "add bin with the program to launch, or external: true")
		}
	case a.NewArgs == nil && !c.misspelt[misspeltField{v, "new_session_args"}] && a.PromptVia != "stdin" && a.Protocol == "" && !a.builtin():
		c.fail(codeMissingField, a.Span, fmt.Sprintf("the agent %s is given no prompt", a.Name), `add new_session_args: ["{{prompt}}"], or prompt_via: stdin`)
	}
	return a
}

// arguments compiles an argv. An empty list is not the same as none.
func (c *compiler) arguments(v *tree.Value) []*Template {
	if v == nil {
		return nil
	}
	args := []*Template{}
	for _, item := range v.Elements() {
		args = append(args, c.template(item, inArgument))
	}
	return args
}

func (c *compiler) bindAgent(n *Node, v *tree.Value) {
	name := cmp.Or(v.Get("agent"), c.defaultAgent)
	if name == nil {
		_, comesLater := c.opts.Bindings[defaultAgent]
		if !comesLater && c.lacks(v, "agent") && c.lacks(c.root.Get("defaults"), "agent") && !c.misspelt[misspeltField{c.root, "defaults"}] {
			c.fail(codeMissingField, n.Span, n.ID+" has no agent", "add agent, or defaults.agent for every node: "+joinWithOr(c.names[agentNames].list))
		}
		return
	}
	n.Agent = name.Text
	if a := c.useAgent(name); a.External && c.lacks(v, "writes") {
		c.fail(codeMissingField, n.Span, fmt.Sprintf("%s has an external agent, but no document for it to write", n.ID), "add writes and outcomes, or use an agent that is launched").
			note(a.Span, a.Name+" is declared here")
	}
}

// useAgent returns the agent of that name, and declares a built-in one at its first use.
func (c *compiler) useAgent(name *tree.Value) *Agent {
	if c.loop.Agents[name.Text] == nil {
		c.loop.Agents[name.Text] = c.builtinAgent(name.Text, c.span(name.Range))
	}
	return c.loop.Agents[name.Text]
}

func (c *compiler) builtinAgent(name string, at Span) *Agent {
	a := &Agent{Name: name, Bin: name, Span: at, Live: optionalBool(c.root.Get("defaults").Get("live"))}
	a.RateLimit = c.rateLimit(a, nil)
	return a
}

func (a *Agent) builtin() bool { return slices.Contains(builtinAgents(), filepath.Base(a.Bin)) }

// checkSessions warns where one program would be handed another's session id.
func (c *compiler) checkSessions() {
	first := map[string]*Node{}
	for _, n := range c.loop.Nodes {
		if n.Session == "" || !c.names[agentNames].has[n.Agent] {
			continue
		}
		other := first[n.Session]
		if other == nil {
			first[n.Session] = n
		} else if c.loop.Agents[other.Agent].Bin != c.loop.Agents[n.Agent].Bin {
			c.warn(codeSharedSession, n.Span, fmt.Sprintf("%s and %s cannot share the session %s", n.Agent, other.Agent, n.Session), "give each agent a session of its own").
				note(other.Span, other.Agent+" uses it here")
		}
	}
}
