package engine_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

// childLoop gives its item to the agent, and waits at a gate if the item begins with "ask".
const childLoop = `name: child
entry: work
inputs: { required: [task] }
outputs: { said: "{{nodes.work.stdout?}}" }
nodes:
  work: { type: prompt, agent: claude, prompt: "{{inputs.task}}", on: { exit_0: check, exit_non_zero: bad } }
  check: { type: if, test: "inputs.task startsWith 'ask'", then: ask, else: done }
  ask: { type: gate, on: { approve: done, reject: bad } }
  done: { type: stop }
  bad: { type: stop, status: failed }
`

// tree is a run of one subloop, whose children's agent is a function.
type tree struct {
	*engine.Run
	t    *testing.T
	dir  string
	opts engine.DriveOptions

	mu    sync.Mutex
	calls []string
}

// newTree starts a run whose subloop has those fields. Its agent fails at an item that begins with "bad", and otherwise asks work.
func newTree(t *testing.T, top, fields string, work engine.Agent, files ...string) *tree {
	t.Helper()
	r := &tree{t: t, dir: t.TempDir()}
	for files = append([]string{"child.loop.yaml", childLoop}, files...); len(files) > 0; files = files[2:] {
		must(t, os.WriteFile(filepath.Join(r.dir, files[0]), []byte(files[1]), 0o644))
	}
	var err error
	r.Run, err = engine.Start(t.Context(), compile(t, r.dir, parentLoop(top, fields)), engine.StartOptions{WorkDir: r.dir, ID: "p"})
	must(t, err)
	r.opts.Agents = map[string]engine.Agent{"claude": func(ctx context.Context, q engine.Request) (engine.Reply, error) {
		r.mu.Lock()
		r.calls = append(r.calls, q.Prompt)
		r.mu.Unlock()
		if strings.HasPrefix(q.Prompt, "bad") {
			return engine.Reply{Exit: 1}, nil
		} else if work == nil {
			return engine.Reply{Text: "did " + q.Prompt}, nil
		}
		return work(ctx, q)
	}}
	return r
}

func parentLoop(top, fields string) string {
	if !strings.Contains(fields, "loop:") {
		fields += ", loop: child.loop.yaml"
	}
	return "name: p\nentry: many\n" + top + "\nnodes:\n  many: { type: subloop, with: { task: \"{{nodes.many.item}}\" }, " + fields + ", on: { exit_0: done, exit_non_zero: bad } }\n" +
		"  done: { type: stop }\n  bad: { type: stop, status: failed }\n"
}

// reaches drives the tree, and wants the states of the children followed by the label of the parent.
func (r *tree) reaches(want string) engine.Snapshot {
	r.t.Helper()
	s, err := r.Drive(r.t.Context(), r.opts)
	must(r.t, err)
	r.is(s, want)
	return s
}

func (r *tree) is(s engine.Snapshot, want string) {
	r.t.Helper()
	var got []string
	for _, c := range s.Children {
		got = append(got, string(c.State))
	}
	if text := strings.Join(append(got, s.Condition().Label), " "); text != want {
		r.t.Fatalf("got %q (%s), want %q", text, s.Condition().Reason, want)
	}
}

func (r *tree) child(id string) *engine.Run {
	r.t.Helper()
	child, err := r.Relative(id)
	must(r.t, err)
	return child
}

func (r *tree) labelOf(id string) string {
	r.t.Helper()
	s, err := r.child(id).Snapshot()
	must(r.t, err)
	return s.Condition().Label
}

func (r *tree) approve(id string) {
	r.t.Helper()
	_, err := r.child(id).Decide(r.t.Context(), engine.Decision{Gate: "ask", Approve: true})
	must(r.t, err)
}

// driveAside drives the tree on another goroutine. The returned function waits for the driver to leave.
func (r *tree) driveAside() (wait func() engine.Snapshot) {
	var s engine.Snapshot
	left := make(chan error, 1)
	go func() {
		var err error
		s, err = r.Drive(r.t.Context(), r.opts)
		left <- err
	}()
	return func() engine.Snapshot {
		must(r.t, <-left)
		return s
	}
}

// until waits for the parent to be in a state that is.
func (r *tree) until(is func(engine.Snapshot) bool) {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), 30*time.Second)
	defer cancel()
	for s, err := range r.Follow(ctx) {
		must(r.t, err)
		if is(s) {
			return
		}
	}
	r.t.Fatal("the run did not come to the state that was expected")
}

