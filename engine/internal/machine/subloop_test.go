package machine_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/tasklist"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// taskWorld is a world that has nothing but a task list.
type taskWorld struct {
	machine.World
	tasks []tasklist.Task
}

func (w taskWorld) Tasks(*loop.Node) (string, []tasklist.Task, error) { return "TODO.md", w.tasks, nil }

func (w taskWorld) Assuming([]machine.Event) machine.World { return w }

// subloopPlay plays the driver, the children and the person of one subloop, with random results.
type subloopPlay struct {
	machine.Machine
	t      *testing.T
	random *rand.Rand
	now    time.Time
	green  map[int]bool // the children whose latest replay has passed verify
	landed map[int]int
}

func newSubloopPlay(t *testing.T, random *rand.Rand) *subloopPlay {
	tasks := make([]tasklist.Task, random.IntN(9))
	for i := range tasks {
		tasks[i] = tasklist.Task{ID: strconv.Itoa(i), Text: "task"}
		if i > 0 {
			tasks[i].Stage = tasks[i-1].Stage + random.IntN(4)/3
			if random.IntN(3) == 0 {
				tasks[i].Needs = []string{strconv.Itoa(random.IntN(i))}
			}
		}
	}
	const merge = "worktree: true, merge: { verify: make, resolve: claude"
	options := []string{"", "fail_fast: true,", "enough: 2,", "worktree: true,", merge + " },", merge + " }, enough: 2,", merge + " }, fail_fast: true,", merge + ", pick: true },"}
	text := fmt.Sprintf("name: a\nentry: a\nnodes:\n  a: { type: subloop, loop: b.loop.yaml, tasks: TODO.md, %s max: %d }", options[random.IntN(len(options))], 1+random.IntN(4))
	l, found := loop.Parse("/a.loop.yaml", []byte(text), loop.Options{Unsaved: map[string]string{"/b.loop.yaml": "name: b\nentry: b\nnodes: { b: { type: stop } }"}})
	if l == nil {
		t.Fatal(found)
	}
	p := &subloopPlay{t: t, random: random, now: time.Unix(1e9, 0), green: map[int]bool{}, landed: map[int]int{}}
	p.Machine = machine.Machine{Loop: l, State: machine.NewState(), World: taskWorld{tasks: tasks}}
	p.apply(p.Start(machine.Started{ID: "p"}, nil), nil)
	return p
}

func (p *subloopPlay) apply(events []machine.Event, err error) {
	p.t.Helper()
	p.now = p.now.Add(time.Second)
	if err := cmp.Or(err, machine.Apply(p.State, p.now, events)); err != nil || len(events) == 0 {
		p.t.Fatalf("in the phase %s: %d events, %v", p.State.Phase(), len(events), err)
	}
}

func (p *subloopPlay) in(states ...machine.ChildState) []*machine.Child {
	return slices.DeleteFunc(slices.Clone(p.State.Children), func(c *machine.Child) bool { return !slices.Contains(states, c.State) })
}

func (p *subloopPlay) oneIn(states ...machine.ChildState) *machine.Child {
	children := p.in(states...)
	return children[p.random.IntN(len(children))]
}

func (p *subloopPlay) move() {
	switch open := p.State.Open(); p.State.Phase() {
	case machine.Ready:
		p.apply(p.Advance(""))
	case machine.Parked:
		p.apply(p.Transition("a", "out of the way"))
	case machine.Picking:
		p.apply(p.Pick(p.oneIn(machine.ChildOffered).Item.Index * min(p.random.IntN(5), 1)))
	case machine.AtChildren:
		p.apply(p.ChildAnswered(p.oneIn(machine.ChildWaiting).Number), nil)
	default:
		if len(open) > 1 && (p.random.IntN(2) == 0 || len(p.in(machine.ChildRunning, machine.ChildStopping)) == 0) {
			p.closeStep(open[1])
		} else {
			p.endChild(p.oneIn(machine.ChildRunning, machine.ChildStopping))
		}
	}
}

func (p *subloopPlay) endChild(c *machine.Child) {
	run := machine.NewState()
	run.Parent, run.Usage.CostUSD = &machine.Parent{}, c.Usage.CostUSD+1
	if p.Loop.Node("a").Sub.Worktree {
		run.Worktree = &machine.Worktree{Branch: c.Run}
	}
	switch luck := p.random.IntN(6); {
	case c.State == machine.ChildStopping:
		run.End = &machine.End{Status: machine.StatusAborted}
	case luck == 0:
		run.End = &machine.End{Status: machine.StatusError}
	case luck == 1:
		run.Park = &machine.Park{}
	default:
		run.End = &machine.End{Status: machine.StatusOK}
	}
	p.apply(p.ChildLeft(c.Number, run, "because"), nil)
}

func (p *subloopPlay) closeStep(v *machine.Visit) {
	call, luck := machine.Call{Merge: &machine.MergeState{}}, p.random.IntN(5)
	switch p.Loop.Node(v.Node).Step {
	case loop.StepReplay:
		p.green[v.Child] = false
		if luck == 0 {
			call.Merge.Conflicts = []string{"file"}
		}
	case loop.StepVerify:
		call.Exit, call.Merge, p.green[v.Child] = max(1-luck, 0), nil, luck > 0
	case loop.StepLand:
		call.Exit, call.Merge.Moved = max(1-luck, 0), luck == 1
		if !p.green[v.Child] {
			p.t.Fatalf("the child %d is landed without a green verify", v.Child)
		} else if luck > 1 {
			p.landed[v.Child]++
		}
	case loop.StepResolve, loop.StepKeep:
	}
	p.apply(p.Close(v.Index, &call))
}

func (p *subloopPlay) check() {
	if len(p.in(machine.ChildRunning)) > p.Loop.Node("a").Max || len(p.in(machine.ChildMerging)) > 1 {
		p.t.Fatal("too many children work or merge at once")
	}
	cost := 0.0
	for _, c := range p.State.Children {
		cost += c.Usage.CostUSD
		for _, other := range p.State.Children {
			needed := slices.Contains(c.Item.Task.Needs, other.Item.Task.ID) && other.State != machine.ChildOK
			earlier := other.Item.Task.Stage < c.Item.Task.Stage && other.EndedAt.IsZero()
			if c.Run != "" && (needed || earlier) {
				p.t.Fatalf("the child %d began before %d, which is %s", c.Number, other.Number, other.State)
			}
		}
		if merged := c.State == machine.ChildOK && p.Loop.Node("a").Sub.Merge != nil; c.Resolves > 2 || merged != (p.landed[c.Number] == 1) {
			p.t.Fatalf("%+v was landed %d times", c, p.landed[c.Number])
		}
	}
	if cost != p.State.Usage.CostUSD {
		p.t.Fatalf("the children cost %g, and their parent %g", cost, p.State.Usage.CostUSD)
	}
}

func TestASubloopKeepsItsRulesAndComesToItsEnd(t *testing.T) {
	for seed := range uint64(1500) {
		p := newSubloopPlay(t, rand.New(rand.NewPCG(seed, 0)))
		for moves := 0; p.State.End == nil; moves++ {
			if moves > 2000 {
				t.Fatalf("seed %d does not end", seed)
			}
			p.move()
			p.check()
		}
		if i := slices.IndexFunc(p.State.Children, func(c *machine.Child) bool { return !c.State.Final() }); i >= 0 {
			t.Fatalf("seed %d left %+v", seed, p.State.Children[i])
		}
	}
}
