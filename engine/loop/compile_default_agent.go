package loop

import (
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// defaultAgent is the key of Options.Bindings that replaces defaults.agent. No agent can have this name.
// An empty value says that a name comes later, so the loop needs no default agent of its own.
const defaultAgent = "defaults.agent"

// WithDefaultAgent compiles the loop again from its sources, with another agent in place of defaults.agent.
func (l *Loop) WithDefaultAgent(name string) (*Loop, []Diagnostic) {
	read := func(path string) ([]byte, error) {
		if data, ok := l.Sources[path]; ok {
			return data, nil
		}
		return nil, fs.ErrNotExist
	}
	bindings := map[string]string{}
	maps.Copy(bindings, l.Bindings)
	bindings[defaultAgent] = name
	return compileText(l.Path, l.Sources[l.Path], Options{ReadFile: read, Stored: true, Bindings: bindings}, lineage{isChild: true}).result()
}

// chooseDefaultAgent sets the agent of the nodes that name none.
func (c *compiler) chooseDefaultAgent() {
	c.defaultAgent = c.root.Get("defaults").Get("agent")
	name := c.opts.Bindings[defaultAgent]
	if name == "" {
		return
	}
	replacement := &tree.Value{Kind: tree.Scalar, Text: name}
	if c.defaultAgent != nil {
		replacement.Range = c.defaultAgent.Range
	}
	c.defaultAgent = replacement
	if !c.names[agentNames].has[name] {
		c.reportUnknownChildAgent(word{text: name, span: c.span(replacement.Range)}, c.path, c.names[agentNames].list)
	}
}

func (c *compiler) reportUnknownChildAgent(name word, path string, known []string) {
	file := filepath.Base(path)
	c.reportUnknown(codeUnknownAgent, name, fmt.Sprintf("%s has no agent %q", file, name.text), known,
		fmt.Sprintf("declare it under agents in %s, or use %s", file, joinWithOr(known)))
}

// defaultModel returns defaults.model for a node. That was written for the program of the loop's own default agent, so a
// node that a binding has given to another program gets none.
func (c *compiler) defaultModel(node *tree.Value) string {
	defaults := c.root.Get("defaults")
	if own := defaults.Get("agent"); own != nil && node.Get("agent") == nil && c.programOf(own.Text) != c.programOf(c.defaultAgent.Text) {
		return ""
	}
	return defaults.Get("model").String()
}

// programOf returns the name of the program that an agent launches.
func (c *compiler) programOf(agent string) string {
	if a := c.loop.Agents[agent]; a != nil {
		return filepath.Base(a.Bin)
	}
	return agent
}

// childAgent compiles a subloop's agent field, and checks the names that are known before the run.
func (c *compiler) childAgent(n *Node, v *tree.Value) {
	name, agent, sub := v.Get("loop"), v.Get("agent"), n.Sub
	switch refs := sub.Agent.Refs(); {
	case sub.Loop.IterwardShapes:
		c.fail(codeConflict, c.span(v.Entry("agent").Key.Range), name.Text+" is in the JSON dialect, which has no default agent to replace", "remove agent, or write that loop in YAML")
	case refs == nil:
		if child := c.childWithAgent(sub.Loop, name, agent); child != nil {
			sub.child, sub.Loop = child, child.loop
		}
	case len(sub.Agent.Parts) == 1 && slices.Equal(refs[0].Path, []string{"nodes", n.ID, "item"}) && v.Get("items").Is(tree.List):
		for i, item := range v.Get("items").Items {
			if n.Items[i] != nil && n.Items[i].Refs() == nil {
				c.childWithAgent(sub.Loop, name, item)
			}
		}
	}
}

// childWithAgent compiles the children's loop with that default agent. It returns nil if they do not fit.
func (c *compiler) childWithAgent(l *Loop, name, agent *tree.Value) *childLoop {
	known := slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(builtinAgents()), maps.Keys(l.Agents)))))
	if !slices.Contains(known, agent.Text) {
		c.reportUnknownChildAgent(c.word(agent), l.Path, known)
		return nil
	}
	return c.child(name, agent, childKey{agent: agent.Text, withAgent: true})
}
