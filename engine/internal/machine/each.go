package machine

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tasklist"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Listed records the items of an each. They do not change until the last one is done.
type Listed struct {
	Node  string   `json:"node"`
	Items []string `json:"items"`
	// A task list gives File and Tasks in place of Items.
	File  string          `json:"file,omitempty"`
	Tasks []tasklist.Task `json:"tasks,omitempty"`
}

// tasks returns the tasks, or else a task with nothing but a text for each item.
func (l *Listed) tasks() []tasklist.Task {
	tasks := append([]tasklist.Task{}, l.Tasks...)
	for _, text := range l.Items {
		tasks = append(tasks, tasklist.Task{Text: text})
	}
	return tasks
}

// Item is one of a list's items.
type Item struct {
	List  string `json:"list"` // the id of the each or the subloop
	Text  string `json:"text"`
	Index int    `json:"index"` // from 1
	Count int    `json:"count"`
	// File is the task list that the item comes from, as the loop names it, or empty.
	File string `json:"file,omitempty"`
	// Task has the parts of an item that comes from a task list. It is never nil.
	Task *tasklist.Task `json:"task"`
}

func newItem(node, file string, tasks []tasklist.Task, i int) Item {
	return Item{List: node, Text: tasks[i].Text, Index: i + 1, Count: len(tasks), File: file, Task: &tasks[i]}
}

// String names the item in one short line, as "7/30 lodash".
func (i Item) String() string {
	const longest = 60
	line, _, _ := strings.Cut(i.Text, "\n")
	if i.File != "" {
		line = i.Task.Title
	}
	if runes := []rune(line); len(runes) > longest {
		line = string(runes[:longest-1]) + "…"
	}
	return fmt.Sprintf("%d/%d %s", i.Index, i.Count, line)
}

type list struct {
	items []tasklist.Task
	file  string
	taken int
}

// Item returns the current item of an each, or nil if it has none.
func (s *State) Item(each string) *Item {
	l := s.lists[each]
	if l.taken == 0 {
		return nil
	}
	return new(newItem(each, l.file, l.items, l.taken-1))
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
	listed, err := m.list(n)
	if err != nil {
		return nil, err
	}
	return []Event{{Listed: listed}}, nil
}

// list returns the items or the tasks of an each or a subloop.
func (m Machine) list(n *loop.Node) (*Listed, error) {
	listed := &Listed{Node: n.ID}
	var err error
	if n.Tasks != nil {
		listed.File, listed.Tasks, err = m.World.Tasks(n)
	} else {
		listed.Items, err = m.World.Items(n)
	}
	if err != nil {
		return nil, fmt.Errorf("the items of %s cannot be listed: %w", n.ID, err)
	}
	return listed, nil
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
