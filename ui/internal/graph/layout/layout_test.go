package layout

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/loopdesk/loopdesk/engine/loop"
)

var update = flag.Bool("update", false, "rewrite the golden drawings")

// sketch builds a loop from lines of "id kind label>target...". The first node
// is the entry, and a target that begins with ? asks first.
func sketch(text string) *loop.Loop {
	kinds := map[string]loop.EdgeKind{
		"exit_0": loop.OnExitZero, "exit_non_zero": loop.OnExitNonZero, "next": loop.OnNext,
		"on_error": loop.OnError, "on_cap": loop.OnCap, "human": loop.OnHuman, "item": loop.OnItem, "done": loop.OnDone,
	}
	l := &loop.Loop{}
	for line := range strings.Lines(strings.TrimSpace(text)) {
		fields := strings.Fields(line)
		n := &loop.Node{ID: fields[0], Kind: loop.Kind(fields[1])}
		for _, field := range fields[2:] {
			e := loop.Edge{Kind: loop.OnOutcome}
			e.Label, e.To, _ = strings.Cut(field, ">")
			e.To, e.Ask = strings.CutPrefix(e.To, "?")
			if kind, ok := kinds[e.Label]; ok {
				e.Kind = kind
			}
			n.Edges = append(n.Edges, e)
		}
		l.Nodes = append(l.Nodes, n)
	}
	l.Entry = l.Nodes[0].ID
	return l
}

// fixLoops returns a chain of tests, each with its fix, and a stop.
func fixLoops(tests int, extra string) string {
	var text strings.Builder
	for i := range tests {
		fmt.Fprintf(&text, "test-%d command exit_0>test-%d exit_non_zero>fix-%[1]d\n", i, i+1)
		fmt.Fprintf(&text, "fix-%d prompt next>test-%[1]d %s\n", i, extra)
	}
	return text.String() + fmt.Sprintf("test-%d stop\n", tests)
}

func shapes() map[string]string {
	return map[string]string{
		"feature": `
			plan prompt ok>sign-off needs-decisions>?plan blocked> on_cap>
			sign-off gate approve>build reject>plan
			build prompt on_error> next>test human>plan
			test command exit_0>done exit_non_zero>fix
			fix prompt on_error> next>test
			done stop`,
		"test-fix": `
			test command exit_0>done exit_non_zero>fix
			fix prompt next>test
			done stop`,
		"fix-chain": "build prompt on_error>failed next>test-0\n" + fixLoops(3, "on_error>failed on_cap>failed") + "failed stop",
		"nested": `
			plan prompt next>build
			build prompt next>test
			test command exit_0>review exit_non_zero>diagnose
			diagnose prompt next>fix
			fix prompt next>test on_cap>plan
			review prompt good>ship changes>build rethink>plan
			ship gate approve>done reject>build
			done stop`,
		"branches": `
			triage prompt bug>reproduce feature>design duplicate>done
			reproduce command exit_0>done exit_non_zero>patch
			design prompt next>patch
			patch prompt next>verify
			verify command exit_0>done exit_non_zero>verify
			done stop`,
		"unreachable": `
			work prompt next>done
			done stop human>polish
			lost prompt next>stray
			stray command exit_0>done exit_non_zero>lost
			polish prompt next>work`,
		"ten-nodes": "plan prompt on_error> next>test-0\n" +
			strings.ReplaceAll(fixLoops(4, "on_error> on_cap>"), "command", "command on_cap>"),
	}
}

func TestEverydayShapes(t *testing.T) {
	for name, text := range shapes() {
		t.Run(name, func(t *testing.T) {
			g := New(sketch(text))
			golden(t, name, g.String())
			if len(g.rows) > 40 || g.width > 35 {
				t.Errorf("%d columns by %d rows do not fit a small pane", g.width, len(g.rows))
			}
		})
	}
}

func TestListsAndBranches(t *testing.T) {
	l := sketch(`
		tasks each item>build done>done
		build prompt next>reviews
		reviews parallel exit_0>tasks exit_non_zero>failed
		style prompt
		lint command
		failed stop
		done stop`)
	l.Nodes[2].Branches, l.Nodes[5].Failed = []string{"lint", "style"}, true
	l.Nodes[3].Parent, l.Nodes[4].Parent = "reviews", "reviews"
	golden(t, "list", New(l).String())
}

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name+".txt")
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got != string(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestUsersTextStaysInItsCells(t *testing.T) {
	long := "start-" + strings.Repeat("長", 500) + "-end"
	l := sketch("a\x1b[2J prompt 良い>" + long + "\n" + long + " prompt \u202eback>a\x1b[2J")
	l.Nodes[0].Edges = append(l.Nodes[0].Edges, loop.Edge{
		Kind: loop.OnStdout, Label: "stdout_matches", Pattern: &loop.Pattern{Source: "A\nB"},
	})
	g := New(l)
	golden(t, "odd-text", g.String())
	for line := range strings.Lines(g.String()) {
		if width := uniseg.StringWidth(line); width != g.width {
			t.Errorf("the lane is at %d, not %d, in %q", width, g.width, line)
		}
	}
}

func TestALongLoopIsNoWiderThanItsNamesNeed(t *testing.T) {
	g := New(sketch(fixLoops(10_000, "on_cap>test-0")))
	if tests := strings.Count(g.String(), "□"); tests != 10_000 || g.width > 36 {
		t.Errorf("got %d tests in %d columns", tests, g.width)
	}
}

func TestASharedFixStandsByItsTests(t *testing.T) {
	g := New(sketch(`
		build command exit_0>lint exit_non_zero>diagnose
		lint command exit_0>test-0 exit_non_zero>diagnose
		diagnose prompt next>mend
		mend prompt next>build
		` + fixLoops(100, "")))
	if text := g.String(); strings.Index(text, "○ mend") > strings.Index(text, "□ test-0") {
		t.Errorf("the fix is far from its tests in\n%s", text)
	}
}

func BenchmarkNew(b *testing.B) {
	for _, nodes := range []int{200, 20_000} {
		l := sketch(fixLoops(nodes/2, "on_error> on_cap>test-0"))
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			for b.Loop() {
				New(l)
			}
		})
	}
}

func TestConditionsAndTheFinallyNode(t *testing.T) {
	l := sketch(`
		reviews parallel exit_0>good
		tidy command
		style prompt
		lint command
		good if then>done else>fix
		fix prompt next>reviews
		done stop
		lost stop`)
	l.Finally, l.Nodes[0].Branches, l.Nodes[0].Enough = "tidy", []string{"lint", "style"}, 1
	l.Nodes[2].Parent, l.Nodes[3].Parent = "reviews", "reviews"
	l.Nodes[2].When = &loop.Expression{Text: "inputs.mode !=\n  'quick'"}
	l.Nodes[4].Test = &loop.Expression{Text: "nodes.style.json.score >= 8 && nodes.lint.exit_code == 0"}
	golden(t, "conditions", New(l).String())
}
