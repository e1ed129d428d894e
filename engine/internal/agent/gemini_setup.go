package agent

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
)

// geminiSetUp gives the tools as a policy, beside the user's own. The servers go through ACP.
func geminiSetUp(c Call, o *options) error {
	policy := geminiPolicy(c.Setup)
	if policy == "" {
		return nil
	}
	for _, dir := range []string{"/etc/gemini-cli/policies", "/Library/Application Support/GeminiCli/policies"} {
		if found, _ := filepath.Glob(dir + "/*.toml"); found != nil {
			return fmt.Errorf("the policies in %s make Gemini CLI ignore tools and mcp; use another agent on this machine", dir)
		}
	}
	return o.fileFlag("--admin-policy", "tools.toml", policy)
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
		rule("deny", others, "*", ofServer("*"))
	}
	for _, server := range s.servers {
		names := serverTools(s.allow, server.Name)
		if names == nil {
			names = []string{"*"}
		}
		for _, name := range names {
			rule("allow", declared, name, ofServer(server.Name))
		}
	}
	for _, t := range s.deny {
		if t.Server != "" {
			rule("deny", denied, cmp.Or(t.Name, "*"), ofServer(t.Server))
		} else if prefix, ok := t.CommandPrefix(); ok {
			rule("deny", denied, "run_shell_command", "commandPrefix = "+encode(prefix))
		}
	}
	return policy.String()
}
