package assist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// fieldFixes offers to add the fields that are missing, and to remove those that were left blank.
func (d *Document) fieldFixes(problems []loop.Diagnostic, offer func(line int, c Change)) {
	for i := range d.places {
		if p := &d.places[i]; p.isObject() && p.value.Kind != outline.Scalar && p.value.Kind != outline.List {
			line := d.pos(p.owner().Start).Line
			for _, f := range p.missingFields(problems, line) {
				offer(line, d.addField(p, f))
			}
		}
	}
	for _, p := range d.places {
		if p.value.Kind == outline.Empty && p.in != nil && p.in.isObject() && !p.in.value.Flow && !p.field.Required {
			if before, after := d.splitLine(p.key.Start); strings.TrimSpace(before+after) == p.key.Text+":" {
				line := d.pos(p.key.Start).Line
				offer(line, d.replace(fmt.Sprintf("Remove the blank %s on line %d", p.key.Text, line), max(p.key.Start-len(before)-1, 0), p.key.Start+len(after), ""))
			}
		}
	}
}

// owner returns the value at which the object's missing fields are reported.
func (p *place) owner() *outline.Value {
	if p.key == nil || p.in.field.Form == loop.FormList {
		return p.value
	}
	return p.key
}

// missingFields lists the required fields that an object lacks, and those that a diagnostic on its line asks
// for.
func (p *place) missingFields(problems []loop.Diagnostic, line int) []*loop.Field {
	return slices.DeleteFunc(fieldsOf(p.field, p.value.Get("type").String()), func(f *loop.Field) bool {
		if p.value.Get(f.Name) != nil || p.in == nil && f.Name == "nodes" && p.value.Get("instances") != nil {
			return true
		}
		return !f.Required && !slices.ContainsFunc(problems, func(d loop.Diagnostic) bool {
			return d.Span.Start.Line == line && d.Code == "missing-field" &&
				(strings.HasPrefix(strings.ReplaceAll(d.Suggestion, ",", " "), "add "+f.Name+" ") || strings.HasSuffix(d.Message, "has no "+f.Name))
		})
	})
}

func (d *Document) addField(p *place, f *loop.Field) Change {
	title := "Add " + f.Name
	if p.key != nil {
		title += " to " + p.key.Text
	}
	c := d.addEntry(title, p.key, p.value, nil, d.draft(f.Name, f, ""))
	c.Detail = f.Help
	return c
}

// declarationFixes lists the ways to declare a symbol.
func (d *Document) declarationFixes(s symbol) (ways []Change) {
	for _, section := range d.table.Fields {
		if sections()[section.Name] != s.noun {
			continue
		}
		if s.noun == input {
			for _, group := range section.Fields {
				ways = append(ways, d.declareInput(group.Name, s.name))
			}
			continue
		}
		path := []string{section.Name}
		if types := fieldOf(section.Elem, "", "type"); types != nil {
			for _, kind := range types.Words {
				ways = append(ways, d.addEntry("Create the "+kind+" node "+s.name, nil, d.root, path, d.draft(s.name, section.Elem, kind)))
			}
			continue
		}
		e := d.draft(s.name, section.Elem, "")
		switch {
		case s.noun == "artifact":
			e.entries = []draft{{key: "file", text: d.quote(s.name + ".md")}}
		case s.noun == agent:
			e.entries = []draft{{key: "bin", text: s.name + caret}, {key: "new_session_args", text: `["{{prompt}}"]`}}
		case e.entries == nil:
			e.text = "{}"
		}
		ways = append(ways, d.addEntry("Declare the "+strings.TrimSuffix(section.Name, "s")+" "+s.name, nil, d.root, path, e))
	}
	return ways
}

func (d *Document) declareInput(group, name string) Change {
	title, item := "Declare the "+group+" input "+name, d.quote(name)
	switch v := d.root.Get("inputs").Get(group); {
	case v == nil:
		return d.addEntry(title, nil, d.root, []string{"inputs"}, draft{key: group, text: "[" + item + "]"})
	case v.Kind == outline.Empty:
		return d.replace(title, v.Start, v.End, " ["+item+"]")
	case v.Kind != outline.List:
		start, end := v.Start, v.End
		if v.Quoted {
			start, end = start-1, min(end+1, len(d.text))
		}
		return d.replace(title, start, end, "["+d.text[start:end]+", "+item+"]")
	case v.Flow:
		at, text := d.appendIn(v, func(string) string { return item })
		return d.replace(title, at, at, text)
	default:
		_, rest := d.splitLine(v.End)
		return d.replace(title, v.End+len(rest), v.End+len(rest), "\n"+d.indentAt(v.Start)+"- "+item)
	}
}
