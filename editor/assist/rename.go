package assist

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

// Rename returns the edits, by file, that give the name at pos a new one: in the loop, its prompt files, its
// tests and those of its parents. It refuses where they would change what the loop does, or make a test fail.
func (d *Document) Rename(pos loop.Pos, name string) (map[string][]loop.Edit, error) {
	if IsTestFile(d.path) {
		owner, at, err := d.declarationOf(pos)
		if err != nil {
			return nil, err
		}
		return New(owner.path, owner.text, withTexts(d.open, map[string]string{d.path: d.text})).Rename(at.Start, name)
	}
	old, err := d.mentionAt(pos)
	if err != nil {
		return nil, err
	}
	all, err := d.mentions(old.symbol)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("a prompt file may use the name: %w", err)
	}
	if err := d.checkNewName(symbol{old.noun, name}); err != nil {
		return nil, err
	}
	if err := d.checkRenamable(old, all); err != nil {
		return nil, err
	}
	edits, texts := map[string][]loop.Edit{}, map[string]string{}
	outside, tests := d.outsideMentions(old.symbol)
	for _, m := range append(all, outside...) {
		edits[m.in.path] = append(edits[m.in.path], loop.Edit{Span: m.in.span(m.start, m.end), Text: name})
		texts[m.in.path] = m.in.text
	}
	for path, text := range texts {
		texts[path] = newSource(path, text).applyEdits(edits[path])
	}
	if err := d.checkNoNewErrors(texts); err != nil {
		return nil, err
	}
	return edits, d.checkTestsStillPass(tests, texts)
}

// checkTestsStillPass returns an error if a case that passes would fail with the edited texts. That happens where it
// expects the name as part of a longer text, or shares it with something else through an alias.
func (d *Document) checkTestsStillPass(tests []string, texts map[string]string) error {
	for _, path := range tests {
		after := rehearse.RunUnsaved(path, withTexts(d.open, texts))
		if after.Failed() == 0 {
			continue
		}
		before := rehearse.RunUnsaved(path, withTexts(d.open, map[string]string{d.path: d.text}))
		for i, c := range after.Cases {
			if len(c.Failures) > 0 && i < len(before.Cases) && len(before.Cases[i].Failures) == 0 {
				return fmt.Errorf("a test would then fail, so change line %d of %s first: %s", c.Failures[0].Span.Start.Line, filepath.Base(path), c.Failures[0].Message)
			}
		}
	}
	return nil
}

// applyEdits returns the text after edits, which are in order.
func (s source) applyEdits(edits []loop.Edit) string {
	var text strings.Builder
	from := 0
	for _, e := range edits {
		text.WriteString(s.text[from:s.offset(e.Span.Start)] + e.Text)
		from = s.offset(e.Span.End)
	}
	return text.String() + s.text[from:]
}

// checkNewName returns an error if the name is invalid, taken or built in.
func (d *Document) checkNewName(s symbol) error {
	switch {
	case !isName(s.name):
		return errors.New("a name has only letters, digits, _ and -")
	case strings.HasPrefix(s.name, "x-") || strings.EqualFold(s.name, "null") || s.name == "-":
		return fmt.Errorf("%s has a special meaning in YAML: choose another name", s.name)
	case slices.ContainsFunc(d.names, func(m mention) bool { return m.symbol == s && (m.declares || m.builtin) }):
		return fmt.Errorf("the %s name %q is taken: choose another", s.noun, s.name)
	case isBuiltIn(d.table, s):
		return fmt.Errorf("%s is built in: choose another name", s.name)
	}
	if brief, ok := d.brief(s); ok {
		return fmt.Errorf("%s would become its prompt: choose another name", brief.path)
	}
	return nil
}

func isBuiltIn(f *loop.Field, s symbol) bool {
	return f != nil && (f.Refers == s.noun && slices.Contains(f.Words, s.name) || isBuiltIn(f.Elem, s) ||
		slices.ContainsFunc(f.Fields, func(sub *loop.Field) bool { return isBuiltIn(sub, s) }))
}

// checkRenamable returns an error if renaming the symbol could change what the loop does.
func (d *Document) checkRenamable(old mention, all []mention) error {
	for _, m := range all {
		if m.generated {
			return fmt.Errorf("a template makes this name from %s on line %d: change that, or the instance's vars", d.text[m.start:m.end], d.pos(m.start).Line)
		}
		if p := d.placeAt(m.start); m.in.path == d.path && p != nil && p.is("instances", "vars", "*") && d.hasOtherUses(p, old.noun) {
			return fmt.Errorf("the param %s on line %d is also used for other things: give the name a param of its own", p.key.Text, d.pos(m.start).Line)
		}
	}
	if old.noun == agent && isBuiltIn(d.table, old.symbol) || old.builtin && !slices.Contains(d.declared(old.noun), old.name) {
		return fmt.Errorf("%s is built in, and keeps its name", old.name)
	}
	if brief, ok := d.brief(old.symbol); ok {
		return fmt.Errorf("its prompt is found by its name: rename %s first", brief.path)
	}
	reads := regexp.MustCompile(regexp.QuoteMeta(old.noun) + `s(\??\.|\[["'])` + regexp.QuoteMeta(old.name) + `($|[^\w-])`)
	for i := range d.places {
		if p := &d.places[i]; p.isHook() {
			s, _ := d.readFile(p.value.Text[:strings.LastIndex(p.value.Text, "#")]) // A module that is missing reads nothing.
			if m := reads.FindStringIndex(s.text); m != nil {
				return fmt.Errorf("line %d of %s reads it by name: change the code first", s.pos(m[0]).Line, filepath.Base(s.path))
			}
		}
	}
	return nil
}

// hasOtherUses reports whether an instance's value is used for anything other than whole names of that noun.
func (d *Document) hasOtherUses(value *place, noun string) bool {
	template, uses := value.in.in.value.Get("template").String(), 0
	isThisParam := func(text string) bool {
		return paramPattern().MatchString(text) && strings.Trim(text, "{ }") == value.key.Text
	}
	for i := range d.places {
		p := &d.places[i]
		if !p.under("templates") || len(p.path) < 2 || p.path[1] != template || p.field == nil || p.value.Kind != outline.Scalar || p.field.Form == loop.FormList {
			continue
		}
		for _, text := range paramPattern().FindAllString(p.value.Text, -1) {
			if isThisParam(text) {
				uses++
			}
		}
		for _, m := range d.mentionsAt(p, sections()) {
			if m.noun == noun && isThisParam(m.name) {
				uses--
			}
		}
	}
	return uses > 0
}

// checkNoNewErrors compiles the edited texts, and returns an error if they have an error that the document does
// not have.
func (d *Document) checkNoNewErrors(texts map[string]string) error {
	had := map[string]int{}
	for _, p := range d.problems(d.text) {
		had[p.Code]++
	}
	after := &Document{source: d.source, open: withTexts(d.open, texts)}
	for _, p := range after.problems(texts[d.path]) {
		had[p.Code]--
		if had[p.Code] < 0 && p.Severity == loop.Error {
			return fmt.Errorf("that would break line %d: %s", p.Span.Start.Line, p.Message)
		}
	}
	return nil
}
