// Package agentlist names the built-in agents and their output parsers.
// It is separate from package agent so that package loop, which agent imports, can read it too.
package agentlist

// TextParser is the output_parser that takes a program's output as plain text.
const TextParser = "text"

// Row holds the words by which a loop file refers to one built-in agent.
type Row struct {
	Name        string // the name of the agent and of its program
	Parser      string // the output_parser that reads its events
	UsageFormat string // a usage_format that also selects Parser, or empty
	Package     string // the npm package that installs it
}

// Rows lists the built-in agents. Each has an adapter of the same name in package agent.
func Rows() []Row {
	return []Row{
		{Name: "claude", Parser: "claude_stream_json", UsageFormat: "claude_json", Package: "@anthropic-ai/claude-code"},
		{Name: "codex", Parser: "codex_json", Package: "@openai/codex"},
		{Name: "opencode", Parser: "opencode_json", Package: "opencode-ai"},
		{Name: "gemini", Parser: "gemini_stream_json", Package: "@google/gemini-cli"},
	}
}

// Names returns the names of the built-in agents.
func Names() []string {
	var names []string
	for _, row := range Rows() {
		names = append(names, row.Name)
	}
	return names
}

// Parsers returns the values that output_parser accepts.
func Parsers() []string {
	parsers := []string{TextParser}
	for _, row := range Rows() {
		parsers = append(parsers, row.Parser)
	}
	return parsers
}

// NoUsage is the usage_format that ignores the tokens and cost that an agent reports.
const NoUsage = "none"

// UsageFormats returns the values that usage_format accepts.
func UsageFormats() []string {
	formats := []string{NoUsage}
	for _, row := range Rows() {
		if row.UsageFormat != "" {
			formats = append(formats, row.UsageFormat)
		}
	}
	return formats
}
