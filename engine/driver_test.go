package engine_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

func TestAPanicInACallLeavesTheRunResumable(t *testing.T) {
	p := newPlay(t, limited, engine.Reply{})
	broken := map[string]engine.Agent{"claude": func(context.Context, engine.Request) (engine.Reply, error) { panic("broken") }}
	s, err := p.Drive(t.Context(), engine.DriveOptions{Agents: broken})
	if err != nil || !s.Interrupted() || !strings.Contains(s.End.Reason, "panic: broken") {
		t.Fatalf("got %v and %+v", err, s.End)
	}
	p.reaches("a ok")
}

// waitAtGate has a driver wait at a gate. The channel gives that driver's error.
func waitAtGate(t *testing.T) (*play, <-chan error) {
	t.Helper()
	p := newPlay(t, "name: a\nentry: a\nnodes:\n  a: { type: command, cmd: 'true', next: g }\n  g: { type: gate, on: { approve: z, reject: z } }\n  z: { type: stop }")
	left := make(chan error, 1)
	go func() {
		_, err := p.Drive(t.Context(), engine.DriveOptions{Wait: true})
		left <- err
	}()
	for s, err := range p.Follow(t.Context()) {
		if err == nil && s.Phase() == engine.AtGate {
			break
		}
	}
	// The move waits for the driver to finish its own, with the views.
	_, err := p.Pause(t.Context())
	must(t, err)
	return p, left
}

func TestAWaitingDriverPutsItsJournalBack(t *testing.T) {
	p, left := waitAtGate(t)
	must(t, os.Rename(p.Dir(), p.Dir()+"-gone"))
	for tick := time.Tick(20 * time.Millisecond); len(p.files("run.json")) == 0; {
		<-tick
	}
	_, err := p.Abort(t.Context())
	must(t, err)
	must(t, <-left)
}

func TestAWaitingDriverLeavesWhenItsProjectIsGone(t *testing.T) {
	p, left := waitAtGate(t)
	must(t, os.Rename(p.dir, p.dir+"-gone"))
	refused(t, <-left, "so is its project")
	if _, err := os.Stat(p.dir); err == nil {
		t.Error("the project's folder was made again")
	}
}

// BenchmarkBranches reports the CPU time of the driver and its children, because the branches spend their own time asleep.
func BenchmarkBranches(b *testing.B) {
	cpu := func() (total time.Duration) {
		for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
			var used syscall.Rusage
			must(b, syscall.Getrusage(who, &used))
			total += time.Duration(used.Utime.Nano() + used.Stime.Nano())
		}
		return total
	}
	for _, n := range []int{50, 500} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var names, nodes []string
			for i := range n {
				names, nodes = append(names, fmt.Sprint("b", i)), append(nodes, fmt.Sprintf("  b%d: { type: command, cmd: sleep 1 }\n", i))
			}
			dir := b.TempDir()
			l := compile(b, dir, "name: a\nentry: a\nnodes:\n  z: { type: stop }\n  a: { type: parallel, next: z, branches: ["+
				strings.Join(names, ",")+"] }\n"+strings.Join(nodes, ""))
			before := cpu()
			for b.Loop() {
				r, err := engine.Start(b.Context(), l, engine.StartOptions{WorkDir: dir})
				must(b, err)
				_, err = r.Drive(b.Context(), engine.DriveOptions{})
				must(b, err)
			}
			b.ReportMetric((cpu()-before).Seconds()*1000/float64(b.N*n), "cpu-ms/branch")
		})
	}
}
