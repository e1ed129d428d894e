package assist

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// graphEdit is an edit of the graph that is under way. It is made of steps on a copy of the text. Once one of them has
// failed the others do nothing, so only finish looks at the error.
type graphEdit struct {
	*splice.File
	doc    *Document
	detail string
}

func (d *Document) editGraph() *graphEdit {
	g := &graphEdit{File: splice.New(d.text, d.root, d.json), doc: d}
	if d.loneCR {
		g.Fail("the file has a carriage return that no line feed follows: remove it first")
	}
	return g
}

// finish returns the steps as one change. The cursor goes to the node show, if there is such a node.
func (g *graphEdit) finish(title, show string) (Change, error) {
	if g.Err == nil {
		g.checkSyntax()
	}
	if g.Err != nil {
		return Change{}, g.Err
	}
	c := Change{Title: title, Detail: g.detail}
	for _, e := range g.Edits {
		if g.doc.text[e.Start:e.End] != e.Text {
			c.Edits = append(c.Edits, loop.Edit{Span: g.doc.span(e.Start, e.End), Text: e.Text})
		}
	}
	if n, ok := g.lookUp(show); ok {
		for _, p := range g.Get(n.path.Parent()).Entries() {
			if p.Key.Text == show {
				c.Cursor = newSource(g.doc.path, g.Text).pos(p.Key.Start)
			}
		}
	}
	return c, nil
}

// checkSyntax asks the compiler's own reader whether the edit has made the text unreadable, since an outline accepts
// any text.
func (g *graphEdit) checkSyntax() {
	faults := func(text string) []loop.Diagnostic {
		_, found := loop.Parse(g.doc.path, []byte(text), loop.Options{Stored: true})
		return slices.DeleteFunc(found, func(d loop.Diagnostic) bool {
			return !slices.Contains([]string{"syntax", "bad-encoding", "colon-in-value", "duplicate-key"}, d.Code)
		})
	}
	if after := faults(g.Text); len(after) > 0 && len(after) > len(faults(g.doc.text)) {
		g.Fail("that would make the file unreadable: %s", after[0].Message)
	}
}

func (g *graphEdit) set(path splice.Path, v splice.Value) { g.Set(path, v, placeKey) }

// keyOrder is the order in which people usually write the keys of a loop, a node and its on. The * stands for all
// other keys.
func keyOrder(depth int) []string {
	switch depth {
	case 0:
		return strings.Fields("name entry * nodes steps gates stops machine human")
	case 2:
		return strings.Fields(`<< type agent model permissions session new_session label show prompt prompt_file cmd message to test
			loop items tasks branches * writes route max_visits visits_per on_cap human on outcomes then else next terminal`)
	}
	return strings.Fields("<< approve reject item done unchanged exit_0 exit_non_zero stdout_matches stderr_matches * default")
}

// placeKey puts a new key after the last one that usually comes before it.
func placeKey(in splice.Path, keys []string, key string) int {
	if len(in) == 1 && in[0] == "machine" {
		return placeInMachine(keys, key)
	}
	if len(in) == 1 || len(in) > 2 && in[2] != "on" {
		return len(keys) - 1
	}
	order := keyOrder(len(in))
	rank := func(key string) int {
		if i := slices.Index(order, key); i >= 0 {
			return i
		}
		return slices.Index(order, "*")
	}
	for i, other := range slices.Backward(keys) {
		if rank(other) <= rank(key) {
			return i
		}
	}
	return -1
}

// placeLast puts a new key after all others.
func placeLast(_ splice.Path, keys []string, _ string) int { return len(keys) - 1 }

// placeInMachine puts start first, approve before reject, and any other key after those of the same state.
func placeInMachine(keys []string, key string) int {
	if key == "start" {
		return -1
	}
	state, label, _ := strings.Cut(key, ".")
	if i := slices.Index(keys, state+"."+loop.Reject); i >= 0 && label == loop.Approve {
		return i - 1
	}
	if i := lastKeyOf(keys, state); i >= 0 {
		return i
	}
	return len(keys) - 1
}

// lastKeyOf returns the index of the last key that is id or begins with id and a dot, or -1.
func lastKeyOf(keys []string, id string) int {
	for i, key := range slices.Backward(keys) {
		if key == id || strings.HasPrefix(key, id+".") {
			return i
		}
	}
	return -1
}

// placeAfter is like placeKey, but puts a node, or its keys in the machine, after those of another node.
func placeAfter(id string) splice.Placement {
	return func(in splice.Path, keys []string, key string) int {
		if i := lastKeyOf(keys, id); len(in) == 1 && i >= 0 {
			return i
		}
		return placeKey(in, keys, key)
	}
}

func (g *graphEdit) entryPath() splice.Path {
	if g.doc.json {
		return splice.Path{"machine", "start"}
	}
	return splice.Path{"entry"}
}

// SetEntry makes runs start at a node.
func (d *Document) SetEntry(id string) (Change, error) {
	g := d.editGraph()
	if !slices.Contains(d.declared(node), id) {
		g.Fail("there is no node %s", id)
	}
	if d.json && g.node(id).kind != loop.Prompt {
		g.Fail("a run must start at a step, and %s is not one", id)
	}
	g.checkEnterable(id)
	g.set(g.entryPath(), splice.Text(id))
	return g.finish("Start at "+id, id)
}

// checkEnterable fails the edit if a run cannot be led to a node.
func (g *graphEdit) checkEnterable(id string) {
	if parallel := g.parallelOf(id); parallel != "" {
		g.Fail("%s is a branch, which only %s starts: lead the run to %s", id, parallel, parallel)
	}
	if g.isFinally(id) {
		g.Fail("%s is the finally node, which runs only when the run has ended", id)
	}
}