// hang is an agent that reports its start and never ends by itself, if its item begins with "slow".
func hang(began chan<- string) engine.Agent {
	return func(ctx context.Context, q engine.Request) (engine.Reply, error) {
		if !strings.HasPrefix(q.Prompt, "slow") {
			return engine.Reply{}, nil
		}
		began <- q.Prompt
		<-ctx.Done()
		return engine.Reply{Usage: engine.Usage{CostUSD: 1}}, ctx.Err()
	}
}

func TestAChildAtAGateHoldsNoSlot(t *testing.T) {
	r := newTree(t, `outputs: { all: "{{nodes.many.json}}", second: "{{nodes.many.json.1.outputs.said}}" }`, "items: [ask1, b, ask2]", nil)
	s := r.reaches("waiting ok waiting children")
	needs, err := r.Needs(t.Context(), s)
	must(t, err)
	if len(needs) != 2 || needs[0].Run != "p.1" || needs[1].Kind != engine.NeedGate {
		t.Fatalf("got %+v", needs)
	}
	if all, err := engine.ListNeeds(t.Context(), filepath.Dir(r.Dir())); len(all) != 2 || err != nil {
		t.Errorf("the folder has the needs %+v, %v", all, err)
	}
	r.approve("p.3")
	s, err = r.Snapshot()
	must(t, err)
	r.is(s, "waiting ok waiting interrupted")
	r.reaches("waiting ok ok children")
	r.approve("p.1")
	_, err = r.child("p.1").Drive(t.Context(), r.opts) // A child drives its whole tree.
	must(t, err)
	s, err = r.Snapshot()
	must(t, err)
	r.is(s, "ok ok ok ok")
	if len(r.calls) != 3 || s.Outputs["second"] != "did b" ||
		!strings.HasPrefix(s.Outputs["all"], `[{"item":"ask1","run":"p.1","status":"ok","outputs":{"said":"did ask1"},"branch":""},`) {
		t.Errorf("got the calls %q and the outputs %q", r.calls, s.Outputs)
	}
}

func TestAWaitingDriverTakesUpAGrandchildThatHasItsAnswer(t *testing.T) {
	middle := "name: middle\nentry: one\ninputs: { required: [task] }\nnodes:\n  one: { type: subloop, loop: child.loop.yaml, with: { task: \"{{inputs.task}}\" } }\n"
	r := newTree(t, "", "loop: middle.loop.yaml, items: [ask, b]", nil, "middle.loop.yaml", middle)
	r.opts.Wait = true
	wait := r.driveAside()
	r.until(func(s engine.Snapshot) bool { return s.Phase() == engine.AtChildren })
	r.approve("p.1.1")
	r.is(wait(), "ok ok ok")
}

func TestNoMoreChildrenWorkAtOnceThanMax(t *testing.T) {
	var working, most atomic.Int32
	three := make(chan struct{})
	r := newTree(t, "", "items: [a, b, c, d, e, f, g], max: 3", func(context.Context, engine.Request) (engine.Reply, error) {
		now := working.Add(1)
		defer working.Add(-1)
		if now > most.Load() && most.Swap(now) < 3 && now == 3 {
			close(three)
		}
		<-three
		return engine.Reply{}, nil
	})
	r.reaches("ok ok ok ok ok ok ok ok")
	if most.Load() != 3 {
		t.Errorf("%d worked at once", most.Load())
	}
}

func TestFailFastAndEnoughEndTheOtherChildren(t *testing.T) {
	for fields, want := range map[string]string{
		"items: [slow, ask, bad, d], max: 2, fail_fast: true": "cancelled cancelled failed cancelled error",
		"items: [slow, bad, c, d], max: 2, enough: 1":         "cancelled failed ok cancelled ok",
		"items: [bad, b]": "failed ok error",
		"items: []":       "ok",
	} {
		r := newTree(t, "", fields, hang(make(chan string, 9)))
		for _, c := range r.reaches(want).Children {
			if c.State == engine.ChildCancelled && c.Run != "" && r.labelOf(c.Run) != "aborted" {
				t.Errorf("%s: %s is %s", fields, c.Run, r.labelOf(c.Run))
			}
		}
	}
}

