package assist

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// NodeField is a field of a node, as a form shows it.
type NodeField struct {
	Name      string
	Help      string
	Default   string   // in words
	Text      string   // its present value; a list or a map is given as YAML, or as JSON in that dialect
	Choices   []string // the values to offer, if any
	Required  bool
	Multiline bool // it often has several lines, as a prompt has
	Usual     bool // it is set, or most nodes of the type have it
}

// NodeFields lists the fields that a node takes, other than its type and its edges.
func (d *Document) NodeFields(id string) ([]NodeField, error) {
	g := d.editGraph()
	n := g.node(id)
	if g.Err != nil {
		return nil, g.Err
	}
	var fields []NodeField
	usual := d.usualFields(g.nodeTable(n), string(n.kind))
	for _, f := range g.formFields(n) {
		text := g.fieldText(n, f)
		choices := f.Words
		if f.Refers != "" {
			choices = slices.Concat(d.declared(f.Refers), slices.DeleteFunc(slices.Clone(f.Words), func(word string) bool {
				return slices.Contains(d.declared(f.Refers), word)
			}))
		}
		fields = append(fields, NodeField{
			Name: f.Name, Help: f.Help, Default: f.Default, Text: text, Choices: choices,
			Required:  f.Required && (f.Name != "items" || !n.has("tasks")),
			Multiline: strings.Contains(text, "\n") || slices.Contains([]string{"prompt", "system", "cmd", "show", "message", "schema"}, f.Name),
			Usual:     text != "" || slices.Contains(usual, f) || f.Name == agent && n.kind == loop.Prompt || f.Name == "tasks" && n.kind == loop.Each,
		})
	}
	return fields, nil
}

func (g *graphEdit) nodeTable(n graphNode) *loop.Field {
	return fieldOf(g.doc.table, "", n.path[0]).Elem
}

func (g *graphEdit) formFields(n graphNode) []*loop.Field {
	edges := []string{"type", "on", labelNext, "outcomes", labelCap, "then", "else", labelHuman, "branches"}
	return slices.DeleteFunc(fieldsOf(g.nodeTable(n), string(n.kind)), func(f *loop.Field) bool { return slices.Contains(edges, f.Name) })
}

// takesStructure reports whether a field's value may be a list or a map.
func takesStructure(f *loop.Field) bool {
	return f.Form == loop.FormList || f.Form == loop.FormMap || f.Form == loop.FormSchema || f.Form == loop.FormObject || f.Fields != nil
}

func isStructure(v *outline.Value) bool {
	return v != nil && (v.Kind == outline.List || v.Kind == outline.Map && !v.IsProse())
}

func (g *graphEdit) fieldText(n graphNode, f *loop.Field) string {
	if path := n.path.To(f.Name); isStructure(g.Get(path)) {
		return g.Source(path)
	}
	return g.String(n.path.To(f.Name))
}

// SetFields gives fields of a node new texts. An empty text removes its field. A text means exactly itself, unless the
// field takes a list or a map and the text is one, in the form in which NodeFields gives it.
func (d *Document) SetFields(id string, texts map[string]string) (Change, error) {
	g := d.editGraph()
	n := g.node(id)
	if g.Err != nil {
		return Change{}, g.Err
	}
	fields := g.formFields(n)
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		i := slices.IndexFunc(fields, func(f *loop.Field) bool { return f.Name == name })
		switch text := texts[name]; {
		case i < 0:
			g.Fail("%s has no field %s that can be set here", id, name)
		case !utf8.ValidString(text):
			g.Fail("the text of %s is not valid UTF-8", name)
		case text == g.fieldText(n, fields[i]):
		case text == "":
			g.Remove(n.path.To(name))
		default:
			g.set(n.path.To(name), g.fieldValue(fields[i], text))
		}
	}
	if !d.json {
		g.followRouting(n)
	}
	return g.finish("Change "+id, id)
}

// fieldValue returns the value that a form's text stands for.
func (g *graphEdit) fieldValue(f *loop.Field, text string) splice.Value {
	source := strings.Trim(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	switch v := outline.Read(source); {
	case f.Form == loop.FormLiteral && json.Valid([]byte(text)) && !strings.ContainsAny(text, "\"[{ \t\r\n") && text != "null":
		return splice.Verbatim(text)
	case !takesStructure(f):
	case isStructure(v) && (!v.Flow || strings.TrimSpace(source[v.End:]) == "") && (f.Name != "items" || v.Kind == outline.List):
		return splice.Verbatim(strings.TrimRight(source, " \t"))
	case f.Form == loop.FormList && (f.Elem.Refers != "" || f.Name == "ask"):
		var names []splice.Value
		for _, name := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
			names = append(names, splice.Text(name))
		}
		return splice.List(names...)
	}
	return splice.Text(text)
}

// followRouting keeps a node's only edge when it gains or loses writes or route: next becomes the outcome ok, and a
// single outcome becomes next. The checker would refuse the old form, and the graph would not show it.
func (g *graphEdit) followRouting(before graphNode) {
	n, _ := g.lookUp(before.id)
	was, is := before.has("writes") || before.has("route"), n.has("writes") || n.has("route")
	edges := slices.DeleteFunc(g.edges(n), func(e edge) bool { return e.label == labelCap || e.label == labelHuman })
	if was == is || len(edges) != 1 {
		return
	}
	if e := edges[0]; is && e.label == labelNext {
		g.set(n.path.To("outcomes", labelOK), splice.Text(e.to))
		g.removeEdge(n, e)
	} else if !is && e.outcome && !e.asks() {
		g.set(n.path.To(labelNext), splice.Text(e.to))
		g.removeEdge(n, e)
	}
}
