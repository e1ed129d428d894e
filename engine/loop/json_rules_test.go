package loop

import (
	"os"
	"strings"
	"testing"
)

// editedJSON returns the good JSON loop with each old text replaced by the new one after it.
func editedJSON(t *testing.T, edits ...string) []byte {
	t.Helper()
	good, err := os.ReadFile(goodJSON)
	if err != nil {
		t.Fatal(err)
	}
	text := strings.NewReplacer(edits...).Replace(string(good))
	if text == string(good) {
		t.Fatalf("%q changes nothing", edits)
	}
	return []byte(text)
}

func TestTheJSONDialectAccepts(t *testing.T) {
	for _, edits := range [][]string{
		{`"diff": {`, `"notes v1.2": { "file": "n" }, "diff": {`},
		{`"plan": { "file"`, `"the.plan": { "file"`, `"writes": "plan"`, `"writes": "the.plan"`, `["plan", "diff"]`, `["diff"]`},
		{`["branch"]`, `["subject", "branch", "branch"]`},
		{`"opens": 2`, `"opens": 2.0`},
		{`"opens": 2`, `"opens": 1e2`},
		{`"plan.ok": "review",`, `"plan.ok": "nowhere", "plan.ok": "review",`},
		{`"Is the plan right?"`, `" "`},
		{`"Is the plan right?"`, `"Is {{this}} or {{ right?"`},
		{`"planner"`, `"team:planner v2"`},
		{`"planner"`, `"claude"`},
		{`"done"`, `"abort"`},
		{`"done"`, `"x-done"`},
		{`"done": {}`, `"done": {}, "unused": {}`},
		{`"build.ok": "done"`, `"build.ok": "build"`},
		{`"review.reject": "plan"`, `"review.reject": "review"`},
		{`unsure`, `OK`},
		{`unsure`, `on_cap`},
		{`"build": ["plan"]`, `"build": ["build", "review", "done", "done"], "done": [], "plan": ["plan"]`},
		{`"build.blocked": "plan"`, `"build.blocked": "plan", "plan.blocked": "park"`},
	} {
		if l, found := Parse(goodJSON, editedJSON(t, edits...), Options{}); l == nil {
			t.Errorf("%q: %v", edits, found)
		}
	}
}

func TestTheJSONDialectRefuses(t *testing.T) {
	for _, c := range []struct {
		code  string
		edits []string
	}{
		{codeBadName, []string{`"done"`, `"valueOf"`}},
		{codeBadName, []string{`"done"`, `"prêt"`}},
		{codeBadName, []string{`"branch"`, `"__proto__"`}},
		{codeBadName, []string{`unsure`, `constructor`}},
		{codeBadName, []string{`"diff": {`, `"toString": { "file": "n" }, "diff": {`}},
		{codeBadName, []string{`"diff"`, `"the.diff"`}},
		{codeBadValue, []string{`main.mts#later`, `open.mjs#much-later`}},
		{codeBadFileName, []string{`diff.txt`, `diff..txt`}},
		{codeBadFileName, []string{`Q-{n}.md`, `Q..{n}`}},
		{codeBadTarget, []string{`"build.blocked": "plan"`, `"build.blocked": "plan", "*.ok": { "ask": "done" }`}},
	} {
		text := editedJSON(t, c.edits...)
		if l, found := Parse(goodJSON, text, Options{}); l != nil || found[0].Code != c.code {
			t.Errorf("%q gives %v, want %s", c.edits, found, c.code)
		}
		if l, found := Parse(goodJSON, text, Options{Stored: true}); l == nil {
			t.Errorf("a run that began with %q does not open: %v", c.edits, found)
		}
	}
}

func TestAnArtifactMayHaveAnyNameThatIsFree(t *testing.T) {
	for _, name := range []string{"state.json", "Summary.json", "trace.json", ".notes", "01-plan.log", "1-other.log", "1-plan.md", "{attempt}-tests.log", "supervisor", "changes", "a{b}.md", "né là.txt"} {
		if l, found := Parse(goodJSON, editedJSON(t, "diff.txt", name, `, "diff"]`, "]"), Options{}); l == nil {
			t.Errorf("%s: %v", name, found)
		}
	}
	for name, use := range map[string]string{
		"Run.json": "view", "events.ndjson": "journal", ".store": "copies", ".drive.lock": "lock", ".setup.log": "logs", ".driver.log": "logs",
		"12-plan.log": "visit of plan", "{attempt}-Build.stdout": "visit of build", "3-plan.2.raw": "visit of plan",
	} {
		l, found := Parse(goodJSON, editedJSON(t, "diff.txt", name, `, "diff"]`, "]"), Options{})
		if l != nil || found[0].Code != codeFileCollision || !strings.Contains(found[0].Message, use) {
			t.Errorf("%s gives %v", name, found)
		}
	}
}

func TestAFolderThatTheLoopNeedsIsNoArtifact(t *testing.T) {
	for name, need := range map[string]string{
		"changes":    `nodes: { a: { type: command, cmd: "cat {{changes.path}}" } }`,
		"supervisor": "nodes: { a: { type: stop } }\nsupervisor: { agent: claude }",
	} {
		l, found := Parse("a.loop.yaml", []byte("name: a\nentry: a\nartifacts: { it: { file: "+name+" } }\n"+need), Options{})
		if l != nil || found[len(found)-1].Code != codeFileCollision {
			t.Errorf("%s gives %v", name, found)
		}
	}
}

func TestNextMayBeNull(t *testing.T) {
	for _, next := range []string{"null", "~", ""} {
		l, found := Parse("a.loop.yaml", []byte("name: a\nentry: a\nnodes:\n  a:\n    type: command\n    cmd: make\n    next: "+next+"\n"), Options{})
		if l == nil || l.Node("a").Edges != nil {
			t.Errorf("next: %s gives %v", next, found)
		}
	}
}
