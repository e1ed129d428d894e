package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Setup is what an agent is given besides its prompt. The checker has refused what its CLI cannot honour.
type Setup struct {
	Schema string // the JSON Schema of the answer, or empty

	system      string
	allow, deny []agentlist.Tool // allow is nil if the agent keeps all of its tools
	servers     []live.Server
}

// NewSetup returns a call's settings. It leaves out the servers of which the agent may use no tool.
func NewSetup(system string, allow, deny []string, servers []live.Server) Setup {
	s := Setup{system: system, allow: parseTools(allow), deny: parseTools(deny)}
	for _, server := range servers {
		allowed := allow == nil || slices.ContainsFunc(s.allow, func(t agentlist.Tool) bool { return t.Server == server.Name })
		if allowed && !hasWhole(s.deny, server.Name, "") {
			s.servers = append(s.servers, server)
		}
	}
	return s
}

func parseTools(names []string) []agentlist.Tool {
	if names == nil {
		return nil
	}
	tools := make([]agentlist.Tool, len(names))
	for i, name := range names {
		tools[i], _ = agentlist.ParseTool(name)
	}
	return tools
}

// hasWhole reports whether a list names a server, or a built-in tool without a pattern.
func hasWhole(tools []agentlist.Tool, server, name string) bool {
	return slices.ContainsFunc(tools, func(t agentlist.Tool) bool { return t.Server == server && t.Name == name && t.Pattern == "" })
}

// lacks reports whether the agent is to be without a built-in tool altogether.
func (s Setup) lacks(name string) bool {
	named := slices.ContainsFunc(s.allow, func(t agentlist.Tool) bool { return t.Server == "" && t.Name == name })
	return s.allow != nil && !named || hasWhole(s.deny, "", name)
}

// serverTools returns the tools of a server that a list names. It is nil if the list names the whole server.
func serverTools(tools []agentlist.Tool, server string) (names []string) {
	for _, t := range tools {
		if t.Server == server && !hasWhole(tools, server, "") {
			names = append(names, t.Name)
		}
	}
	return names
}

// commandPatterns returns the patterns that a list gives for Bash. It is nil if the list names the whole tool.
func commandPatterns(tools []agentlist.Tool) (patterns []string) {
	for _, t := range tools {
		if t.Server == "" && t.Name == "Bash" && !hasWhole(tools, "", "Bash") {
			patterns = append(patterns, t.Pattern)
		}
	}
	return patterns
}

// options is a Setup in the terms of one CLI.
type options struct {
	args   []string
	env    []string        // comes after every other variable
	schema json.RawMessage // for a protocol that takes the schema itself
	dir    string          // a temporary folder for the files that args and env name, or empty
}

// newOptions translates a call's Setup. The caller removes the options' dir, also after an error.
func newOptions(c Call) (o options, err error) {
	cli, builtIn := adapterForProgram(c.Agent)
	if a := c.Agent; builtIn && a.Protocol == "" && a.NewArgs == nil && (a.ResumeArgs == nil || c.Session.ID == "") {
		err = cli.setUp(c, &o)
	}
	return o, err
}

// file writes a file that lasts as long as the call, and returns its path.
func (o *options) file(name, text string) (string, error) {
	if o.dir == "" {
		dir, err := os.MkdirTemp("", "loopdesk-setup-")
		if err != nil {
			return "", err
		}
		o.dir = dir
	}
	path := filepath.Join(o.dir, name)
	return path, os.WriteFile(path, []byte(text), 0o600)
}

// fileFlag adds a flag whose value is a file with the text, unless that is empty.
func (o *options) fileFlag(flag, name, text string) error {
	if text == "" {
		return nil
	}
	path, err := o.file(name, text)
	o.args = append(o.args, flag, path)
	return err
}

// variable puts a value that may be a secret into the environment, and returns its name there.
func (o *options) variable(value string) string {
	name := fmt.Sprint("LOOPDESK_MCP_", len(o.env)+1)
	o.env = append(o.env, name+"="+value)
	return name
}

// lookupEnv returns the value that a program gets for a variable, which is the last one.
func lookupEnv(env []string, name string) (value string) {
	for _, entry := range env {
		if rest, found := strings.CutPrefix(entry, name+"="); found {
			value = rest
		}
	}
	return value
}

// encode returns a value as JSON. A string or a list of strings is then valid TOML too.
func encode[T any](value T) string {
	data, _ := json.Marshal(value) // Only strings, lists and maps are passed.
	return strings.ReplaceAll(string(data), "\x7f", `\u007f`)
}

// FullPrompt returns the prompt, after the preamble if the call starts a conversation.
func (c Call) FullPrompt(resumes bool) string {
	if resumes || strings.TrimSpace(c.Preamble) == "" {
		return c.Prompt
	}
	return strings.TrimRight(c.Preamble, "\n") + "\n\n" + c.Prompt
}

// resumes reports whether the program is told of a session to continue.
func (c Call) resumes() bool {
	a := c.Agent
	namesSession := slices.ContainsFunc(a.NewArgs, func(t *loop.Template) bool {
		return slices.ContainsFunc(t.Refs(), func(ref *loop.Ref) bool { return ref.Name() == "session_id" })
	})
	_, builtIn := adapterForProgram(a)
	return c.Session.ID != "" && cmp.Or(a.ResumeArgs != nil, namesSession, a.Protocol != "", builtIn && a.NewArgs == nil)
}
