package machine

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Listed records the items of an each. They do not change until the last one is done.
type Listed struct {
	Node  string   `json:"node"`
	Items []string `json:"items"`
}

// Item is one of a list's items.
type Item struct {
	List  string // the id of the each
	Text  string
	Index int // from 1
	Count int
}

// String names the item in one short line, as "7/30 lodash".
func (i Item) String() string {
	const longest = 60
	line, _, _ := strings.Cut(i.Text, "\n")
	if runes := []rune(line); len(runes) > longest {
		line = string(runes[:longest-1]) + "…"
	}
	return fmt.Sprintf("%d/%d %s", i.Index, i.Count, line)
}

type list struct {
	items []string
	taken int
}

// Item returns the current item of an each, or nil if it has none.
func (s *State) Item(each string) *Item {
	l := s.lists[each]
	if l.taken == 0 {
		return nil
	}
	return &Item{List: each, Text: l.items[l.taken-1], Index: l.taken, Count: len(l.items)}
}

// takeItem moves an each on to its next item, and forgets the list when there is none.
func (s *State) takeItem(v *Visit) {
	l := s.lists[v.Node]
	l.taken++
	if l.taken > len(l.items) {
		delete(s.lists, v.Node)
	} else {
		s.lists[v.Node] = l
	}
	v.Item, v.Items = s.Item(v.Node), len(l.items)
}

func (s *State) returnItem(each string) {
	if l := s.lists[each]; l.taken > 0 {
		l.taken--
		s.lists[each] = l
	}
}

// listItems returns the event that gives an each its list, if it has none.
func (m Machine) listItems(n *loop.Node) ([]Event, error) {
	if _, walking := m.State.lists[n.ID]; walking || n.Kind != loop.Each {
		return nil, nil
	}
	items, err := m.World.Items(n)
	if err != nil {
		return nil, fmt.Errorf("the items of %s cannot be listed: %w", n.ID, err)
	}
	return []Event{{Listed: &Listed{Node: n.ID, Items: items}}}, nil
}

// leaveEach closes the visit of an each, and follows its item edge, or its done edge if no item was left.
func (m Machine) leaveEach(v *Visit) ([]Event, error) {
	n, kind := m.node(), loop.OnItem
	if v.Item == nil {
		kind = loop.OnDone
	}
	e, _ := n.Edge(kind, "")
	events := []Event{{Closed: &Closed{Visit: v.Index, Outcome: e.Label}}}
	if e.Parks() {
		return append(events, Event{Parked: &Park{Cause: ByEdge, Edge: e.Label, Reason: fmt.Sprintf("the edge %s of %s leads to park", e.Label, n.ID)}}), nil
	}
	moves, err := m.follow(n, e, false)
	return append(events, moves...), err
}
