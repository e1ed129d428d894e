package machine_test

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// This file holds the rules that every move of a random walk must keep.

func (w *walk) checkEvents(events []machine.Event) {
	var decided *machine.Decided
	after := machine.Clone(w.State)
	for _, e := range events {
		switch {
		case e.Decided != nil:
			decided = e.Decided
			w.checkDecided(after, decided)
		case e.Moved != nil:
			w.checkMove(after, e.Moved, decided)
			w.checkEntry(e.Moved, events)
		case e.Tried != nil && e.Tried.Wait != nil:
			w.checkWait(after, e.Tried)
		case e.Woken != nil:
			w.checkWoken(after, e.Woken)
		case e.Advised != nil:
			w.checkAdvice(after, e.Advised)
		case e.Consulted != nil:
			w.seen[cmp.Or(e.Consulted.Reason, e.Consulted.Trigger)]++
			if after.Phase().Waits() {
				w.t.Errorf("the supervisor is consulted while the run is %s", after.Phase())
			}
		case e.Resumed && after.End != nil:
			w.consults = 0
		case e.Ended != nil:
			w.seen[string(e.Ended.Status)]++
		case e.Opened != nil && e.Opened.Kind.Traits().Launches:
			w.checkOpen(after, e.Opened)
		case e.Opened != nil && e.Opened.Kind == loop.If:
			if most := w.Loop.Node(e.Opened.Node).MaxVisits; most > 0 && after.Count(e.Opened.Node) >= most {
				w.t.Errorf("opened %s past its cap", e.Opened.Node)
			}
		case e.Closed != nil:
			w.checkClosed(after, e.Closed)
		case e.Parked != nil:
			w.seen[string(e.Parked.Cause)]++
		case e.Answered != nil:
			w.seen["answer"]++
		case e.Refrozen != nil:
			w.seen["refreeze"]++
		case e.Dropped != "":
			w.seen["drop"]++
		}
		if err := machine.Apply(after, time.Time{}.Add(1), []machine.Event{e}); err != nil {
			w.t.Error(err)
		}
	}
}

func (w *walk) checkMove(s *machine.State, m *machine.Moved, decided *machine.Decided) {
	w.seen[m.Edge]++
	from := w.Loop.Node(m.From)
	declared := slices.ContainsFunc(from.Edges, func(e loop.Edge) bool {
		return e.To == m.To && e.Label == m.Edge && m.Human == (e.Kind == loop.OnHuman || e.Kind == loop.OnDecision)
	})
	resumes := m.Edge == machine.EdgeResume && m.Human && s.Park != nil && m.To == m.From
	rejudges := m.Edge == machine.EdgeRejudge && m.Human && w.Loop.Node(m.To).Kind == loop.Gate
	// checkAdvice has checked where a jump leads.
	jumps := m.Edge == "supervisor" && !m.Human && s.Consult != nil && s.Advice[len(s.Advice)-1].To == m.To
	if m.From != s.At || !declared && !resumes && !rejudges && !jumps {
		w.t.Errorf("took an edge that is not declared: %+v", m)
	}
	if len(s.Open()) > 0 && m.Edge != machine.EdgeResume {
		w.t.Errorf("moved on with a visit open: %+v", m)
	}
	if s.Park != nil && !m.Human {
		w.t.Errorf("left park with no person: %+v", m)
	}
	if last, _ := s.Gates[m.From].Last(); decided != nil && last.Choice != m.Edge {
		w.t.Errorf("the choice %q took the edge %+v", last.Choice, m)
	}
	// A gate is left with no decision only to judge a changed file again, or by a jump before its visit has opened.
	if from.Kind == loop.Gate && !resumes && !rejudges && !jumps &&
		(decided == nil || decided.Gate != m.From || decided.Approved != (m.Edge == loop.Approve)) {
		w.t.Errorf("left a gate without its decision: %+v", m)
	}
}

func (w *walk) checkDecided(before *machine.State, d *machine.Decided) {
	after := machine.Clone(before)
	if err := machine.Apply(after, w.now, []machine.Event{{Decided: d}}); err != nil {
		w.t.Error(err)
	}
	last, _ := after.Gates[d.Gate].Last()
	if approves := last.Choice == loop.Approve; approves != last.Approved || approves != (last.Decision() == "approved") {
		w.t.Errorf("a choice is taken for another: %+v", last)
	}
	for file, f := range after.Freezes {
		if !last.Approved && before.Freezes[file] != f {
			w.t.Errorf("%s froze %s", last.Choice, file)
		}
	}
	if last.Choice == loop.Reject && d.Note == "" && d.Comments == nil {
		w.t.Error("a rejection says nothing")
	}
	for _, in := range w.Loop.Node(d.Gate).Ask {
		w.seen["values"]++
		if value := d.Values[in.Name]; !slices.Contains(in.Choices, value) && (value != "" || last.Choice != loop.Reject) {
			w.t.Errorf("%s was recorded with the %s %q", last.Choice, in.Name, value)
		}
	}
	w.seen["comments"] += len(d.Comments)
}

