package loop

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// maxDepth is how many levels of children a loop may have below it.
const maxDepth = 8

// lineage is a compiler's place in a tree of subloops. The zero value is that of the file which the caller named.
type lineage struct {
	isChild   bool
	ancestors []string                // the files that lead to this one, outermost first
	children  map[childKey]*childLoop // shared by the whole tree, so that each file is compiled once
}

// childKey identifies one compilation of a child's file.
type childKey struct {
	path      string
	agent     string // replaces its default agent; empty if that is known only in a run
	withAgent bool   // the subloop has an agent field
}

// childLoop is the compiled file of a subloop's children. It holds what its parents ask of it, so that no question
// has to follow every path through the tree.
type childLoop struct {
	loop     *Loop // nil if it has errors
	errors   []Diagnostic
	reported bool // a parent has shown the errors

	depth     int // how many levels of children it has itself
	commits   bool
	usesInput bool
	bound     Bound
}

// child compiles the file that name gives, and makes its files sources of this loop. It returns nil if the file has
// errors, and reports those at the value at.
func (c *compiler) child(name, at *tree.Value, key childKey) *childLoop {
	key.path = c.resolvePath(name.Text)
	chain := append(slices.Clone(c.lineage.ancestors), c.path)
	if i := slices.IndexFunc(chain, func(path string) bool { return c.realPath(path) == c.realPath(key.path) }); i >= 0 {
		var names []string
		for _, path := range append(chain[i:], key.path) {
			names = append(names, filepath.Base(path))
		}
		c.fail(codeRecursiveLoop, c.span(name.Range), "this loop leads back to itself: "+strings.Join(names, " → "),
			"name another loop; to repeat work, use an edge that leads back, with max_visits")
		return nil
	}
	child := c.lineage.children[key]
	if child == nil && len(chain) <= maxDepth {
		text, err := c.read(key.path)
		if err != nil {
			c.fail(codeUnreadable, c.span(name.Range), fmt.Sprintf("cannot read the loop file %q: %s", name.Text, errorText(err)),
				"create it, or correct the path, which starts from this loop file's folder")
			return nil
		}
		child = c.compileChild(key, text, chain)
	}
	switch {
	case child == nil || len(chain)+child.depth > maxDepth:
		c.fail(codeTooLarge, c.span(name.Range), fmt.Sprintf("subloops are nested deeper than the limit of %d", maxDepth), "move the nodes of one of these loops into its parent")
		return nil
	case child.loop == nil:
		c.reportChildErrors(child, name.Text, c.span(at.Range))
		return nil
	}
	maps.Copy(c.loop.Sources, child.loop.Sources)
	c.loop.Modules = slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.loop.Modules, child.loop.Modules))))
	return child
}

// realPath returns a path with its links followed. A run's copy has no links, and neither has a file that is not saved yet.
func (c *compiler) realPath(path string) string {
	if c.opts.Stored {
		return path
	}
	resolved, _ := filepath.EvalSymlinks(path)
	return cmp.Or(resolved, path)
}

func (c *compiler) compileChild(key childKey, text []byte, ancestors []string) *childLoop {
	if c.lineage.children == nil {
		c.lineage.children = map[childKey]*childLoop{}
	}
	opts := Options{ReadFile: c.opts.ReadFile, Unsaved: c.opts.Unsaved, Stored: c.opts.Stored}
	if key.withAgent {
		opts.Bindings = map[string]string{defaultAgent: key.agent}
	}
	l, found := compileText(key.path, text, opts, lineage{isChild: true, ancestors: ancestors, children: c.lineage.children}).result()
	child := &childLoop{loop: l, errors: slices.DeleteFunc(found, func(d Diagnostic) bool { return d.Severity != Error })}
	c.lineage.children[key] = child
	if l == nil {
		return child
	}
	child.commits, child.usesInput, child.bound = l.Commits(), l.UsesInput(), l.CallBound()
	for _, n := range l.Nodes {
		if n.Sub != nil {
			child.depth = max(child.depth, n.Sub.child.depth+1)
		}
	}
	return child
}

// reportChildErrors shows a child's errors in this file, which is the one being checked or edited, each with a note at
// its own place. Further uses of the same child show only the first.
func (c *compiler) reportChildErrors(child *childLoop, name string, at Span) {
	errors := child.errors
	if child.reported {
		errors = errors[:1]
	}
	child.reported = true
	for _, e := range errors {
		message := fmt.Sprintf("line %d of %s: %s", e.Span.Start.Line, name, e.Message)
		if e.Span.File != c.resolvePath(name) {
			message = fmt.Sprintf("in %s: %s", name, e.Message)
		}
		d := c.fail(e.Code, at, message, e.Suggestion)
		d.note(e.Span, "here in the children's loop")
		d.Notes = append(d.Notes, e.Notes...)
	}
}
