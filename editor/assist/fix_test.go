package assist

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// needsJudgement says, for each code that has no fix, why only a person can choose the cure.
func needsJudgement() map[string]string {
	return map[string]string{
		"too-large":          "where to split a loop is a matter of its design",
		"bad-module":         "the mistake is in the hook's code",
		"unsafe-placeholder": "the only mechanical cure would run the value as code, which needs trust in that value",
		"shell-syntax":       "the parser cannot tell what the command was meant to do",
		"recursive-loop":     "either another loop was meant, or the repetition needs an edge and a cap",
		"no-end":             "which result should end the run is the loop's purpose",
		"early-revert":       "going back to another node would throw away other work",
		"broken-requirement": "either the path or the requirement is wrong, and loosening it would remove a safeguard",
	}
}

func besideLoop() map[string]string {
	return map[string]string{
		"/loops/hooks.mts":       "export const check = 1",
		"/loops/p.md":            "Go",
		"/loops/child.loop.yaml": "name: c\nentry: a\ninputs: { required: [who] }\nnodes: { a: { type: stop } }\n",
	}
}

func countMessage(problems []loop.Diagnostic, message string) int {
	return len(slices.DeleteFunc(slices.Clone(problems), func(p loop.Diagnostic) bool { return p.Message != message }))
}

func TestEachFixCuresItsDiagnostic(t *testing.T) {
	for _, c := range fixCases() {
		if strings.HasPrefix(c.text, "a:") {
			c.text = fixHead + c.text
		}
		t.Run(c.code+"/"+c.title, func(t *testing.T) {
			for _, text := range []string{c.text, strings.ReplaceAll(c.text, "\n", "\r\n"), strings.TrimSuffix(c.text, "\n")} {
				checkFix(t, c, text)
			}
		})
	}
}

func checkFix(t *testing.T, c fixCase, text string) {
	t.Helper()
	d := New(pathFor(text), text, besideLoop())
	before := d.problems(text)
	i := slices.IndexFunc(before, func(p loop.Diagnostic) bool { return p.Code == c.code })
	if i < 0 {
		t.Fatalf("the case gives %v", before)
	}
	// Where a fix leaves a value to be typed, the test types the name of a node.
	fixes := d.Fixes(before[i].Span.Start)
	fixed := strings.Replace(chosen(t, text, fixes, c.title), "‸", "done", 1)
	for _, file := range fixes[slices.Index(titles(fixes), c.title)].Files {
		d.open[file.Path] = file.Text + "Go\n"
	}
	if whole := "^" + strings.TrimSuffix(fixed, "\n") + "\n$"; !strings.Contains(whole, c.want) || strings.Contains(text, "# keep") != strings.Contains(fixed, "# keep") {
		t.Fatalf("want %q in:\n%s", c.want, fixed)
	}
	for _, p := range d.problems(fixed) {
		if p.Severity == loop.Error || p.Message == before[i].Message {
			t.Fatalf("%s in:\n%s", p.Message, fixed)
		}
	}
}

func TestEveryCodeHasAFixOrAReasonAndTheManualSaysWhich(t *testing.T) {
	page, _ := os.ReadFile("../../docs/diagnostics.md")
	source, _ := os.ReadFile("../../engine/loop/diagnostic_codes.go")
	codes := regexp.MustCompile(`= "(.*)"`).FindAllStringSubmatch(string(source), -1)
	if len(codes) == 0 {
		t.Fatal("found no codes")
	}
	for _, m := range codes {
		code := m[1]
		hasFix := slices.ContainsFunc(fixCases(), func(c fixCase) bool { return c.code == code })
		if hasFix == (needsJudgement()[code] != "") {
			t.Errorf("%s needs either a case in fixCases or a reason in needsJudgement", code)
		}
		row := regexp.MustCompile("(?m)^\\| `" + code + "`[^|]*\\|[^|]*\\| ([^|]+) \\|").FindStringSubmatch(string(page))
		if row == nil || hasFix == (row[1] == "None") {
			t.Errorf("docs/diagnostics.md is wrong about the quick fix of %s", code)
		}
	}
}

func TestTheFixesForTheCheckersOwnMistakes(t *testing.T) {
	folder, _ := filepath.Abs("../../engine/loop/testdata")
	paths, _ := filepath.Glob(filepath.Join(folder, "*.loop.*"))
	applied := 0
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		d := New(path, string(data), nil)
		before, byLine := d.problems(d.text), map[int][]Change{}
		for _, p := range before {
			line := p.Span.Start.Line
			if _, done := byLine[line]; !done {
				byLine[line] = slices.DeleteFunc(d.Fixes(p.Span.Start), func(c Change) bool { return c.Line != line })
			}
			for _, c := range byLine[line] {
				if c.Detail != p.Message || c.Cursor.Line > 0 || len(c.Files) > 0 || c.Edits[0].Span.File != path {
					continue
				}
				applied++
				checkNoWorse(t, p, c, before, d.problems(d.applyEdits(c.Edits)))
			}
		}
	}
	if applied < 100 {
		t.Errorf("only %d fixes were offered", applied)
	}
}

