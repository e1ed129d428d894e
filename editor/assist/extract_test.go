package assist

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// changed returns the texts, by path, of the files that a change creates or edits.
func changed(t *testing.T, d *Document, c Change) map[string]string {
	t.Helper()
	texts, edits := map[string]string{}, map[string][]loop.Edit{}
	for _, f := range c.Files {
		texts[f.Path] = f.Text
	}
	for _, e := range c.Edits {
		edits[e.Span.File] = append(edits[e.Span.File], e)
	}
	for path := range edits {
		s, err := d.readFile(path)
		if path == d.path {
			s, err = d.source, nil
		}
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = s.applyEdits(edits[path])
	}
	return texts
}

// extract makes the extraction whose title ends in kind, of the text between « and ».
func extract(t *testing.T, text, kind string, open map[string]string) (map[string]string, error) {
	t.Helper()
	start, end := strings.Index(text, "«"), strings.Index(text, "»")-len("«")
	d := New("/none/a.loop.yaml", strings.NewReplacer("«", "", "»", "").Replace(text), open)
	for _, x := range d.Extractions(d.pos(start), d.pos(end)) {
		if strings.HasSuffix(x.Title, kind) {
			c, err := x.Make(x.Name)
			return changed(t, d, c), err
		}
	}
	t.Fatalf("no extraction to a %s in:\n%s", kind, text)
	return nil, nil
}

func wantTexts(t *testing.T, got map[string]string, err error, want map[string]string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range want {
		if have := got["/none/"+name]; have != text {
			t.Errorf("%s holds:\n%s\nwant:\n%s", name, have, text)
		}
	}
}

func TestAnExtractedPromptStaysTheSame(t *testing.T) {
	const head = "name: a\nentry: ask\nnodes:\n  ask:\n    type: prompt\n    agent: claude\n"
	for source, want := range map[string]string{
		"Say {{input}} # why":                 "Say {{input}}",
		`"a\tb\n {{'{{'}}" # why`:             "a\tb\n {{'{{'}}",
		"| # why\n      one\n\n        # two": "one\n\n  # two\n",
		">- # why\n      one\n      two":      "one two",
	} {
		got, err := extract(t, head+"    «»prompt: "+source+"\n    terminal: true\n", "file", nil)
		name := "prompts/ask.md"
		if source[0] == '"' {
			name = `"` + name + `"`
		}
		wantTexts(t, got, err, map[string]string{"prompts/ask.md": want, "a.loop.yaml": head + "    prompt_file: " + name + " # why\n    terminal: true\n"})
	}
}

func TestAnExtractionReplacesNoFile(t *testing.T) {
	d := New("/none/a.loop.yaml", "name: a\nentry: ask\nnodes:\n  ask: { type: prompt, agent: claude, prompt: Hello }\n", map[string]string{"/none/prompts/ask.md": "Mine"})
	x := d.Extractions(loop.Pos{Line: 4, Col: 4}, loop.Pos{Line: 4, Col: 4})[0]
	if _, err := x.Make("prompts/ask.md"); err == nil || x.Name != "prompts/ask-2.md" {
		t.Errorf("the name is %s, and the error %v", x.Name, err)
	}
}

const loopToSplit = `name: a
entry: list
inputs: { required: [who] }
defaults: { agent: claude, on_error: park }
sessions: { fixer: {} }
nodes:
  list: { type: command, cmd: ls, next: test }
«  # Runs the tests.
  test:
    type: command
    cmd: ./test {{nodes.list.stdout}} {{inputs.who}}
    on: { exit_0: report, exit_non_zero: fix }
  # --- Repairs ---
  fix:
    type: prompt
    session: fixer
    max_visits: 2
    on_cap: undo
    prompt: |
      Mend {{nodes.test.stdout}}
    next: test
»  report: { type: prompt, prompt_file: report.md, terminal: true }
  undo: { type: command, cmd: "echo {{nodes.test.exit_code}}", terminal: true }
`

