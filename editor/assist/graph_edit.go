package assist

import (
	"errors"

	"github.com/loopdesk/loopdesk/engine/loop"
)

var errNoGraphEdits = errors.New("the graph cannot make this edit yet")

// NodeField is a field of a node, as a form shows it.
type NodeField struct {
	Name      string
	Help      string
	Default   string   // in words
	Text      string   // its present value; a list or a map is given as YAML, or as JSON in that dialect
	Choices   []string // the values to offer, if any
	Required  bool
	Multiline bool // it often has several lines, as a prompt has
	Usual     bool // it is set, or most nodes of the type have it
}

// NodeFields lists the fields that a node takes, other than its type and its edges.
func (d *Document) NodeFields(id string) ([]NodeField, error) { return nil, errNoGraphEdits }

// SetFields gives fields of a node new texts. An empty text removes its field.
func (d *Document) SetFields(id string, texts map[string]string) (Change, error) {
	return Change{}, errNoGraphEdits
}

// NodeKinds lists the types of node that the file's dialect has.
func (d *Document) NodeKinds() []loop.Kind { return []loop.Kind{loop.Prompt, loop.Gate, loop.Stop} }

// FreeName returns a name for a new node that nothing else has.
func (d *Document) FreeName(kind loop.Kind) string { return d.unusedName(string(kind)) }

// FreeEdgeLabels lists the labels that AddEdge can give a new edge of the node, the most usual first. If anyName is
// true, the node also takes labels of the author's choice, as outcomes and a gate's choices are.
func (d *Document) FreeEdgeLabels(id string) (labels []string, anyName bool) { return nil, false }

// EdgeName returns the label by which the edits know an edge. It is the label itself, unless the node has several
// edges with that label, as it can have with human, branch and stdout_matches: the second is then "human#2".
func (d *Document) EdgeName(from, label, to string) string { return label }

// AddNodeAfter adds a node on the main edge of after. If after is empty, no edge leads to the new node, and it is
// the entry if there is none. If an edge leads to id already, this creates the missing node.
func (d *Document) AddNodeAfter(after, id string, kind loop.Kind) (Change, error) {
	return Change{}, errNoGraphEdits
}

// AddNodeOnEdge leads an edge to a new node, and that node to where the edge led.
func (d *Document) AddNodeOnEdge(from, label, id string, kind loop.Kind) (Change, error) {
	return Change{}, errNoGraphEdits
}

// Redirect leads an edge to another node, or to "park".
func (d *Document) Redirect(from, label, to string) (Change, error) { return Change{}, errNoGraphEdits }

// AddEdge gives a node one more edge. The label "branch" adds a branch to a parallel. A label that needs a pattern
// is followed by it, as in "stdout_matches ^PASS".
func (d *Document) AddEdge(from, label, to string) (Change, error) { return Change{}, errNoGraphEdits }

// RemoveEdge removes an edge.
func (d *Document) RemoveEdge(from, label string) (Change, error) { return Change{}, errNoGraphEdits }

// DeleteNode removes a node, and leads the edges that led to it to its successor.
func (d *Document) DeleteNode(id string) (Change, error) { return Change{}, errNoGraphEdits }

// SetEntry makes runs start at a node.
func (d *Document) SetEntry(id string) (Change, error) { return Change{}, errNoGraphEdits }