func TestATaskWaitsForItsNeedsAndIsSkippedIfOneFails(t *testing.T) {
	list := `[{"id":"1","title":"a","needs":["2"]},{"id":"2","title":"b"},{"id":"3","title":"bad"},{"id":"4","title":"d","needs":["3"]},{"id":"5","title":"e","needs":["4"]}]`
	r := newTree(t, "", "tasks: list.json", nil, "list.json", list)
	r.opts.Agents["claude"] = func(_ context.Context, q engine.Request) (engine.Reply, error) {
		r.calls = append(r.calls, q.Prompt)
		return engine.Reply{Exit: strings.Count(q.Prompt, "bad")}, nil
	}
	s := r.reaches("ok ok failed skipped skipped error")
	if len(r.calls) != 3 || r.calls[0] != `{"id":"2","title":"b"}` || s.Children[3].Reason != "it needs 3, which is failed" {
		t.Errorf("got the calls %q and %+v", r.calls, s.Children[3])
	}
}

func TestTheParentsBudgetBoundsTheTree(t *testing.T) {
	dollar := func(context.Context, engine.Request) (engine.Reply, error) {
		return engine.Reply{Usage: engine.Usage{CostUSD: 1, OutputTokens: 10}}, nil
	}
	for _, limit := range []string{"cost_usd: 3", "tokens: 30"} {
		r := newTree(t, "limits: { "+limit+" }", "items: [a, b, c, d, e]", dollar)
		s := r.reaches("ok ok ok running pending parked")
		if s.Park.Cause != engine.ByBudget || s.Usage.CostUSD != 3 || len(r.calls) != 3 {
			t.Fatalf("%s: got %+v after %d calls for %+v", limit, s.Park, len(r.calls), s.Usage)
		}
		_, err := r.Adopt(t.Context(), compile(t, r.dir, parentLoop("", "items: [a, b, c, d, e]")))
		must(t, err)
		_, err = r.Transition(t.Context(), "many", "no limit")
		must(t, err)
		if s := r.reaches("ok ok ok ok ok ok"); s.Usage.CostUSD != 5 || s.Latest("many").Usage.Tokens() != 50 {
			t.Errorf("%s: got %+v", limit, s.Usage)
		}
	}
}

func TestABudgetStopsChildrenInTheMiddleOfTheirLoops(t *testing.T) {
	endless := "name: endless\nentry: a\ninputs: { required: [task] }\nnodes:\n  a: { type: prompt, agent: claude, prompt: go, max_visits: 99, on: { default: a } }\n"
	r := newTree(t, "limits: { cost_usd: 10 }", "loop: endless.loop.yaml, items: [a, b, c, d], max: 3", func(context.Context, engine.Request) (engine.Reply, error) {
		return engine.Reply{Usage: engine.Usage{CostUSD: 1}}, nil
	}, "endless.loop.yaml", endless)
	// These calls report their cost only at their end, so each of the three may be under way when the budget is reached.
	if s := r.reaches("running running running pending parked"); len(r.calls) > 12 || s.Usage.CostUSD != float64(len(r.calls)) {
		t.Errorf("%d calls were counted as %+v", len(r.calls), s.Usage)
	}
}

func TestStopAbortAndDeleteReachEveryChild(t *testing.T) {
	began := make(chan string, 9)
	r := newTree(t, "", "items: [ask, slow, c]", hang(began))
	wait := r.driveAside()
	<-began
	_, err := r.Interrupt(t.Context())
	must(t, err)
	s := wait()
	r.is(s, "waiting running pending interrupted")
	if s.Usage.CostUSD != 1 || r.labelOf("p.2") != "interrupted" {
		t.Errorf("got %+v, and the child is %s", s.Usage, r.labelOf("p.2"))
	}
	refused(t, r.child("p.2").Delete(t.Context()), "is a child of p")

	wait = r.driveAside()
	<-began
	_, err = r.Abort(t.Context())
	must(t, err)
	r.is(wait(), "cancelled cancelled cancelled aborted")
	if r.labelOf("p.1") != "aborted" || r.labelOf("p.2") != "aborted" {
		t.Errorf("the children are %s and %s", r.labelOf("p.1"), r.labelOf("p.2"))
	}
	must(t, r.Delete(t.Context()))
	if left, err := engine.List(filepath.Dir(r.Dir())); len(left) > 0 || err != nil {
		t.Errorf("got %+v, %v", left, err)
	}
}

