package machine_test

import (
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// mostLimits is how many rate limits in a row a visit waits for.
const mostLimits = 1

// walk is a random run of a random loop, checked at every move.
type walk struct {
	machine.Machine
	t       *testing.T
	r       *rand.Rand
	world   *fakeWorld
	now     time.Time
	journal [][]byte
	// replica is a deep copy of State: it is folded from the journal's JSON, so the two share no memory.
	replica  *machine.State
	consults int            // since the run was last resumed after a stop
	seen     map[string]int // what the walks have covered
}

func TestRandomMovesKeepTheRules(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 1))
		text := randomLoop(r)
		l, diagnostics := loop.Parse("/random.loop.yaml", []byte(text), loop.Options{Stored: true})
		if l == nil {
			t.Fatalf("seed %d: %s\n%s", seed, diagnostics[0].Format([]byte(text)), text)
		}
		if seed >= 400 { // The last walks go by the rules of the JSON dialect.
			l.Rules = loop.Rules{
				QuestionsNeedOutcome: true, StopOpensWithQuestions: true, RefusedMoveKeepsStatus: true,
				ApprovalNeedsIntactFreezes: true, DecisionTargetDropsFreeze: true, DecisionDropsOnlyWithFreeze: true,
			}
		}
		w := &walk{t: t, r: r, world: newWorld(), seen: seen, now: time.Unix(1, 0).UTC(), replica: machine.NewState()}
		w.Machine = machine.Machine{Loop: l, State: machine.NewState(), World: w.world}
		w.record(w.Start(machine.Started{ID: "r"}, nil))
		for i := 0; i < 130 && !t.Failed(); i++ {
			w.move()
		}
		if t.Failed() {
			t.Fatalf("seed %d:\n%s\n%s", seed, text, slices.Concat(w.journal...))
		}
	}
	for _, want := range strings.Fields(`approve reject replan skip values comments jump-after-a-choice human resume rejudge on_cap asks answer drop refreeze freeze cap paused item done cancel
		then else skipped enough too-few reopened
		check retry rate_limit rate_limit_exhausted elapsed woken supervisor supervisor_abort supervisor_max_calls supervisor_timeout
		routed_to_halt dead_end suspect_visits jump-past-a-gate jump-past-an-approval jump-to-a-spare-node`) {
		if seen[want] == 0 {
			t.Errorf("no walk came to %q", want)
		}
	}
}

