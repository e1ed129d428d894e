package assist

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// region is a set of nodes that is to become a child loop. Its methods say whether the run would route as before.
type region struct {
	loop   *loop.Loop
	ids    []string
	inside []*loop.Node
	entry  *loop.Node
	exits  []string // the nodes outside to which it leads, the one for success first
	// per is the node outside by which the subloop's visits are counted. It may be empty.
	per string
	// failsOn says that a node's failure is not handled, so that the run goes on and is marked.
	failsOn bool
}

func newRegion(l *loop.Loop, ids []string) (*region, error) {
	r := &region{loop: l, ids: ids}
	for _, id := range ids {
		n := l.Node(id)
		r.inside = append(r.inside, n)
		if !r.has(n.VisitsPer) {
			r.per = cmp.Or(r.per, n.VisitsPer)
		}
	}
	for _, step := range []func() error{r.checkTies, r.findEntry, r.findExits, r.checkFailures, r.checkCaps, r.checkNotes, r.checkEarlierOutputs} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *region) has(id string) bool { return slices.Contains(r.ids, id) }

func (r *region) hasGate() bool {
	return slices.ContainsFunc(r.inside, func(n *loop.Node) bool { return n.Kind == loop.Gate })
}

// checkTies refuses all that joins a node inside to the rest in another way than by an edge or a placeholder.
func (r *region) checkTies() error {
	if r.loop.Supervisor != nil {
		return errors.New("the supervisor would not watch the nodes of a subloop")
	}
	for _, required := range r.loop.Require {
		for _, id := range append([]string{required.Reach, required.After}, required.Since...) {
			if r.has(id) {
				return fmt.Errorf("the requirement on line %d names %s, and cannot be proved across two loops", required.Span.Start.Line, id)
			}
		}
	}
	for _, n := range r.loop.Nodes {
		in := r.has(n.ID)
		switch {
		case n.Parent != "" && in != r.has(n.Parent):
			return fmt.Errorf("%s is a branch of %s: select both or neither", n.ID, n.Parent)
		case n.RevertTo != "" && in != r.has(n.RevertTo):
			return fmt.Errorf("%s reverts to %s: select both or neither", n.ID, n.RevertTo)
		case !in && r.has(n.List):
			return fmt.Errorf("%s runs for each item of %s: select it too", n.ID, n.List)
		case !in && r.has(n.VisitsPer):
			return fmt.Errorf("%s counts its visits per %s: select both or neither", n.ID, n.VisitsPer)
		case in && n.Freezes != nil:
			return fmt.Errorf("what %s freezes would be frozen only until the subloop ends: leave it out", n.ID)
		case in && strings.Contains(templateText(n.Text), "LOOP_RUN_"):
			return fmt.Errorf("%s reads a LOOP_RUN_ variable, which would name the child's run: use {{run_dir}} or {{run_id}}", n.ID)
		}
		for _, other := range r.inside {
			switch {
			case in:
			case other.Session != "" && other.Session == n.Session:
				return fmt.Errorf("%s and %s share the session %s: select both or neither", other.ID, n.ID, n.Session)
			case other.Writes != "" && (other.Writes == n.Writes || slices.Contains(n.Freezes, other.Writes)):
				return fmt.Errorf("%s and %s both need the artifact %s: select both or neither", other.ID, n.ID, other.Writes)
			}
		}
		for _, ref := range slices.Concat(n.Test.Refs(), n.When.Refs()) {
			if r.crosses(ref.Path, in) {
				return fmt.Errorf("the condition of %s reads %s, which would become text on its way to the other loop: select both or neither", n.ID, ref.Name())
			}
		}
	}
	return nil
}

// crosses reports whether a placeholder's value comes from the other side of the border than its reader.
func (r *region) crosses(path []string, readerInside bool) bool {
	switch {
	case len(path) > 2 && path[0] == "nodes":
		return r.has(path[1]) != readerInside
	case len(path) > 1 && path[0] == "artifacts":
		return r.writes(path[1]) != readerInside
	}
	return readerInside && (path[0] == "run_id" || path[0] == "run_dir")
}

func (r *region) writes(artifact string) bool {
	return slices.ContainsFunc(r.inside, func(n *loop.Node) bool { return n.Writes == artifact })
}

