package assist

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// CompletePrompt lists what fits in a placeholder at pos, in the text of one of the loop's prompt files.
func (d *Document) CompletePrompt(path, text string, pos loop.Pos) Completion {
	s := newSource(path, text)
	at := s.offset(pos)
	before, after := s.around(at)
	lead, rest := strings.TrimRightFunc(before, nameRune), strings.TrimLeftFunc(after, nameRune)
	open := strings.LastIndex(lead, "{{")
	if open < 0 || editor.LanguageOf(path) == editor.JSON {
		return Completion{}
	}
	options := d.placeholderOptions(&place{field: &loop.Field{Form: loop.FormTemplate}}, strings.TrimLeft(lead[open:], "{ "), rest)
	return s.completion(options, before[len(lead):], at-len(before)+len(lead), at+len(after)-len(rest))
}

// placeholderOptions lists the names that may follow lead, the part of a placeholder that is written. Rest is the text after it.
func (d *Document) placeholderOptions(p *place, lead, rest string) (options []option) {
	var forms []string
	if p.field.Form == loop.FormTemplate {
		forms = loop.Placeholders(p.under("agents"))
	}
	if p.under("templates") && len(p.path) > 1 {
		for _, v := range d.root.Get("templates").Get(p.path[1]).Get("params").Elements() {
			forms = append(forms, v.Text)
		}
	}
	written := strings.Split(lead, ".")
	depth := len(written) - 1
	if written[depth] != "" {
		return nil
	}
	stands := func(part string) bool { return part == strings.ToUpper(part) }
	for _, form := range forms {
		parts := strings.Split(form, ".")
		if len(parts) <= depth || !slices.EqualFunc(parts[:depth], written[:depth], func(part, name string) bool { return part == name || stands(part) }) {
			continue
		}
		next := []option{{word: parts[depth], detail: "{{" + form + "}}"}}
		if stands(parts[depth]) {
			next = slices.DeleteFunc(d.nameOptions(sections()[parts[0]]), func(o option) bool {
				kind := loop.Kind(d.root.Get("nodes").Get(o.word).Get("type").String())
				return depth != 1 || parts[0] == "nodes" && (kind == loop.Gate || kind == loop.Stop)
			})
		}
		for _, o := range next {
			switch {
			case strings.HasPrefix(rest, "."):
			case len(parts) > depth+1:
				o.text = o.word + "."
			case !strings.HasPrefix(strings.TrimLeft(rest, "? "), "}}"):
				o.text = o.word + "}}"
			}
			options = append(options, o)
		}
	}
	return options
}
