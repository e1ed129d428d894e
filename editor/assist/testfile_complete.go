package assist

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
	bundled "github.com/loopdesk/loopdesk/examples"
)

// testOptions lists the completions at a place in a test file. lead is the part of the key or value before the word
// that is being typed, such as "many/".
func (d *Document) testOptions(p *place, lead string) (options []option) {
	hasColon := p.isKey && p.in.value.Get(p.value.Text) != nil
	for _, o := range d.wholeTestOptions(p) {
		word, follows := strings.CutPrefix(o.word, lead)
		o.word, o.text = word, strings.TrimPrefix(o.text, lead)
		if hasColon || p.value.Quoted {
			o.text = ""
		}
		if follows {
			options = append(options, o)
		}
	}
	return options
}

// wholeTestOptions lists what the whole key or value at a place can be.
func (d *Document) wholeTestOptions(p *place) (options []option) {
	owner, _ := d.tested.find(p.scriptKey())
	n := d.tested.nodeAt(p.scriptKey())
	switch {
	case p.isKey:
		return d.testKeyOptions(p)
	case p.is("loop"):
		return d.loopFileOptions()
	case p.is("preset"):
		for _, preset := range bundled.Presets() {
			options = append(options, option{word: preset.Name, detail: "A preset"})
		}
	case p.namesTestedNode():
		return nodeOptions(d.tested.model(), "", false)
	case p.is("cases", "play", "*", "move"):
		for _, target := range owner.model().Nodes {
			options = append(options, option{word: target.ID, detail: describeNode(target)})
		}
	case p.holdsStatus() && n != nil:
		return resultWords(n, p.is("cases", "play", "*") && !p.value.Quoted)
	}
	for _, in := range d.inputsAt(p) {
		for _, choice := range in.Choices {
			if in.Name == p.key.Text && isName(choice) {
				options = append(options, option{word: choice, detail: "A choice of " + in.Name})
			}
		}
	}
	for _, word := range p.field.Words {
		options = append(options, option{word: word, detail: p.field.Help})
	}
	return options
}

// testKeyOptions lists the keys that the map around a place does not have yet.
func (d *Document) testKeyOptions(p *place) (options []option) {
	object, f := p.in.value, p.in.field
	indent := strings.Repeat(" ", d.pos(p.value.Start).Col-1)
	offer := func(name, detail string, sub *loop.Field) {
		text := d.entry(d.draft(name, sub, ""), indent, object.Flow)
		if sub.Name == "cases" && !object.Flow {
			text = "cases:\n" + newCase(indent+"  ")
		}
		if object.Get(name) == nil {
			options = append(options, option{name, detail, text})
		}
	}
	fields := f.Fields
	if n := d.tested.nodeAt(p.scriptKey()); n != nil && n.Step == "" {
		fields = fieldsOf(f, string(n.Kind))
	}
	for _, sub := range fields {
		offer(sub.Name, describe(sub), sub)
	}
	if p.namesTestedNode() {
		for _, o := range nodeOptions(d.tested.model(), "", true) {
			offer(o.word, o.detail, f.Elem)
		}
	}
	for _, in := range d.inputsAt(p) {
		offer(in.Name, describeInput(in), f.Elem)
	}
	for _, output := range d.outputsOwner(p).model().Outputs {
		offer(output.Name, "An output", f.Elem)
	}
	for _, preset := range bundled.Presets() {
		for _, param := range preset.Params {
			if p.is("params", "*") && preset.Name == d.root.Get("preset").String() {
				offer(param.Name, param.Help, f.Elem)
			}
		}
	}
	return options
}

// inputsAt returns the loop's inputs for an entry of a case's inputs, and what a gate asks for an entry of its values.
func (d *Document) inputsAt(p *place) []loop.Input {
	if p.is("cases", "inputs", "*") {
		return d.tested.model().Inputs
	}
	if gate := d.tested.nodeAt(p.scriptKey()); gate != nil && p.is("cases", "play", "*", "values", "*") {
		return gate.Ask
	}
	return nil
}

