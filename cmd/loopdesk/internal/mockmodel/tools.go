package mockmodel

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// codeModeTool is how Codex's newer models reach every other tool: its input
// is JavaScript rather than JSON, held here under the key "source".
const codeModeTool = "exec"

// toolCall maps a tool directive onto one of the tools the CLI offers.
func toolCall(st step, offered []string) (name string, input object, err error) {
	writeTools := []struct{ name, pathArg string }{
		{"Write", "file_path"},      // Claude Code
		{"write", "filePath"},       // OpenCode
		{"write_file", "file_path"}, // Gemini CLI
	}
	shellTools := []struct{ name, commandArg string }{
		{"Bash", "command"},              // Claude Code
		{"bash", "command"},              // OpenCode
		{"run_shell_command", "command"}, // Gemini CLI
		{"exec_command", "cmd"},          // Codex
		{"shell_command", "command"},     // Codex, older
	}
	first, rest, _ := strings.Cut(st.arg, " ")
	command := st.arg
	switch st.verb {
	case "tool":
		if err := json.Unmarshal([]byte(rest), &input); err != nil {
			return "", nil, fmt.Errorf("input of tool %s: %w", first, err)
		}
		return first, input, nil
	case "write":
		content := unescape(rest) + "\n"
		for _, w := range writeTools {
			if slices.Contains(offered, w.name) {
				return w.name, object{w.pathArg: first, "content": content}, nil
			}
		}
		// Codex has no write tool; it recognises this command as a file change.
		lines := "+" + strings.ReplaceAll(unescape(rest), "\n", "\n+")
		command = fmt.Sprintf("apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: %s\n%s\n*** End Patch\nEOF\n", first, lines)
	}
	for _, sh := range shellTools {
		if slices.Contains(offered, sh.name) {
			return sh.name, object{sh.commandArg: command}, nil
		}
	}
	if slices.Contains(offered, codeModeTool) {
		js := fmt.Sprintf("text(await tools.exec_command(%s));", toJSON(object{"cmd": command}))
		return codeModeTool, object{"source": js}, nil
	}
	return "", nil, fmt.Errorf("no tool for [[%s]] among %v", st.verb, offered)
}
