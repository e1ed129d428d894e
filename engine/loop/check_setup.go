package loop

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// setupCheck holds the settings of one node against one agent that may take its call.
type setupCheck struct {
	*compiler
	agent   *Agent
	given   AgentSetup
	level   string // the call's permissions
	cli     string // the name of the agent's program
	who     string // the agent, as a message names it
	refused map[refusal]bool
}

// refusal is a setting that an agent cannot honour. Each is reported once, however many nodes share it.
type refusal struct {
	at    Span
	agent string
}

// checkSetups refuses the settings that a node's agent, one of its fallback agents or the supervisor cannot honour.
func (c *compiler) checkSetups() {
	nodes, refused := c.loop.nodesAndSteps(), map[refusal]bool{}
	if s := c.loop.Supervisor; s != nil {
		nodes = append(nodes, &Node{Agent: s.Agent})
	}
	for _, n := range nodes {
		first := c.loop.Agents[n.Agent]
		if first == nil {
			continue
		}
		for i, name := range slices.Concat([]string{n.Agent}, first.Fallback) {
			a := c.loop.Agents[name]
			if a == nil || !c.names[agentNames].has[name] {
				continue
			}
			k := setupCheck{compiler: c, agent: a, given: n.SetupFor(a), level: cmp.Or(n.Permissions, a.Permissions), cli: filepath.Base(a.Bin), who: "the agent " + name, refused: refused}
			if i > 0 {
				k.who = "the fallback agent " + name
			}
			k.check()
			k.checkFixedSystem(n)
		}
	}
}

// entry returns the field at a path of keys, from the node if that gives it and otherwise from the agent.
func (k setupCheck) entry(path ...string) tree.Pair {
	for _, v := range []*tree.Value{k.given.source, k.agent.Setup.source} {
		for _, key := range path[:len(path)-1] {
			v = v.Get(key)
		}
		if last := path[len(path)-1]; v.Get(last) != nil {
			return v.Entry(last)
		}
	}
	return tree.Pair{}
}

// refuse reports a problem at a value, if there is one.
func (k setupCheck) refuse(at *tree.Value, problem, cure string) {
	if at == nil {
		return
	}
	if r := (refusal{k.span(at.Range), k.agent.Name}); !k.refused[r] {
		k.refused[r] = true
		k.fail(codeUnsupported, r.at, k.who+" "+problem, cure)
	}
}

func (k setupCheck) refuseFields(why, cure string, names ...string) {
	for _, name := range names {
		if name != "mcp" || len(k.given.MCP) > 0 {
			k.refuse(k.entry(name).Key, "cannot be given "+name+", because "+why, "remove "+name+", or "+cure)
		}
	}
}

func (k setupCheck) check() {
	switch a := k.agent; {
	case a.External:
		k.refuseFields("it is external", "use an agent that is launched", "system", "tools", "mcp")
	case a.Protocol != "":
		k.refuseFields("ACP has no such setting", "use a built-in agent without protocol", "system", "tools")
		if k.level == "read" {
			k.refuseFields("permissions: read denies an ACP agent the tools of a server", "use permissions: ask or edit", "mcp")
		}
	case !a.builtin() || a.NewArgs != nil || a.ResumeArgs != nil:
		k.refuseFields("it has arguments of its own", "use a built-in agent with its built-in arguments", "system", "tools", "mcp")
	default:
		if k.cli == "gemini" {
			k.refuseFields("Gemini CLI has no option that adds to its system prompt", "move its text to the prompt or defaults.preamble", "system")
		}
		if k.cli == "gemini" && a.Live != nil && !*a.Live {
			k.refuseFields("Gemini CLI takes servers only in a live call", "give the agent live: true", "mcp")
		}
		if k.cli == "codex" {
			k.refuse(k.entry("tools", "allow").Key, "cannot be held to a list of tools, because Codex has no such option", "use tools.deny and permissions, or another agent")
		} else {
			k.checkTools("allow", k.given.Allow)
		}
		k.checkTools("deny", k.given.Deny)
	}
}

func (k setupCheck) checkTools(list string, all []string) {
	for _, item := range k.entry("tools", list).Value.Elements() {
		if !item.Is(tree.Scalar) {
			continue
		}
		if problem, cure := k.toolProblem(list, item.Text, all); problem != "" {
			k.refuse(item, fmt.Sprintf("cannot take %q in tools.%s, because %s", item.Text, list, problem), cure)
		}
	}
}

// toolProblem says why the agent cannot take a tool in its allow or deny list, and what cures that. Both are empty if it can.
func (k setupCheck) toolProblem(list, text string, all []string) (problem, cure string) {
	t, ok := agentlist.ParseTool(text)
	own := agentlist.OwnTools(k.cli)
	declared := slices.ContainsFunc(k.given.MCP, func(s MCPServer) bool { return s.Name == t.Server })
	_, isPrefix := t.CommandPrefix()
	switch {
	case !ok:
		return "that is not the name of a tool", "write one name to an entry, such as Read, Bash, Bash(git *), mcp__server or mcp__server__tool"
	case t.Server != "" && !declared && (list == "allow" || k.cli == "codex"):
		return "it has no MCP server " + t.Server, "declare the server under mcp"
	case k.cli == "claude" && list == "allow" && k.level == "ask" && (t.Pattern != "" || t.Server != "" && t.Name != ""):
		return "at permissions: ask Claude Code would still ask for the rest", "name the whole tool or server, or use tools.deny"
	case t.Server != "":
	case own != nil && own[t.Name] == nil:
		return k.cli + " has no switch for that tool", "name " + joinWithOr(slices.Sorted(maps.Keys(own)))
	case t.Pattern == "":
		if k.cli == "opencode" && (t.Name == "Edit" || t.Name == "Write") && (!slices.Contains(all, "Edit") || !slices.Contains(all, "Write")) {
			return "OpenCode has one switch for Edit and Write", "name both"
		}
	case k.cli == "claude" && list == "deny":
	case t.Name != "Bash", k.cli == "codex", k.cli == "gemini" && list == "allow":
		return k.cli + " cannot be held to that pattern", "name the whole tool, " + t.Name
	case k.cli == "gemini" && !isPrefix:
		return "Gemini CLI matches only the first words of a command", "write those and a star, as in Bash(git push *)"
	}
	return "", ""
}

// checkFixedSystem refuses a system text that may differ within a session of Codex, which keeps that of the session's first call.
func (k setupCheck) checkFixedSystem(n *Node) {
	if k.cli != "codex" || k.given.System == nil || n.Session == "" || n.NewSession {
		return
	}
	changes := slices.ContainsFunc(k.given.System.Refs(), func(ref *Ref) bool { return strings.HasPrefix(ref.Name(), "nodes.") })
	for _, other := range k.loop.Nodes {
		a := k.loop.Agents[other.Agent]
		if a == nil || other.Session != n.Session {
			continue
		}
		if a.Bin != k.agent.Bin { // Codex may take its call as a fallback agent.
			a = k.agent
		}
		theirs := setupCheck{agent: a, given: other.SetupFor(a)}
		changes = changes || theirs.entry("system").Value.String() != k.entry("system").Value.String()
	}
	if changes {
		k.refuse(k.entry("system").Key, "cannot change system within the session "+n.Session+", because Codex keeps that of the first call",
			"give every node of the session the same text, and move what differs to the prompt")
	}
}
