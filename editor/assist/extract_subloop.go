package assist

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

const loopSuffix = ".loop.yaml"

// subloopExtraction moves a region to a loop of its own. The child has a stop for each way out, with the id of the
// node to which that leads, so the edges of the nodes stay as they are written.
type subloopExtraction struct {
	crossings
	doc   *Document
	texts map[string]string // of each file that changes, afterwards
}

func (d *Document) extractSubloop(ids []string, name string) (Change, error) {
	name = strings.TrimSuffix(name, loopSuffix)
	if err := d.checkNewName(symbol{node, name}); err != nil {
		return Change{}, err
	}
	before, warnings, err := d.compileForExtraction()
	if err != nil {
		return Change{}, err
	}
	r, err := newRegion(before, ids)
	if err != nil {
		return Change{}, err
	}
	x := &subloopExtraction{crossings{region: r, subloop: name}, d, map[string]string{}}
	child, parent := x.startChild(), x.startParent()
	promptEdits := x.editPromptFiles()
	x.finishChild(child)
	x.finishParent(parent)
	if err := cmp.Or(x.err, child.Err); err != nil {
		return Change{}, err
	}
	c, err := parent.finish("Extract the subloop "+name, name)
	if err != nil {
		return Change{}, err
	}
	c.Edits, c.Detail = append(c.Edits, promptEdits...), "The nodes are in "+name+loopSuffix
	if test := rehearse.TestPath(d.path); !d.isMissing(test) {
		c.Detail += ". Tests in " + filepath.Base(test) + " that name them need a change"
	}
	c.Files, err = d.newFiles(name+loopSuffix, child.Text)
	if err != nil {
		return Change{}, err
	}
	x.texts[d.path], x.texts[d.resolve(name+loopSuffix)] = parent.Text, child.Text
	return c, x.verify(warnings)
}

// startChild returns the child with the nodes, and with the parent's settings for them.
func (x *subloopExtraction) startChild() *graphEdit {
	from, text := x.doc.editGraph(), "name: "+x.subloop+"\nentry: "+x.entry.ID+"\n"
	for _, m := range x.doc.root.Members {
		if path := (splice.Path{m.Key.Text}); x.childNeeds(m.Key.Text) {
			text += from.linesOf(path, path, nil) + "\n"
		}
	}
	text += "nodes:\n" + indented(from.linesOf(splice.Path{"nodes", x.ids[0]}, splice.Path{"nodes", x.ids[len(x.ids)-1]}, nil)) + "\n"
	text += "  " + x.exits[0] + ": { type: stop }\n"
	if len(x.exits) > 1 {
		text += "  " + x.exits[1] + ": { type: stop, status: failed }\n"
	}
	g := New(x.doc.resolve(x.subloop+loopSuffix), text, nil).editGraph()
	g.Err = from.Err
	x.keepDeclarations(g, true)
	g.ReplaceText(x.edits(g.Text, true))
	return g
}

// childNeeds reports whether a top-level section is copied to the child.
func (x *subloopExtraction) childNeeds(section string) bool {
	uses := func(test func(*loop.Node) bool) bool { return slices.ContainsFunc(x.inside, test) }
	switch section {
	case "defaults", "agents", "sessions", "artifacts", "checkpoints":
		return true
	case "rate_limit":
		return uses(func(n *loop.Node) bool { return n.Kind == loop.Prompt || n.Kind == loop.Subloop })
	case "questions":
		return uses(func(n *loop.Node) bool { return n.Writes != "" })
	case "worktrees":
		return uses(func(n *loop.Node) bool { return n.Kind == loop.Subloop })
	}
	return strings.HasPrefix(section, "x-")
}

// keepDeclarations removes the sessions and the artifacts that belong to the other side.
func (x *subloopExtraction) keepDeclarations(g *graphEdit, inside bool) {
	for _, section := range []string{"sessions", "artifacts"} {
		names := keysOf(g.Root.Get(section))
		foreign := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return inside == slices.ContainsFunc(x.inside, func(n *loop.Node) bool {
				return section == "sessions" && n.Session == name || section == "artifacts" && n.Writes == name
			})
		})
		if len(foreign) == len(names) && names != nil {
			g.RemoveWithComments(splice.Path{section})
			continue
		}
		for _, name := range foreign {
			g.RemoveWithComments(splice.Path{section, name})
		}
	}
}

// startParent returns the parent with an empty subloop node in place of the nodes.
func (x *subloopExtraction) startParent() *graphEdit {
	g, nodes := x.doc.editGraph(), splice.Path{"nodes"}
	g.Set(nodes.To(x.subloop), splice.Verbatim("type: subloop\nloop: "+x.subloop+loopSuffix), placeAfter(x.ids[len(x.ids)-1]))
	g.RemoveRun(nodes, x.ids)
	x.keepDeclarations(g, false)
	edits := x.edits(g.Text, false)
	// What still names the entry outside a placeholder leads to it.
	now := New(x.doc.path, g.Text, nil)
	for _, m := range now.names {
		isEdited := slices.ContainsFunc(edits, func(e splice.Edit) bool { return e.Start <= m.start && m.start < e.End })
		if m.symbol == (symbol{node, x.entry.ID}) && !m.generated && !isEdited {
			edits = append(edits, splice.Edit{Start: m.start, End: m.end, Text: x.subloop})
		}
	}
	g.ReplaceText(edits)
	return g
}

