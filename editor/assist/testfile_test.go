package assist

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

const (
	testedChild = `name: child
inputs: { required: [task], optional: [{ name: mode, choices: [fast, slow] }] }
outputs: { said: "{{nodes.work.stdout}}" }
entry: work
nodes:
  work: { type: command, cmd: "echo {{inputs.task}}", on: { exit_0: sign, exit_non_zero: park } }
  sign:
    type: gate
    ask: [{ name: channel, choices: [stable, beta] }]
    on: { approve: done, reject: work, later: done }
  done: { type: stop }
`
	testedParent = `name: parent
defaults: { on_error: park }
entry: work
nodes:
  work: { type: command, cmd: ls, next: many }
  many: { type: subloop, loop: sub/child.loop.yaml, with: { task: a }, next: done }
  done: { type: stop }
`
	childTest = "\ufeffloop: ../sub/child.loop.yaml\r\ncases:\r\n  - name: work\r\n    inputs: { task: work }\r\n" +
		"    play: &play\r\n      work: [{ exit: 1 }, { move: work }, { stdout: work }]\r\n      'sign': [{ status: later, values: { channel: beta } }]\r\n" +
		"    expect: { path: [work, work, sign, done], outputs: { said: work } }\r\n" +
		"  - { name: again, inputs: { task: b }, play: *play, expect: { prompts: { work: echo b } } }"
	parentTest = `loop: parent.loop.yaml
cases:
  - name: through the child
    play:
      work: [{ exit: 0 }]
      many: [play]
      many/work: [{ exit: 0 }]
      many/sign: [{ status: later, values: { channel: stable } }]
    expect:
      path: [work, many, done]
      prompts: { many: "task: a", many/work: echo a }
`
	caseHead = "loop: sub/child.loop.yaml\ncases:\n  - name: a\n"
)

// testedProject writes a repository with a parent, its child and a test of each, and returns its folder.
func testedProject(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	writeTexts(t, dir, map[string]string{
		".git/HEAD": "", "sub/child.loop.yaml": testedChild, "tests/other.test.yaml": childTest, "parent.loop.yaml": testedParent, "parent.test.yaml": parentTest,
	})
	return dir
}

