package render

import (
	"fmt"
	"slices"
)

// checkThisItem returns ErrAbsent unless a node's latest finished visit was made for the item in hand.
// Where lists are nested, that is the item of the innermost list that holds both the node and the one that reads it.
func (s Scope) checkThisItem(id string) error {
	own, theirs := s.listsAround(s.Visit.Node), s.listsAround(id)
	if len(own) == 0 {
		return fmt.Errorf("%w: %s does not work on an item of a list", ErrAbsent, s.Visit.Node)
	}
	list := own[max(slices.IndexFunc(own, func(each string) bool { return slices.Contains(theirs, each) }), 0)]
	item, v := s.State.Item(list), s.State.Finished(id)
	switch {
	case item == nil:
		return fmt.Errorf("%w: %s has no item in hand", ErrAbsent, list)
	case v == nil || v.Index < s.State.Latest(list).Index:
		return fmt.Errorf("%w: %s has not run for the item %s", ErrAbsent, id, item)
	}
	return nil
}

// listsAround returns the ids of the each nodes whose items a node works on, innermost first.
func (s Scope) listsAround(id string) []string {
	var lists []string
	for n := s.Loop.Node(id); n != nil && n.List != "" && !slices.Contains(lists, n.List); n = s.Loop.Node(n.List) {
		lists = append(lists, n.List)
	}
	return lists
}