func (r *region) findEntry() error {
	if r.has(r.loop.Entry) {
		r.entry = r.loop.Node(r.loop.Entry)
	}
	for _, n := range r.loop.Nodes {
		for _, e := range n.Edges {
			if r.has(n.ID) || !r.has(e.To) {
				continue
			}
			r.entry = cmp.Or(r.entry, r.loop.Node(e.To))
			if r.entry.ID != e.To {
				return fmt.Errorf("a subloop has one way in, but the run enters these nodes at %s, and from %s at %s", r.entry.ID, n.ID, e.To)
			}
			if e.Ask {
				return fmt.Errorf("the answers to the questions of %s would not reach %s: select both or neither", n.ID, e.To)
			}
		}
	}
	if r.entry == nil {
		return errors.New("no edge leads to these nodes")
	}
	if r.entry.OnEnter != nil {
		return fmt.Errorf("the on_enter of %s would not run at the start of a child: leave that node out", r.entry.ID)
	}
	return nil
}

func hasEdge(n *loop.Node, kinds ...loop.EdgeKind) bool {
	return slices.ContainsFunc(n.Edges, func(e loop.Edge) bool { return slices.Contains(kinds, e.Kind) })
}

// routesByExitCode reports whether a node leaves by on and next.
func routesByExitCode(n *loop.Node) bool {
	return slices.Contains(n.Kind.Traits().Fields, labelNext) && n.Parent == "" && n.Outcomes() == nil
}

func (r *region) findExits() error {
	var successes, others []string
	for _, n := range r.inside {
		goesOn := hasEdge(n, loop.OnNext, loop.OnDefault) || hasEdge(n, loop.OnExitZero) && hasEdge(n, loop.OnExitNonZero, loop.OnError)
		if n.Kind == loop.Stop || n.Terminal || routesByExitCode(n) && !goesOn {
			return fmt.Errorf("%s can end the run, and would end only the child: leave it out", n.ID)
		}
		for _, e := range n.Edges {
			switch {
			case e.Parks() || r.has(e.To):
			case e.Kind == loop.OnHuman || e.Ask:
				return fmt.Errorf("a person's move or answer leads from %s to %s: select both or neither", n.ID, e.To)
			case isSuccess(n, e):
				successes = append(successes, e.To)
			default:
				others = append(others, e.To)
			}
		}
	}
	for _, id := range append(successes, others...) {
		if !slices.Contains(r.exits, id) {
			r.exits = append(r.exits, id)
		}
	}
	if len(r.exits) == 0 || len(r.exits) > 2 {
		return fmt.Errorf("a subloop has one or two ways out, but these nodes lead to %s", cmp.Or(strings.Join(r.exits, ", "), "no other"))
	}
	// A child that is aborted leaves by the second way, which must not stand for an approval or a success.
	if len(r.exits) == 2 && slices.Contains(successes, r.exits[1]) {
		return fmt.Errorf("a subloop has one way out for success, but these nodes succeed to both %s and %s", r.exits[0], r.exits[1])
	}
	return nil
}

// isSuccess reports whether an edge is the one by which a node goes on if all is well.
func isSuccess(n *loop.Node, e loop.Edge) bool {
	if e.Kind == loop.OnOutcome {
		return e.Label == n.Outcomes()[0]
	}
	if e.Kind == loop.OnDecision {
		return e.Label != loop.Reject // A further choice may also let the work pass.
	}
	if e.Kind == loop.OnNext || e.Kind == loop.OnDefault {
		return !hasEdge(n, loop.OnExitZero)
	}
	return slices.Contains([]loop.EdgeKind{loop.OnExitZero, loop.OnDone, loop.OnThen}, e.Kind)
}

// checkFailures looks for a failure that nothing handles. It makes the child fail, wherever the child then ends.
func (r *region) checkFailures() error {
	for _, n := range r.inside {
		if routesByExitCode(n) && !hasEdge(n, loop.OnExitNonZero, loop.OnDefault, loop.OnError) {
			if len(r.exits) > 1 || r.hasGate() {
				return fmt.Errorf("a failure of %s is not handled, and would look like that of the whole child: set defaults.on_error", n.ID)
			}
			r.failsOn = true
		}
	}
	return nil
}