func writeTexts(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func readDocument(t *testing.T, path string, open map[string]string) *Document {
	t.Helper()
	s, err := (&Document{open: open}).readFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return New(path, s.text, open)
}

// renamedTexts renames the name at an offset, and returns the new texts of the files that changed.
func renamedTexts(t *testing.T, d *Document, at int, name string) (map[string]string, error) {
	t.Helper()
	edits, err := d.Rename(d.pos(at), name)
	texts := map[string]string{}
	for path := range edits {
		s, _ := d.readFile(path)
		texts[path] = s.applyEdits(edits[path])
	}
	return texts, err
}

func wantPassing(t *testing.T, what, path string, open map[string]string) {
	t.Helper()
	if d := readDocument(t, path, open); d.problems(d.text) != nil {
		t.Errorf("%s: %s has %v", what, filepath.Base(path), d.problems(d.text))
	}
}

func TestCompletionInATestFile(t *testing.T) {
	dir := testedProject(t)
	parentHead := strings.Replace(caseHead, "sub/child", "parent", 1)
	open := map[string]string{filepath.Join(dir, "parent.loop.yaml"): testedParent + "  unsaved: { type: stop }\n"}
	for _, c := range []struct{ text, title, want string }{
		{"‸", "Start a test file", "loop: parent.loop.yaml\ncases:\n  - name: ‸"},
		{"loop: parent.l‸", "loop.yaml", "loop: parent.loop.yaml‸"},
		{"loop: x\nc‸", "cases", "cases:\n  - name: ‸\n    play:"},
		{caseHead + "    pl‸", "play", "    play:\n      ‸"},
		{caseHead + "  - n‸", "name", "  - name: ‸"},
		{caseHead + "    play:\n      s‸", "sign", "sign: [‸]"},
		{caseHead + "    play:\n      s‸: [approve]", "sign", "sign‸: [approve]"},
		{caseHead + "    play:\n      sign: [l‸]", "later", "[later‸]"},
		{caseHead + "    play:\n      sign:\n        - r‸", "reject", "- reject‸"},
		{caseHead + "    play:\n      work: [‸]", "exit 1", "[{ exit: 1 }‸]"},
		{caseHead + "    play:\n      work: [{ std‸ }]", "stdout", "{ stdout: ‸ }"},
		{caseHead + "    play:\n      work: [{ move: s‸ }]", "sign", "move: sign‸"},
		{caseHead + "    play:\n      sign: [{ values: { ‸ } }]", "channel", "channel: ‸"},
		{caseHead + "    play:\n      sign: [{ values: { channel: b‸ } }]", "beta", "beta‸"},
		{caseHead + "    inputs: { t‸ }", "task", "task: ‸"},
		{caseHead + "    inputs: { mode: ‸ }", "slow", "slow‸"},
		{caseHead + "    expect:\n      status: pa‸", "parked", "parked‸"},
		{caseHead + "    expect:\n      outputs: { ‸ }", "said", "said: ‸"},
		{parentHead + "    expect:\n      path: [work, u‸", "unsaved", "unsaved‸"},
		{parentHead + "    play:\n      ma‸", "many/sign", "many/sign: [‸]"},
		{parentHead + "    play:\n      many/s‸", "sign", " many/sign: [‸]"},
		{parentHead + "    play:\n      many/sign: [a‸]", "approve", "[approve‸]"},
		{parentHead + "    play:\n      many: [{ outputs: { s‸ } }]", "said", "said: ‸"},
		{"preset: fix-u‸", "fix-until-green", "green‸"},
	} {
		text, pos := marked(c.text)
		if got := chosen(t, text, CompleteWith(filepath.Join(dir, "parent.test.yaml"), text, pos, open).Items, c.title); !strings.Contains(got, c.want) {
			t.Errorf("%q became %q", c.text, got)
		}
	}
}

func TestHelpAndDefinitionsInATestFile(t *testing.T) {
	d := readDocument(t, filepath.Join(testedProject(t), "parent.test.yaml"), nil)
	for _, c := range []struct{ at, help, place string }{
		{"parent.loop", "The loop file", "parent.loop.yaml:1"},
		{"work: [", "type command. Results: exit 0, exit 1", "parent.loop.yaml:5"},
		{"many/sign", "Results: approve, reject, later", "parent.loop.yaml:6"},
		{"sign: [", "type gate", "child.loop.yaml:7"},
		{"later", "Leads to done", "child.loop.yaml:10"},
		{"channel", "(stable, beta)", "child.loop.yaml:9"},
		{"task: a", "last prompt", "child.loop.yaml:2"},
	} {
		pos := d.pos(strings.Index(d.text, c.at) + 1)
		to, err := d.Definition(pos)
		if place := fmt.Sprintf("%s:%d", filepath.Base(to.File), to.Start.Line); err != nil || place != c.place || !strings.Contains(d.Help(pos), c.help) {
			t.Errorf("%s leads to %s (%v), with the help %q", c.at, place, err, d.Help(pos))
		}
	}
}

func TestNoPlaceInAHalfTypedTestFilePanics(t *testing.T) {
	path := filepath.Join(testedProject(t), "parent.test.yaml")
	for end := 0; end < len(parentTest); end += 2 {
		d := New(path, parentTest[:end], nil)
		pos := d.pos(end)
		d.Help(pos)
		d.NextBlank(pos)
		_, _ = d.Definition(pos)
		d.Creation(pos)
		if offers := d.Extractions(d.pos(0), pos); offers != nil {
			t.Fatalf("a test file offers %v", offers)
		}
		for _, c := range slices.Concat(Complete(path, d.text, pos).Items, d.Snippets(), d.Fixes(pos)) {
			if len(c.Edits) == 0 {
				t.Fatalf("%s changes nothing in %q", c.Title, d.text)
			}
		}
	}
}

func TestATestFileIsCheckedAgainstTheUnsavedLoopAndFixed(t *testing.T) {
	dir := testedProject(t)
	path, parent := filepath.Join(dir, "parent.test.yaml"), filepath.Join(dir, "parent.loop.yaml")
	open := map[string]string{parent: strings.ReplaceAll(testedParent, "work", "list")}
	_, found := Check(path, parentTest, open)
	if len(found) != 2 || !strings.Contains(found[0].Message, `no node "work"`) {
		t.Fatalf("the diagnostics are %v", found)
	}
	fix := New(path, parentTest, open).Fixes(found[0].Span.Start)[0]
	open[path] = newSource(path, parentTest).applyEdits(fix.Edits)
	wantPassing(t, fix.Title, path, open)

	open[parent] = strings.Replace(testedParent, "next: many", "next: nowhere", 1)
	_, found = Check(path, parentTest, open)
	if len(found) != 1 || found[0].Severity != loop.Error || !strings.Contains(found[0].Suggestion, "nowhere") {
		t.Errorf("with a broken loop, the diagnostics are %v", found)
	}
}

func TestTheTestFieldsAreThoseOfTheParser(t *testing.T) {
	top := testFields()
	oneCase := fieldOf(top, "", "cases").Elem
	for text, f := range map[string]*loop.Field{
		"zz: 1": top, "cases: [{ zz: 1 }]": oneCase, "cases: [{ expect: { zz: 1 } }]": fieldOf(oneCase, "", "expect"),
		"cases: [{ play: { a: [{ zz: 1 }] } }]": fieldOf(oneCase, "", "play").Elem.Elem,
	} {
		_, found := Check("/a.test.yaml", text, nil)
		at := slices.IndexFunc(found, func(d loop.Diagnostic) bool { return strings.Contains(d.Message, "zz") })
		want := strings.Split(strings.TrimPrefix(found[at].Suggestion, "use one of "), ", ")
		if strings.Contains(text, "play") {
			want = append(want, "option") // The parser lists it only beside an answer.
		}
		var got []string
		for _, sub := range f.Fields {
			got = append(got, sub.Name)
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Errorf("in %s the parser takes %v, and the table has %v", text, want, got)
		}
	}
}

func TestARenameFollowsIntoTestsAndParents(t *testing.T) {
	dir := testedProject(t)
	for _, c := range []struct {
		file, at string
		files    int
	}{
		{"sub/child.loop.yaml", "work: {", 3}, {"sub/child.loop.yaml", "later", 3}, {"sub/child.loop.yaml", "channel", 3},
		{"sub/child.loop.yaml", "task]", 4}, {"tests/other.test.yaml", "sign", 3}, {"tests/other.test.yaml", "task", 4},
		{"parent.test.yaml", "work: [", 2}, {"parent.test.yaml", "many/work", 2}, {"parent.test.yaml", "work: echo", 3},
	} {
		d := readDocument(t, filepath.Join(dir, c.file), nil)
		texts, err := renamedTexts(t, d, strings.Index(d.text, c.at), "né-w")
		if err != nil || len(texts) != c.files {
			t.Errorf("%v changed %d files: %v", c, len(texts), err)
		}
		wantPassing(t, c.at, filepath.Join(dir, "parent.test.yaml"), texts)
		wantPassing(t, c.at, filepath.Join(dir, "tests/other.test.yaml"), texts)
	}
}

func TestARenameThatWouldFailATestIsRefused(t *testing.T) {
	dir := testedProject(t)
	d := readDocument(t, filepath.Join(dir, "sub/child.loop.yaml"), nil)
	writeTexts(t, dir, map[string]string{"parent.test.yaml": strings.Replace(parentTest, `"task: a"`, `["task: a", "sk: a"]`, 1)})
	if _, err := renamedTexts(t, d, strings.Index(d.text, "task]"), "job"); err == nil || !strings.Contains(err.Error(), "line 11 of parent.test.yaml") {
		t.Errorf("the error is %v", err)
	}
}

func TestRenamingAnyNodeOfAnExampleKeepsItsTestsPassing(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	writeTexts(t, dir, map[string]string{".git/HEAD": ""})
	tests, _ := fs.Glob(os.DirFS(dir), "*"+rehearse.Suffix)
	deeper, _ := fs.Glob(os.DirFS(dir), "*/*"+rehearse.Suffix)
	plays := map[string][]string{} // from a loop file to the tests that play it
	var loops []string
	for _, name := range append(tests, deeper...) {
		d := readDocument(t, filepath.Join(dir, name), nil)
		if d.tested.preset {
			continue
		}
		loops = append(loops, d.tested.path)
		for path := range d.tested.model().Sources {
			plays[path] = append(plays[path], d.path)
		}
	}
	random, letters, done := rand.New(rand.NewPCG(20, 1)), []rune("abcXYZ019_-"), 0
	for _, path := range loops {
		open := map[string]string{} // The renames of one loop build on each other.
		for _, id := range readDocument(t, path, nil).declared(node) {
			name := "n"
			for range 3 + random.IntN(12) {
				name += string(letters[random.IntN(len(letters))])
			}
			d := readDocument(t, path, open)
			at := slices.IndexFunc(d.names, func(m mention) bool { return m.declares && m.symbol == symbol{node, id} })
			if d.names[at].generated {
				continue
			}
			texts, err := renamedTexts(t, d, d.names[at].start, name)
			if err != nil {
				t.Errorf("%s of %s: %v", id, filepath.Base(path), err)
				continue
			}
			open, done = withTexts(open, texts), done+1
			for _, test := range plays[path] {
				wantPassing(t, id+" as "+name, test, open)
			}
		}
	}
	t.Logf("%d nodes of %d loops", done, len(loops))
	if done < 50 {
		t.Errorf("only %d nodes were renamed", done)
	}
}

func BenchmarkTestFileOf2000Lines(b *testing.B) {
	open := map[string]string{"/loops/sub/child.loop.yaml": testedChild}
	oneCase := "  - name: a\n    inputs: { task: a }\n    play:\n      work: [{ exit: 0 }]\n      sign: [{ status: later, values: { channel: beta } }]\n" +
		"    expect:\n      path: [work, sign, done]\n      status: ok\n"
	text := "loop: sub/child.loop.yaml\ncases:\n" + strings.Repeat(oneCase, 250)
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			if _, found := Check("/loops/a.test.yaml", text, open); found != nil {
				b.Fatal(found)
			}
		}
	})
	b.Run("complete", func(b *testing.B) {
		for b.Loop() {
			if len(CompleteWith("/loops/a.test.yaml", text, loop.Pos{Line: 6, Col: 7}, open).Items) == 0 {
				b.Fatal("nothing is offered")
			}
		}
	})
}
