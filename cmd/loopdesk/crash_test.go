package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

var (
	crashKills = flag.Int("kills", 36, "how many times, at least, the crash test kills a driver")
	crashSeed  = flag.Uint64("seed", 1, "the seed of the crash test")
)

// crash is one run of testdata/crash, and what was done to it.
type crash struct {
	desk
	kills []int // the journal's length after each kill of a driver
	moves []humanMove
}

// humanMove is one call of answer or gate.
type humanMove struct {
	words        string // its note or answer, which no other move has
	visit        int    // the latest visit when the move was made
	acknowledged bool
	killed       bool
}

func TestAKilledDriverLosesAndRepeatsNothing(t *testing.T) {
	var runs, kills, moves, killedMoves int
	for ; kills < *crashKills && runs < *crashKills && !t.Failed(); runs++ {
		t.Run(fmt.Sprintf("seed %d run %d", *crashSeed, runs), func(t *testing.T) {
			c := &crash{desk: newDesk(t)}
			c.play(uint64(runs))
			c.audit()
			kills, moves = kills+len(c.kills), moves+len(c.moves)
			for _, m := range c.moves {
				if m.killed {
					killedMoves++
				}
			}
		})
	}
	t.Logf("%d runs, %d drivers killed, %d human moves of which %d were killed", runs, kills, moves, killedMoves)
}

func (c *crash) play(run uint64) {
	c.must(os.CopyFS(c.dir, os.DirFS("testdata/crash")))
	c.exits(0, "loopdesk new --config crash.loop.yaml --run ./run")
	ctx, cancel := context.WithTimeout(c.Context(), 5*time.Minute)
	var person sync.WaitGroup
	person.Go(func() {
		c.attend(ctx, rand.New(rand.NewPCG(*crashSeed, 2*run)))
		if c.Failed() {
			cancel()
		}
	})
	defer person.Wait()
	defer cancel()
	for random := rand.New(rand.NewPCG(*crashSeed, 2*run+1)); c.driveAndKill(ctx, random); {
		c.kills = append(c.kills, c.records())
	}
}

func (c *crash) records() int { return strings.Count(c.read("run/events.ndjson"), "\n") }

// driveAndKill is false if the run ended before the driver's moment came. That moment
// is counted in records first, so that the kills spread over the run on a machine of any speed.
func (c *crash) driveAndKill(ctx context.Context, random *rand.Rand) bool {
	goal, delay := c.records()+random.IntN(4), time.Duration(random.Int64N(int64(20*time.Millisecond)))
	cmd, out := c.command("loopdesk", "resume", "./run", "--wait")
	killed, err := killWhen(cmd, delay, func() bool { return ctx.Err() != nil || c.records() >= goal })
	if ctx.Err() != nil || err != nil && !killed {
		c.Fatalf("the driver: %v, %v\n%s\n%s", err, ctx.Err(), out, c.read("run/events.ndjson"))
	}
	return killed
}

// killWhen runs a command, and sends it SIGKILL that long after due first holds.
func killWhen(cmd *exec.Cmd, delay time.Duration, due func() bool) (killed bool, err error) {
	if err := cmd.Start(); err != nil {
		return false, err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 && !due() {
		time.Sleep(time.Millisecond)
	}
	defer time.AfterFunc(delay, func() { _ = cmd.Process.Kill() }).Stop()
	err = <-ended
	return !cmd.ProcessState.Exited(), err
}

// attend is the person, who answers, rejects the first plan and approves all else. Half of the moves are to be killed.
func (c *crash) attend(ctx context.Context, random *rand.Rand) {
	r, err := engine.Open(c.path("run"), "")
	usual := 20 * time.Millisecond
	for ; err == nil && ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		var s engine.Snapshot
		s, err = r.Snapshot()
		if err != nil || !s.Phase().Waits() {
			continue
		}
		move := humanMove{words: fmt.Sprint("move ", len(c.moves)), visit: len(s.Visits)}
		args := []string{"gate", s.At, "--run", "./run", "--note", move.words, "--decision", "approved"}
		if s.Phase() == engine.Asking {
			args = []string{"answer", "--run", "./run", "--id", "Q-1", "--answer", move.words}
		} else if s.At == "sign-off" && s.Latest(s.At).Number == 1 {
			args[len(args)-1] = "rejected"
		}
		cmd, out := c.command("loopdesk", args...)
		doomed, began := random.IntN(2) == 0, time.Now()
		move.killed, err = killWhen(cmd, time.Duration(random.Float64()*float64(usual)), func() bool { return doomed })
		if move.killed {
			err = nil
		} else {
			usual = time.Since(began)
		}
		if err != nil {
			err = fmt.Errorf("%q: %w\n%s", args, err, out)
		}
		move.acknowledged = strings.Contains(out.String(), `"ok":true`)
		c.moves = append(c.moves, move)
	}
	if err != nil {
		c.Errorf("the person: %v", err)
	}
}
