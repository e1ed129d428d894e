package engine_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

const shout = `
name: shout
entry: draft
nodes:
  draft: { type: prompt, agent: claude, prompt: "{{input}} {{note}}", next: sign-off }
  sign-off: { type: gate, show: "{{nodes.draft.stdout}}", on: { approve: done, reject: draft } }
  done: { type: stop }
`

// upper stands in for an agent CLI.
func upper(_ context.Context, r engine.Request) (engine.Reply, error) {
	return engine.Reply{Text: strings.ToUpper(strings.TrimSpace(r.Prompt))}, nil
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// start makes a run of the loop above in a scratch folder.
func start(ctx context.Context) (run *engine.Run, remove func()) {
	dir, err := os.MkdirTemp("", "example")
	check(err)
	l, diagnostics := loop.Parse("shout.loop.yaml", []byte(shout), loop.Options{})
	if l == nil {
		log.Fatal(diagnostics)
	}
	run, err = engine.Start(ctx, l, engine.StartOptions{Input: "hello", WorkDir: dir})
	check(err)
	return run, func() { check(os.RemoveAll(dir)) }
}

// Drive a run with an agent of your own as far as it goes, make a human move, and drive on.
func Example() {
	ctx := context.Background()
	run, remove := start(ctx)
	defer remove()
	opts := engine.DriveOptions{Agents: map[string]engine.Agent{"claude": upper}}

	for _, d := range []engine.Decision{{Gate: "sign-off", Note: "world"}, {Gate: "sign-off", Approve: true}} {
		s, err := run.Drive(ctx, opts)
		check(err)
		shown, err := run.Show(s)
		check(err)
		s, err = run.Decide(ctx, d)
		check(err)
		fmt.Println(shown, "→", s.At)
	}
	// Output:
	// HELLO → draft
	// HELLO WORLD → done
}

func ExampleRun_Drive_observer() {
	ctx := context.Background()
	run, remove := start(ctx)
	defer remove()

	_, err := run.Drive(ctx, engine.DriveOptions{
		Agents: map[string]engine.Agent{"claude": upper},
		Observers: []engine.Observer{func(_ context.Context, e engine.Event) error {
			if e.Event == "run_start" || e.Event == "node_end" || e.Event == "gate_waiting" {
				fmt.Println(e.Event)
			}
			return nil
		}},
	})
	check(err)
	// Output:
	// run_start
	// node_end
	// gate_waiting
}

// The follower could as well be another process.
func ExampleRun_Follow() {
	ctx := context.Background()
	run, remove := start(ctx)
	defer remove()
	driven := make(chan error)
	go func() {
		_, err := run.Drive(ctx, engine.DriveOptions{Wait: true, Agents: map[string]engine.Agent{"claude": upper}})
		driven <- err
	}()

	for s, err := range run.Follow(ctx) {
		check(err)
		if s.Phase() == engine.AtGate {
			_, err := run.Decide(ctx, engine.Decision{Gate: s.At, Approve: true})
			check(err)
		} else if s.End != nil {
			fmt.Println(s.End.Status)
			break
		}
	}
	check(<-driven)
	// Output: ok
}
