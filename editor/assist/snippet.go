package assist

import (
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
)

const (
	yamlStarter = "name: NAME\ndefaults: { agent: claude, on_error: park }\nentry: " + caret + "\nnodes:\n"
	jsonStarter = `{
  "name": "NAME",
  "artifacts": {},
  "steps": {},
  "stops": { "done": {} },
  "machine": {
    "start": "` + caret + `"
  }
}
`
)

// starterLoop returns the change that writes the outline of a loop into a file that has only comments.
func (d *Document) starterLoop() Change {
	text := yamlStarter
	if d.json {
		text = jsonStarter
	}
	end := len(strings.TrimRight(d.text, " \t\n"))
	if end > 0 {
		text = "\n" + text
	}
	c := d.replace("Start a loop", end, len(d.text), strings.Replace(text, "NAME", loopNameOf(d.path), 1))
	c.Detail = "The fields that every loop has"
	return c
}

// Snippets lists a new node of each type, or for an empty file the start of a loop.
func (d *Document) Snippets() (snippets []Change) {
	if IsTestFile(d.path) {
		return d.testSnippets()
	}
	if d.root.Kind == outline.Empty {
		return []Change{d.starterLoop()}
	}
	for _, section := range d.table.Fields {
		if sections()[section.Name] != node {
			continue
		}
		kinds := []string{strings.TrimSuffix(section.Name, "s")}
		if types := fieldOf(section.Elem, "", "type"); types != nil {
			kinds = types.Words
		}
		for _, kind := range kinds {
			snippets = append(snippets, d.addEntry("New "+kind, nil, d.root, []string{section.Name}, d.draft(d.unusedName(kind), section.Elem, kind)))
		}
	}
	return snippets
}

// typeSnippet returns a node's type, followed by the type's usual fields if the node has no others yet.
func (d *Document) typeSnippet(p *place, kind string) string {
	if len(p.in.value.Pairs) > 1 || p.value.Quoted || p.in.field.Form != loop.FormObject {
		return kind
	}
	indent, text := strings.Repeat(" ", d.pos(p.key.Start).Col-1), kind
	for _, e := range d.draft("", p.in.field, kind).entries {
		if e.key == "type" {
			continue
		}
		if p.in.value.Flow {
			text += ", " + d.entry(e, indent, true)
		} else {
			text += "\n" + indent + d.entry(e, indent, false)
		}
	}
	return text
}

// serverOptions offers a new entry of mcp for each way to reach a server.
func (d *Document) serverOptions(p *place) (options []option) {
	indent := strings.Repeat(" ", d.pos(p.value.Start).Col-1)
	offer := func(name, detail string, entries ...draft) {
		if p.in.value.Get(name) == nil {
			options = append(options, option{name, detail, d.entry(draft{key: name, entries: entries}, indent, p.in.value.Flow)})
		}
	}
	offer("local", "An MCP server that a command starts", draft{key: "command", text: caret}, draft{key: "args", text: "[]"})
	offer("remote", "An MCP server at a URL", draft{key: "url", text: caret})
	return options
}
