package assist

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const asking = `name: n
entry: ship
require: [{ reach: plan, after: ship.replan }]
nodes:
  ship:
    type: gate
    ask: [{ name: channel, choices: [beta, stable] }, tag]
    on: { approve: release, reject: other, replan: plan }
  other: { type: gate, ask: [channel], on: { approve: ship, reject: plain, replan: ship } }
  plain: { type: gate, show: "{{nodes.other.json.channel}}", on: { approve: ship, reject: ship } }
  plan: { type: prompt, agent: claude, prompt_file: plan.md }
  release: { type: command, cmd: "echo {{nodes.ship.json.channel}} {{nodes.ship.json.tag}}" }
`

func TestAGatesChoicesAndValuesAreCompleted(t *testing.T) {
	for tail, want := range map[string][]string{
		`  a: { type: command, cmd: "{{nodes.ship.json.‸" }`: {"channel", "tag"},
		`  a: { type: command, cmd: "{{nodes.ship.j‸" }`:     {"json"},
		`  a: { type: command, cmd: "{{nodes.pl‸" }`:         {"plan"},
		`  a: { type: gate, on: { drop: re‸ } }`:             {"release"},
		`  a: { type: gate, on: { drop: ship, ‸ } }`:         {"approve", "reject"},
		`  a: { type: gate, ask: [{ name: x, de‸ }] }`:       {"description", "default"},
	} {
		text, pos := marked(asking + tail)
		if got := titles(Complete(yamlPath, text, pos).Items); !slices.Equal(got, want) {
			t.Errorf("%s is offered %q, want %q", tail, got, want)
		}
	}
	text, pos := marked(strings.Replace(asking, "ship.replan", "ship.re‸", 1))
	if got := titles(Complete(yamlPath, text, pos).Items); !slices.Equal(got, []string{"reject", "replan"}) {
		t.Errorf("after is offered %q", got)
	}
}

func TestAGatesChoicesAndValuesHaveDefinitionsAndHelp(t *testing.T) {
	for use, line := range map[string]int{"ship.rep‸lan": 8, "replan: pl‸an": 11, "ship.json.cha‸nnel": 7, "other.json.cha‸nnel": 9} {
		text, pos := marked(strings.Replace(asking, strings.Replace(use, "‸", "", 1), use, 1))
		if got, err := New(yamlPath, text, nil).Definition(pos); err != nil || got.Start.Line != line {
			t.Errorf("%s: %v, %v", use, got, err)
		}
	}
	text, pos := marked(strings.Replace(asking, "replan: plan", "replan: pl‸an", 1))
	if got := New(yamlPath, text, nil).Help(pos); !strings.HasPrefix(got, "replan: Where this choice leads") {
		t.Errorf("the help is %q", got)
	}
}

func TestARenameStaysWithinItsGate(t *testing.T) {
	const prompt = "{{nodes.ship.json.channel}}"
	promptPath := filepath.Join(filepath.Dir(yamlPath), "plan.md")
	for at, changes := range map[string][]string{
		"name: cha‸nnel": {"name: channel", "name: new", "ship.json.channel", "ship.json.new"},
		"ship.rep‸lan":   {"ship.replan", "ship.new", "replan: plan", "new: plan"},
		"replan: pl‸an":  {"reach: plan", "reach: new", "replan: plan", "replan: new", "  plan:", "  new:"},
	} {
		text, pos := marked(strings.Replace(asking, strings.Replace(at, "‸", "", 1), at, 1))
		d := New(yamlPath, text, map[string]string{promptPath: prompt})
		edits, err := d.Rename(pos, "new")
		got := d.applyEdits(edits[yamlPath]) + newSource(promptPath, prompt).applyEdits(edits[promptPath])
		if err != nil || got != strings.NewReplacer(changes...).Replace(asking+prompt) {
			t.Errorf("%s: %v in\n%s", at, err, got)
		}
	}
}