func reportPrompt() map[string]string {
	return map[string]string{"/none/report.md": "Sum up {{nodes.test.stdout}}"}
}

func TestNodesBecomeATemplate(t *testing.T) {
	got, err := extract(t, loopToSplit, "template", reportPrompt())
	wantTexts(t, got, err, map[string]string{"a.loop.yaml": `name: a
entry: list
inputs: { required: [who] }
defaults: { agent: claude, on_error: park }
sessions: { fixer: {} }
templates:
  test-group:
    params: [suffix, to-report, to-undo]
    nodes:
      # Runs the tests.
      test{{suffix}}:
        type: command
        cmd: ./test {{nodes.list.stdout}} {{inputs.who}}
        on: { exit_0: {{to-report}}, exit_non_zero: fix{{suffix}} }
      # --- Repairs ---
      fix{{suffix}}:
        type: prompt
        session: fixer
        max_visits: 2
        on_cap: {{to-undo}}
        prompt: |
          Mend {{nodes.test{{suffix}}.stdout}}
        next: test{{suffix}}
instances:
  - { template: test-group, vars: { suffix: "", to-report: report, to-undo: undo } }
nodes:
  list: { type: command, cmd: ls, next: test }
  report: { type: prompt, prompt_file: report.md, terminal: true }
  undo: { type: command, cmd: "echo {{nodes.test.exit_code}}", terminal: true }
`})
}

func TestATemplateFollowsTheAnchorThatItUses(t *testing.T) {
	const head = "name: a\nentry: one\nnodes:\n  one: { type: command, cmd: &list ls, next: two }\n"
	got, err := extract(t, head+"«  two: { type: command, cmd: *list }»", "template", nil)
	if err != nil || !strings.HasPrefix(got["/none/a.loop.yaml"], head+"templates:\n") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestNodesBecomeASubloop(t *testing.T) {
	got, err := extract(t, loopToSplit, "subloop", reportPrompt())
	wantTexts(t, got, err, map[string]string{
		"report.md": "Sum up {{nodes.test-loop.json.test-stdout}}",
		"a.loop.yaml": `name: a
entry: list
inputs: { required: [who] }
defaults: { agent: claude, on_error: park }
nodes:
  list: { type: command, cmd: ls, next: test-loop }
  test-loop:
    type: subloop
    loop: test-loop.loop.yaml
    with:
      list-stdout: "{{nodes.list.stdout}}"
      who: "{{inputs.who}}"
    on: { exit_0: report, exit_non_zero: undo }
  report: { type: prompt, prompt_file: report.md, terminal: true }
  undo: { type: command, cmd: "echo {{nodes.test-loop.json.test-exit_code}}", terminal: true }
`,
		"test-loop.loop.yaml": `name: test-loop
entry: test
defaults: { agent: claude, on_error: park, on_cap: park }
sessions: { fixer: {} }
inputs:
  optional: [list-stdout, who]
outputs:
  test-exit_code: "{{nodes.test.exit_code}}"
  test-stdout: "{{nodes.test.stdout}}"
nodes:
  # Runs the tests.
  test:
    type: command
    cmd: ./test {{inputs.list-stdout}} {{inputs.who}}
    on: { exit_0: report, exit_non_zero: fix }
  # --- Repairs ---
  fix:
    type: prompt
    session: fixer
    max_visits: 2
    on_cap: undo
    prompt: |
      Mend {{nodes.test.stdout}}
    next: test
  report: { type: stop }
  undo: { type: stop, status: failed }
`})
}

func TestASubloopInAListKeepsTheBoundOnAgentCalls(t *testing.T) {
	const text = `name: a
entry: all
defaults: { agent: claude, on_error: park }
nodes:
  all: { type: each, items: [a, b], on: { item: test, done: done } }
«  test: { type: command, cmd: make, visits_per: all, on: { exit_0: say, exit_non_zero: fix } }
  fix: { type: prompt, prompt: "{{nodes.all.item}} {{nodes.test.this_item.stdout}}", visits_per: all, max_visits: 3, next: test }
»  say: { type: command, cmd: "echo {{nodes.fix.this_item.stdout?}}", visits_per: all, next: all }
  done: { type: stop }
`
	got, err := extract(t, text, "subloop", nil)
	if err != nil {
		t.Fatal(err)
	}
	before, _ := loop.Parse("/none/a.loop.yaml", []byte(strings.NewReplacer("«", "", "»", "").Replace(text)), loop.Options{})
	after, _ := loop.Parse("/none/a.loop.yaml", []byte(got["/none/a.loop.yaml"]), loop.Options{Unsaved: got})
	if before.CallBound().String() != after.CallBound().String() {
		t.Errorf("the bound was %s, and is %s with %q", before.CallBound(), after.CallBound(), got)
	}
}

func TestASubloopThatWouldRunOtherwiseIsRefused(t *testing.T) {
	const undo = `undo: { type: command, cmd: "echo {{nodes.test.exit_code}}", terminal: true }`
	for _, c := range []struct{ old, now, reason string }{
		{"next: test }", "on: { exit_0: test, exit_non_zero: fix } }", "one way in"},
		{"    next: test\n", "    on: { exit_0: test, exit_non_zero: list }\n", "one or two ways out"},
		{"    next: test\n", "    next: undo\n", "one way out for success"},
		{"    next: test\n", "    terminal: true\n", "fix can end the run"},
		{"    next: test\n", "    next: test\n    human: [undo]\n", "a person's move"},
		{"report.md, terminal", "report.md, session: fixer, terminal", "share the session fixer"},
		{"report.md, terminal: true", "report.md, next: test", "can come back to test"},
		{", on_error: park", "", "a failure of fix is not handled"},
		{"Mend", "{{changes}}", "only the changes of the child"},
		{"nodes:\n", "require: [{ reach: report, after: test.exit_0 }]\nnodes:\n", "cannot be proved"},
		{undo, `undo: { type: if, test: "nodes.test.exit_code == 1", then: report, else: park }`, "the condition of undo"},
		{"cmd: ls,", "cmd: ls, colour: red,", "correct line 7 first"},
	} {
		_, err := extract(t, strings.Replace(loopToSplit, c.old, c.now, 1), "subloop", reportPrompt())
		if err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("with %q the error is %v, want %q", c.now, err, c.reason)
		}
	}
}

