package agentlist

import (
	"regexp"
	"strings"
	"sync"
)

// Tool is one entry of tools.allow or tools.deny. Loops use Claude Code's names for every agent.
type Tool struct {
	Text    string // as the loop writes it
	Name    string // of a built-in tool, or of a server's tool; empty for all the tools of Server
	Pattern string // what stands in parentheses
	Server  string // the MCP server, if it is not a built-in tool
}

var toolRE = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:mcp__([\w-]+?)(?:__(?:\*|([\w.-]+)))?|([A-Z]\w*)(?:\((.+)\))?)$`)
})

// ParseTool reads Read, Bash(git *), mcp__server or mcp__server__tool.
func ParseTool(text string) (t Tool, ok bool) {
	m := toolRE().FindStringSubmatch(text)
	if m == nil {
		return Tool{Text: text}, false
	}
	t = Tool{Text: text, Server: m[1], Name: m[2] + m[3], Pattern: m[4]}
	if prefix, old := strings.CutSuffix(t.Pattern, ":*"); old && t.Name == "Bash" {
		t.Pattern = prefix + " *"
	}
	if t.Pattern == "*" {
		t.Pattern = ""
	}
	if t.Server == "" && t.Name == "Task" { // This is Agent's earlier name.
		t.Name = "Agent"
	}
	return t, true
}

// CommandPrefix returns the words with which the pattern's commands begin, if that is all that the pattern says.
func (t Tool) CommandPrefix() (prefix string, ok bool) {
	prefix, ok = strings.CutSuffix(t.Pattern, " *")
	return prefix, ok && !strings.Contains(prefix, "*")
}

// OwnTools maps the names that a loop may use for a CLI's built-in tools to the CLI's own words for them: the
// permissions of OpenCode, the tools of Gemini CLI, and the settings of Codex that turn a tool off.
// It is nil for Claude Code, which takes any name as it stands.
func OwnTools(cli string) map[string][]string {
	return map[string]map[string][]string{
		"codex": {"Bash": {"features.shell_tool=false"}, "WebSearch": {`web_search="disabled"`}},
		"opencode": {
			"Read": {"read"}, "Glob": {"glob", "list"}, "Grep": {"grep"}, "Edit": {"edit"}, "Write": {"edit"}, "Bash": {"bash"},
			"WebFetch": {"webfetch"}, "WebSearch": {"websearch"}, "Agent": {"task"}, "Skill": {"skill"}, "TodoWrite": {"todowrite"},
		},
		"gemini": {
			"Read": {"read_file", "read_many_files"}, "Glob": {"glob", "list_directory"}, "Grep": {"grep_search"},
			"Edit": {"replace"}, "Write": {"write_file"}, "Bash": {"run_shell_command", "list_background_processes", "read_background_output"},
			"WebFetch": {"web_fetch"}, "WebSearch": {"google_web_search"}, "Agent": {"invoke_agent"}, "Skill": {"activate_skill"}, "TodoWrite": {"write_todos"},
		},
	}[cli]
}
