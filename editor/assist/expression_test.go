package assist

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// reviewed has a node with a schema, and a gate that asks for a value.
const reviewed = head + `  sign-off: { type: gate, ask: [version], on: { approve: done, reject: done } }
  review:
    type: command
    schema:
      properties:
        score: { type: integer }
        findings: { items: { $ref: "#/$defs/finding" } }
      $defs:
        finding: { anyOf: [{ properties: { file: {} } }, { properties: { line: {} } }, { $ref: "#/$defs/finding" }] }
`

func TestWhatIsOffered(t *testing.T) {
	const test, schema = "  a:\n    type: if\n    test: ", "  a:\n    type: prompt\n    schema:"
	for tail, want := range map[string]string{
		test + "in‸":                                                   "input inputs",
		test + "1 -in‸":                                                "input inputs",
		test + "nodes.‸":                                               "test review sign-off",
		test + `"!(nodes[\"si‸\"])"`:                                   "sign-off",
		test + "nodes.sign-off.json.‸":                                 "version",
		test + "nodes.review.json.‸ > 1":                               "score findings",
		test + "nodes['review'].json?.findings[0].‸":                   "file line",
		test + "nodes.review.json.score.‸":                             "",
		test + "input == 'nodes.‸'":                                    "",
		test + `"input == \"in‸\""`:                                    "",
		test + "'input == ''in‸'''":                                    "",
		test + "any(x, .in‸":                                           "",
		test + "st‸":                                                   "",
		"outputs: { a: '{{nodes.review.this_item.json.‸' }":            "score findings",
		"outputs: { a: '{{nodes.review.json.findings.0.f‸' }":          "file",
		"outputs: { a: '{{st‸' }":                                      "status",
		"  a: { type: command, cmd: '{{st‸' }\nfinally: a":             "status",
		"  a: { type: command, cmd: '{{st‸' }":                         "",
		"agents: { a: { system: '{{pro‸' } }":                          "",
		"finally: ‸":                                                   "test review",
		"defaults: { fallback: [cod‸] }":                               "codex",
		schema + "\n      p‸":                                          "properties pattern",
		schema + " { type: ‸ }":                                        "object array string number integer boolean null",
		schema + " { items: { type: [string, n‸] } }":                  "number null",
		schema + " { properties: { ‸ } }":                              "",
		schema + " { properties: { next: { ne‸ } } }":                  "",
		schema + " { properties: { next: { en‸ } } }":                  "enum",
		schema + " { properties: { a: {}, b: {} }, required: [a, ‸] }": "b",
	} {
		text, pos := marked(reviewed + tail)
		if got := strings.Join(titles(Complete(yamlPath, text, pos).Items), " "); got != want {
			t.Errorf("%q is offered %q, want %q", tail, got, want)
		}
	}
}

func TestWhatACompletionWrites(t *testing.T) {
	for _, c := range []struct{ tail, title, want string }{
		{"  a:\n    type: i‸", "if", "type: if\n    test: \"‸\"\n    then: \n    else: "},
		{"  a: { type: command, when: 1 -inputs.s‸ }", "subject", "when: 1 -inputs.subject‸ }"},
		{"  a: { type: if, test: 1 -in‸ }", "inputs", "1 -inputs.‸ }"},
		{"  a: { type: if, test: \"nodes['r‸']\" }", "review", "nodes['review‸']"},
		{"outputs: { a: '{{nodes.review.j‸' }", "json", "review.json.‸'"},
		{"outputs: { a: '{{nodes.review.json.s‸' }", "score", "json.score}}‸'"},
		{"outputs: { a: '{{nodes.review.json.f‸' }", "findings", "json.findings‸'"},
		{"  a: { type: prompt, schema: { type: nu‸ } }", "null", `type: "null"‸`},
		{"  a:\n    type: prompt\n    mcp:\n      ‸", "local", "      local:\n        command: ‸\n        args: []"},
		{"agents: { a: { mcp: { r‸ } } }", "remote", "{ remote: { url: ‸ } }"},
	} {
		text, pos := marked(reviewed + c.tail)
		if got := chosen(t, text, Complete(yamlPath, text, pos).Items, c.title); !strings.Contains(got, c.want) {
			t.Errorf("want %q in:\n%s", c.want, got)
		}
	}
}

