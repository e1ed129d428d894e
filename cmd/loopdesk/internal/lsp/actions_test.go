package lsp

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// run carries out an action's command, and returns the params of the request that the server then sends.
func (c *client) run(action codeAction, wantMethod string, params any) {
	c.Helper()
	c.call("workspace/executeCommand", action.Command, nil)
	asked := <-c.asked
	if asked.Method != wantMethod {
		c.Fatalf("the server asked for %s", asked.Method)
	}
	c.must(json.Unmarshal(*asked.Params, params))
}

func TestAFixCreatesAMissingFile(t *testing.T) {
	c := start(t, nil)
	c.set(ship, shipText)
	c.await(ship, prompt)
	var shown showDocumentParams
	c.run(c.action(c.at(ship, "^prompt_file"), "Create the prompt file"), "window/showDocument", &shown)
	if shown.URI != c.uri(prompt) || c.text(prompt) != "" {
		t.Errorf("the editor is to show %+v", shown)
	}
	c.write(prompt, promptText)
	c.await(ship)
}

func TestAnExtractionLosesNoText(t *testing.T) {
	inline := strings.Replace(shipText, "prompt_file: "+prompt, "prompt: Say 😀.", 1)
	for name, meanwhile := range map[string]func(*client){
		"nothing":           nil,
		"the loop changes":  func(c *client) { c.set(ship, "# new\n"+inline) },
		"the file is saved": func(c *client) { c.write(prompt, "mine") },
		"the file is typed": func(c *client) { c.set(prompt, "mine") },
	} {
		t.Run(name, func(t *testing.T) {
			c := start(t, nil)
			c.set(ship, inline)
			action := c.action(c.at(ship, "^Say"), "Extract the prompt")
			if meanwhile == nil {
				var params applyEditParams
				c.run(action, "workspace/applyEdit", &params)
				c.apply(params.Edit)
				if c.text(ship) != shipText || strings.TrimSpace(c.text(prompt)) != "Say 😀." {
					t.Errorf("the loop is %q and the prompt %q", c.text(ship), c.text(prompt))
				}
				return
			}
			meanwhile(c)
			err := c.conn.Call(t.Context(), "workspace/executeCommand", action.Command, nil)
			onDisk, _ := os.ReadFile(filepath.Join(c.dir, prompt))
			if err == nil || !strings.Contains(err.Error(), "have changed") || strings.Contains(string(onDisk), "Say") || len(c.asked) > 0 {
				t.Errorf("the command gave %v, and the file has %q", err, onDisk)
			}
		})
	}
}

func TestActionsAreThoseThatWereAskedFor(t *testing.T) {
	c := start(t, shipFiles())
	c.set(ship, strings.Replace(shipText, "entry: look", "entry: lok", 1))
	nodes := codeActionParams{TextDocument: documentID{URI: c.uri(ship)}, Range: textRange{c.at(ship, "^look: {").Position, c.at(ship, "^done: {").Position}}
	refactorings, byCursor := nodes, nodes
	refactorings.Context.Only = []string{"refactor"}
	byCursor.Context.TriggerKind = triggeredByCursor
	for i, params := range []codeActionParams{nodes, refactorings, byCursor} {
		var actions []codeAction
		c.call("textDocument/codeAction", params, &actions)
		kinds := map[string]bool{}
		for _, action := range actions {
			kinds[action.Kind] = true
		}
		if !kinds[kindExtract] || kinds[kindQuickFix] != (i == 0) {
			t.Errorf("%+v gives %+v", params.Context, actions)
		}
	}
}
