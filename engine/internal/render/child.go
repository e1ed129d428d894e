package render

import "github.com/loopdesk/loopdesk/engine/internal/machine"

// ForChild returns the scope in which a subloop's with and agent are rendered for one of its children.
func (s Scope) ForChild(c *machine.Child) Scope {
	v := *s.State.Visit(c.Visit)
	v.Child = c.Number
	s.Visit = &v
	return s
}

// childItem returns the item, the index or the count of the child that the visit is for, if that is a child of the node.
func (s Scope) childItem(node string, path []string) (value string, found bool, err error) {
	if s.Visit == nil || path[0] != "item" && path[0] != "index" && path[0] != "count" {
		return "", false, nil
	}
	c := s.State.Child(s.Visit.Child)
	if c == nil || c.Item.List != node {
		return "", false, nil
	}
	value, err = listValue(&machine.Visit{Node: node, Item: &c.Item, Items: c.Item.Count}, path)
	return value, true, err
}
