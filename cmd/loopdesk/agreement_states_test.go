package main

import (
	"context"
	"errors"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/examples"
)

// runState is one of the states that a run can be in, and what every front end must say of it.
type runState struct {
	loop  string                      // It is all of the loop file but its name and its entry, which is the node a.
	reach func(d desk, r *engine.Run) // It brings a new run into the state.
	label string
	tone  engine.Tone
	need  engine.NeedKind // It is empty if the run needs nothing.
	text  string          // It is part of the need's text.
}

const (
	gateLoop   = "nodes: {a: {type: gate, label: Ship it?, on: {approve: b, reject: b}}, b: {type: command, cmd: 'true', terminal: true}}"
	slowLoop   = "nodes: {a: {type: prompt, agent: claude, prompt: hang, terminal: true}}"
	askingLoop = "agents: {live: {bin: sh, args: [builder.sh], protocol: acp, env: {TOUR_PACE: '0'}}}\n" +
		"nodes: {a: {type: prompt, agent: live, permissions: ask, prompt: p, terminal: true}}"
	supervisedLoop = "nodes: {a: {type: command, cmd: 'false'}}\nsupervisor: {agent: codex, on_unhandled_failure: true, "
	writerNodes    = "\nartifacts: {plan: {file: plan.md}}\nquestions: {file: 'Q-{n}.md'}\n" +
		"nodes: {a: {type: prompt, agent: outside, writes: plan, outcomes: {asks: {ask: a}, done: b}}, b: {type: stop}}"
	externalLoop = "agents: {outside: {external: true}}" + writerNodes
)

func runStates() map[string]runState {
	return map[string]runState{
		"running":    {loop: slowLoop, reach: driveInBackground(engine.Running), label: "running", tone: engine.ToneWorking},
		"consulting": {loop: supervisedLoop + "}", reach: driveInBackground(engine.Consulting), label: "consulting", tone: engine.ToneWorking},
		"sleeping": {"nodes: {a: {type: command, cmd: 'false', retry: {times: 1, delay: 1h}, terminal: true}}",
			driveInBackground(engine.Sleeping), "sleeping", engine.ToneWorking, "", ""},

		"gate":      {gateLoop, drive, "gate", engine.ToneWaiting, engine.NeedGate, "Ship it?"},
		"external":  {externalLoop, drive, "external", engine.ToneWaiting, engine.NeedExternal, "plan.md"},
		"questions": {externalLoop, ask, "questions", engine.ToneWaiting, engine.NeedQuestion, "Left or right?"},
		"asking":    {askingLoop, awaitRequest, "permission", engine.ToneWaiting, engine.NeedPermission, "chmod +x greet.sh"},
		"parked":    {"nodes: {a: {type: command, cmd: 'true', next: park}}", drive, "parked", engine.ToneWaiting, engine.NeedParked, "leads to park"},
		"paused":    {slowLoop, pause, "paused", engine.ToneWaiting, engine.NeedResume, "paused at a"},
		"children":  {"nodes: {a: {type: subloop, loop: child.yaml, terminal: true}}", drive, "children", engine.ToneWaiting, engine.NeedGate, "Ship it?"},
		"resting":   {loop: "nodes: {a: {type: stop, human: [b]}, b: {type: stop}}", reach: drive, label: "resting", tone: engine.ToneIdle},

		"not-begun": {slowLoop, func(desk, *engine.Run) {}, "interrupted", engine.ToneIdle, engine.NeedResume, "has not begun"},
		"ctrl-c":    {slowLoop, interrupt, "interrupted", engine.ToneIdle, engine.NeedResume, "was stopped at a"},
		"answered":  {gateLoop, approve, "interrupted", engine.ToneIdle, engine.NeedResume, "has its answer"},
		"killed":    {"nodes: {a: {type: command, cmd: 'kill -9 $PPID', terminal: true}}", killDriver, "interrupted", engine.ToneIdle, engine.NeedResume, "went away at a"},
		"capped":    {"nodes: {a: {type: command, cmd: 'true', max_visits: 1, next: a}}", drive, "max_visits", engine.ToneBad, engine.NeedResume, "cap of 1"},
		"broken":    {"nodes: {a: {type: command, cmd: 'true', cwd: missing, terminal: true}}", drive, "error", engine.ToneBad, engine.NeedResume, "does not exist"},
		"timed-out": {supervisedLoop + "await_supervisor_timeout_ms: 10}", drive, "supervisor_timeout", engine.ToneBad, engine.NeedResume, ""},

		"ok":       {loop: "nodes: {a: {type: stop}}", reach: drive, label: "ok", tone: engine.ToneGood},
		"failed":   {loop: "nodes: {a: {type: stop, status: failed}}", reach: drive, label: "error", tone: engine.ToneBad},
		"failures": {loop: "nodes: {a: {type: command, cmd: 'false', terminal: true}}", reach: drive, label: "completed_with_failures", tone: engine.ToneBad},
		"aborted":  {loop: gateLoop, reach: abort, label: "aborted", tone: engine.ToneBad},
	}
}

