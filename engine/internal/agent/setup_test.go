package agent

import (
	"os"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/live"
)

const closedSchema = `{"type":"object","properties":{"b":{"type":"string"},"a":{"type":"number"}},"required":["a","b"],"additionalProperties":false}`

func TestSettingsReachEachCLI(t *testing.T) {
	servers := []live.Server{
		{Name: "kit", Command: "kit", Args: []string{"SECRET"}, Env: map[string]string{"KEY": "SECRET {env:HOME}"}},
		{Name: "web", URL: "http://127.0.0.1/mcp", Headers: map[string]string{"Authorization": "SECRET"}},
	}
	allow, deny := []string{"Read", "Bash(git *)", "mcp__kit__ping"}, []string{"mcp__kit__wipe"}
	for _, test := range []struct {
		program, permissions string
		setup                Setup
		want                 []string
		unwanted             string
	}{
		{"claude", "edit", NewSetup("Be brief.", allow, deny, servers), []string{"--tools Read,Bash --strict-mcp-config", "/**) Bash(git *) ",
			"--disallowedTools mcp__kit__wipe", "--allowedTools mcp__kit__ping", `"KEY":"${LOOPDESK_MCP_3}"`, "LOOPDESK_MCP_3=SECRET", "Be brief.", "--json-schema {"}, "acceptEdits"},
		{"claude", "read", NewSetup("", allow, nil, servers), []string{"--tools Read,Bash"}, "git *"},
		{"claude", "full", NewSetup("", []string{}, nil, servers), []string{"--tools  --strict"}, "--mcp-config"},
		{"codex", "edit", NewSetup(`Be "brief".`, nil, []string{"Bash", "mcp__kit__wipe"}, servers), []string{`developer_instructions="Be \"brief\"."`,
			"shell_tool=false", `disabled_tools=["wipe"]`, `{"Authorization"="LOOPDESK_MCP_4"}`, `{"b":{"type":"string"},"a"`}, "web_search"},
		{"opencode", "edit", NewSetup("Be brief.", allow, deny, servers), []string{`"model":"mine"`, `"instructions":["own.md","/`, `"own":{"enabled":false}`,
			`\u007benv:HOME}`, `PERMISSION={"grep":"ask","*_*":"deny"`, `"edit":"deny"`, `"bas?":{"*":"deny","git *":"allow"}`, "Be brief."}, `"web"`},
		{"opencode", "read", NewSetup("", allow, nil, nil), []string{`"edit":"deny"`}, "git *"},
		{"gemini", "read", NewSetup("", []string{"Bash"}, []string{"Bash(git push:*)"}, nil), []string{`toolName = "write_file"`, `commandPrefix = "git push"`}, `"allow"`},
	} {
		t.Run(test.program+" "+test.permissions, func(t *testing.T) {
			c := standIn(t, test.program, "", `printf '%s\n' "$*" >given; env >>given; cat "$TMPDIR"/*/* >>given`)
			temporary := t.TempDir()
			t.Setenv("TMPDIR", temporary)
			c.Spec.Env = append(c.Spec.Env, "TMPDIR="+temporary, `OPENCODE_PERMISSION={"grep":"ask"}`,
				`OPENCODE_CONFIG_CONTENT={"model":"mine","instructions":["own.md"],"mcp":{"own":{"enabled":false}}}`)
			c.Permissions, c.Setup = test.permissions, test.setup
			c.Setup.Schema = closedSchema
			_, err := Run(t.Context(), c)
			must(t, err)
			wants(t, file(c, "given"), test.want...)
			if strings.Contains(file(c, "given"), test.unwanted) || strings.Contains(file(c, "args"), "SECRET") {
				t.Errorf("want no %s, and no secret among the arguments:\n%s", test.unwanted, file(c, "given"))
			}
			if left, _ := os.ReadDir(temporary); len(left) > 0 {
				t.Errorf("the call left %v", left)
			}
		})
	}
}

func TestASchemaIsPassedOnlyWhereItIsAccepted(t *testing.T) {
	within := func(part string) string { return strings.Replace(closedSchema, `{"type":"string"}`, part, 1) }
	for schema, want := range map[string][2]bool{
		closedSchema:                                         {true, true},
		`{"$schema":"x",` + closedSchema[1:]:                 {true, true},
		strings.Replace(closedSchema, `"a",`, "", 1):         {true, false},
		within(`{"type":"array","items":{"type":"object"}}`): {true, false},
		within(`{"type":"array"}`):                           {true, false},
		within(`{"enum":["x"]}`):                             {true, false},
		within(`{"$ref":"#"}`):                               {},
		within(`true`):                                       {},
		`{"type":"array","items":{"type":"string"}}`:         {},
		`{"type":"object","anyOf":[{"required":["a"]}]}`:     {},
		"": {},
	} {
		if got := [2]bool{claudeSchema(schema) != "", codexSchema(schema) != ""}; got != want {
			t.Errorf("%s is passed to Claude Code and Codex: %v, want %v", schema, got, want)
		}
	}
}

func TestTheStructuredOutputIsTheAnswer(t *testing.T) {
	c := standIn(t, "claude", "", `echo '{"type":"result","result":"Done.","structured_output":{"a":1}}'`)
	wants(t, outcome(t, c), `exit=0 answer="{\"a\":1}"`)
}

func TestThePreambleStartsEachConversation(t *testing.T) {
	const lost = `case "$*" in *--resume*) echo 'No conversation found with session' >&2; exit 1; esac; `
	for name, test := range map[string]struct{ program, declaration, script, session, want string }{
		"new":           {"claude", "", "", "", "Rules.\n\nhi"},
		"resumed":       {"claude", "", "", "s", "hi"},
		"lost":          {"claude", "", lost, "s", "Rules.\n\nhi"},
		"cannot resume": {"mine", ", prompt_via: stdin", "", "s", "Rules.\n\nhi"},
	} {
		c := standIn(t, test.program, test.declaration, test.script+"replay new")
		c.Preamble, c.Session.ID = "Rules.\n", test.session
		wants(t, outcome(t, c), "exit=0")
		if got := file(c, "stdin"); got != test.want {
			t.Errorf("%s: the prompt is %q, want %q", name, got, test.want)
		}
	}
}
