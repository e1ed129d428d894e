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
	before, after := s.splitLine(at)
	lead, rest := strings.TrimRightFunc(before, nameRune), strings.TrimLeftFunc(after, nameRune)
	open := strings.LastIndex(lead, "{{")
	if open < 0 || editor.LanguageOf(path) == editor.JSON {
		return Completion{}
	}
	options := d.placeholderOptions(&place{field: &loop.Field{Form: loop.FormTemplate}}, strings.TrimLeft(lead[open:], "{ "), rest)
	return s.completion(options, before[len(lead):], at-len(before)+len(lead), at+len(after)-len(rest))
}

var placeholderHelp = map[string]string{
	"changes":            "The diff since the run began, commits included",
	"changes.path":       "The file that holds that diff",
	"status":             "How the run has ended",
	"nodes.ID.this_item": "Only its visit for the item in hand",
	"nodes.ID.any_item":  "Its last visit, even if that was for an earlier item",
	"nodes.ID.json":      "Its stdout or last JSON fence; add .PATH for one value",
	"nodes.ID.item":      "The current item; add .PATH for a value of a JSON item",
	"nodes.ID.index":     "The item's place in the list, from 1",
	"nodes.ID.count":     "How many items the list has",
}

// traitsOf returns the traits of a node's type. Known is false while the type is missing or misspelt.
func (d *Document) traitsOf(id string) (traits loop.Traits, known bool) {
	traits = loop.Kind(d.root.Get("nodes").Get(id).Get("type").String()).Traits()
	return traits, traits.Glyph != ""
}

// hasOutput reports whether {{nodes.ID.OUTPUT}} may have a value. A node of unknown type may have any output.
func (d *Document) hasOutput(id, output string) bool {
	if d.isGate(id) && d.root.Get("nodes").Get(id).Get("ask") == nil {
		return false
	}
	if d.isSubloop(id) && !d.hasList(id) && slices.Contains(loop.Each.Traits().Outputs, output) {
		return false
	}
	traits, known := d.traitsOf(id)
	return !known || slices.Contains(traits.Outputs, output)
}

// canBeBranch reports whether a parallel may list the node. It may list a node of unknown type.
func (d *Document) canBeBranch(id string) bool {
	traits, known := d.traitsOf(id)
	return !known || traits.Branch
}

// mayBe reports whether the node is of that type, or of an unknown one.
func (d *Document) mayBe(id string, kind loop.Kind) bool {
	_, known := d.traitsOf(id)
	return !known || d.root.Get("nodes").Get(id).Get("type").String() == string(kind)
}

// formsAt lists the forms of placeholder that a text or a condition may hold.
func (d *Document) formsAt(p *place) []string {
	inSetup := len(p.path) > 2 && (p.path[2] == "system" || p.path[2] == "mcp")
	forms := loop.Placeholders(p.under("agents") && !inSetup)
	if p.under("outputs") || p.under("nodes") && len(p.path) > 1 && p.path[1] == d.root.Get("finally").String() {
		forms = append(forms, "status")
	}
	return forms
}

// placeholderOptions lists the names that may follow lead, the part of the placeholder before the current word.
// rest is the text after that word.
func (d *Document) placeholderOptions(p *place, lead, rest string) []option {
	var forms []string
	if p.field.Form == loop.FormTemplate {
		forms = d.formsAt(p)
	}
	if p.under("templates") && len(p.path) > 1 {
		for _, v := range d.root.Get("templates").Get(p.path[1]).Get("params").Elements() {
			forms = append(forms, v.Text)
		}
	}
	written := strings.Split(lead, ".")
	if written[len(written)-1] != "" {
		return nil
	}
	closer := "}}"
	if strings.HasPrefix(rest, ".") || strings.HasPrefix(strings.TrimLeft(rest, "? "), "}}") {
		closer = ""
	}
	written = written[:len(written)-1]
	return d.optionsAfter(p, forms, written, rest, closer)
}

// optionsAfter lists the words that may follow those written, in a name of one of the forms. rest is the text after
// the current word, and closer follows a word that ends the name.
func (d *Document) optionsAfter(p *place, forms, written []string, rest, closer string) (options []option) {
	depth := len(written)
	ofGate := depth >= 2 && written[0] == "nodes" && d.isGate(written[1])
	switch id, path, inAnswer := answerPath(written); {
	case inAnswer && ofGate && len(path) == 0:
		return d.askedOptions(id, closer)
	case inAnswer && d.isSubloop(id):
		return d.resultOptions(id, path, closer)
	case inAnswer:
		return propertyOptions(d.schemaOf(id), path, closer)
	case d.taskOptions(written, closer) != nil:
		return d.taskOptions(written, closer)
	}
	isUserName := func(part string) bool { return part == strings.ToUpper(part) }
	for _, form := range forms {
		parts := strings.Split(form, ".")
		if len(parts) <= depth || !slices.EqualFunc(parts[:depth], written[:depth], func(part, name string) bool { return part == name || isUserName(part) }) {
			continue
		}
		output := parts[len(parts)-1]
		next := []option{{word: parts[depth], detail: "{{" + form + "}}"}}
		if isUserName(parts[depth]) {
			next = slices.DeleteFunc(d.nameOptions(sections()[parts[0]]), func(o option) bool {
				return depth != 1 || parts[0] == "nodes" && !d.hasOutput(o.word, output)
			})
		} else if parts[0] == "nodes" && depth >= 2 && !d.hasOutput(written[1], output) {
			continue
		} else if ofGate && parts[depth] == "json" {
			next[0].detail, parts = "The values that it asks for", append(parts, "NAME")
		} else if parts[depth] == "json" && d.isSubloop(written[1]) {
			next[0].detail = "The outputs of its child or, with a list, the result of each item"
		} else if parts[depth] == "json" && propertyOptions(d.schemaOf(written[1]), nil, "") != nil {
			next[0].detail, parts = "Its answer, whose properties its schema names", append(parts, "PATH")
		} else if help := placeholderHelp[strings.Join(parts[:depth+1], ".")]; help != "" {
			next[0].detail = help
		}
		for _, o := range next {
			switch {
			case strings.HasPrefix(rest, "."):
			case len(parts) > depth+1:
				o.text = o.word + "."
			default:
				o.text = o.word + closer
			}
			options = append(options, o)
		}
	}
	return d.withoutForeignItems(p, written, options)
}