// editPromptFiles returns the edits of the prompt files whose placeholders cross the border.
func (x *subloopExtraction) editPromptFiles() (all []loop.Edit) {
	readInside, changed := map[string]bool{}, map[string]bool{}
	for _, n := range x.loop.Nodes {
		if n.Text == nil || n.Text.Span.File == x.doc.path {
			continue
		}
		s, err := x.doc.readFile(n.Text.Span.File)
		x.err = cmp.Or(x.err, err)
		edits := x.edits(s.text, x.has(n.ID))
		inside, seen := readInside[s.path]
		if seen && inside != x.has(n.ID) && (edits != nil || changed[s.path]) {
			x.err = fmt.Errorf("%s would need other placeholders in each loop: give %s a prompt file of its own", filepath.Base(s.path), n.ID)
		}
		if seen {
			continue
		}
		readInside[s.path], changed[s.path] = x.has(n.ID), edits != nil
		first := len(all)
		for _, e := range edits {
			all = append(all, loop.Edit{Span: s.span(e.Start, e.End), Text: e.Text})
		}
		x.texts[s.path] = s.applyEdits(all[first:])
	}
	return all
}

func (x *subloopExtraction) finishChild(g *graphEdit) {
	if x.inputs != nil {
		var names []splice.Value
		for _, v := range x.inputs {
			names = append(names, splice.Text(v.Key))
		}
		// A required input may not be empty, and an output often is.
		g.set(splice.Path{"inputs", "optional"}, splice.List(names...))
	}
	if x.outputs != nil {
		g.set(splice.Path{"outputs"}, splice.Map(x.outputs...).LaidOutLike(g.Root))
	}
	if opens := x.doc.root.Get("limits").Get("opens"); opens != nil {
		g.set(splice.Path{"limits", "opens"}, splice.Verbatim(opens.Text))
	}
	for _, field := range []string{labelError, labelCap} {
		path := splice.Path{"defaults", field}
		if to := g.String(path); x.loop.Node(to) != nil && !x.has(to) && !slices.Contains(x.exits, to) {
			g.Remove(path)
		}
	}
	for _, n := range x.inside {
		path := splice.Path{"nodes", n.ID}
		if n.VisitsPer != "" && !x.has(n.VisitsPer) {
			g.Remove(path.To("visits_per"))
		}
		// A child that ended at a cap would count as failed, and the parent would go on.
		if n.MaxVisits > 0 && n.Parent == "" && !hasEdge(n, loop.OnCap) && x.repeats(n) {
			if g.Get(path.To(labelCap)) == nil && x.doc.root.Get("defaults").Get(labelCap) == nil {
				path = splice.Path{"defaults"}
			}
			g.set(path.To(labelCap), splice.Text(park))
		}
	}
}

func (x *subloopExtraction) finishParent(g *graphEdit) {
	set := func(field string, v splice.Value) { g.Set(splice.Path{"nodes", x.subloop, field}, v, placeLast) }
	if x.inputs != nil {
		set("with", splice.Map(x.inputs...).LaidOutLike(g.Root))
	}
	if x.per != "" {
		set("visits_per", splice.Text(x.per))
	}
	if x.returnsUncounted(x.per) {
		set("max_visits", splice.Verbatim(strconv.Itoa(x.entry.MaxVisits)))
		if e, ok := x.entry.Edge(loop.OnCap, ""); ok {
			set(labelCap, splice.Text(cmp.Or(e.To, park)))
		} else if g.Root.Get("defaults").Get(labelCap) != nil {
			set(labelCap, splice.Text(abort))
		}
	} else if x.reachable(x.exits, func(*loop.Node) bool { return false })[x.entry.ID] {
		// Each way back resets the count. The default cap would only raise the bound on agent calls.
		set("max_visits", splice.Verbatim("1"))
	}
	if x.failsOn {
		set(labelNext, splice.Text(x.exits[0]))
		return
	}
	failure := append(slices.Clone(x.exits), park)[1]
	set("on", splice.Map(splice.Text(x.exits[0]).Named(labelSuccess), splice.Text(failure).Named(labelFailure)))
}

// verify compiles both loops, and returns an error if they have a new problem or if an edge leads elsewhere.
func (x *subloopExtraction) verify(warnings []loop.Diagnostic) error {
	child, inChild := x.doc.compileWith(x.doc.resolve(x.subloop+loopSuffix), x.texts)
	parent, inParent := x.doc.compileWith(x.doc.path, x.texts)
	found := slices.Concat(inChild, inParent)
	if problem, ok := firstError(found); ok {
		return fmt.Errorf("that would break the loop: %s", problem.Message)
	}
	for _, p := range found {
		if !slices.ContainsFunc(warnings, func(old loop.Diagnostic) bool { return old.Code == p.Code }) {
			return fmt.Errorf("that would bring a new warning: %s", p.Message)
		}
	}
	for _, old := range x.loop.Nodes {
		want, n := slices.Clone(old.Edges), child.Node(old.ID)
		if !x.has(old.ID) {
			n = parent.Node(old.ID)
			for i := range want {
				if want[i].To == x.entry.ID {
					want[i].To = x.subloop
				}
			}
		}
		parksAtCap := func(e loop.Edge) bool { return e.Kind == loop.OnCap && e.Parks() && !hasEdge(old, loop.OnCap) }
		if n == nil || n.MaxVisits != old.MaxVisits || !slices.EqualFunc(slices.DeleteFunc(slices.Clone(n.Edges), parksAtCap), want, sameEdge) {
			return fmt.Errorf("that would change where %s leads: make the change in the text", old.ID)
		}
	}
	return nil
}
