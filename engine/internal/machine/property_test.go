package machine_test

import (
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// walk is a random run of a random loop, checked at every move.
type walk struct {
	machine.Machine
	t       *testing.T
	r       *rand.Rand
	world   *fakeWorld
	journal [][]byte
	seen    map[string]int // what the walks have covered
}

func TestRandomMovesKeepTheRules(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(600) {
		r := rand.New(rand.NewPCG(seed, 1))
		text := randomLoop(r)
		l, diagnostics := loop.Parse("/random.loop.yaml", []byte(text), loop.Options{Stored: true})
		if l == nil {
			t.Fatalf("seed %d: %s\n%s", seed, diagnostics[0].Format([]byte(text)), text)
		}
		w := &walk{t: t, r: r, world: newWorld(), seen: seen}
		w.Machine = machine.Machine{Loop: l, State: machine.NewState(), World: w.world}
		w.record(w.Start(machine.Started{ID: "r"}, nil))
		for range 110 {
			w.move()
		}
		w.checkFold()
		if t.Failed() {
			t.Fatalf("seed %d:\n%s\n%s", seed, text, slices.Concat(w.journal...))
		}
	}
	for _, want := range []string{"approve", "reject", "human", "resume", "rejudge", "on_cap", "asks", "answer", "drop", "refreeze", "freeze", "cap", "paused", "item", "done", "cancel"} {
		if seen[want] == 0 {
			t.Errorf("no walk came to %q", want)
		}
	}
}

func (w *walk) move() {
	before := machine.Clone(w.State)
	events, err := w.anyMove()
	if !reflect.DeepEqual(before, machine.Clone(w.State)) {
		w.t.Error("deciding a move changed the state")
	}
	if err != nil {
		if !errors.As(err, new(*machine.Refusal)) || len(events) > 0 {
			w.t.Errorf("got %v with %d events, want a refusal and none", err, len(events))
		}
		return
	}
	w.checkEvents(events)
	w.record(events)
	w.checkNotStuck()
}

// anyMove mostly does what the run waits for, and otherwise anything at all.
func (w *walk) anyMove() ([]machine.Event, error) {
	r, s := w.r, w.State
	node := pick(r, w.Loop.Nodes...).ID
	if frozen := slices.Sorted(maps.Keys(s.Freezes)); len(frozen) > 0 && r.IntN(15) == 0 {
		w.world.write(pick(r, frozen...), "ok")
	}
	switch r.IntN(15) {
	case 0:
		return w.Decide(machine.Decision{Gate: node, Approve: r.IntN(2) == 0, Note: pick(r, "", "why")})
	case 1:
		return w.Transition(node, pick(r, "", "why"))
	case 2:
		return w.Answer([]machine.Answer{{ID: "Q-1", Text: pick(r, "", "so")}})
	case 3:
		return w.Close(r.IntN(len(s.Visits)+2), &machine.Call{})
	case 4:
		return w.Stop(machine.EndInterrupted, "interrupted"), nil
	case 5:
		return w.Pause()
	case 6:
		return w.Break([]string{node})
	case 7:
		return w.Continue(r.IntN(2) == 0)
	}
	switch s.Phase() {
	case machine.Ready:
		return w.Advance("run")
	case machine.Running, machine.External:
		if v := pick(r, s.Open()...); !w.Doomed(v) {
			return w.finishVisit(v)
		} else if r.IntN(2) == 0 {
			w.seen["cancel"]++
			return w.Cancel(v.Index), nil
		}
		return nil, nil
	case machine.Ended:
		return w.Resume(), nil
	case machine.Paused:
		w.seen["paused"]++
		return w.Continue(r.IntN(2) == 0)
	}
	moves, _ := w.Moves()
	switch m := moves[r.IntN(len(moves))]; m.Kind {
	case machine.MoveAnswer:
		return w.Answer([]machine.Answer{{ID: m.Question, Text: "so"}})
	case machine.MoveGate:
		return w.Decide(machine.Decision{Gate: m.Gate, Approve: m.Approve, Note: "why"})
	default:
		return w.Transition(m.To, "why")
	}
}

func (w *walk) finishVisit(v *machine.Visit) ([]machine.Event, error) {
	if status := pick(w.r, "ok", "ok", "ok", "OK", "bad", "asks", "malformed", "unknown", ""); status != "" && v.Document != "" {
		w.world.write(v.Document, status)
		if status == "asks" && w.r.IntN(4) > 0 || w.r.IntN(20) == 0 {
			w.world.ask()
		}
	}
	return w.Close(v.Index, &machine.Call{Exit: pick(w.r, 0, 0, 0, 1)})
}

func (w *walk) checkEvents(events []machine.Event) {
	var decided *machine.Decided
	after := machine.Clone(w.State)
	for _, e := range events {
		switch {
		case e.Decided != nil:
			decided = e.Decided
		case e.Moved != nil:
			w.checkMove(after, e.Moved, decided)
		case e.Opened != nil && (e.Opened.Kind == loop.Prompt || e.Opened.Kind == loop.Command):
			w.checkOpen(after, e.Opened)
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
	if m.From != s.At || !declared && !resumes && !rejudges {
		w.t.Errorf("took an edge that is not declared: %+v", m)
	}
	if len(s.Open()) > 0 {
		w.t.Errorf("moved on with a visit open: %+v", m)
	}
	if s.Park != nil && !m.Human {
		w.t.Errorf("left park with no person: %+v", m)
	}
	// The one way from a gate with no decision is into another gate, to judge a changed file again.
	if from.Kind == loop.Gate && !resumes && !rejudges &&
		(decided == nil || decided.Gate != m.From || decided.Approved != (m.Edge == loop.Approve)) {
		w.t.Errorf("left a gate without its decision: %+v", m)
	}
}

func (w *walk) checkOpen(s *machine.State, o *machine.Opened) {
	if len(s.Pending()) > 0 {
		w.t.Errorf("opened %s while a question is pending", o.Node)
	}
	if o.Parent > 0 {
		if most := w.Loop.Node(s.At).Max; most > 0 && len(s.Open()) > most && !w.Doomed(&machine.Visit{Parent: o.Parent}) {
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

func (w *walk) record(events []machine.Event) {
	if len(events) == 0 {
		return
	}
	r := machine.Record{At: time.Unix(int64(len(w.journal)), 0).UTC(), Events: events}
	line, err := json.Marshal(r)
	err = errors.Join(err, machine.Apply(w.State, r.At, events))
	if err != nil {
		w.t.Error(err)
	}
	w.journal = append(w.journal, append(line, '\n'))
}

func (w *walk) checkFold() {
	folded := machine.NewState()
	for _, line := range w.journal {
		var r machine.Record
		err := json.Unmarshal(line, &r)
		err = errors.Join(err, machine.Apply(folded, r.At, r.Events))
		if err != nil {
			w.t.Error(err)
		}
	}
	if !reflect.DeepEqual(folded, w.State) {
		w.t.Errorf("the journal folds to\n%+v\nand the live state is\n%+v", folded, w.State)
	}
}