func TestASchemaFileIsOpenedAndCompletedFrom(t *testing.T) {
	dir := t.TempDir()
	path, file := filepath.Join(dir, "a.loop.yaml"), filepath.Join(dir, "s.json")
	if err := os.WriteFile(file, []byte(`{"properties":{"ok":{"type":"boolean","description":"It passed"}}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, schema := range []string{" s.json", "\n      s.json"} {
		text, pos := marked(head + "  a:\n    type: command\n    schema:" + schema + "\n    cmd: echo {{nodes.a.json.‸")
		if items := Complete(path, text, pos).Items; len(items) != 1 || items[0].Title != "ok" || items[0].Detail != "It passed" {
			t.Errorf("%q is offered %+v", schema, items)
		}
		if span, err := New(path, text, nil).Definition(loop.Pos{Line: pos.Line - 1, Col: 14}); err != nil || span.File != file {
			t.Error(span, err)
		}
	}
}

func TestARenameFollowsIntoConditionsAndSettings(t *testing.T) {
	// NODE, INPUT, AGENT, LAST and VALUE stand for the places that a rename must change, and no others.
	const text = `name: n
entry: NODE
finally: LAST
inputs: { required: [INPUT] }
defaults: { preamble: "{{inputs.INPUT}}", fallback: [AGENT] }
agents:
  AGENT: { bin: claude }
  claude: { system: "{{inputs.INPUT}}", mcp: { m: { command: m, args: ["{{inputs.INPUT}}"] } } }
outputs: { a-b: "{{nodes.NODE.stdout}}" }
nodes:
  NODE: { type: command, cmd: ls, schema: { properties: { a-b: { description: "nodes.a-b" } } }, next: fan }
  fan: { type: parallel, branches: [one], next: ship }
  one:
    type: command
    cmd: ls
    when: nodes.NODE.exit_code == 0 && inputs["INPUT"] != 'it\'s inputs.mode' && input != "nodes.a-b.stdout"
  ship: { type: gate, ask: [VALUE], on: { approve: double, reject: NODE } }
  double: { type: if, test: "nodes[\"NODE\"].stdout != \"\\\" nodes.a-b.stdout\" && inputs.INPUT != ''", then: single, else: NODE }
  single: { type: if, test: 'input != ''inputs.mode'' && nodes[''NODE''].stdout != nodes.ship.json.VALUE', then: done, else: NODE }
  done: { type: stop }
  LAST: { type: command, cmd: "echo {{nodes.NODE.stdout?}}" }
`
	names := []string{"NODE", "a-b", "INPUT", "mode", "AGENT", "spare", "LAST", "tidy", "VALUE", "version"}
	fill := strings.NewReplacer(names...).Replace
	d := New(yamlPath, fill(text), nil)
	for i := 0; i < len(names); i += 2 {
		lastUse := len(fill(text[:strings.LastIndex(text, names[i])]))
		edits, err := d.Rename(d.pos(lastUse), "new-name")
		if got := d.applyEdits(edits[yamlPath]); err != nil || got != fill(strings.ReplaceAll(text, names[i], "new-name")) {
			t.Errorf("renaming %s: %v\n%s", names[i], err, got)
		}
	}
}

func TestAConditionInATemplateUsesTheNodesOfItsInstances(t *testing.T) {
	text, pos := marked(head + "  ‸a: { type: command, cmd: ls }\ntemplates:\n  t:\n    params: [of]\n    nodes:\n" +
		"      b: { type: if, test: \"nodes.{{of}}.exit_code == 0\" }\ninstances:\n  - { template: t, vars: { of: a } }\n")
	if found, err := New(yamlPath, text, nil).References(pos); err != nil || len(found) != 2 || !strings.Contains(found[1].Line, "of: a") {
		t.Error(found, err)
	}
}

func TestHelpInASchema(t *testing.T) {
	text, pos := marked(head + "  a: { type: prompt, schema: { properties: { next: { ty‸pe: string } } } }")
	if got := New(yamlPath, text, nil).Help(pos); !strings.HasPrefix(got, "type: The JSON type") {
		t.Error(got)
	}
}
