package loop

import (
	"strings"
	"testing"
)

func TestASettingThatCannotBeHonouredIsRefused(t *testing.T) {
	const server = "mcp: { kit: { command: kit } }"
	for _, test := range []struct{ agent, node, want string }{
		{"bin: claude", "system: x, tools: { allow: ['Bash(git *)', mcp__kit__a], deny: ['Read(.env)'] }, " + server, ""},
		{"bin: claude", "tools: { deny: [bash] }", "not the name of a tool"},
		{"bin: claude", "tools: { allow: [mcp__kit] }", "no MCP server kit"},
		{"bin: claude", "tools: { allow: ['Edit(src/**)'] }", "held to that pattern"},
		{"bin: claude, permissions: ask", "tools: { allow: ['Bash(git *)'] }", "would still ask"},
		{"bin: claude, fallback: [gemini]", "system: x", "the fallback agent gemini cannot be given system"},
		{"bin: claude, fallback: [gemini], system: x", "model: m", ""},
		{"bin: claude, new_session_args: [-p]", "system: x", "arguments of its own"},
		{"bin: codex, tools: { allow: [] }", "model: m", "held to a list"},
		{"bin: codex", "tools: { deny: [Edit] }", "no switch"},
		{"bin: codex", "session: s, system: x", "cannot change system"},
		{"bin: codex, system: x", "session: s", ""},
		{"bin: opencode", "tools: { deny: [Edit] }", "one switch"},
		{"bin: gemini, live: false", server, "only in a live call"},
		{"bin: gemini", "tools: { deny: ['Bash(* push)'] }", "first words"},
		{"bin: mine, protocol: acp", server, ""},
		{"bin: mine, protocol: acp", "tools: { deny: [Bash] }", "ACP has no such setting"},
		{"bin: claude", "mcp: { kit: { args: [a] } }", "no command or url"},
		{"bin: claude", "mcp: { kit: { url: u, env: { A: b } } }", "takes no env"},
	} {
		text := "name: a\nentry: a\nsessions: { s: }\nagents: { it: { " + test.agent + " } }\nnodes:\n" +
			"  a: { type: prompt, agent: it, prompt: p, next: b, " + test.node + " }\n  b: { type: prompt, agent: it, session: s, prompt: p, terminal: true }\n"
		_, found := Parse("a.loop.yaml", []byte(text), Options{})
		var errors []string
		for _, d := range found {
			if d.Severity == Error {
				errors = append(errors, d.Message)
			}
		}
		if got := strings.Join(errors, "\n"); len(errors) != min(len(test.want), 1) || !strings.Contains(got, test.want) {
			t.Errorf("%s with %s: got %q, want %q", test.agent, test.node, got, test.want)
		}
	}
}
