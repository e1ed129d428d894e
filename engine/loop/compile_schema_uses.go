package loop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// checkAnswerSchemas holds the placeholders and outcomes of the loop against the schemas of its nodes.
func (c *compiler) checkAnswerSchemas() {
	for _, p := range c.root.Get("nodes").Entries() {
		n := c.loop.Node(p.Key.Text)
		if n == nil || n.Schema == nil {
			continue
		}
		c.withInstance(p.Key, func() {
			if n.Writes != "" {
				c.fail(codeConflict, c.span(p.Value.Entry("schema").Key.Range), n.ID+" has both writes and schema",
					"remove one: a schema checks an answer, and the artifact's guard checks a document")
			} else if n.Route != "" && n.Schema.compiled != nil {
				c.checkRouteInSchema(n, p.Value)
			}
		})
	}
	for _, read := range c.outputsRead {
		if n := c.loop.Node(read.node.text); n != nil && n.Schema != nil && n.Schema.compiled != nil && read.output.text == "json" {
			c.checkPathInSchema(n, read.path)
		}
	}
}

// checkPathInSchema refuses a path that the node's schema rules out, and reports whether it is possible. Where the schema
// allows any name, one that looks like a misspelt property gets a warning.
func (c *compiler) checkPathInSchema(n *Node, words []word) bool {
	var path []string
	for _, w := range words {
		known, parent := n.Schema.Properties(path), strings.Join(path, ".")
		path = append(path, w.text)
		name := strings.Join(path, ".")
		if n.Schema.compiled.At(path).None() {
			suggestion := "add it to the schema"
			switch {
			case len(known) > 0:
				suggestion = "use " + joinWithOr(known) + ", or add it to the schema"
			case parent != "" && !n.Schema.compiled.At(append(slices.Clone(path[:len(path)-1]), "0")).None():
				suggestion = "name an item by its index, as in " + parent + ".0"
			case parent != "":
				suggestion = "end it after " + parent
			}
			c.reportUnknown(codeNotInSchema, w, fmt.Sprintf("the schema of %s rules out %s", n.ID, name), known, suggestion)
			c.found[len(c.found)-1].note(n.Schema.Span, "the schema")
			return false
		}
		if !slices.Contains(known, w.text) && len(w.text) > 3 && c.closest(w.text, known) != "" {
			c.reportUnknown(codeNotInSchema, w, fmt.Sprintf("the schema of %s does not name %s", n.ID, name), known, "add it to the schema")
			c.found[len(c.found)-1].Severity = Warning
		}
	}
	return true
}

// checkRouteInSchema compares a node's outcomes with the values that its schema allows at the route.
func (c *compiler) checkRouteInSchema(n *Node, v *tree.Value) {
	route, path := v.Get("route"), strings.Split(n.Route, ".")
	var words []word
	unsearched := route.Inner
	for _, name := range path {
		words = append(words, c.wordIn(name, unsearched, route.Range))
		unsearched.Start += len([]rune(name)) + 1
	}
	allowed := n.Schema.compiled.At(path)
	if !c.checkPathInSchema(n, words) || allowed.Open {
		return
	}
	var values []string
	for _, text := range allowed.JSON {
		if value, err := document.Pick(text, nil); err == nil && text != "null" {
			values = append(values, value)
		}
	}
	leadsTo := func(value, outcome string) bool { return strings.EqualFold(document.BareStatus(value), outcome) }
	for _, value := range values {
		if outcomes := v.Entry("outcomes").Key; outcomes != nil && !slices.ContainsFunc(n.Outcomes(), func(o string) bool { return leadsTo(value, o) }) {
			c.warn(codeUnroutedValue, c.span(outcomes.Range), fmt.Sprintf("the schema allows %q for %s, but %s has no such outcome", value, n.Route, n.ID),
				"add the outcome, or take the value out of the schema").note(n.Schema.Span, "the schema")
		}
	}
	for _, p := range v.Get("outcomes").Entries() {
		if !slices.ContainsFunc(values, func(value string) bool { return leadsTo(value, p.Key.Text) }) {
			c.reportUnknown(codeNotInSchema, c.word(p.Key), fmt.Sprintf("%s is never taken: the schema rules out that value for %s", p.Key.Text, n.Route),
				values, "remove the outcome, or add the value to the schema")
			c.found[len(c.found)-1].Severity = Warning
		}
	}
}