func (w *walk) checkOpen(s *machine.State, o *machine.Opened) {
	if len(s.Pending()) > 0 {
		w.t.Errorf("opened %s while a question is pending", o.Node)
	}
	if s.Wait != nil || s.Consult != nil {
		w.t.Errorf("opened %s while the supervisor holds the run", o.Node)
	}
	if o.Parent > 0 {
		if most := w.Loop.Node(s.At).Max; most > 0 && len(s.Open()) > most && !w.MustCancel(&machine.Visit{Parent: o.Parent}) {
			w.t.Errorf("opened %s past max", o.Node)
		}
		return
	}
	if s.Count(o.Node) >= w.Loop.Node(o.Node).MaxVisits {
		w.t.Errorf("opened %s past its cap", o.Node)
	}
	for file, f := range s.Freezes {
		if hash, _ := w.world.Hash(file); hash != f.Hash {
			w.t.Errorf("opened %s though the frozen %s has changed", o.Node, file)
		}
	}
}

func (w *walk) checkNotStuck() {
	phase := w.State.Phase()
	if moves, _ := w.Moves(); phase.Waits() && phase != machine.External && phase != machine.Paused && len(moves) == 0 {
		w.t.Fatalf("the run is %s and offers no move", phase)
	}
}

// checkEntry wants a move into a node whose entry check refuses to be refused, or to park the run.
func (w *walk) checkEntry(m *machine.Moved, record []machine.Event) {
	parks := slices.ContainsFunc(record, func(e machine.Event) bool { return e.Parked != nil })
	if w.Loop.Node(m.To).OnEnter != nil && w.world.barred[m.To] && (m.Human || !parks) {
		w.t.Errorf("entered a node whose check refuses: %+v", m)
	}
}

func (w *walk) checkWait(s *machine.State, t *machine.Tried) {
	v := s.Visit(t.Visit)
	w.seen[string(t.Wait.Cause)]++
	// Only the work of another branch keeps a visit waiting past its last rate limit.
	if t.Wait.Cause == machine.WaitRateLimit && v.Limits >= mostLimits && v.Parent == 0 {
		w.t.Errorf("%s waits again after %d rate limits", v.Node, v.Limits)
	}
}

func (w *walk) checkWoken(s *machine.State, e *machine.Woken) {
	wait := s.Wait
	if e.Visit != 0 {
		wait = s.Visit(e.Visit).Wait
	}
	if e.Human {
		w.seen["woken"]++
		return
	}
	w.seen["elapsed"]++
	if wait.Until.After(w.now) {
		w.t.Errorf("a wait ended early with no person: %+v", wait)
	}
}

func (w *walk) checkAdvice(s *machine.State, a *machine.Advice) {
	w.consults++
	if w.consults > w.Loop.Supervisor.MaxCalls {
		w.t.Errorf("the supervisor was consulted %d times", w.consults)
	}
	for _, id := range a.Reset {
		if w.Loop.Node(id).Writes != "" {
			w.t.Errorf("advice reset the counter of %s, which writes a document", id)
		}
	}
	if a.To == "" {
		return
	}
	free, connected := w.reachedAlone(s, false), map[string]bool{}
	w.markReached(connected, w.Loop.Entry, func(string, loop.Edge) bool { return true })
	onward := map[string]bool{}
	w.markReached(onward, a.To, takenAlone(s, false))
	for id := range onward {
		if connected[id] && !free[id] {
			w.t.Errorf("advice took the run past a gate or a human move, to %s: %+v", id, a)
		}
	}
	if !connected[a.To] {
		w.seen["jump-to-a-spare-node"]++
	}
	for id, gate := range s.Gates {
		if approve, _ := w.Loop.Node(id).Edge(loop.OnDecision, loop.Approve); gate.InForce && approve.To == a.To {
			w.seen["jump-past-an-approval"]++
		}
	}
}

// reachedAlone returns the nodes that the run could reach with no person, from its entry or its
// latest human move. It passes the gates that are approved or, with anyGate, all of them.
func (w *walk) reachedAlone(s *machine.State, anyGate bool) map[string]bool {
	reached := map[string]bool{}
	w.markReached(reached, w.Loop.Entry, takenAlone(s, anyGate))
	for _, t := range slices.Backward(s.History) {
		if t.Human {
			w.markReached(reached, t.To, takenAlone(s, anyGate))
			break
		}
	}
	return reached
}

// takenAlone returns a test for the edges that need no person.
func takenAlone(s *machine.State, anyGate bool) func(string, loop.Edge) bool {
	return func(from string, e loop.Edge) bool {
		last, _ := s.Gates[from].Last()
		approved := anyGate || s.Gates[from].InForce && last.Approved
		return e.Kind != loop.OnHuman && (e.Kind != loop.OnDecision || e.Label == loop.Approve && approved)
	}
}

// markReached adds to reached a node and all that it leads to along the edges that takes accepts.
func (w *walk) markReached(reached map[string]bool, id string, takes func(from string, e loop.Edge) bool) {
	n := w.Loop.Node(id)
	if n == nil || reached[id] {
		return
	}
	reached[id] = true
	for _, e := range n.Edges {
		if takes(id, e) {
			w.markReached(reached, e.To, takes)
		}
	}
}
