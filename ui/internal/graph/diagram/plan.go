package diagram

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Plan is the order of a loop's nodes in the drawing. It depends on the loop and its folds alone.
type Plan struct {
	// Defaults says in one sentence where the edges lead that are not drawn. It may be empty.
	Defaults string

	loop    *loop.Loop
	nodes   []*Node // as they are declared, then the ghosts
	byID    map[string]*Node
	column  []*Node // the main column, from the top
	nesting int     // how deep frames lie in each other
}

// Node is a node of the loop, a fold or a ghost.
type Node struct {
	ID      string
	Members []*loop.Node // several for a fold
	Ghost   bool
	Exits   []Edge // the edges that are drawn; the last continues the node's path, if that goes on
	Unshown []Edge // the edges that Plan.Defaults stands for

	links    []*link
	branches []*Node // of a parallel
	isBranch bool
	closes   *Node // set for the bottom line of that node's frame, from which its done edge leaves
	frames   int   // of an each: how deep frames lie in each other, counting its own

	searchState
	placed, unreachable bool
	depth               int // 0 in the main column, 1 beside it, and so on
	down                *link
	sides               []side
	sidesAbove          int // in the main column: how many side paths leave it above this node
	// entered is true if a wire has to find its way here, and enteredFromSide if one comes from a side path.
	entered, enteredFromSide bool
}

// side is a path that branches off a node.
type side struct {
	link  *link
	nodes []*Node
}

// link is all the edges from one node to another that look the same.
type link struct {
	from, to  *Node // to is nil for park
	edges     []Edge
	words     []string
	kind      loop.EdgeKind // of its first edge
	tone      tone
	asks      bool
	isDefault bool // it is not drawn, unless nothing else leads to its target
	inPlace   bool // it leads straight down or into a side path, and needs no routing
	nextItem  bool // it leads back to the each whose frame it is in
}

// NewPlan plans the drawing of a loop, which may be unfinished. Each template instance for which folded is true
// becomes one node.
func NewPlan(l *loop.Loop, folded func(*loop.Instance) bool) *Plan {
	p := &Plan{loop: l, byID: make(map[string]*Node, len(l.Nodes))}
	p.addNodes(folded)
	defaults := findDefaults(p.nodes)
	p.Defaults = defaults.sentence()
	for _, n := range p.nodes {
		p.addLinks(n, defaults)
		p.addBranches(n)
	}
	p.arrange()
	for _, n := range p.nodes {
		n.listExits()
	}
	return p
}

// Node returns the node or ghost with that id, or the fold that holds it. It is nil if there is none.
func (p *Plan) Node(id string) *Node { return p.byID[id] }

// Nodes returns the nodes and folds as they are declared, and then the ghosts.
func (p *Plan) Nodes() []*Node { return p.nodes }

// Folded reports whether the node stands for several.
func (n *Node) Folded() bool { return len(n.Members) > 1 }

// is reports whether the node is a single one of that type.
func (n *Node) is(kind loop.Kind) bool { return len(n.Members) == 1 && n.Members[0].Kind == kind }

// addNodes makes a Node for each node or folded instance. A fold has the id of its first member.
func (p *Plan) addNodes(folded func(*loop.Instance) bool) {
	declared := slices.DeleteFunc(slices.Clone(p.loop.Nodes), func(m *loop.Node) bool { return m == nil })
	instanceOf := map[string]*loop.Instance{}
	for _, m := range declared {
		instanceOf[m.ID] = m.Instance
	}
	folds := map[*loop.Instance]*Node{}
	for _, m := range declared {
		if p.byID[m.ID] != nil {
			continue
		}
		in := m.Instance
		if m.ID == p.loop.Finally || m.Parent != "" && instanceOf[m.Parent] != in {
			in = nil // A branch is folded only with its parallel.
		}
		n := folds[in]
		if n == nil {
			n = &Node{ID: m.ID}
			p.nodes = append(p.nodes, n)
		}
		if in != nil && folded(in) {
			folds[in] = n
		}
		n.Members, p.byID[m.ID] = append(n.Members, m), n
	}
}

// nodeOrGhost returns the node with that id, and makes a ghost if there is none. It is nil for an empty id.
func (p *Plan) nodeOrGhost(id string) *Node {
	if id == "" {
		return nil
	}
	if p.byID[id] == nil {
		p.byID[id] = &Node{ID: id, Members: []*loop.Node{{ID: id}}, Ghost: true}
		p.nodes = append(p.nodes, p.byID[id])
	}
	return p.byID[id]
}

func (p *Plan) addLinks(n *Node, defaults defaultTargets) {
	type look struct {
		to                    *Node
		tone                  tone
		asks, isDefault, done bool
	}
	links := map[look]*link{}
	for _, m := range n.Members {
		for _, e := range m.Edges {
			key := look{p.nodeOrGhost(e.To), toneOf(e), e.Ask, defaults.covers(m, e), e.Kind == loop.OnDone}
			if key.to == n && n.Folded() {
				continue
			}
			k := links[key]
			if k == nil {
				k = &link{from: n, to: key.to, kind: e.Kind, tone: key.tone, asks: e.Ask, isDefault: key.isDefault}
				links[key], n.links = k, append(n.links, k)
			}
			k.edges = append(k.edges, Edge{m.ID, e.Label, e.To})
			if word := edgeWord(m, e); !slices.Contains(k.words, word) {
				k.words = append(k.words, word)
			}
		}
	}
}

// addBranches lists a parallel's branches under it. In an unfinished loop a branch may be something that cannot
// be one, and that stays a node of its own.
func (p *Plan) addBranches(n *Node) {
	for _, m := range n.Members {
		for _, id := range m.Branches {
			b := p.nodeOrGhost(id)
			if b == nil || b.isBranch || b.Folded() || n.is(loop.Each) || id == p.loop.Entry {
				continue
			}
			if own := b.Members[0]; len(own.Edges) == 0 && len(own.Branches) == 0 {
				b.isBranch, b.placed, n.branches = true, true, append(n.branches, b)
			}
		}
	}
}

func (k *link) drawn() bool { return !k.isDefault || k.inPlace }

// isLine reports whether the link is part of the loop's ordinary course, which is drawn with lines.
func (k *link) isLine() bool {
	return k.to != nil && k.to != k.from && !k.to.isBranch && !k.asks && !k.isDefault && k.kind != loop.OnHuman
}

func (n *Node) listExits() {
	var last []Edge
	for _, k := range n.links {
		switch {
		case !k.drawn():
			n.Unshown = append(n.Unshown, k.edges...)
		case k == n.down:
			last = k.edges
		default:
			n.Exits = append(n.Exits, k.edges...)
		}
	}
	n.Exits = append(n.Exits, last...)
}