func (w *walk) move() {
	w.now = w.now.Add(time.Second)
	events, err := w.anyMove()
	if !reflect.DeepEqual(w.State, w.replica) {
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
	if r.IntN(4) == 0 {
		w.world.barred[node] = r.IntN(4) == 0
	}
	switch r.IntN(20) {
	case 0:
		return w.Decide(machine.Decision{Gate: node, Approve: r.IntN(2) == 0, Choice: pick(r, "", "", "skip", "approved"), Note: pick(r, "", "why")})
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
	case 8:
		return w.Wake()
	}
	if waits := s.Waits(); len(waits) > 0 && (s.Phase() == machine.Sleeping || r.IntN(2) == 0) {
		return w.letTimePass(), nil
	}
	switch s.Phase() {
	case machine.Consulting:
		return w.consult()
	case machine.Ready:
		return w.Advance("run")
	case machine.Running, machine.External:
		if v := pick(r, s.Open()...); !w.MustCancel(v) {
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
	default:
		return w.offeredMove()
	}
}

// offeredMove makes one of the human moves that the run offers.
func (w *walk) offeredMove() ([]machine.Event, error) {
	moves, _ := w.Moves()
	switch m := moves[w.r.IntN(len(moves))]; m.Kind {
	case machine.MoveAnswer:
		return w.Answer([]machine.Answer{{ID: m.Question, Text: "so"}})
	case machine.MoveGate:
		return w.Decide(w.decision(m))
	default:
		return w.Transition(m.To, "why")
	}
}

// decision returns a decision that makes a move. Its Approve is random, because a Choice overrides it.
func (w *walk) decision(m machine.Move) machine.Decision {
	if m.Approve != (m.Choice == loop.Approve) || !m.Approve && m.Freezes != nil {
		w.t.Errorf("a move is offered as an approval, and is none: %+v", m)
	}
	d := machine.Decision{Gate: m.Gate, Choice: m.Choice, Approve: w.r.IntN(2) == 0, Note: "why"}
	if w.r.IntN(4) == 0 {
		d.Note, d.Comments = "", []machine.Comment{{Path: "a.go", Line: 2, Text: "why", Quote: "x"}}
	}
	if w.Loop.Node(m.Gate).Ask != nil {
		d.Values = map[string]string{"channel": pick(w.r, "beta", "stable", "stable", "", "nightly")}
	}
	return d
}

// finishVisit ends a visit's call as a driver does: with a rate limit, a retry or a close.
func (w *walk) finishVisit(v *machine.Visit) ([]machine.Event, error) {
	if v.Wait != nil {
		return w.letTimePass(), nil
	}
	call := machine.Call{Exit: pick(w.r, 0, 0, 0, 1)}
	if v.Launched() {
		if w.r.IntN(12) == 0 || v.Limits > 0 && w.r.IntN(2) == 0 {
			return w.RateLimited(v.Index, machine.Call{Exit: 1}, machine.Wait{Until: w.now.Add(5 * time.Second), Cause: machine.WaitRateLimit}, mostLimits), nil
		}
		events := w.Retry(v.Index, call, w.now)
		if want := call.Exit != 0 && v.Retries < w.Loop.Node(v.Node).Retry.Times; want != (events != nil) {
			w.t.Errorf("%s exited %d after %d retries, and Retry gave %d events", v.Node, call.Exit, v.Retries, len(events))
		}
		if events != nil {
			return events, nil
		}
	}
	if status := pick(w.r, "ok", "ok", "ok", "OK", "bad", "asks", "malformed", "unknown", ""); status != "" && v.Document != "" {
		w.world.write(v.Document, status)
		if status == "asks" && w.r.IntN(4) > 0 || w.r.IntN(20) == 0 {
			w.world.ask()
		}
	}
	return w.Close(v.Index, &call)
}

// letTimePass moves the clock on, and ends the waits that are over.
func (w *walk) letTimePass() []machine.Event {
	w.now = w.now.Add(time.Duration(w.r.IntN(6)) * time.Second)
	over := slices.DeleteFunc(w.State.Waits(), func(wait machine.Wait) bool { return wait.Until.After(w.now) })
	events := w.EndElapsedWaits(w.now)
	if len(events) != len(over) {
		w.t.Errorf("%d waits are over, and %d were ended", len(over), len(events))
	}
	return events
}

// consult gives any advice at all, allowed or not.
func (w *walk) consult() ([]machine.Event, error) {
	if events := w.OutOfCalls(); events != nil {
		return events, nil
	}
	node, soon := pick(w.r, w.Loop.Nodes...).ID, w.now.Add(5*time.Second)
	all := []machine.Advice{
		{Action: machine.ActContinue},
		{Action: machine.ActResume},
		{Action: machine.ActPause, Until: soon},
		{Action: machine.ActAbort, TimedOut: w.r.IntN(2) == 0},
		{Action: machine.ActPatch, Reset: []string{node}},
		{Action: machine.ActWait, To: node, Until: soon},
		{Action: machine.ActJump, To: node},
		{Action: machine.ActJump, To: node},
	}
	advice := all[w.r.IntN(len(all))]
	if advice.To != "" && !w.reachedAlone(w.State, false)[node] && w.reachedAlone(w.State, true)[node] {
		w.seen["jump-past-a-gate"]++
		for _, gate := range w.State.Gates {
			if last, _ := gate.Last(); gate.InForce && last.Choice != loop.Approve && last.Choice != loop.Reject {
				w.seen["jump-after-a-choice"]++
			}
		}
	}
	return w.Advise(advice, w.now)
}

// record applies a move to the state, and its JSON to the replica. It checks that
// the state and a clone of it never change each other.
func (w *walk) record(events []machine.Event) {
	if len(events) == 0 {
		return
	}
	earlier := machine.Clone(w.State)
	err := machine.Apply(w.State, w.now, events)
	if !reflect.DeepEqual(earlier, w.replica) {
		w.t.Error("applying events changed an earlier clone")
	}
	line, encodeErr := json.Marshal(machine.Record{At: w.now, Events: events})
	w.journal = append(w.journal, append(line, '\n'))
	var stored machine.Record
	err = errors.Join(err, encodeErr, json.Unmarshal(line, &stored))
	// The clone gets another time, which would show in the state if the two shared what they append to.
	err = errors.Join(err, machine.Apply(w.replica, stored.At, stored.Events), machine.Apply(earlier, w.now.Add(1), events))
	if err != nil {
		w.t.Error(err)
	}
	if !reflect.DeepEqual(w.State, w.replica) {
		w.t.Errorf("the journal folds to\n%+v\nand the live state is\n%+v", w.replica, w.State)
	}
}
