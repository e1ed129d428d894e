package loop

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// maxExpanded limits the total text that template instances may produce.
const maxExpanded = 8 * maxFileSize

// Instance is one use of a template.
type Instance struct {
	Template string
	Index    int // among the loop's instances, from 1
	Span     Span
}

func templateFields() []field {
	name := &field{shape: shapeName}
	return []field{
		{name: "templates", shape: shapeMap, key: name, help: "Nodes written once, with {{PARAM}} in keys and values", elem: &field{shape: shapeObject, fields: []field{
			{name: "params", shape: shapeList, elem: name, help: "The names that each instance gives a value"},
			{name: "nodes", shape: shapeMap, required: true, unchecked: true, key: name, elem: &field{shape: shapeObject, fields: nodeFields()}, help: "The nodes of each instance, by id"},
		}}},
		{name: "instances", shape: shapeList, help: "Uses of templates", elem: &field{shape: shapeObject, fields: []field{
			{name: "template", required: true, refers: templateNames, help: "The template to use"},
			{name: "vars", shape: shapeMap, key: name, elem: &field{}, help: "A value for each of its params"},
		}}},
	}
}

// expand returns a copy of root whose nodes include those of all template instances, or nil if there are too
// many. The added values keep their source positions in the template.
func (c *compiler) expand(root *tree.Value) *tree.Value {
	instances, own := root.Entry("instances"), root.Entry("nodes")
	if instances.Key == nil || own.Key != nil && !own.Value.Is(tree.Map) && !own.Value.Is(tree.Null) {
		return root
	}
	templates, ids := map[string]*tree.Value{}, map[string]*tree.Value{}
	for _, p := range root.Get("templates").Entries() {
		templates[p.Key.Text] = p.Value
	}
	for _, p := range own.Value.Entries() {
		ids[p.Key.Text] = p.Key
	}
	var made []tree.Pair
	budget := maxExpanded
	for i, v := range instances.Value.Elements() {
		name := v.Get("template").String()
		in := &Instance{Template: name, Index: i + 1, Span: c.span(v.Range)}
		fill := c.paramReplacer(templates[name], v, in)
		for _, p := range templates[name].Get("nodes").Entries() {
			p.Key, p.Value = substitute(p.Key, fill, &budget), substitute(p.Value, fill, &budget)
			if budget < 0 || len(ids) >= maxNodes {
				c.fail(codeTooLarge, in.Span, "with its instances the loop is past the limit of 20,000 nodes or 64 MiB", "split it into several loops")
				return nil
			}
			if first := ids[p.Key.Text]; first != nil {
				c.fail(codeDuplicateName, c.span(p.Key.Range), fmt.Sprintf("there are two nodes %q", p.Key.Text), "put a param into the id, and give each instance its own value").
					note(in.Span, "in this instance")
				continue
			}
			ids[p.Key.Text], c.instances[p.Key], made = p.Key, in, append(made, p)
		}
		c.instanceSessions(templates[name], fill)
	}
	all := slices.Concat(made, own.Value.Entries())
	if own.Key != nil && own.Key.Start < instances.Key.Start {
		all = slices.Concat(own.Value.Entries(), made)
	}
	expanded := tree.Value{Kind: root.Kind, Range: root.Range}
	expanded.Pairs = append(slices.DeleteFunc(slices.Clone(root.Pairs), func(p tree.Pair) bool { return p.Key == own.Key }), tree.Pair{
		Key:   cmp.Or(own.Key, &tree.Value{Kind: tree.Scalar, Text: "nodes", Range: instances.Key.Range}),
		Value: &tree.Value{Kind: tree.Map, Pairs: all, Range: instances.Value.Range},
	})
	return &expanded
}

// paramReplacer returns a replacer that fills a template's params with an instance's values.
func (c *compiler) paramReplacer(template, instance *tree.Value, in *Instance) *strings.Replacer {
	params, vars := template.Get("params").Strings(), instance.Get("vars")
	var pairs []string
	for _, param := range params {
		value := vars.Get(param).String()
		if vars.Entry(param).Key == nil {
			value = param
			c.fail(codeMissingField, in.Span, fmt.Sprintf("this instance gives no value for %s", param), "add it to vars").
				note(c.span(template.Get("params").Range), "the template's params")
		}
		pairs = append(pairs, "{{"+param+"}}", value, "{{ "+param+" }}", value)
	}
	for _, p := range vars.Entries() {
		if template != nil && !slices.Contains(params, p.Key.Text) {
			c.reportUnknown(codeUnknownField, c.word(p.Key), fmt.Sprintf("the template %s has no param %q", in.Template, p.Key.Text), params, "remove it, or add it to params")
		}
	}
	return strings.NewReplacer(pairs...)
}

// instanceSessions declares the sessions whose names hold a param, since a template cannot declare any itself.
func (c *compiler) instanceSessions(template *tree.Value, fill *strings.Replacer) {
	for _, p := range template.Get("nodes").Entries() {
		if name := p.Value.Get("session").String(); fill.Replace(name) != name && !c.isParam(template, name) {
			c.instanceSessionNames = append(c.instanceSessionNames, fill.Replace(name))
		}
	}
}

func (c *compiler) isParam(template *tree.Value, text string) bool {
	return slices.Contains(template.Get("params").Strings(), strings.Trim(text, "{ }"))
}

// substitute returns a deep copy of v with the params filled in, and subtracts its size from budget.
func substitute(v *tree.Value, fill *strings.Replacer, budget *int) *tree.Value {
	const valueCost = 64
	if *budget < 0 {
		return v
	}
	made := &tree.Value{Range: v.Range, Kind: v.Kind, Inner: v.Inner, TextTag: v.TextTag}
	var text strings.Builder
	_, _ = fill.WriteString(&limitedWriter{&text, budget}, v.Text) // It fails only with the budget.
	made.Text, *budget = text.String(), *budget-valueCost
	for _, item := range v.Items {
		made.Items = append(made.Items, substitute(item, fill, budget))
	}
	for _, p := range v.Pairs {
		made.Pairs = append(made.Pairs, tree.Pair{Key: substitute(p.Key, fill, budget), Value: substitute(p.Value, fill, budget), End: p.End})
	}
	for _, p := range v.Extensions {
		made.Extensions = append(made.Extensions, tree.Pair{Key: substitute(p.Key, fill, budget), Value: substitute(p.Value, fill, budget), End: p.End})
	}
	return made
}

// limitedWriter is a writer that fails once a budget of bytes is spent.
type limitedWriter struct {
	to     *strings.Builder
	budget *int
}

func (m *limitedWriter) Write(p []byte) (int, error) {
	*m.budget -= len(p)
	if *m.budget < 0 {
		return 0, io.ErrShortWrite
	}
	return m.to.Write(p)
}

// withInstance calls work. If the node with that key came from a template, diagnostics made meanwhile point to
// its instance.
func (c *compiler) withInstance(key *tree.Value, work func()) {
	outer := c.instance
	c.instance = cmp.Or(c.instances[key], outer)
	work()
	c.instance = outer
}