// checkNoWorse fails if a fix has left its diagnostic, or caused an error. Those that were hidden do not count:
// the ones after a syntax error, in a template that had no instance, or about the whole graph.
func checkNoWorse(t *testing.T, p loop.Diagnostic, c Change, before, after []loop.Diagnostic) {
	t.Helper()
	if countMessage(after, p.Message) >= countMessage(before, p.Message) {
		t.Errorf("%s leaves %s", c.Title, p.Message)
	}
	errors := func(problems []loop.Diagnostic) int {
		return len(slices.DeleteFunc(slices.Clone(problems), func(p loop.Diagnostic) bool { return p.Severity != loop.Error || isGraphError(p.Code) }))
	}
	if !hidesOthers(p.Code) && p.Code != "unknown-template" && errors(after) > errors(before) {
		t.Errorf("%s, for %s, causes an error", c.Title, p.Message)
	}
}

func TestALineWithoutAProblemGetsTheFixesOfTheFile(t *testing.T) {
	var got []string
	for _, c := range New(yamlPath, fixHead+twoNodes, nil).Fixes(loop.Pos{Line: 1, Col: 1}) {
		got = append(got, fmt.Sprint(c.Line, " ", c.Title))
	}
	if !slices.Equal(got, []string{"6 Add visits_per to all 2 nodes", "6 Add visits_per: a to b", "10 Add visits_per: a to c"}) {
		t.Errorf("got %q", got)
	}
}

func BenchmarkFixesAt2000Lines(b *testing.B) {
	text := fixHead + "a: { type: each, items: [x], on: { item: n0, done: done } }\n"
	for i := range 500 {
		text += fmt.Sprintf("  n%d:\n    type: command\n    cmd: make\n    on: { default: n%d }\n", i, i+1)
	}
	d := New(yamlPath, strings.Replace(text, "n500", "a", 1), nil)
	for name, line := range map[string]int{"node": 7, "file": 1} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				d.Fixes(loop.Pos{Line: line, Col: 1})
			}
		})
	}
}

func TestEveryNodeOfAFindingOffersItsFix(t *testing.T) {
	got := titles(New(yamlPath, fixHead+twoNodes, nil).Fixes(loop.Pos{Line: 10, Col: 1}))
	if !slices.Equal(got, []string{"Add visits_per to all 2 nodes", "Add visits_per: a to c"}) {
		t.Errorf("got %q", got)
	}
}

func TestAFixThatWouldDoHarmIsNotOffered(t *testing.T) {
	for _, text := range []string{
		"a: { type: command, cmd: \"echo {{nodes.b.stdout?}}\" }\n  ‸b: { type: command, cmd: ls }\n",
		"a: { type: subloop, loop: ‸bad.loop.yaml }\n",
		"a: { type: command, cmd: \"‸{{{input}}}\", on: { default: done } }\n",
	} {
		text, pos := marked(fixHead + text)
		beside := map[string]string{"/loops/bad.loop.yaml": fixHead + lsNode + "colour: red\n"}
		for _, c := range New(yamlPath, text, beside).Fixes(pos) {
			if !strings.HasPrefix(c.Title, "Remove the node done") {
				t.Errorf("%s is offered for:\n%s", c.Title, text)
			}
		}
	}
}

func TestAMistakeInAPromptFileIsFixedThere(t *testing.T) {
	const path, prompt = "/loops/p.md", "Do\n{{inptu}}\n"
	text, pos := marked(fixHead + promptNode("agent: claude, prompt_file: ‸p.md"))
	fixes := New(yamlPath, text, map[string]string{path: prompt}).Fixes(pos)
	if got := chosen(t, prompt, fixes, "Change to input"); got != "Do\n{{input}}\n" || fixes[0].Edits[0].Span.File != path {
		t.Errorf("got %q from %v", got, fixes)
	}
}

// The rules read the text around a diagnostic, which may be in any state while it is typed.
func TestFixesOfDamagedTextsHaveEditsInOrder(t *testing.T) {
	r, cases := rand.New(rand.NewPCG(1, 2)), fixCases()
	for range 200 {
		text := oneOf(r, cases...).text
		if strings.HasPrefix(text, "a:") {
			text = fixHead + text
		}
		for range 1 + r.IntN(2) {
			at := r.IntN(len(text))
			text = text[:at] + oneOf(r, "", "", "\n", "{", "}", "[", ",", ": ", "- ", "&a ", "*a", `"`, "? ", "\t") + text[min(at+r.IntN(12), len(text)):] + " "
		}
		d := New(pathFor(text), strings.ToValidUTF8(text, ""), besideLoop())
		for _, c := range d.Fixes(loop.Pos{}) {
			end := 0
			for _, e := range c.Edits {
				if d.offset(e.Span.Start) < end {
					t.Fatalf("the edits of %s overlap in:\n%s", c.Title, text)
				}
				end = d.offset(e.Span.End)
			}
		}
	}
}
