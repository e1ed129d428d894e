package loop

import (
	"slices"
	"strings"
	"testing"
)

// parseNodes compiles a loop that starts at a. Its nodes are separated by "; ", and top holds more top-level lines.
func parseNodes(top, nodes string, opts Options) (*Loop, []Diagnostic) {
	const head = "name: a\nentry: a\ndefaults: {agent: claude, on_error: park}\nx-p: &p {type: prompt, prompt: p}\nx-e: &e {type: each, items: [x]}\n"
	return Parse("/a.loop.yaml", []byte(head+top+"\nnodes:\n  "+strings.ReplaceAll(nodes, "; ", "\n  ")+"\n"), opts)
}

// wantFinding checks that the only finding contains want, in the form "code: message". An empty want means none.
func wantFinding(t *testing.T, subject string, found []Diagnostic, want string) {
	t.Helper()
	found = slices.DeleteFunc(found, func(d Diagnostic) bool { return d.Code == codeCapAcrossItems })
	if want == "" && len(found) > 0 || want != "" && (len(found) != 1 || !strings.Contains(found[0].Code+": "+found[0].Message, want)) {
		t.Errorf("%s: want %q, got %v", subject, want, found)
	}
}

func TestCommitAndRevertCompile(t *testing.T) {
	l, found := parseNodes("worktrees: {copy: [.env, c/*.json], setup: npm ci}",
		"a: {type: commit, message: '{{changes.path}}', next: b, on: {unchanged: z}}; b: {type: revert, to: a, next: z}; z: {type: stop, status: incomplete}", Options{})
	if found != nil {
		t.Fatal(found)
	}
	if e := l.Node("a").Edges[0]; e.Kind != OnUnchanged || e.To != "z" || l.Node("b").RevertTo != "a" || !l.Node("z").Incomplete {
		t.Errorf("the nodes are %+v, %+v and %+v", l.Nodes[0], l.Nodes[1], l.Nodes[2])
	}
	if !l.Commits() || !l.ReadsChanges() || l.CallBound().Calls != 0 || len(l.Worktrees.Copy) != 2 || l.Worktrees.Setup != "npm ci" {
		t.Errorf("the loop is %+v", l)
	}
}

func TestWhereARevertMayGo(t *testing.T) {
	for nodes, want := range map[string]string{
		"a: {<<: *p, next: r}; r: {type: revert, to: a}":                                                 "",
		"a: {<<: *p, on: {exit_0: b, exit_non_zero: r}}; b: {<<: *p, next: r}; r: {type: revert, to: b}": "early-revert: r can be reached before the run has entered b: a (exit_non_zero) → r",
		"a: {<<: *p, human: [r], next: b}; b: {<<: *p, next: r}; r: {type: revert, to: b}":               "a (human) → r",
		"a: {type: revert, to: a}": "revert to itself",
		"a: {type: parallel, branches: [b], next: r}; b: {<<: *p}; r: {type: revert, to: b}":              "which is a branch",
		"a: {type: parallel, branches: [b]}; b: {type: commit, message: m}":                               "b cannot be a branch",
		"a: {type: commit, message: m, next: b}; b: {type: commit, message: '{{nodes.a.json.anything}}'}": "a is a commit, and has no json",
	} {
		_, found := parseNodes("", nodes, Options{})
		wantFinding(t, nodes, found, want)
	}
}

func TestCopyPatternsStayInTheProject(t *testing.T) {
	for pattern, want := range map[string]string{
		"a/../b": "", "**/.env": "", "../x": "not a path inside", "a/../../x": "not a path inside", "/etc/x": "not a path inside",
		"~/.npmrc": "not a path inside", "": "not a path inside", "a[": "not a pattern",
	} {
		_, found := parseNodes("worktrees: {copy: ['"+pattern+"']}", "a: {type: stop}", Options{})
		wantFinding(t, pattern, found, want)
	}
}

func TestRequirementsKnowCommitsAndReverts(t *testing.T) {
	const tested = "a: {<<: *p, next: t}; t: {type: command, cmd: t, on: {exit_0: b}}; b: {<<: *p, next: r}; z: {type: stop}; r: {type: revert, next: z, to: "
	const committed = "a: {type: commit, message: m, on: {exit_0: z, unchanged: "
	for _, c := range []struct{ require, nodes, want string }{
		{"t.exit_0, since: [a]", tested + "a}", "without t.exit_0 since a"},
		{"t.exit_0, since: [a]", tested + "b}", ""},
		{"t.exit_0", tested + "a}", ""},
		{"a.exit_0", committed + "z}}; z: {type: stop}", "a (unchanged) → z"},
		{"a.exit_0", committed + "park}}; z: {type: stop}", ""},
	} {
		_, found := parseNodes("require: [{reach: z, after: "+c.require+"}]", c.nodes, Options{})
		wantFinding(t, c.require+" in "+c.nodes, found, c.want)
	}
}

func TestALabelKeepsBracesThatAreNoPlaceholder(t *testing.T) {
	const nodes = "a: {<<: *p, next: g}; g: {type: gate, label: '{{nodes.a.stdout}} {{who}} {{nodes.z.stdout}}', on: {approve: z, reject: z}}; z: {type: stop}"
	for opts, warnings := range map[*Options]int{{}: 2, {Stored: true}: 0} {
		l, found := parseNodes("", nodes, *opts)
		if l == nil || len(found) != warnings {
			t.Fatal(found)
		}
		if got, _ := l.Node("g").LabelText.Render(func(*Ref) (string, error) { return "42", nil }); got != "42 {{who}} {{nodes.z.stdout}}" {
			t.Errorf("the label is %q", got)
		}
	}
}
