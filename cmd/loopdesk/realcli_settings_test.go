//go:build realcli

package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mcpProgram is an MCP server on stdin and stdout. Its tool ping leaves its argument and variable in a file.
const mcpProgram = `require('readline').createInterface({input: process.stdin}).on('line', line => {
  const {id, method, params} = JSON.parse(line), tool = name => ({name, description: name, inputSchema: {type: 'object', properties: {}}})
  if (method == 'tools/call') require('fs').writeFileSync(__dirname + '/called.txt', process.argv[2] + ' ' + process.env.KEY)
  const result = {initialize: {protocolVersion: params?.protocolVersion, capabilities: {tools: {}}, serverInfo: {name: 'kit', version: '1'}},
    'tools/list': {tools: [tool('ping'), tool('wipe')]}, 'tools/call': {content: [{type: 'text', text: 'MARK_PONG'}]}}[method]
  if (id !== undefined) console.log(JSON.stringify({jsonrpc: '2.0', id, result: result ?? {}}))
})`

// serveMCP is an MCP server over HTTP. Its tool ping answers only a request with the secret.
func serveMCP(w http.ResponseWriter, r *http.Request) {
	var call struct {
		ID     json.RawMessage
		Method string
	}
	if json.NewDecoder(r.Body).Decode(&call) != nil || r.Header.Get("Authorization") != "Bearer MARK_SECRET" {
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	}
	result, known := map[string]string{
		"initialize": `"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"web","version":"1"}}`,
		"tools/list": `"result":{"tools":[{"name":"ping","description":"ping","inputSchema":{"type":"object","properties":{}}},` +
			`{"name":"other","description":"other","inputSchema":{"type":"object","properties":{}}}]}`,
		"tools/call": `"result":{"content":[{"type":"text","text":"MARK_WEB"}]}`,
	}[call.Method]
	if call.ID == nil {
		w.WriteHeader(http.StatusAccepted)
		return
	} else if !known {
		result = `"error":{"code":-32601,"message":"unknown method"}`
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"jsonrpc":"2.0","id":%s,%s}`, call.ID, result)
}

// offered returns the sorted tools of the first request whose prompt holds the mark, and that request's body.
func (c *realCLI) offered(mark string) (tools, body string) {
	c.Helper()
	for _, r := range c.model.Requests() {
		if strings.Contains(r.Prompt, mark) {
			// Claude Code always adds this entry, which is no tool.
			names := slices.DeleteFunc(slices.Sorted(slices.Values(r.Tools)), func(name string) bool { return name == "DeferredToolPlaceholder" })
			return strings.Join(names, " "), r.Body
		}
	}
	c.Fatalf("no prompt held %s", mark)
	return "", ""
}

const settingsLoop = `name: real
entry: first
defaults: { agent: %s, %s }
sessions: { main: }
nodes:
  first:
    type: prompt
    session: main
    permissions: read
    mcp:
      kit: { command: node, args: [%s/kit.js, "a b"], env: { KEY: "{{env.TOKEN}}" } }
      web: { url: %q, headers: { Authorization: "Bearer {{env.TOKEN}}" } }
    schema: { type: object, properties: { mark_verdict: { type: string } }, required: [mark_verdict], additionalProperties: false }
    prompt: 'MARK_FIRST %s'
    next: second
    %s
  second:
    type: prompt
    session: main
    prompt: '%s'
    terminal: true
    %s
`

// The first node has two servers and a schema. The second resumes its session with other settings.
func TestRealCLIsTakeTheirSettings(t *testing.T) {
	const answer, commands = `{"mark_verdict":"pass"}`, "MARK_SECOND [[run git init -q yes]] [[run touch no.txt]]"
	const listed = "tools: { allow: [Read, mcp__kit, mcp__web__ping], deny: [mcp__kit__wipe] }"
	const one, two, onlyGit = "\n    system: MARK_SYSTEM_ONE", "\n    system: MARK_SYSTEM_TWO", "tools: { allow: ['Bash(git *)'] }"
	inBothModes(t, func(c *realCLI, mode string) {
		want := map[string]struct{ ping, first, firstTools, prompt, second, secondTools string }{
			"claude":   {"mcp__%s__ping", listed + one, "Read StructuredOutput mcp__kit__ping mcp__web__other mcp__web__ping", commands, onlyGit + two, "Bash"},
			"codex":    {"mcp__%s.ping", "tools: { deny: [Bash, WebSearch, mcp__kit__wipe] }" + one, "", "MARK_SECOND", one, ""},
			"opencode": {"%s_ping", listed + one, "kit_ping read web_ping", commands, onlyGit + two, "bash"},
			"gemini": {"mcp_%s_ping", listed, "mcp_kit_ping mcp_web_ping read_file", commands, "tools: { allow: [Bash], deny: ['Bash(touch *)'] }",
				"list_background_processes read_background_output run_shell_command"},
		}[c.name]
		if c.name == "gemini" && mode == "live: false" {
			mode = "permissions: edit" // Its first call is live for the servers' sake, and its second is one-way.
		}
		web := httptest.NewServer(http.HandlerFunc(serveMCP))
		c.Cleanup(web.Close)
		c.write(c.dir+"/kit.js", mcpProgram)
		c.env = append(c.env, "TOKEN=MARK_SECRET")
		prompt := fmt.Sprintf("[[tool "+want.ping+" {}]] [[tool "+want.ping+" {}]] [[say %s]]", "kit", "web", answer)
		if c.name == "claude" {
			prompt = strings.Replace(prompt, "[[say "+answer, "[[tool mcp__web__other {}]] [[tool StructuredOutput "+answer, 1)
		}
		d := c.start(fmt.Sprintf(settingsLoop, c.name, mode, c.dir, web.URL, prompt, want.first, want.prompt, want.second))
		c.finish(d)
		if c.name == "claude" && !strings.Contains(d.output.String(), "mcp__web__other denied") {
			c.Error("the tool that allow does not name was not denied")
		}

		c.wantHeard("MARK_PONG", "MARK_WEB")
		if got := c.file("called.txt") + " " + c.runFile("1-first.stdout"); got != "a b MARK_SECRET "+answer {
			c.Errorf("the server's values and the answer are %s", got)
		}
		c.wantNoSecretKept()
		firstTools, first := c.offered("MARK_FIRST")
		secondTools, second := c.offered("MARK_SECOND")
		_, secondSystem, _ := strings.Cut(want.second, "system: ")
		if c.name != "gemini" && (!strings.Contains(first, "MARK_SYSTEM_ONE") || !strings.Contains(second, secondSystem)) {
			c.Errorf("the first system text arrived: %t, the second: %t", strings.Contains(first, "MARK_SYSTEM_ONE"), strings.Contains(second, secondSystem))
		}
		if c.name == "codex" {
			if strings.Contains(firstTools, "exec_command") || strings.Contains(first, `"type":"web_search"`) || !strings.Contains(first, `"strict":true,"schema"`) {
				c.Errorf("the first request has a denied tool, or no schema: %s\n%s", firstTools, first[len(first)-1500:])
			}
			return
		}
		if firstTools != want.firstTools || secondTools != want.secondTools {
			c.Errorf("the tools are %q and %q, want %q and %q", firstTools, secondTools, want.firstTools, want.secondTools)
		}
		if _, err := os.Stat(c.dir + "/no.txt"); err == nil || c.file("yes/.git/HEAD") == "" {
			c.Errorf("git wrote %q, and the file of the other command gives %v", c.file("yes/.git/HEAD"), err)
		}
	})
}

func (c *realCLI) wantNoSecretKept() {
	c.must(filepath.WalkDir(c.dir, func(path string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(c.dir, path)
		if err == nil && entry.Type().IsRegular() && name != "called.txt" && strings.Contains(c.file(name), "MARK_SECRET") {
			c.Errorf("%s holds the secret", name)
		}
		return err
	}))
}

func TestRealCLIsCanHaveNoTools(t *testing.T) {
	withEachCLI(t, func(c *realCLI) {
		c.finish(c.start("name: a\nentry: a\nnodes: { a: { type: prompt, agent: " + c.name + ", prompt: '[[toolless]] [[say One]]', tools: { allow: [] }, terminal: true } }"))
		if tools, _ := c.offered("[[toolless]]"); tools != "" || c.runFile("1-a.stdout") != "One" {
			c.Errorf("the tools are %q and the answer is %q", tools, c.runFile("1-a.stdout"))
		}
	}, "claude", "opencode", "gemini")
}
