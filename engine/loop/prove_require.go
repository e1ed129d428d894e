package loop

import (
	"fmt"
	"slices"
	"strings"
)

// resume labels the move from park into the node that the run parked from.
const resume = "resume"

// position is all that a requirement needs to know of a run. The zero value is before its start.
type position struct {
	node   string
	parked bool
	met    bool // After's latest visit left by the edge, and none of Since was entered later
}

// placed returns the requirement with each branch's parallel in place of the branch, since to enter the one is to enter the other.
func (l *Loop) placed(r Requirement) Requirement {
	r.Reach, r.Since = l.place(r.Reach).ID, slices.Clone(r.Since)
	for i, id := range r.Since {
		r.Since[i] = l.place(id).ID
	}
	return r
}

// take returns the position after a step, and whether the step breaks the requirement.
func (r Requirement) take(p position, s Step) (next position, breaks bool) {
	if s.From == r.After && s.Edge != resume {
		p.met = s.Edge == r.Edge
	}
	if s.To == "" {
		return position{node: s.From, parked: true, met: p.met}, false
	}
	return position{node: s.To, met: p.met && !slices.Contains(r.Since, s.To)}, s.To == r.Reach && !p.met
}

// steps returns the moves that can follow a position.
func (l *Loop) steps(p position) []Step {
	if p.node == "" {
		return []Step{{To: l.Entry}}
	}
	var steps []Step
	if p.parked {
		steps = append(steps, Step{From: p.node, Edge: resume, To: p.node})
	}
	for _, e := range l.Node(p.node).Edges {
		// At a cap the run parks before the visit, so resuming only completes the entry that it had made.
		if (!p.parked || e.Kind == OnHuman) && (e.Kind != OnCap || !e.Parks()) {
			steps = append(steps, Step{From: p.node, Edge: e.Label, To: e.To})
		}
	}
	return steps
}

// prove returns a shortest path from a position that breaks the requirement, if there is one.
func (l *Loop) prove(r Requirement, from position) (path []Step, broken bool) {
	type link struct {
		before position
		step   Step
	}
	came := map[position]link{from: {}}
	for queue := []position{from}; len(queue) > 0; queue = queue[1:] {
		for _, s := range l.steps(queue[0]) {
			next, breaks := r.take(queue[0], s)
			if breaks {
				path = []Step{s}
				for p := queue[0]; p != from; p = came[p].before {
					path = append(path, came[p].step)
				}
				slices.Reverse(path)
				return slices.DeleteFunc(path, func(s Step) bool { return s.From == "" }), true
			}
			if _, seen := came[next]; !seen {
				came[next], queue = link{queue[0], s}, append(queue, next)
			}
		}
	}
	return nil, false
}

// Breach says how a run with that history could break one of the loop's
// requirements, by its last step or by any that can follow. It is empty if none can.
func (l *Loop) Breach(history []Step) string {
	for _, r := range l.Require {
		r = l.placed(r)
		var p position
		var breaks bool
		for _, s := range history {
			p, breaks = r.take(p, s)
		}
		if breaks {
			return r.breach(slices.DeleteFunc(slices.Clone(history[len(history)-1:]), func(s Step) bool { return s.From == "" }))
		}
		if path, broken := l.prove(r, p); broken {
			return r.breach(path)
		}
	}
	return ""
}

func (r Requirement) breach(path []Step) string {
	want := r.After + "." + r.Edge
	if len(r.Since) > 0 {
		want += " since " + strings.Join(r.Since, ", ")
	}
	if len(path) == 0 {
		return fmt.Sprintf("%s is reached without %s: the run starts there", r.Reach, want)
	}
	return fmt.Sprintf("%s can be reached without %s: %s", r.Reach, want, spell(path))
}
