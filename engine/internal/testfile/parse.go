package testfile

import (
	"github.com/loopdesk/loopdesk/engine/internal/tree"
	"github.com/loopdesk/loopdesk/engine/loop"
)

const (
	// Code is the code of every diagnostic about a test.
	Code = "test"
	// MaxSize is the limit of a test file, in bytes.
	MaxSize = 8 << 20

	maxResultsInCase = 2000 // results
	maxResultsInFile = 20_000
	maxExit          = 255
	maxSpend         = 1_000_000_000
)

// Parse reads text as the test file at path. The file is nil if there is any diagnostic.
func Parse(path string, text []byte) (*File, []loop.Diagnostic) {
	r := &reader{path: path, src: tree.NewSource(nil)}
	if len(text) > MaxSize {
		r.fail(tree.Range{}, "the test file is larger than the limit of 8 MiB", "split its cases over several files")
		return nil, r.diagnostics
	}
	r.src = tree.NewSource(text)
	root, problems := tree.YAML(r.src)
	for _, p := range problems {
		r.reportTextProblem(p)
	}
	if r.diagnostics != nil {
		return nil, r.diagnostics
	}
	if f := r.file(root); r.diagnostics == nil {
		return f, nil
	}
	return nil, r.diagnostics
}

func (r *reader) file(v *tree.Value) *File {
	r.checkKeys(v, "a test file", "loop", "preset", "params", "cases")
	f := &File{Loop: r.text(v.Get("loop")), Preset: r.text(v.Get("preset")), Params: r.values(v.Get("params"), "params")}
	if (f.Loop.Value == "") == (f.Preset.Value == "") {
		r.fail(v.Range, "a test file names either a loop or a preset", "write loop: NAME.loop.yaml, or preset: NAME")
	} else if params := v.Get("params"); params != nil && f.Loop.Value != "" {
		r.fail(params.Range, "only a preset has params", "give a loop its values with inputs, in each case")
	}
	for _, item := range v.Get("cases").Elements() {
		before := r.results
		f.Cases = append(f.Cases, r.testCase(item))
		if r.results-before > maxResultsInCase || r.results > maxResultsInFile {
			r.fail(item.Range, "this case goes past the limit of 2,000 results and questions in a case, or of 20,000 in a file", "split the case or the file")
			break
		}
	}
	if f.Cases == nil {
		r.fail(v.Range, "the file has no cases", "list them under cases, each with a name, play and expect")
	}
	return f
}

func (r *reader) testCase(v *tree.Value) Case {
	r.checkKeys(v, "a case", "name", "input", "inputs", "play", "expect")
	expect := v.Get("expect")
	r.checkKeys(expect, "expect", "path", "status", "prompts", "outputs")
	c := Case{
		Name: r.text(v.Get("name")), Input: r.text(v.Get("input")).Value, Inputs: r.values(v.Get("inputs"), "inputs"),
		Path: r.texts(expect.Get("path")), Status: r.text(expect.Get("status")),
	}
	for _, p := range r.entries(v.Get("play"), "play") {
		s := Script{Node: r.text(p.Key)}
		for _, item := range p.Value.Elements() {
			r.results += 1 + len(item.Get("questions").Elements())
			s.Results = append(s.Results, Line{r.result(item), r.span(item.Range)})
		}
		c.Play = append(c.Play, s)
	}
	for _, p := range r.entries(expect.Get("prompts"), "prompts") {
		c.Prompts = append(c.Prompts, Prompt{r.text(p.Key), r.texts(p.Value)})
	}
	for _, p := range r.entries(expect.Get("outputs"), "outputs") {
		c.Outputs = append(c.Outputs, Output{r.text(p.Key), r.text(p.Value)})
	}
	if c.Name.Value == "" {
		r.fail(v.Range, "the case has no name", "add name: and say what it shows")
	}
	if len(expect.Entries()) == 0 {
		r.fail(v.Range, "the case expects nothing", "add expect: with a path, a status, prompts or outputs")
	}
	return c
}

func (r *reader) result(v *tree.Value) Result {
	if v.Kind == tree.Scalar {
		return Result{Status: v.Text}
	}
	call := []string{"status", "document", "exit", "stdout", "json", "stderr", "cost_usd", "tokens", "questions", "problems", "entry_problems", "note", "values", "outputs"}
	switch {
	case v.Get("answer") != nil:
		r.checkKeys(v, "an answer", "answer", "option")
	case v.Get("move") != nil:
		r.checkKeys(v, "a human move", "move", "note", "entry_problems")
	case v.Get("pick") != nil:
		r.checkKeys(v, "a pick", "pick")
	case v.Get("tasks") != nil:
		r.checkKeys(v, "a task list", "tasks")
		return Result{Tasks: append([]string{}, r.strings(v.Get("tasks"))...)}
	case v.Get("tasks_text") != nil:
		r.checkKeys(v, "a task list", "tasks_text")
	case v.Get("tasks_file") != nil:
		r.checkKeys(v, "a task list", "tasks_file")
	default:
		r.checkKeys(v, "a result", append(call, "answer", "move", "pick", "tasks", "tasks_text", "tasks_file")...)
	}
	text := func(key string) string { return r.text(v.Get(key)).Value }
	return Result{
		Status: text("status"), Document: text("document"),
		Exit: r.wholeNumber(v.Get("exit"), maxExit), Stdout: r.stdout(v), Stderr: text("stderr"),
		CostUSD: r.dollars(v.Get("cost_usd")), Tokens: r.wholeNumber(v.Get("tokens"), maxSpend),
		Questions: r.strings(v.Get("questions")), Problems: r.strings(v.Get("problems")), EntryProblems: r.strings(v.Get("entry_problems")),
		Answer: text("answer"), Option: text("option"), Move: text("move"), Note: text("note"), Values: r.values(v.Get("values"), "values"),
		Outputs: r.values(v.Get("outputs"), "outputs"), Pick: text("pick"), TasksText: text("tasks_text"), TasksFile: text("tasks_file"),
	}
}