// nodeOptions lists a loop's nodes, and then the steps of its merge queues and, if asked, the nodes of its children.
func nodeOptions(l *loop.Loop, prefix string, children bool) (options []option) {
	for _, n := range l.Nodes {
		options = append(options, option{word: prefix + n.ID, detail: describeNode(n)})
	}
	for _, n := range l.Nodes {
		for _, step := range []loop.MergeStep{loop.StepReplay, loop.StepVerify, loop.StepResolve, loop.StepLand, loop.StepKeep} {
			if hidden := l.StepNode(n.ID, step); hidden != nil {
				options = append(options, option{word: prefix + hidden.ID, detail: describeNode(hidden)})
			}
		}
		if children && n.Sub != nil && n.Sub.Loop != nil {
			options = append(options, nodeOptions(n.Sub.Loop, prefix+n.ID+childSeparator, true)...)
		}
	}
	return options
}

// resultWords lists the statuses that a result of the node can have. If whole is true, the results that are written
// as a map follow.
func resultWords(n *loop.Node, whole bool) (options []option) {
	add := func(detail string, words ...string) {
		for _, word := range words {
			options = append(options, option{word: word, detail: detail})
		}
	}
	for _, e := range n.Edges {
		if e.Kind == loop.OnOutcome || e.Kind == loop.OnDecision || e.Kind == loop.OnThen || e.Kind == loop.OnElse {
			add(describeEdge(e), e.Label)
		}
	}
	if n.When != nil {
		add("Overrules the branch's when", "run", "skip")
	}
	switch {
	case n.Step == loop.StepReplay:
		add("What replaying the child's commits finds", "ok", "conflict", "unchanged")
		return options
	case n.Kind == loop.Subloop:
		add("How the child ends", "ok", "failed", "waiting")
		add("The child's loop is played", "play")
	case n.Kind == loop.Commit:
		add("There was nothing to commit", "unchanged")
	}
	if whole && n.Tasks != nil {
		options = append(options, option{"tasks", "The task list", "{ tasks: [" + caret + "] }"})
	}
	if whole && (n.Kind == loop.Prompt || n.Kind == loop.Command || n.Kind == loop.Commit || n.Kind == loop.Revert) {
		options = append(options, option{"exit 0", "The call succeeds", "{ exit: 0 }"}, option{"exit 1", "The call fails", "{ exit: 1 }"})
	}
	return options
}

// loopFileOptions lists the loop files in the test file's folder.
func (d *Document) loopFileOptions() (options []option) {
	entries, _ := os.ReadDir(filepath.Dir(d.path)) // A folder that cannot be read has nothing to offer.
	for _, e := range entries {
		if loop.IsFileName(e.Name()) {
			options = append(options, option{word: e.Name(), detail: "A loop file"})
		}
	}
	return options
}

func newCase(indent string) string {
	return indent + strings.Join([]string{"- name: " + caret, "play:", "expect:", "  status: ok"}, "\n"+indent+"  ")
}

// testSnippets returns the change that adds a case at the end of the cases, or that starts a test file.
func (d *Document) testSnippets() []Change {
	cases := d.root.Get("cases").Elements()
	if len(cases) > 0 && d.root.Get("cases").Flow {
		return nil
	}
	if len(cases) > 0 && cases[0].Start < cases[0].End {
		end := cases[len(cases)-1].End
		_, rest := d.splitLine(end)
		return []Change{d.replace("A case", end+len(rest), end+len(rest), "\n"+newCase(d.indentAt(d.root.Get("cases").Start)))}
	}
	if len(d.root.Entries()) > 0 {
		return nil
	}
	name := strings.TrimSuffix(filepath.Base(d.path), rehearse.Suffix) + ".loop.yaml"
	for _, o := range d.loopFileOptions() {
		if rehearse.TestPath(o.word) == filepath.Base(d.path) {
			name = o.word
		}
	}
	end, text := len(strings.TrimRight(d.text, " \t\n")), "loop: "+name+"\ncases:\n"+newCase("  ")+"\n"
	if end > 0 {
		text = "\n" + text
	}
	c := d.replace("Start a test file", end, len(d.text), text)
	c.Detail = "The loop and a first case"
	return []Change{c}
}
