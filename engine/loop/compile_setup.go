package loop

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// AgentSetup says what an agent is given besides its prompt. Each field is nil where the loop does not give it.
type AgentSetup struct {
	System *Template   // is added to the agent's own system prompt
	Allow  []string    // the only tools that the agent has; an empty list leaves it none
	Deny   []string    // tools that it does not have
	MCP    []MCPServer // in the order of the file

	source *tree.Value // the agent or node that gives the settings
	own    *AgentSetup // the settings without those that are inherited
}

// MCPServer is a server whose tools an agent may use. It has either a Command or a URL.
type MCPServer struct {
	Name    string
	Command *Template
	Args    []*Template
	Env     map[string]*Template
	URL     *Template
	Headers map[string]*Template
}

func setupFields() []field {
	text := &field{shape: shapeTemplate}
	server := &field{shape: shapeObject, fields: []field{
		{name: "command", shape: shapeTemplate, help: "The server's program, which speaks MCP on stdin and stdout"},
		{name: "args", shape: shapeList, elem: text, help: "The program's arguments"},
		{name: "env", shape: shapeMap, key: &field{shape: shapeVariable}, elem: text, help: "Variables for the program"},
		{name: "url", shape: shapeTemplate, help: "The address of a server that speaks MCP over HTTP"},
		{name: "headers", shape: shapeMap, key: &field{shape: shapeName}, elem: text, help: "HTTP headers for the url"},
	}}
	return []field{
		{name: "system", shape: shapeTemplate, help: "Text that is added to the agent's system prompt"},
		{name: "tools", shape: shapeObject, help: "The tools that the agent may use", fields: []field{
			{name: "allow", shape: shapeList, elem: &field{}, help: "The only tools that it has, such as Read, Bash(git *) or mcp__server__tool"},
			{name: "deny", shape: shapeList, elem: &field{}, help: "Tools that it does not have"},
		}},
		{name: "mcp", shape: shapeMap, key: &field{shape: shapeName}, elem: server, help: "MCP servers for the agent, by name"},
	}
}

// setup compiles the settings of an agent or a node. Those that it does not give are inherited.
func (c *compiler) setup(v *tree.Value, inherited AgentSetup) AgentSetup {
	own := AgentSetup{
		System: c.template(v.Get("system"), inText),
		Allow:  toolList(v.Get("tools").Get("allow")),
		Deny:   toolList(v.Get("tools").Get("deny")),
		source: v,
	}
	if servers := v.Get("mcp"); servers != nil {
		own.MCP = []MCPServer{}
		for _, p := range servers.Entries() {
			own.MCP = append(own.MCP, c.mcpServer(p))
		}
	}
	return own.over(inherited)
}

// toolList returns the names in a list of tools. An empty list is not the same as none.
func toolList(v *tree.Value) []string {
	if v == nil {
		return nil
	}
	return append([]string{}, v.Strings()...)
}

func (c *compiler) mcpServer(p tree.Pair) MCPServer {
	v := p.Value
	s := MCPServer{
		Name: p.Key.Text, Command: c.template(v.Get("command"), inText), Env: c.env(v.Get("env")),
		URL: c.template(v.Get("url"), inText), Headers: c.env(v.Get("headers")),
	}
	for _, item := range v.Get("args").Elements() {
		s.Args = append(s.Args, c.template(item, inText))
	}
	kind, others := "command", []string{"url", "headers"}
	if s.Command == nil {
		kind, others = "url", []string{"args", "env"}
	}
	if c.lacks(v, "command") && c.lacks(v, "url") {
		c.fail(codeMissingField, c.span(p.Key.Range), fmt.Sprintf("the MCP server %s has no command or url", s.Name), "add command with its program, or url with its address")
	}
	for _, key := range others {
		if v.Get(kind) != nil && v.Get(key) != nil {
			c.fail(codeConflict, c.span(v.Entry(key).Key.Range), fmt.Sprintf("the MCP server %s has a %s, so it takes no %s", s.Name, kind, key),
				"give it either command, args and env, or url and headers")
		}
	}
	return s
}

// over returns s, with the settings that it does not give taken from base.
func (s AgentSetup) over(base AgentSetup) AgentSetup {
	both := s
	both.own, both.System = &s, cmp.Or(s.System, base.System)
	if s.Allow == nil {
		both.Allow = base.Allow
	}
	if s.Deny == nil {
		both.Deny = base.Deny
	}
	if s.MCP == nil {
		both.MCP = base.MCP
	}
	return both
}

// SetupFor returns the node's own settings laid over those of the agent that takes its call, which may be a fallback agent.
func (n *Node) SetupFor(a *Agent) AgentSetup {
	return cmp.Or(n.Setup.own, &n.Setup).over(a.Setup)
}

func (s AgentSetup) refs() []*Ref {
	refs := s.System.Refs()
	for _, server := range s.MCP {
		templates := slices.Concat([]*Template{server.Command, server.URL}, server.Args)
		for _, values := range []map[string]*Template{server.Env, server.Headers} {
			for _, name := range slices.Sorted(maps.Keys(values)) {
				templates = append(templates, values[name])
			}
		}
		for _, t := range templates {
			refs = append(refs, t.Refs()...)
		}
	}
	return refs
}
