package assist

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
)

var errNoName = errors.New("put the cursor on the name of a node, session, artifact, input, agent or template, or on a gate's value or further choice")

// Reference is a place where a name is declared or used.
type Reference struct {
	Span     loop.Span
	Line     string // its text, without the indentation
	Declares bool
}

func (d *Document) mentionAt(pos loop.Pos) (mention, error) {
	at := d.offset(pos)
	for _, m := range d.names {
		if m.start <= at && at <= m.end {
			return m, nil
		}
	}
	return mention{}, errNoName
}

// Name returns the name at pos, and what it is the name of, such as "node".
func (d *Document) Name(pos loop.Pos) (noun, name string, err error) {
	m, err := d.mentionAt(pos)
	return m.noun, m.name, err
}

// Definition returns where the name, the file, the hook or the input of a subloop's children at pos is defined.
func (d *Document) Definition(pos loop.Pos) (loop.Span, error) {
	if IsTestFile(d.path) {
		return d.testDefinition(pos)
	}
	if p := d.placeAt(d.offset(pos)); p != nil && p.namesFile() {
		s, err := d.readFile(p.value.Text)
		return loop.Span{File: s.path, Start: loop.Pos{Line: 1, Col: 1}, End: loop.Pos{Line: 1, Col: 1}}, err
	} else if p != nil && p.isHook() {
		return d.findExport(p.value.Text)
	} else if child, in, ok := d.inputAt(p); ok && p.isKey {
		return child.span(in.name.Start, in.name.End), nil
	}
	use, err := d.mentionAt(pos)
	if err != nil {
		return loop.Span{}, err
	}
	if s, ok := d.brief(use.symbol); ok {
		return s.span(0, 0), nil
	}
	for _, m := range d.names {
		if m.symbol == use.symbol && m.declares {
			return d.span(m.start, m.end), nil
		}
	}
	if use.builtin {
		return loop.Span{}, fmt.Errorf("%s needs no declaration, and has none", use.name)
	}
	return loop.Span{}, fmt.Errorf("there is no %s %q", use.noun, use.name)
}

// brief returns agents/NAME.md, which holds the agent's default prompt.
func (d *Document) brief(of symbol) (source, bool) {
	if of.noun != agent {
		return source{}, false
	}
	s, err := d.readFile("agents/" + of.name + ".md")
	return s, err == nil
}

func (p *place) namesFile() bool { return p.isPromptFile() || p.isSchemaFile() || p.isChildFile() }

func (p *place) isPromptFile() bool {
	return !p.isKey && p.field.Name == "prompt_file" && p.value.Text != ""
}

func (p *place) isHook() bool {
	return !p.isKey && p.field.Form == loop.FormHook && p.value.Kind == outline.Scalar && strings.Contains(p.value.Text, "#")
}

func (d *Document) findExport(hook string) (loop.Span, error) {
	module, export := splitHook(hook)
	s, err := d.readFile(module)
	if err != nil {
		return loop.Span{}, err
	}
	for _, before := range []string{`\b(?:function\*?|const|let|var|as)\s+`, `\b`} {
		if m := regexp.MustCompile(before + `(` + regexp.QuoteMeta(export) + `)\b`).FindStringSubmatchIndex(s.text); m != nil {
			return s.span(m[2], m[3]), nil
		}
	}
	return s.span(0, 0), nil
}

// mentions lists the mentions of a symbol in the loop file and its prompt files, without duplicates. If a prompt
// file cannot be read, it returns the error along with the mentions in all other files.
func (d *Document) mentions(of symbol) (found []mention, unread error) {
	all, files := slices.Clone(d.names), map[string]bool{}
	for i := range d.places {
		if p := &d.places[i]; p.isPromptFile() {
			for _, name := range d.expansions(p) {
				files[name] = true
			}
		}
	}
	var prompts []source
	for name := range files {
		s, err := d.readFile(name)
		prompts, unread = append(prompts, s), cmp.Or(unread, err)
	}
	for _, name := range d.declared(agent) {
		if s, ok := d.brief(symbol{agent, name}); ok {
			prompts = append(prompts, s)
		}
	}
	for i := range prompts {
		for _, m := range append(placeholders(prompts[i].text, 0), d.valuesRead(prompts[i].text, 0)...) {
			m.in = &prompts[i]
			all = append(all, m)
		}
	}
	all = slices.DeleteFunc(all, func(m mention) bool { return m.symbol != of })
	file := func(m mention) string { return strings.TrimPrefix(m.in.path, d.path) }
	order := func(a, b mention) int { return cmp.Or(cmp.Compare(file(a), file(b)), cmp.Compare(a.start, b.start)) }
	slices.SortStableFunc(all, order)
	return slices.CompactFunc(all, func(a, b mention) bool { return order(a, b) == 0 }), unread
}

// expansions returns a value's text. For a value in a template, it returns the text in each instance.
func (d *Document) expansions(p *place) (texts []string) {
	if !p.under("templates") {
		return []string{p.value.Text}
	}
	for _, v := range d.root.Get("instances").Elements() {
		if v.Get("template").String() == p.path[1] {
			texts = append(texts, mention{symbol: symbol{name: p.value.Text}}.inInstance(v.Get("vars")).name)
		}
	}
	return texts
}

// References lists the declaration and the uses of the name at pos, those in prompt files and test files last.
func (d *Document) References(pos loop.Pos) ([]Reference, error) {
	if IsTestFile(d.path) {
		owner, at, err := d.declarationOf(pos)
		if err != nil {
			return nil, err
		}
		return New(owner.path, owner.text, withTexts(d.open, map[string]string{d.path: d.text})).References(at.Start)
	}
	use, err := d.mentionAt(pos)
	if err != nil {
		return nil, err
	}
	var found []Reference
	all, _ := d.mentions(use.symbol) // A prompt file that cannot be read is among the problems.
	outside, _ := d.outsideMentions(use.symbol)
	for _, m := range append(all, outside...) {
		before, after := m.in.splitLine(m.start)
		found = append(found, Reference{m.in.span(m.start, m.end), strings.TrimSpace(before + after), m.declares})
	}
	return found, nil
}
