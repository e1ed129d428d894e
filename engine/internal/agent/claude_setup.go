package agent

import (
	"maps"
	"slices"
	"strings"
)

func claudeSetUp(c Call, o *options) error {
	s := c.Setup
	if s.allow != nil {
		var names []string
		for _, t := range s.allow {
			if t.Server == "" {
				names = append(names, t.Name)
			}
		}
		if c.CanAsk {
			names = append(names, "AskUserQuestion")
		}
		// --tools covers only the built-in tools, so the user's own servers are left out too.
		o.args = append(o.args, "--tools", strings.Join(names, ","), "--strict-mcp-config")
	}
	for _, t := range s.deny {
		o.args = append(o.args, "--disallowedTools", t.Text)
	}
	if len(s.servers) > 0 {
		config := claudeServers(s, o)
		o.args = append(o.args, "--mcp-config", config)
	}
	for _, server := range s.servers {
		names := serverTools(s.allow, server.Name)
		if names == nil {
			o.args = append(o.args, "--allowedTools", "mcp__"+server.Name)
		}
		for _, name := range names {
			o.args = append(o.args, "--allowedTools", "mcp__"+server.Name+"__"+name)
		}
	}
	o.args = append(o.args, optionalFlag("--json-schema", claudeSchema(s.Schema))...)
	if s.system != "" { // With a snapshot, a resumed session keeps the system prompt of its first call.
		o.args = append(o.args, "--system-prompt-snapshot", "off")
	}
	return o.fileFlag("--append-system-prompt-file", "system.md", s.system)
}

// claudeServers returns the value of --mcp-config. It names variables, which Claude Code expands, in place of the values.
func claudeServers(s Setup, o *options) string {
	hide := func(value string) string {
		if value == "" {
			return ""
		}
		return "${" + o.variable(value) + "}"
	}
	hideAll := func(values map[string]string) object {
		hidden := object{}
		for _, name := range slices.Sorted(maps.Keys(values)) {
			hidden[name] = hide(values[name])
		}
		return hidden
	}
	servers := object{}
	for _, server := range s.servers {
		if server.URL != "" {
			servers[server.Name] = object{"type": "http", "url": hide(server.URL), "headers": hideAll(server.Headers)}
			continue
		}
		args := []string{}
		for _, arg := range server.Args {
			args = append(args, hide(arg))
		}
		servers[server.Name] = object{"command": hide(server.Command), "args": args, "env": hideAll(server.Env)}
	}
	return encode(object{"mcpServers": servers})
}

// claudeNarrowPermissions returns the flags that replace those of edit or full, if tools.allow names only some
// commands or some tools of a server. Those levels' own flags would let the others through.
func claudeNarrowPermissions(c Call) []string {
	s, level := c.Setup, c.permissionLevel()
	patterns, narrowsServer := commandPatterns(s.allow), false
	for _, server := range s.servers {
		narrowsServer = narrowsServer || serverTools(s.allow, server.Name) != nil
	}
	if level == "read" || patterns == nil && (level != "full" || !narrowsServer) {
		return nil
	}
	flags := []string{"--permission-mode", "default", "--allowedTools", "Edit(/" + c.Spec.Dir + "/**)", "Edit(/" + c.RunDir + "/**)"}
	for _, t := range s.allow {
		if t.Server == "" && (level == "full" || t.Name == "Bash") {
			flags = append(flags, t.Text)
		}
	}
	return flags
}