func TestAbortReachesTheChildrenOfARunWithNoDriver(t *testing.T) {
	r := newTree(t, "", "items: [ask, b]", nil)
	r.reaches("waiting ok children")
	s, err := r.Abort(t.Context())
	must(t, err)
	r.is(s, "cancelled ok aborted")
	if r.labelOf("p.1") != "aborted" {
		t.Errorf("the child is %s", r.labelOf("p.1"))
	}
}

func TestPauseReachesEveryChildAndStartsNoMore(t *testing.T) {
	var r *tree
	r = newTree(t, "", "items: [a, b]", func(ctx context.Context, q engine.Request) (engine.Reply, error) {
		var err error
		if q.Prompt == "a" {
			_, err = r.Pause(ctx)
		}
		return engine.Reply{}, err
	})
	r.reaches("waiting pending paused")
	if r.labelOf("p.1") != "paused" {
		t.Errorf("the child is %s", r.labelOf("p.1"))
	}
	_, err := r.Continue(t.Context())
	must(t, err)
	r.reaches("ok ok ok")
}

func TestAUsageLimitOfOneChildHoldsTheOthers(t *testing.T) {
	twoSteps := "name: two\nentry: first\ninputs: { required: [task] }\nnodes:\n" +
		"  first: { type: command, cmd: '[ {{inputs.task}} = a ] || until [ -e limited ]; do sleep 0.02; done', on: { default: work } }\n" +
		"  work: { type: prompt, agent: claude, prompt: '{{inputs.task}}' }\n"
	var limited atomic.Bool
	limited.Store(true)
	r := newTree(t, "", "loop: two.loop.yaml, items: [a, b], max: 2", func(context.Context, engine.Request) (engine.Reply, error) {
		if limited.Load() {
			return engine.Reply{Exit: 1, Text: "429 Too Many Requests"}, nil
		}
		return engine.Reply{}, nil
	}, "two.loop.yaml", twoSteps)
	wait := r.driveAside()
	sleeps := func(id string) {
		for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
			if _, err := r.Relative(id); err == nil && r.labelOf(id) == "sleeping" {
				return
			} else if time.Now().After(deadline) {
				t.Fatalf("%s does not wait", id)
			}
		}
	}
	sleeps("p.1")
	must(t, os.WriteFile(filepath.Join(r.dir, "limited"), nil, 0o644))
	sleeps("p.2")
	limited.Store(false)
	_, err := r.Wake(t.Context())
	must(t, err)
	r.is(wait(), "ok ok ok")
	if len(r.calls) != 3 {
		t.Errorf("got the calls %q", r.calls)
	}
}

func TestNoNodeOfATreeMakesAHumanMoveOnIt(t *testing.T) {
	r := newTree(t, "", "items: [ask]", nil)
	r.reaches("waiting children")
	t.Setenv("LOOP_RUN_ID", "p.2")
	t.Setenv("LOOP_ROOT_RUN_ID", "p")
	_, err := r.child("p.1").Decide(t.Context(), engine.Decision{Gate: "ask", Approve: true})
	refused(t, err, "a person's to make")
}

func TestAChildThatCannotStartOrReachesItsCapFailsAlone(t *testing.T) {
	picky := "name: picky\nentry: a\ninputs: { required: [{ name: task, choices: [once, again] }] }\nnodes:\n" +
		"  a: { type: command, cmd: '[ {{inputs.task}} = once ]', max_visits: 2, on: { exit_0: z, exit_non_zero: a } }\n  z: { type: stop }\n"
	r := newTree(t, "", "loop: picky.loop.yaml, items: [other, again, once]", nil, "picky.loop.yaml", picky)
	s := r.reaches("failed failed ok error")
	needs, err := engine.ListNeeds(t.Context(), filepath.Dir(r.Dir()))
	if got := fmt.Sprint(s.Children[0].Reason, s.Children[1].Reason); !strings.Contains(got, `cannot be "other"`) || !strings.Contains(got, "cap of 2") || needs != nil || err != nil {
		t.Errorf("got %s and the needs %+v, %v", got, needs, err)
	}
}

func TestAChildRunsTheCopyOfItsLoopFromTheParentsStart(t *testing.T) {
	r := newTree(t, "", "items: [a]", nil)
	must(t, os.Remove(filepath.Join(r.dir, "child.loop.yaml")))
	var err error
	r.Run, err = engine.Open(r.Dir(), "")
	must(t, err)
	r.reaches("ok ok")
}
