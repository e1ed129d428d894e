package agent

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
	"github.com/loopdesk/loopdesk/engine/internal/live"
)

// geminiSetUp gives the tools as a policy, beside the user's own. The servers go through ACP.
func geminiSetUp(c Call, o *options) error {
	policy := geminiPolicy(c.Setup)
	if policy == "" {
		return nil
	}
	for _, dir := range []string{"/etc/gemini-cli/policies", "/Library/Application Support/GeminiCli/policies"} {
		if found, _ := filepath.Glob(dir + "/*.toml"); found != nil {
			return fmt.Errorf("the policies in %s make Gemini CLI ignore tools; use another agent on this machine", dir)
		}
	}
	for _, server := range c.Setup.servers {
		if c.Setup.allow != nil {
			o.args = append(o.args, "--allowed-mcp-server-names", server.Name)
		}
	}
	return o.fileFlag("--admin-policy", "tools.toml", policy)
}

// geminiServerPrefix returns how Gemini CLI begins the names of a server's tools.
func geminiServerPrefix(server string) string { return "mcp_" + server + "_" }

// isGeminiServerTool reports whether a request is for a tool of a server that the loop gives to Gemini CLI.
func (c Call) isGeminiServerTool(r live.Request) bool {
	return r.Action == live.Other && slices.ContainsFunc(c.Setup.servers, func(s live.Server) bool {
		return filepath.Base(c.Agent.Bin) == "gemini" && strings.HasPrefix(r.Tool, geminiServerPrefix(s.Name))
	})
}

// geminiPolicy returns the rules for the call's tools. It allows no built-in tool, so the call's permissions hold.
func geminiPolicy(s Setup) string {
	const others, declared, denied = 100, 200, 300 // The rule of the highest priority counts.
	var policy strings.Builder
	rule := func(decision string, priority int, tool, condition string) {
		fmt.Fprintf(&policy, "[[rule]]\ndecision = %q\npriority = %d\ntoolName = %s\n%s\n", decision, priority, encode(tool), condition)
	}
	ofServer := func(name string) string { return "mcpName = " + encode(name) }
	own := agentlist.OwnTools("gemini")
	for _, name := range slices.Sorted(maps.Keys(own)) {
		for _, tool := range own[name] {
			if s.lacks(name) {
				rule("deny", denied, tool, "")
			}
		}
	}
	if s.allow != nil {
		for _, tool := range strings.Fields("update_topic enter_plan_mode exit_plan_mode ask_user save_memory get_internal_docs list_mcp_resources read_mcp_resource") {
			rule("deny", denied, tool, "")
		}
	}
	if s.allow != nil && s.servers == nil {
		rule("deny", others, "*", ofServer("*"))
	}
	// Under ACP, a rule with a server's name decides what the model is offered, but only a tool's full name matches a call.
	for _, server := range s.servers {
		names := serverTools(s.allow, server.Name)
		if names != nil {
			rule("deny", others, "*", ofServer(server.Name))
		}
		for _, name := range names {
			rule("allow", declared, geminiServerPrefix(server.Name)+name, "")
		}
	}
	for _, t := range s.deny {
		if t.Server != "" && t.Name == "" {
			rule("deny", denied, "*", ofServer(t.Server))
		} else if t.Server != "" {
			rule("deny", denied, geminiServerPrefix(t.Server)+t.Name, "")
		} else if prefix, ok := t.CommandPrefix(); ok {
			rule("deny", denied, "run_shell_command", "commandPrefix = "+encode(prefix))
		}
	}
	return policy.String()
}
