package assist

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
)

const maxOffered = 200

// Completion lists what can be inserted at the cursor.
type Completion struct {
	Typed string // the part of a word before the cursor, with which each item's title begins
	Items []Change
}

// option is a word that can be completed. If text is not empty, it is inserted instead of the word.
type option struct{ word, detail, text string }

// Complete lists the completions at pos in the text of the loop file at path. The only files that it
// reads are the schema of a node whose answer is being named, and the loop file of a subloop.
func Complete(path, text string, pos loop.Pos) Completion { return CompleteWith(path, text, pos, nil) }

// CompleteWith is like Complete, but reads the texts in open, by path, instead of their files. The file may be a test
// file, whose loop is then read too.
func CompleteWith(path, text string, pos loop.Pos, open map[string]string) Completion {
	plain := newSource(path, text)
	at := plain.offset(pos)
	if strings.TrimSpace(text) == "" {
		return Completion{Items: New(path, text, nil).Snippets()}
	}
	// With a caret in the text, an empty line has a key and an empty key has a value.
	d := New(path, plain.text[:at]+caret+plain.text[at:], open)
	p := d.placeAt(at + 1)
	if p == nil {
		return Completion{}
	}
	before, after := d.text[p.value.Start:at], d.text[at+len(caret):p.value.End]
	start := at - len(before) + len(strings.TrimRightFunc(before, nameRune))
	end := at + len(after) - len(strings.TrimLeftFunc(after, nameRune))
	lead := d.text[p.value.Start:start]

	typed := before[len(lead):]

	var options []option
	switch open := strings.LastIndex(lead, "{{"); {
	case IsTestFile(path):
		options = d.testOptions(p, lead)
	case p.isExpression() && (open < 0 || strings.Contains(lead[open:], "}}")):
		var first int
		options, first = d.expressionOptions(p, plain.text[end:])
		start = max(start, first) // A minus sign before a name is no part of it.
		typed = d.text[start:at]
	case open >= 0 && p.field != nil && (p.field.Form == loop.FormTemplate && !p.isKey || p.under("templates")):
		options = d.placeholderOptions(p, strings.TrimLeft(lead[open:], "{ "), plain.text[end:])
	case d.namesEdge(p):
		options = d.edgeOptions(lead)
	case lead != "":
	case p.isKey:
		options = d.keyOptions(p)
		if p.in.value.Get(p.value.Text) != nil {
			for i := range options {
				options[i].text = ""
			}
		} else if p.value.Quoted {
			start--
			if strings.HasPrefix(plain.text[end:], `"`) {
				end++
			}
		}
	default:
		options = d.valueOptions(p)
	}

	return plain.completion(options, typed, start, end)
}

// completion returns the options that begin with typed, each as a change that replaces the range from start to
// end.
func (s source) completion(options []option, typed string, start, end int) Completion {
	c := Completion{Typed: typed}
	for _, o := range options {
		if !strings.HasPrefix(o.word, c.Typed) || strings.Contains(o.word, caret) || len(c.Items) == maxOffered ||
			slices.ContainsFunc(c.Items, func(item Change) bool { return item.Title == o.word }) {
			continue
		}
		if o.text == "" {
			o.text = o.word
		}
		item := s.replace(o.word, start, end, o.text+caret)
		item.Detail = o.detail
		if o.word == c.Typed {
			c.Items = slices.Insert(c.Items, 0, item)
		} else {
			c.Items = append(c.Items, item)
		}
	}
	return c
}

func (d *Document) keyOptions(p *place) (options []option) {
	object, f := p.in.value, p.in.field
	offer := func(name, detail string, sub *loop.Field) {
		if object.Get(name) == nil {
			text := d.entry(d.draft(name, sub, ""), strings.Repeat(" ", d.pos(p.value.Start).Col-1), object.Flow)
			options = append(options, option{name, detail, text})
		}
	}
	if f.Form != loop.FormMap {
		for _, sub := range fieldsOf(f, object.Get("type").String()) {
			offer(sub.Name, describe(sub), sub)
		}
		return options
	}
	if f.Name == "mcp" {
		return d.serverOptions(p)
	}
	if subloop := p.subloopAt("with", "*"); subloop != nil {
		for _, in := range d.childOf(subloop).inputs() {
			offer(in.name.Text, in.describe(), f.Elem)
		}
		return options
	}
	for _, name := range d.declared(f.Key.Refers) {
		offer(name, f.Key.Refers, f.Elem)
	}
	for _, m := range d.undeclared() {
		if len(p.path) == 2 && sections()[p.path[0]] == m.noun {
			offer(m.name, "used, but not declared yet", f.Elem)
		}
	}
	if p.is("instances", "vars", "*") {
		for _, v := range d.root.Get("templates").Get(p.in.in.value.Get("template").String()).Get("params").Elements() {
			offer(v.Text, "param", f.Elem)
		}
	}
	return options
}

func (d *Document) valueOptions(p *place) (options []option) {
	noun := p.field.Refers
	if p.is("steps", "*", agent) {
		noun = agent
	}
	options = append(d.nameOptions(noun), d.childValueOptions(p)...)
	if p.is("nodes", "*", "branches") {
		options = slices.DeleteFunc(options, func(o option) bool { return !d.canBeBranch(o.word) })
	}
	if p.is("finally") {
		options = slices.DeleteFunc(options, func(o option) bool { return !d.mayBe(o.word, loop.Command) })
	}
	if p.field.Name == property {
		options = requiredOptions(p)
	}
	for _, word := range p.field.Words {
		o := option{word: word, detail: p.field.Help}
		if word == "null" && !p.value.Quoted { // The name of that type is a string.
			o.text = `"null"`
		} else if p.field.Name == "type" {
			o.text = d.typeSnippet(p, word)
		}
		options = append(options, o)
	}
	for i, o := range options {
		if !p.value.Quoted && p.field.Form != loop.FormLiteral && o.text == "" {
			options[i].text = d.quote(o.word)
		}
	}
	return options
}

// nameOptions returns the declared names of one noun, followed by those that are used but not yet declared.
func (d *Document) nameOptions(noun string) (options []option) {
	for _, name := range d.declared(noun) {
		options = append(options, option{word: name, detail: noun})
	}
	for _, m := range d.undeclared() {
		if m.noun == noun {
			options = append(options, option{word: m.name, detail: noun + ", not declared yet"})
		}
	}
	return options
}

// edgeOptions completes NODE.EDGE, where lead is empty or NODE and its dot.
func (d *Document) edgeOptions(lead string) (options []option) {
	id, dotted := strings.CutSuffix(lead, ".")
	if !dotted {
		for _, name := range d.declared(node) {
			options = append(options, option{name, node, name + "."})
		}
		if d.json {
			options = append(options, option{word: "start", detail: "The first step"})
		}
		return options
	}
	for _, label := range d.edgeLabels(id) {
		options = append(options, option{word: label, detail: "edge"})
	}
	return options
}

func (d *Document) edgeLabels(id string) (labels []string) {
	if d.root.Get("gates").Get(id) != nil {
		return []string{loop.Approve, loop.Reject}
	}
	for _, p := range d.places {
		switch {
		case p.value.Kind != outline.Scalar || p.field == nil:
		case p.is("steps", id, "outcomes") && !p.isKey:
			labels = append(labels, p.value.Text)
		case p.isKey && (p.is("nodes", id, "on", "*") || p.is("nodes", id, "outcomes", "*") || p.is("nodes", id, "*") && p.field.Refers == node && p.field.Name != "visits_per" && p.field.Name != "to"):
			labels = append(labels, p.value.Text)
		}
	}
	return labels
}