// reachable returns the nodes that a run can enter from those given, which are among them. It does not enter a node
// for which avoid is true.
func (r *region) reachable(from []string, avoid func(*loop.Node) bool) map[string]bool {
	seen := map[string]bool{}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		if n := r.loop.Node(queue[0]); n != nil && !seen[n.ID] && !avoid(n) {
			seen[n.ID] = true
			queue = append(queue, targetsOf(n)...)
		}
	}
	return seen
}

// targetsOf lists the nodes that can follow a node without a person's move from a park.
func targetsOf(n *loop.Node) []string {
	ids := slices.Clone(n.Branches)
	for _, e := range n.Edges {
		if e.Kind != loop.OnHuman {
			ids = append(ids, e.To)
		}
	}
	return ids
}

// returnsUncounted reports whether a run can leave and come back without passing a gate or the node per, which both
// reset a count of visits.
func (r *region) returnsUncounted(per string) bool {
	return r.reachable(r.exits, func(n *loop.Node) bool { return n.ID == per || n.Kind == loop.Gate && !r.has(n.ID) })[r.entry.ID]
}

// repeats reports whether a node can be visited twice while the run stays inside.
func (r *region) repeats(n *loop.Node) bool {
	return r.reachable(targetsOf(cmp.Or(r.loop.Node(n.Parent), n)), func(n *loop.Node) bool { return !r.has(n.ID) })[n.ID]
}

// checkCaps refuses if a cap would count otherwise, since each child counts from zero. The subloop node takes over the
// cap of the entry, which also serves the nodes that are visited no more often than it.
func (r *region) checkCaps() error {
	if r.returnsUncounted(r.per) && (r.hasGate() || r.entry.MaxVisits == 0 || r.repeats(r.entry)) {
		return fmt.Errorf("the run can come back to %s from outside, where a subloop would count the visits in another way: select the nodes that lead back too", r.entry.ID)
	}
	for _, n := range r.inside {
		if n.MaxVisits == 0 || !r.returnsUncounted(n.VisitsPer) {
			continue
		}
		capEdge, _ := n.Edge(loop.OnCap, "")
		if r.repeats(n) || r.repeats(r.entry) || n.MaxVisits < r.entry.MaxVisits || n.VisitsPer != r.per || n == r.entry && r.has(capEdge.To) {
			return fmt.Errorf("the cap of %s counts on when the run comes back to %s, and each child would count from zero: select the nodes that lead back too, or set its visits_per", n.ID, r.entry.ID)
		}
	}
	return nil
}

// checkNotes refuses if the note of a gate's decision is meant for a node on the other side.
func (r *region) checkNotes() error {
	isGate := func(n *loop.Node) bool { return n.Kind == loop.Gate }
	for _, gate := range r.loop.Nodes {
		for _, e := range gate.Edges {
			if e.Kind != loop.OnDecision || e.Label == loop.Approve {
				continue
			}
			told := r.reachable([]string{e.To}, isGate)
			for _, n := range r.loop.Nodes {
				readsNote := n.Kind == loop.Prompt && n.Writes != "" || slices.ContainsFunc(n.Text.Refs(), func(ref *loop.Ref) bool { return ref.Path[0] == "note" })
				if told[n.ID] && readsNote && r.has(n.ID) != r.has(gate.ID) {
					return fmt.Errorf("the note of a decision at %s would not reach %s: select both or neither", gate.ID, n.ID)
				}
			}
		}
	}
	return nil
}

// checkEarlierOutputs refuses if a node can read what one inside gave before the run last left, since a child knows
// nothing of the one before it. The output of an earlier item is seldom meant, so that is let go.
func (r *region) checkEarlierOutputs() error {
	if !r.returnsUncounted(r.per) {
		return nil
	}
	for _, n := range r.loop.Nodes {
		for _, ref := range n.Text.Refs() {
			if len(ref.Path) < 3 || ref.Path[0] != "nodes" || !r.has(ref.Path[1]) || !ref.Optional {
				continue
			}
			without := r.reachable([]string{r.entry.ID}, func(other *loop.Node) bool { return other.ID == ref.Path[1] })
			if without[n.ID] || ref.Path[1] == n.ID && n == r.entry {
				return fmt.Errorf("%s can read {{%s}} of an earlier round, which a new child would not have: select the nodes that lead back too", n.ID, ref.Name())
			}
		}
	}
	return nil
}
