package loop

import (
	"fmt"
	"slices"
	"strings"
)

// resume is the edge label of the move from park back into the node at which the run parked.
const resume = "resume"

// proofState is the part of a run's state that a requirement depends on. The zero value is the state before the
// run starts.
type proofState struct {
	node   string
	parked bool
	met    bool // After's latest visit left by the edge, and none of Since was entered later
}

// forProof returns the requirement as it is proved. Each branch is replaced by its parallel node, because
// entering a parallel enters all its branches. If Since says that changes to the work matter, the reverts that can
// undo the work are appended to it.
func (l *Loop) forProof(r Requirement) Requirement {
	r.Reach, r.Since = l.parentOrSelf(r.Reach).ID, slices.Clone(r.Since)
	for i, id := range r.Since {
		r.Since[i] = l.parentOrSelf(id).ID
	}
	if len(r.Since) > 0 {
		r.Since = append(r.Since, l.undoneBy[r.After]...)
	}
	return r
}

// plainlyHolds reports whether every way back from Reach meets the required edge first. It looks only at the nodes
// in between, which keeps a loop with many requirements quick to check. If it is false, findBreach decides.
func (g graph) plainlyHolds(r Requirement) bool {
	holds := r.Reach != r.After
	g.reachable([]*Node{g.Node(r.Reach)}, func(n *Node) (before []*Node) {
		holds = holds && n.ID != g.Entry && !slices.Contains(r.Since, n.ID)
		for _, a := range g.into[n] {
			if a.from.ID == r.After {
				holds = holds && a.Label == r.Edge
			} else if holds {
				before = append(before, a.from)
			}
		}
		return before
	})
	return holds
}

// afterStep returns the state after a step, and whether the step breaks the requirement.
func (r Requirement) afterStep(p proofState, s Step) (next proofState, breaks bool) {
	if s.From == r.After && s.Edge != resume {
		p.met = s.Edge == r.Edge
	}
	if s.To == "" {
		return proofState{node: s.From, parked: true, met: p.met}, false
	}
	return proofState{node: s.To, met: p.met && !slices.Contains(r.Since, s.To)}, s.To == r.Reach && !p.met
}

// stepsFrom returns the steps that a run can take from a state.
func (l *Loop) stepsFrom(p proofState) []Step {
	if p.node == "" {
		return []Step{{To: l.Entry}}
	}
	var steps []Step
	if p.parked {
		steps = append(steps, Step{From: p.node, Edge: resume, To: p.node})
	}
	for _, e := range l.Node(p.node).Edges {
		// A run that parks at a cap has already entered the node, so that edge adds no new path.
		if (!p.parked || e.Kind == OnHuman) && (e.Kind != OnCap || !e.Parks()) {
			steps = append(steps, Step{From: p.node, Edge: e.Label, To: e.To})
		}
	}
	return steps
}

// findBreach returns a shortest path from the given state that breaks the requirement, if there is one.
func (l *Loop) findBreach(r Requirement, from proofState) (path []Step, broken bool) {
	type link struct {
		before proofState
		step   Step
	}
	cameFrom := map[proofState]link{from: {}}
	for queue := []proofState{from}; len(queue) > 0; queue = queue[1:] {
		for _, s := range l.stepsFrom(queue[0]) {
			next, breaks := r.afterStep(queue[0], s)
			if breaks {
				path = []Step{s}
				for p := queue[0]; p != from; p = cameFrom[p].before {
					path = append(path, cameFrom[p].step)
				}
				slices.Reverse(path)
				return slices.DeleteFunc(path, func(s Step) bool { return s.From == "" }), true
			}
			if _, seen := cameFrom[next]; !seen {
				cameFrom[next], queue = link{queue[0], s}, append(queue, next)
			}
		}
	}
	return nil, false
}

// Breach describes how a run with that history breaks a requirement of the loop with its last step, or could
// break one later. It returns "" if no requirement can be broken.
func (l *Loop) Breach(history []Step) string {
	for _, r := range l.Require {
		r = l.forProof(r)
		var p proofState
		var breaks bool
		for _, s := range history {
			p, breaks = r.afterStep(p, s)
		}
		if breaks {
			return r.describeBreach(slices.DeleteFunc(slices.Clone(history[len(history)-1:]), func(s Step) bool { return s.From == "" }))
		}
		if path, broken := l.findBreach(r, p); broken {
			return r.describeBreach(path)
		}
	}
	return ""
}

func (r Requirement) describeBreach(path []Step) string {
	want := r.After + "." + r.Edge
	if len(r.Since) > 0 {
		want += " since " + strings.Join(r.Since, ", ")
	}
	if len(path) == 0 {
		return fmt.Sprintf("%s is reached without %s: the run starts there", r.Reach, want)
	}
	return fmt.Sprintf("%s can be reached without %s: %s", r.Reach, want, formatPath(path))
}
