package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// client is an MCP client of a loopdesk process that works in a folder of its own.
type client struct {
	t       *testing.T
	dir     string
	session *mcp.ClientSession
}

func connect(t *testing.T) client {
	cmd := exec.Command("loopdesk", "mcp")
	cmd.Dir = t.TempDir()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := session.Close(); err != nil {
			t.Error("the server did not end well:", err)
		}
	})
	return client{t, cmd.Dir, session}
}

// call wants a text that holds want, and an error result exactly if want begins with the tool's name.
func (c client) call(tool, args, want string) {
	c.t.Helper()
	result, err := c.session.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage("{" + args + "}")})
	if err != nil {
		c.t.Fatal(err)
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if !strings.Contains(text, want) || result.IsError != strings.HasPrefix(want, tool+" ") {
		c.t.Fatalf("%s {%s} gave %s (error: %t), want %s", tool, args, text, result.IsError, want)
	}
}

func (c client) write(file, status, words string) {
	c.t.Helper()
	if err := os.WriteFile(filepath.Join(c.dir, "runs/a", file), fmt.Appendf(nil, "---\nstatus: %s\n---\n\n%s\n", status, words), 0o600); err != nil {
		c.t.Fatal(err)
	}
}

func TestMCPTools(t *testing.T) {
	t.Parallel()
	c := connect(t)
	var all, readOnly, human []string
	for tool, err := range c.session.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, tool.Name)
		if tool.Annotations.ReadOnlyHint {
			readOnly = append(readOnly, tool.Name)
		}
		if schema, _ := json.Marshal(tool.InputSchema); strings.Contains(string(schema), `"type":[`) {
			t.Errorf("an argument of %s has several types: %s", tool.Name, schema)
		}
		hints, runsNodes := tool.Annotations, tool.Name == "next" || tool.Name == "result"
		if hints.Title == "" || *hints.OpenWorldHint != runsNodes || !hints.ReadOnlyHint && *hints.DestructiveHint != runsNodes {
			t.Errorf("%s has the annotations %+v", tool.Name, hints)
		}
		if strings.Contains(tool.Description, "must not be auto-approved") {
			human = append(human, tool.Name)
		}
	}
	for want, got := range map[string][]string{
		"answer build-loop check compile dispatch gate init new next pick result show transition validate": all,
		"build-loop check compile dispatch show":                                                           readOnly,
		"answer gate pick transition":                                                                      human,
	} {
		slices.Sort(got)
		if strings.Join(got, " ") != want {
			t.Errorf("tools %v, want %s", got, want)
		}
	}
	c.call("build-loop", ``, "loopdesk check")
	c.call("check", `"config":"missing.loop.json"`, `"ok":false`)
	c.call("next", ``, "next malformed call:")
	c.call("next", `"run":"a","id":1`, "next malformed call:")
	c.call("result", `"run":"a","id":"one"`, "result malformed call:")
	c.call("next", `"run":"a"`, "next refused:")
	c.call("gate", `"run":"a","gate":"g","decision":true`, "gate malformed call:")
}

