package splice

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
)

// comparison looks for a value that an edit has changed by accident.
type comparison struct {
	meant        map[string]bool            // the paths that the edit is meant to change
	same         map[[2]*outline.Value]bool // anchors that are known to be unchanged
	changed      Path                       // the first other path that differs
	throughAlias bool                       // the file uses aliases
}

func newComparison(meant []Path) *comparison {
	c := &comparison{meant: map[string]bool{}, same: map[[2]*outline.Value]bool{}}
	for _, path := range meant {
		c.meant[path.String()] = true
	}
	return c
}

// equal reports whether two values are the same. A missing value is the same as an empty one, since an edit creates the
// maps on its path.
func (c *comparison) equal(a, b *outline.Value, path Path) bool {
	var missing outline.Value
	a, b = cmp.Or(a, &missing), cmp.Or(b, &missing)
	c.throughAlias = c.throughAlias || a.Aliased || slices.ContainsFunc(a.Members, isMerge)
	if c.changed != nil || c.same[[2]*outline.Value{a, b}] {
		return true
	}
	same := a.Text == b.Text && len(a.Items) == len(b.Items) || a.IsNull() && b.Kind == outline.Map
	if !same {
		c.differs(path)
		return false
	}
	for i := range min(len(a.Items), len(b.Items)) {
		same = c.equal(a.Items[i], b.Items[i], append(path, strconv.Itoa(i))) && same
	}
	same = c.equalEntries(a, b, path) && same
	if same && a.Aliased {
		c.same[[2]*outline.Value{a, b}] = true
	}
	return same
}

func isMerge(m outline.Member) bool { return m.Key.String() == "<<" }

func (c *comparison) equalEntries(a, b *outline.Value, path Path) bool {
	same := true
	if slices.EqualFunc(a.Pairs, b.Pairs, func(x, y outline.Pair) bool { return x.Key.Text == y.Key.Text }) {
		for i, p := range a.Pairs {
			same = c.equal(p.Value, b.Pairs[i].Value, append(path, p.Key.Text)) && same
		}
		return same
	}
	before, after := byKey(a), byKey(b)
	for _, p := range slices.Concat(a.Pairs, b.Pairs) {
		key := p.Key.Text
		c.equal(before[key], after[key], append(path, key))
		delete(before, key)
		delete(after, key)
	}
	return false
}

func byKey(v *outline.Value) map[string]*outline.Value {
	values := make(map[string]*outline.Value, len(v.Pairs))
	for _, p := range slices.Backward(v.Pairs) {
		values[p.Key.Text] = p.Value
	}
	return values
}

func (c *comparison) differs(path Path) {
	for i := range path {
		if c.meant[path[:i+1].String()] {
			return
		}
	}
	c.changed = append(Path{}, path...)
}
