package assist

import (
	"slices"
	"strings"
	"testing"
)

const listed = `name: n
entry: deps
inputs:
  required:
    - { name: base, choices: [base, main] }
nodes:
  list: { type: command, cmd: "ls {{inputs.base}}", next: deps }
  deps: { type: each, items: "{{nodes.list.json.a.0}}", on: { item: fan, done: end } }
  fan: { type: parallel, branches: [one], visits_per: deps, next: keep }
  one: { type: command, cmd: "echo {{nodes.deps.item.name}} {{nodes.deps.index}}" }
  end: { type: stop }
  keep: { type: commit, message: "{{nodes.one.this_item.stdout}}", visits_per: deps, on: { unchanged: drop }, next: deps }
  drop: { type: revert, to: fan, visits_per: deps, next: deps }
`

func TestOnlyWhatANodeGivesIsOffered(t *testing.T) {
	for tail, want := range map[string][]string{
		`{ type: command, cmd: "{{nodes.deps.‸" }`:          {"item", "index", "count"},
		`{ type: command, cmd: "{{nodes.fan.‸" }`:           {"exit_code", "this_item", "any_item"},
		`{ type: each, items: "{{nodes.list.j‸" }`:          {"json"},
		`{ type: each, items: ["{{inputs.‸"] }`:             {"base"},
		`{ type: commit, on: { u‸ } }`:                      {"unchanged"},
		`{ type: revert, to: d‸ }`:                          {"deps", "drop"},
		`{ type: commit, message: "{{ch‸" }`:                {"changes"},
		`{ type: gate, label: "{{nodes.keep.this_item.‸" }`: {"stdout", "stderr", "exit_code"},
		`{ type: each, on: { ‸ } }`:                         {"item", "done"},
		`{ type: parallel, branches: [‸] }`:                 {"list", "one"},
		`{ type: command, retry: { ‸ } }`:                   {"times", "delay"},
		`{ type: stop, status: ‸ }`:                         {"ok", "failed", "incomplete"},
	} {
		text, pos := marked(listed + "  a: " + tail)
		if got := titles(Complete(yamlPath, text, pos).Items); !slices.Equal(got, want) {
			t.Errorf("%s is offered %q, want %q", tail, got, want)
		}
	}
}

func TestALongInputHasCompletionAndHelp(t *testing.T) {
	text, pos := marked(strings.Replace(listed, "base, choices", "base, de‸, choices", 1))
	if got := titles(Complete(yamlPath, text, pos).Items); !slices.Equal(got, []string{"description", "default"}) {
		t.Errorf("it is offered %q", got)
	}
	text, pos = marked(strings.Replace(listed, "choices", "cho‸ices", 1))
	if got := New(yamlPath, text, nil).Help(pos); !strings.HasPrefix(got, "choices: ") {
		t.Errorf("the help is %q", got)
	}
}

func TestDefinitionsInListsAndBranches(t *testing.T) {
	for use, line := range map[string]int{"inputs.ba‸se": 5, "nodes.li‸st.json": 7, "per: de‸ps": 8, "nodes.de‸ps.item": 8, "item: f‸an": 9, "[o‸ne]": 10, "to: f‸an": 9, "nodes.o‸ne.this": 10} {
		text, pos := marked(strings.Replace(listed, strings.Replace(use, "‸", "", 1), use, 1))
		if got, err := New(yamlPath, text, nil).Definition(pos); err != nil || got.Start.Line != line {
			t.Errorf("%s: %v, %v", use, got, err)
		}
	}
}

func TestARenameKeepsListsAndBranches(t *testing.T) {
	if done, refused := renameAll(t, yamlPath, map[string]string{yamlPath: listed}); done < 6 || refused > 0 {
		t.Errorf("%d names were changed, and %d refused", done, refused)
	}
}