func TestMCPTakesCommentsChoicesAndValues(t *testing.T) {
	t.Parallel()
	c := connect(t)
	const run, gate = `"run":"runs/a"`, `"run":"runs/a","gate":"ship",`
	const text = `name: ship
entry: ship
nodes:
  ship: { type: gate, ask: [channel], on: { approve: done, reject: ship, drop: done } }
  done: { type: stop }
`
	if err := os.WriteFile(filepath.Join(c.dir, "a.loop.yaml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	c.call("new", `"config":"a.loop.yaml",`+run, `"status":"ship"`)
	c.call("next", run, `{"call":"gate","gate":"ship","decision":"drop","to":"done"}`)
	c.call("gate", gate+`"decision":"maybe"`, "gate malformed call:")
	c.call("gate", gate+`"decision":"rejected","comments":[{"path":"a.loop.yaml","line":9,"text":"Why?"}]`, "gate refused: the comment on a.loop.yaml:9")
	c.call("gate", gate+`"decision":"rejected","comments":[{"path":"a.loop.yaml","line":2,"text":"Why?"}]`, `"quote":"entry: ship"`)
	c.call("gate", gate+`"decision":"drop"`, "gate refused: the gate ship needs the value")
	c.call("gate", gate+`"decision":"drop","values":{"channel":"beta"}`, `"decision":"drop","status":"done"`)
}

func TestMCPTakesTheDefaultLoopToDone(t *testing.T) {
	needNode(t)
	t.Parallel()
	c := connect(t)
	const run, config = `"run":"runs/a/run.json"`, `"config":"loops/default/default.loop.json"`
	c.call("init", ``, config)
	c.call("compile", config, `"start":"plan"`)
	c.call("new", config+","+run, "new malformed call:")
	c.call("new", config+","+run+`,"inputs":{"subject":"dark mode"}`, `"status":"plan"`)
	c.call("next", run, `subject: dark mode`)
	c.call("dispatch", run, `"document":"runs/a/plan.md"`)
	c.write("plan.md", "needs-decisions", "See the question.")
	c.write("Q-1.md", "open", "Which?\n\nA. This\nB. That")
	c.call("result", run+`,"id":1`, `"stop":"questions"`)
	c.call("result", run+`,"id":1`, "result refused: other:\n  - ")
	c.call("answer", run+`,"answers":[]`, "answer malformed call:")
	c.call("answer", run+`,"answers":[{"id":"Q-1","option":"A","answer":"This"}]`, `"pending":[]`)
	c.call("next", run, `"id":2`)
	c.write("plan.md", "ok", "A plan.")
	c.call("validate", run+`,"artifact":"plan"`, "ok")
	c.call("result", run, `"stop":"gate"`)
	c.call("gate", run+`,"gate":"gate","decision":"rejected","note":"Cover printing"`, `"status":"plan"`)
	c.call("next", run, "Note: Cover printing")
	c.write("plan.md", "ok", "A plan with printing.")
	c.call("result", run, `"changed":["runs/a/plan.md"]`)
	c.call("gate", run+`,"gate":"gate","decision":"approved"`, `"status":"build"`)
	c.call("next", run, `"agent":"builder"`)
	for i, then := range []string{"build.2.md", "build.3.md", `"stop":"blocked"`} {
		c.write(fmt.Sprintf("build.%d.md", i+1), "ok", "Built.")
		c.call("result", run, `"agent":"verifier"`)
		c.write(fmt.Sprintf("verify.%d.md", i+1), "fail", "Broken.")
		c.call("result", run, then)
	}
	c.call("transition", run+`,"to":"build","note":"Once more"`, `"status":"build"`)
	c.call("next", run, "Note: Once more")
	c.write("plan.md", "ok", "An easier plan.")
	c.write("build.4.md", "ok", "Built.")
	c.call("result", run, `"reason":"plan.md changed`)
	c.call("transition", run+`,"to":"build","note":"Go on"`, "transition refused:")
	if out, err := exec.Command("loopdesk", "restore", filepath.Join(c.dir, "runs/a"), "plan.md").CombinedOutput(); err != nil {
		t.Fatalf("restore: %v: %s", err, out)
	}
	c.call("transition", run+`,"to":"build","note":"Go on"`, `"status":"build"`)
	c.call("next", run, "build.5.md")
	c.write("build.5.md", "ok", "Built.")
	c.call("result", run, "verify.4.md")
	c.write("verify.4.md", "pass", "It works.")
	c.call("result", run, `"status":"done","exitStatus":"ok"`)
	c.call("show", run, `"status":"done"`)
}

// A line on the server's stdout that is not MCP would end the client's session.
func TestMCPKeepsNodesAndHooksOffItsStreams(t *testing.T) {
	needNode(t)
	t.Parallel()
	c := connect(t)
	for file, text := range map[string]string{
		"hooks.mjs": "export function preflight() { console.log('noise'); return { warnings: ['heard'] }; }",
		"noisy.loop.yaml": `{name: noisy, entry: say, preflight: "./hooks.mjs#preflight",
nodes: {say: {type: command, cmd: "echo noise; cat", terminal: true}}}`,
	} {
		if err := os.WriteFile(filepath.Join(c.dir, file), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	c.call("new", `"config":"noisy.loop.yaml","run":"a"`, `"warnings":["heard"]`)
	c.call("next", `"run":"a"`, `"exitStatus":"ok"`)
}

func TestMCPCallsOnAJSONLoopWaitForEachOther(t *testing.T) {
	needNode(t)
	t.Parallel()
	c := connect(t)
	const run = `"run":"runs/a/run.json"`
	c.call("init", ``, `"ok":true`)
	c.call("new", `"config":"loops/default/default.loop.json",`+run+`,"inputs":{"subject":"x"}`, `"status":"plan"`)
	c.call("next", run, `"id":1`)
	var calls sync.WaitGroup
	for range 3 {
		calls.Go(func() {
			result, err := c.session.CallTool(t.Context(), &mcp.CallToolParams{Name: "result", Arguments: json.RawMessage("{" + run + "}")})
			if err != nil || result.IsError {
				t.Errorf("one of three calls at once gave %+v, %v", result, err)
			}
		})
	}
	calls.Wait()
	c.call("next", run, `"stop":"blocked"`)
}
