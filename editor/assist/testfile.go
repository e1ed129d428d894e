package assist

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

// IsTestFile reports whether path names a loop test file.
func IsTestFile(path string) bool { return strings.HasSuffix(path, rehearse.Suffix) }

// readAsTest walks a test file, and lists the names of loops that it uses.
func (d *Document) readAsTest() {
	d.table = testFields()
	d.walk(place{value: d.root, field: d.table})
	d.tested = d.loopUnderTest()
	for i := range d.places {
		p := &d.places[i]
		if d.tested != nil && p.field != nil && p.field.Form != loop.FormList && p.value.Kind == outline.Scalar && p.value.Text != "" {
			d.names = append(d.names, d.testMentionsAt(p)...)
		}
	}
}

// namesTestedNode reports whether a place in a test file holds NODE, SUBLOOP.STEP or SUBLOOP/NODE.
func (p *place) namesTestedNode() bool {
	if p.isKey {
		return p.is("cases", "play", "*") || p.is("cases", "expect", "prompts", "*")
	}
	return p.is("cases", "expect", "path")
}

// holdsStatus reports whether a place in a test file holds a result's status, alone or under its key.
func (p *place) holdsStatus() bool {
	return !p.isKey && (p.is("cases", "play", "*") || p.is("cases", "play", "*", "status"))
}

// scriptKey returns the key under play or prompts below which a place in a test file lies, or "".
func (p *place) scriptKey() string {
	switch {
	case len(p.path) > 2 && p.path[1] == "play":
		return p.path[2]
	case p.is("cases", "expect", "prompts", "*"):
		return p.path[3]
	}
	return ""
}

func (d *Document) testMentionsAt(p *place) (found []mention) {
	v := p.value
	add := func(of *testedLoop, noun, name string, start int) {
		if of != nil && name != "" {
			found = append(found, mention{symbol: symbol{noun, name}, in: &d.source, of: of, start: start, end: start + len(name)})
		}
	}
	owner, id := d.tested.find(p.scriptKey())
	switch {
	case p.namesTestedNode():
		of, start := d.tested, v.Start
		for part := range strings.SplitSeq(v.Text, childSeparator) {
			name, _, _ := strings.Cut(part, ".")
			add(of, node, name, start)
			of, start = of.child(name), start+len(part)+len(childSeparator)
		}
	case p.isKey && p.is("cases", "inputs", "*"):
		add(d.tested, input, v.Text, v.Start)
	case owner == nil:
	case !p.isKey && p.is("cases", "play", "*", "move"):
		add(owner, node, v.Text, v.Start)
	case p.isKey && p.is("cases", "play", "*", "values", "*"):
		add(owner, valueOf(id), v.Text, v.Start)
	case p.holdsStatus() && owner.isGate(id) && v.Text != loop.Approve && v.Text != loop.Reject:
		add(owner, choiceOf(id), v.Text, v.Start)
	case !p.isKey && p.is("cases", "expect", "prompts", "*"):
		// The prompt of a subloop lists the inputs of its child, as NAME: VALUE.
		name, _, labelled := strings.Cut(v.Text, ":")
		if child := owner.child(id); labelled && child != nil && slices.Contains(child.declared(input), name) {
			add(child, input, name, v.Start)
		}
	}
	return found
}

// declarationOf returns the loop file that declares the name at pos in a test file, and where it does.
func (d *Document) declarationOf(pos loop.Pos) (*Document, loop.Span, error) {
	use, err := d.mentionAt(pos)
	if err != nil {
		return nil, loop.Span{}, errors.New("put the cursor on the name of a node or an input, or on a gate's value or further choice")
	}
	if use.of.preset {
		return nil, loop.Span{}, fmt.Errorf("%s belongs to a preset, which has no file here", use.name)
	}
	for _, m := range use.of.names {
		if m.symbol == use.symbol && m.declares {
			return use.of.Document, use.of.span(m.start, m.end), nil
		}
	}
	return nil, loop.Span{}, fmt.Errorf("the loop has no %s %q", use.noun, use.name)
}

// testDefinition is Definition for a test file.
func (d *Document) testDefinition(pos loop.Pos) (loop.Span, error) {
	p := d.placeAt(d.offset(pos))
	if p != nil && !p.isKey && (p.is("loop") || p.is("cases", "play", "*", "tasks_file")) {
		s, err := d.readFile(p.value.Text)
		if err != nil {
			return loop.Span{}, err
		}
		return s.span(0, 0), nil
	}
	if p != nil && d.tested != nil && !d.tested.preset {
		if of := d.outputsOwner(p); of != nil {
			for _, output := range of.root.Get("outputs").Entries() {
				if output.Key.Text == p.value.Text {
					return of.span(output.Key.Start, output.Key.End), nil
				}
			}
		}
		if e, ok := d.edgeAt(p); ok {
			return e.Span, nil
		}
	}
	_, at, err := d.declarationOf(pos)
	return at, err
}

// outputsOwner returns the loop whose output a key in a test file names, or nil.
func (d *Document) outputsOwner(p *place) *testedLoop {
	switch owner, id := d.tested.find(p.scriptKey()); {
	case p.isKey && p.is("cases", "expect", "outputs", "*"):
		return d.tested
	case p.isKey && p.is("cases", "play", "*", "outputs", "*"):
		return owner.child(id)
	}
	return nil
}

// edgeAt returns the edge that a result's status names.
func (d *Document) edgeAt(p *place) (loop.Edge, bool) {
	if n := d.tested.nodeAt(p.scriptKey()); n != nil && p.holdsStatus() {
		if i := slices.IndexFunc(n.Edges, func(e loop.Edge) bool { return e.Label == p.value.Text }); i >= 0 {
			return n.Edges[i], true
		}
	}
	return loop.Edge{}, false
}

// testHelp describes what a place in a test file names in the loop. It is empty if the place names nothing there.
func (d *Document) testHelp(p *place) string {
	if p == nil || p.field == nil || d.tested == nil {
		return ""
	}
	if e, ok := d.edgeAt(p); ok {
		return e.Label + ": " + describeEdge(e)
	}
	if n := d.tested.nodeAt(p.value.Text); n != nil && p.namesTestedNode() {
		var words []string
		for _, o := range resultWords(n, true) {
			words = append(words, o.word)
		}
		return strings.TrimSuffix(p.value.Text+": "+describeNode(n)+". Results: "+strings.Join(words, ", "), ". Results: ")
	}
	for _, in := range d.inputsAt(p) {
		if in.Name == p.key.Text {
			return in.Name + ": " + describeInput(in)
		}
	}
	return ""
}

func describeNode(n *loop.Node) string {
	if n.Step != "" {
		return "A step of the merge queue"
	}
	return "A node of type " + string(n.Kind)
}

func describeEdge(e loop.Edge) string { return "Leads to " + cmp.Or(e.To, "park") }

func describeInput(in loop.Input) string {
	text := "Optional"
	if in.Required {
		text = "Required"
	}
	if in.Description != "" {
		text += ". " + strings.Join(strings.Fields(in.Description), " ")
	}
	if in.Choices != nil {
		text += " (" + strings.Join(in.Choices, ", ") + ")"
	}
	return text
}
