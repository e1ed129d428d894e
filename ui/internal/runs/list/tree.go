package list

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
)

// branch is a run with the children that are folded under it.
type branch struct {
	engine.Listing
	parent   *branch
	children []*branch
}

// forest puts each child under its parent, in the order of the items. A child whose parent is gone stands by itself.
func forest(listings []engine.Listing) (roots []*branch) {
	all, byID := make([]branch, len(listings)), make(map[string]*branch, len(listings))
	for i, l := range listings {
		all[i].Listing = l
		byID[filepath.Base(l.Dir)] = &all[i]
	}
	for i := range all {
		b := &all[i]
		if b.Err == nil && b.Snapshot.Parent != nil {
			b.parent = byID[b.Snapshot.Parent.Run]
		}
		if b.parent == nil {
			roots = append(roots, b)
		} else {
			b.parent.children = append(b.parent.children, b)
		}
	}
	for _, b := range all {
		slices.SortFunc(b.children, func(a, b *branch) int { return cmp.Compare(a.Snapshot.Parent.Number, b.Snapshot.Parent.Number) })
	}
	return roots
}

// rank is that of the run, unless one of its children waits for a person.
func (b *branch) rank() rank {
	own := rankOf(b.Listing)
	if own == works && slices.ContainsFunc(b.children, func(c *branch) bool { return c.rank() == waits }) {
		return waits
	}
	return own
}

func (b *branch) root() *branch {
	if b.parent == nil {
		return b
	}
	return b.parent.root()
}

func (b *branch) depth() int {
	if b.parent == nil {
		return 0
	}
	return b.parent.depth() + 1
}

// appendRows appends the branches, each followed by its children if it is unfolded.
func (t *Table) appendRows(rows, branches []*branch) []*branch {
	for _, b := range branches {
		rows = append(rows, b)
		if t.unfolded[b.Dir] {
			rows = t.appendRows(rows, b.children)
		}
	}
	return rows
}

func (t *Table) unfold() {
	t.chosen, t.unfolded[t.selected().Dir] = true, true
	t.refresh()
}

// fold hides the children of the selected run or, if none are on show, its siblings.
func (t *Table) fold() {
	b := t.selected()
	if !t.unfolded[b.Dir] && b.parent != nil {
		b = b.parent
	}
	t.chosen = true
	t.list.Select(slices.Index(t.rows, b))
	delete(t.unfolded, b.Dir)
	t.refresh()
}

func (t *Table) cannotUnfold() string {
	if len(t.rows) == 0 || len(t.selected().children) == 0 || t.unfolded[t.selected().Dir] {
		return "no run with folded children is selected"
	}
	return ""
}

func (t *Table) cannotFold() string {
	if len(t.rows) == 0 || t.selected().parent == nil && !t.unfolded[t.selected().Dir] {
		return "no children are on show here"
	}
	return ""
}