// Whatever is selected in the examples, an extraction is refused or gives a loop that checks and keeps each comment.
func TestAnyExtractionFromTheExamplesChecks(t *testing.T) {
	paths, _ := filepath.Glob("../../examples/*.loop.yaml")
	made := map[string]int{}
	for _, path := range paths {
		path, _ = filepath.Abs(path)
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		d := New(path, string(text), nil)
		nodes := touchedMembers(d.root.Get("nodes"), 0, len(d.text))
		for i, first := range nodes {
			last := nodes[min(i+i%3, len(nodes)-1)]
			for _, x := range d.Extractions(d.pos(first.Start), d.pos(last.End)) {
				if c, err := x.Make(x.Name); err == nil {
					made[x.Title[strings.LastIndex(x.Title, " ")+1:]]++
					checkExtracted(t, d, changed(t, d, c))
				}
			}
		}
	}
	if made["file"] == 0 || made["template"] == 0 || made["subloop"] == 0 {
		t.Errorf("made only %v", made)
	}
}

func checkExtracted(t *testing.T, d *Document, texts map[string]string) {
	t.Helper()
	if l, found := loop.Parse(d.path, []byte(texts[d.path]), loop.Options{Unsaved: texts}); l == nil {
		t.Errorf("%v in:\n%s", found, texts[d.path])
	}
	comments := 0
	for _, text := range texts {
		comments += strings.Count(text, "# ")
	}
	if comments < strings.Count(d.text, "# ") {
		t.Errorf("a comment of %s is lost in:\n%s", d.path, texts[d.path])
	}
}
