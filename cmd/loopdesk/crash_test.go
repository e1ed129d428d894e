package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

var (
	crashKills = flag.Int("kills", 36, "how many times, at least, each crash test kills a driver")
	crashSeed  = flag.Uint64("seed", 1, "the seed of the crash tests")
	crashTime  = flag.Duration("kill-for", 0, "if set, a crash test begins no run after this time, however few its kills")
)

// crash is one run of a crash test, in the folder run, and what was done to it.
type crash struct {
	desk
	// The driver's kills and the person's moves each have their own source, because they run at the same time.
	killRandom, moveRandom *rand.Rand

	kills    []int // the journal's length after each kill of a driver
	moves    []humanMove
	moveTime time.Duration // how long the latest move took that was not killed
}

// humanMove is one call of answer, gate, say or reply.
type humanMove struct {
	args         []string
	words        string // its note, answer or message, which no other move has, or the tool that a reply is meant for
	visit        int    // the latest visit when the move was made
	acknowledged bool
	killed       bool
}

// killAim says when a driver is killed: after a number of new records in a range, and then after a delay up to a limit.
// Records come first, so that the kills spread over the run on a machine of any speed.
type killAim struct {
	fewest, most int
	delay        time.Duration
	inChildren   bool // the records of the run's children count too
}

// repeatCrashes plays new runs until enough drivers have been killed, and logs the totals.
func repeatCrashes(t *testing.T, play func(c *crash, run int)) {
	var runs, kills, moves, killedMoves int
	during, began := map[string]int{}, time.Now()
	for ; kills < *crashKills && runs < *crashKills && !t.Failed() && (*crashTime == 0 || time.Since(began) < *crashTime); runs++ {
		t.Run(fmt.Sprintf("seed %d run %d", *crashSeed, runs), func(t *testing.T) {
			c := &crash{
				desk: newDesk(t), moveTime: 20 * time.Millisecond,
				killRandom: rand.New(rand.NewPCG(*crashSeed, uint64(2*runs+1))), moveRandom: rand.New(rand.NewPCG(*crashSeed, uint64(2*runs))),
			}
			defer c.logIfFailed()
			play(c, runs)
			c.readJournal("run").countKills(c.kills, during)
			kills, moves = kills+len(c.kills), moves+len(c.moves)
			for _, m := range c.moves {
				if m.killed {
					killedMoves++
				}
			}
		})
	}
	t.Logf("%d runs, %d drivers killed, %d human moves of which %d were killed; the drivers were killed at %v", runs, kills, moves, killedMoves, during)
}

func (c *crash) logIfFailed() {
	if c.Failed() {
		cmd, out := c.command("sh", "-c", "tail -n +1 calls heard tools run/events.ndjson run.*/events.ndjson")
		_ = cmd.Run() // No test has all of these files.
		c.Logf("kills after the records %v\nmoves %+v\n%s", c.kills, c.moves, out)
	}
}

// newRun makes the run from a loop in testdata/crash.
func (c *crash) newRun(loopFile string) {
	c.must(os.CopyFS(c.dir, os.DirFS("testdata/crash")))
	c.exits(0, "loopdesk new --run ./run --config "+loopFile)
}

// playToEnd resumes the run and kills its driver until the run ends. Meanwhile person, unless it is nil, makes the human moves.
func (c *crash) playToEnd(aim killAim, person func(context.Context)) {
	ctx, cancel := context.WithTimeout(c.Context(), 10*time.Minute)
	var attending sync.WaitGroup
	defer attending.Wait()
	defer cancel()
	if person != nil {
		attending.Go(func() {
			person(ctx)
			if c.Failed() {
				cancel()
			}
		})
	}
	for c.driveAndKill(ctx, aim) {
		c.noteKill()
	}
}

func (c *crash) noteKill() { c.kills = append(c.kills, c.records(false)) }

// records counts the records of the run, and if asked those of its children.
func (c *crash) records(withChildren bool) int {
	count := strings.Count(c.read("run/events.ndjson"), "\n")
	if withChildren {
		for _, child := range c.children() {
			journal, _ := os.ReadFile(c.path(child + "/events.ndjson")) // The driver removes a child that a kill left half made.
			count += strings.Count(string(journal), "\n")
		}
	}
	return count
}

// children returns the folders of the run's children.
func (d desk) children() (folders []string) {
	journals, err := filepath.Glob(d.path("run.*/events.ndjson"))
	d.must(err)
	for _, journal := range journals {
		folders = append(folders, filepath.Base(filepath.Dir(journal)))
	}
	return folders
}

// driveAndKill is false if the run ended before the driver's moment came.
func (c *crash) driveAndKill(ctx context.Context, aim killAim) bool {
	goal := c.records(aim.inChildren) + aim.fewest + c.killRandom.IntN(aim.most-aim.fewest+1)
	delay := time.Duration(c.killRandom.Int64N(int64(aim.delay)))
	cmd, out := c.command("loopdesk", "resume", "./run", "--wait")
	killed, err := killWhen(cmd, delay, func() bool { return ctx.Err() != nil || c.records(aim.inChildren) >= goal })
	if ctx.Err() != nil || err != nil && !killed {
		c.Fatalf("the driver: %v, %v\n%s", err, ctx.Err(), out)
	}
	return killed
}

// killWhen runs a command, and sends it SIGKILL that long after due first holds. killed is true only if that signal ended it.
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
	status, _ := cmd.ProcessState.Sys().(syscall.WaitStatus)
	return status.Signaled() && status.Signal() == syscall.SIGKILL, err
}

// attend returns a person who watches the run, and makes each move that choose returns with arguments.
// choose gets words that no other move has.
func (c *crash) attend(choose func(s engine.Snapshot, words string) humanMove) func(context.Context) {
	return func(ctx context.Context) {
		r, err := engine.Open(c.path("run"), "")
		for ; err == nil && ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
			var s engine.Snapshot
			s, err = r.Snapshot()
			if err != nil {
				break
			}
			if move := choose(s, fmt.Sprintf("move-%03d", len(c.moves))); move.args != nil {
				move.visit = len(s.Visits)
				err = c.makeMove(move)
			}
		}
		if err != nil {
			c.Errorf("the person: %v", err)
		}
	}
}

func gateMove(gate, decision, note string, flags ...string) humanMove {
	return humanMove{words: note, args: append([]string{"gate", gate, "--run", "./run", "--note", note, "--decision", decision}, flags...)}
}

// makeMove runs a move's command. Half of the commands are to be killed.
func (c *crash) makeMove(move humanMove) error {
	cmd, out := c.command("loopdesk", move.args...)
	doomed, began := c.moveRandom.IntN(2) == 0, time.Now()
	var err error
	move.killed, err = killWhen(cmd, time.Duration(c.moveRandom.Float64()*float64(c.moveTime)), func() bool { return doomed })
	if !move.killed {
		c.moveTime = time.Since(began)
	}
	move.acknowledged = err == nil || containsAny(out.String(), `"ok":true`, " is queued", "the reply is recorded")
	c.moves = append(c.moves, move)
	// The run goes on while the person types, so a message or a reply can come too late.
	tooLate := containsAny(out.String(), "no agent can get a message", "does not wait for a reply", "the request is void")
	if err != nil && !move.killed && !tooLate {
		return fmt.Errorf("%q: %w\n%s", move.args, err, out)
	}
	return nil
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
