package assist

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// suffixParam ends the id of each extracted node. The first instance leaves it empty, so the ids stay as they were.
const suffixParam = "suffix"

// extractTemplate moves neighbouring nodes into a template with one instance. Each node outside to which they lead
// becomes a param.
func (d *Document) extractTemplate(ids []string, name string) (Change, error) {
	if err := d.checkNewName(symbol{"template", name}); err != nil {
		return Change{}, err
	}
	before, _, err := d.compileForExtraction()
	if err != nil {
		return Change{}, err
	}
	g := d.editGraph()
	edits, exits := d.paramEdits(before, ids)
	nodes := g.linesOf(splice.Path{"nodes", ids[0]}, splice.Path{"nodes", ids[len(ids)-1]}, edits)
	params, vars := []string{suffixParam}, []splice.Value{splice.Text("").Named(suffixParam)}
	for _, id := range exits {
		params, vars = append(params, exitParam(id)), append(vars, splice.Text(id).Named(exitParam(id)))
	}
	place := placeKey
	if usesEarlierAnchor(nodes, d.text[d.root.Get("nodes").Start:]) {
		place = placeLast // YAML wants an anchor before its aliases.
	}
	g.Set(splice.Path{"templates", name}, splice.Verbatim("params: ["+strings.Join(params, ", ")+"]\nnodes:\n"+indented(nodes)), place)
	instance := splice.Map(splice.Text(name).Named("template"), splice.Map(vars...).Named("vars"))
	if g.Root.Get("instances").IsNull() {
		g.Set(splice.Path{"instances"}, splice.List(instance).LaidOutLike(g.Root), place)
	} else {
		g.Append(splice.Path{"instances"}, instance, placeKey)
	}
	g.RemoveRun(splice.Path{"nodes"}, ids)
	g.detail = "Another instance of " + name + " needs a " + suffixParam + " of its own"
	c, err := g.finish("Extract the template "+name, "")
	if err != nil {
		return Change{}, err
	}
	after, found := d.compileWith(d.path, map[string]string{d.path: g.Text})
	if problem, ok := firstError(found); ok {
		return Change{}, fmt.Errorf("that would break the loop: %s", problem.Message)
	}
	start, _ := g.Lines(splice.Path{"templates", name})
	c.Cursor = newSource(d.path, g.Text).pos(start)
	return c, checkSameNodes(before, after)
}

var aliasPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[:\[,-] *\*([\w-]+)`)
})

// usesEarlierAnchor reports whether the text of some nodes has an alias whose anchor is in one of the other nodes.
func usesEarlierAnchor(nodes, all string) bool {
	return slices.ContainsFunc(aliasPattern().FindAllStringSubmatch(nodes, -1), func(m []string) bool {
		return strings.Contains(all, "&"+m[1]) && !strings.Contains(nodes, "&"+m[1])
	})
}

func exitParam(id string) string { return "to-" + id }

// paramEdits returns the edits that put params into the text of the nodes, and the other nodes to which they lead.
func (d *Document) paramEdits(l *loop.Loop, ids []string) (edits []splice.Edit, exits []string) {
	targets := map[loop.Pos]bool{}
	for _, id := range ids {
		n := l.Node(id)
		for _, e := range n.Edges {
			if n.Body.Start.Line <= e.Span.Start.Line && e.Span.Start.Line <= n.Body.End.Line {
				targets[e.Span.Start] = true
			}
		}
	}
	for _, m := range d.names {
		switch {
		case m.noun != node || m.generated || l.Node(m.name) == nil:
		case slices.Contains(ids, m.name):
			edits = append(edits, splice.Edit{Start: m.start, End: m.end, Text: m.name + "{{" + suffixParam + "}}"})
		case targets[d.pos(m.start)] || targets[d.pos(m.start-1)]: // The span of a quoted name begins at its quote.
			edits = append(edits, splice.Edit{Start: m.start, End: m.end, Text: "{{" + exitParam(m.name) + "}}"})
			if !slices.Contains(exits, m.name) {
				exits = append(exits, m.name)
			}
		}
	}
	return edits, exits
}