func (d desk) startInState(id string, state runState) *engine.Run {
	d.write(id+".loop.yaml", "name: "+id+"\nentry: a\n"+state.loop+"\n")
	d.write("child.yaml", "name: child\nentry: a\n"+gateLoop+"\n")
	l, diagnostics := loop.Load(d.path(id + ".loop.yaml"))
	if l == nil {
		d.Fatalf("%s: %s", id, diagnostics[0].Message)
	}
	r, err := engine.Start(d.Context(), l, engine.StartOptions{WorkDir: d.dir, ID: id})
	d.must(err)
	state.reach(d, r)
	return r
}

// hangingAgents answer only when their call is ended.
func hangingAgents() engine.DriveOptions {
	hang := func(ctx context.Context, _ engine.Request) (engine.Reply, error) {
		<-ctx.Done()
		return engine.Reply{}, ctx.Err()
	}
	return engine.DriveOptions{Agents: map[string]engine.Agent{"claude": hang, "codex": hang}}
}

func (d desk) moved(_ engine.Snapshot, err error) { d.must(err) }

func drive(d desk, r *engine.Run) { d.moved(r.Drive(d.Context(), hangingAgents())) }

func driveInBackground(until engine.Phase) func(desk, *engine.Run) {
	return func(d desk, r *engine.Run) {
		left := make(chan struct{})
		go func() {
			defer close(left)
			if _, err := r.Drive(d.Context(), hangingAgents()); err != nil && !errors.Is(err, context.Canceled) {
				d.Error(err)
			}
		}()
		d.Cleanup(func() { <-left })
		d.waitUntil("the run to be "+string(until), func() bool {
			s, err := r.Snapshot()
			return err == nil && s.Driven && (s.Phase() == until || until == engine.Sleeping && len(s.Waits()) > 0)
		})
	}
}

// awaitRequest drives a run whose agent is the tour's live one, until that asks for a permission.
func awaitRequest(d desk, r *engine.Run) {
	script, err := examples.FS.ReadFile("tour/builder.sh")
	d.must(err)
	d.write("builder.sh", string(script))
	d.write("agent.sh", "")
	driveInBackground(engine.Running)(d, r)
	d.waitUntil("the request", func() bool {
		s, err := r.Snapshot()
		return err == nil && len(s.Requests) > 0
	})
}

func ask(d desk, r *engine.Run) {
	drive(d, r)
	d.write(".loopdesk/runs/questions/plan.md", "---\nstatus: asks\n---\n")
	d.write(".loopdesk/runs/questions/Q-1.md", "Left or right?\n\nA. Left\nB. It's right\n")
	_, _, err := r.Result(d.Context(), 1)
	d.must(err)
}

func pause(d desk, r *engine.Run) {
	d.moved(r.Pause(d.Context()))
	drive(d, r)
}

func approve(d desk, r *engine.Run) {
	d.moved(r.Decide(d.Context(), engine.Decision{Gate: "a", Approve: true}))
}

func interrupt(d desk, r *engine.Run)  { d.moved(r.Interrupt(d.Context())) }
func abort(d desk, r *engine.Run)      { d.moved(r.Abort(d.Context())) }
func killDriver(d desk, _ *engine.Run) { d.exits(0, "loopdesk resume killed; test $? = 137") }

func (d desk) waitUntil(what string, holds func() bool) {
	d.Helper()
	for giveUp := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(giveUp) {
			d.Fatalf("gave up waiting for %s", what)
		}
	}
}
