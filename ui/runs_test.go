package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func gated(name string) string {
	return fmt.Sprintf(`name: %[1]s
entry: ask
nodes:
  ask: { type: gate, label: "May %[1]s go?", on: { approve: done, reject: done } }
  done: { type: command, cmd: "true", terminal: true }
`, name)
}

// heldLoop stays in its first node until there is a file named go.
const heldLoop = `name: held
entry: hold
nodes:
  hold: { type: command, cmd: "echo holding; until test -f go; do sleep 0.02; done", next: after }
  after: { type: command, cmd: "true", terminal: true }
`

// begin starts a run of a loop in dir as another terminal would, and does not drive it.
func begin(t testing.TB, dir, file, id string) *engine.Run {
	t.Helper()
	l, problems := loop.Load(filepath.Join(dir, file))
	if l == nil {
		t.Fatal(problems)
	}
	r, err := engine.Start(t.Context(), l, engine.StartOptions{WorkDir: dir, ID: id})
	must(t, err)
	return r
}

func driven(t testing.TB, r *engine.Run) *engine.Run {
	t.Helper()
	_, err := r.Drive(t.Context(), engine.DriveOptions{})
	must(t, err)
	return r
}

func (u *user) seesLike(pattern string) *user {
	u.t.Helper()
	like := regexp.MustCompile(pattern)
	return u.until(pattern, func() bool {
		text, _ := u.screen.frame()
		return like.MatchString(text)
	})
}

func (u *user) isTold(title string, bells int) *user {
	u.t.Helper()
	return u.until(fmt.Sprintf("the title %q and %d bells", title, bells), func() bool {
		u.screen.mu.Lock()
		defer u.screen.mu.Unlock()
		return u.screen.title == title+filepath.Base(u.dir)+" · loopdesk" && u.screen.bells == bells
	})
}

func (u *user) atRuns() *user { return u.presses("Alt-6").sees("▸ Runs") }

func (u *user) seesQuit() {
	u.t.Helper()
	u.until("the IDE to quit", func() bool {
		select {
		case <-u.ended:
			return true
		default:
			return false
		}
	})
}

func TestTheRunsTabListsOpensAndDeletes(t *testing.T) {
	dir := folder(t, map[string]string{
		"held.loop.yaml": heldLoop, "deep/er/still/g.loop.yaml": gated("gamma"), "go": "",
		engine.DefaultRunsDir + "/torn/events.ndjson": "nonsense\nmore\n",
	})
	driven(t, begin(t, dir, "deep/er/still/g.loop.yaml", "first"))
	begin(t, dir, "held.loop.yaml", "second")
	over := driven(t, begin(t, dir, "held.loop.yaml", "third"))
	u := sitDown(t, dir).sees("1 run needs you").atRuns()
	u.seesLike(`◆ gate +gamma +ask +\d+s +first.*\n.*■ interrupted +held +hold .*second.*\n.*✗ unreadable +torn  \S.*\n.*✓ ok +held +after .*third`)
	u.presses("d").sees("abort it first").presses("Down", "Down", "Enter").sees("The run cannot be read").presses("Esc", "Up", "r")
	u.seesLike(`✓ ok .*third.*\n.*▌✓ ok .*second`).presses("Up", "Enter").sees("▸ Run ", "ended ok").atRuns()
	u.presses("d").sees("Remove the run?").presses("Enter").seesNo("Remove the run?").sees("• third")
	u.presses("d").sees("Remove the run?").presses("Down", "Enter").seesNo("third")
	if _, err := os.Stat(over.Dir()); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the deleted run's folder: %v", err)
	}
	u.presses("Home", "Enter").sees("g.loop.yaml", "Gate: ask", "May gamma go?")
}

func TestRunsOfOtherTerminalsCallForAttentionAndF2GoesRound(t *testing.T) {
	dir := folder(t, map[string]string{"held.loop.yaml": heldLoop, "x/y/z/a.loop.yaml": gated("alpha"), "x/y/z/b.loop.yaml": gated("beta")})
	u := sitDown(t, dir).isTold("", 0).presses("F5").sees("running hold").presses("Ctrl-L", "Ctrl-End").types("# one").sees("# one")
	driven(t, begin(t, dir, "x/y/z/a.loop.yaml", "a"))
	u.isTold("◆ 1 run needs you · ", 1)
	driven(t, begin(t, dir, "x/y/z/b.loop.yaml", "b"))
	u.isTold("◆ 2 runs need you · ", 2).sees("2 runs need you (F2)").types(" two").sees("# one two")
	u.presses("F2").sees("Gate: ask", "May beta go?", "F2 Next run").presses("F2").sees("May alpha go?", "Gate: ask")
	u.presses("F2").sees("May beta go?", "Gate: ask").presses("a", "Enter").isTold("◆ 1 run needs you · ", 2)
	u.presses("F2").sees("May alpha go?", "Gate: ask").presses("a", "Enter").isTold("", 2)
}

func TestSeveralRunsGoAtOnceAndAreStoppedOneByOne(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"held.loop.yaml": heldLoop}))
	u.presses("F5").sees("running hold").atRuns().chooses("Start a new run").sees("▸ Run ").atRuns().sees("2 running")
	u.presses("s").sees("1 stopped · 1 running").presses("r").sees("2 running")
	u.presses("a").sees("Abort the run?").presses("Down", "Enter").sees("1 running · 1 finished", "✗ aborted")
	must(t, os.WriteFile(filepath.Join(u.dir, "go"), nil, 0o600))
	u.sees("2 finished", "✓ ok")
}

func TestQuittingHandsRunsToTheBackgroundAfterTheirNodes(t *testing.T) {
	dir, detached := folder(t, map[string]string{"held.loop.yaml": heldLoop}), make(chan string, 2)
	u := sitDownWith(t, Options{Path: dir, Detach: func(runDir string) error {
		detached <- runDir
		return nil
	}}, 160, 48)
	u.presses("F5").seesLike(`│ holding`).atRuns().chooses("Start a new run").sees("▸ Run ").seesLike(`│ holding`).atRuns().sees("2 running")
	u.presses("Ctrl-Q").sees("Nodes of 2 runs", "Go on in the background").presses("Down", "Enter").sees("Waiting to quit")
	if len(detached) > 0 {
		t.Error("a run was handed on while its node ran")
	}
	must(t, os.WriteFile(filepath.Join(dir, "go"), nil, 0o600))
	u.seesQuit()
	listed, err := engine.List(filepath.Join(dir, engine.DefaultRunsDir))
	must(t, err)
	if len(detached) != 2 {
		t.Fatalf("%d runs were handed on", len(detached))
	}
	dirs := []string{<-detached, <-detached}
	for _, l := range listed {
		if s := l.Snapshot; !slices.Contains(dirs, l.Dir) || s.Driven || s.End != nil || s.Visits[0].EndedAt.IsZero() || s.At != "after" {
			t.Errorf("the run %s was left at %s, ended %+v; handed on were %q", l.Dir, s.At, s.End, dirs)
		}
	}
}

func TestTheIDEStaysIfARunCannotBeHandedOn(t *testing.T) {
	dir := folder(t, map[string]string{"held.loop.yaml": heldLoop})
	u := sitDownWith(t, Options{Path: dir, Detach: func(string) error { return context.DeadlineExceeded }}, 160, 48)
	u.presses("F5").seesLike(`│ holding`).presses("Ctrl-Q", "Down", "Enter").sees("Waiting to quit")
	must(t, os.WriteFile(filepath.Join(dir, "go"), nil, 0o600))
	u.sees("cannot go on in the background", "deadline exceeded").presses("Esc").sees("interrupted at after")
}

func TestANarrowRunsTabKeepsTheEndsOfIds(t *testing.T) {
	dir := folder(t, map[string]string{"held.loop.yaml": heldLoop})
	begin(t, dir, "held.loop.yaml", "2030-01-02T03-04-05-wxyz")
	sitDownWith(t, Options{Path: dir}, 80, 24).atRuns().seesLike(`interrupted +held +hold .*….*05-wxyz`)
}

func TestWithoutDetachQuittingOnlyStops(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"held.loop.yaml": heldLoop}))
	if u.presses("F5").sees("running hold").presses("Ctrl-Q").sees("Stop now (resumable)").shows("background") {
		t.Error("the background is offered")
	}
	u.presses("Enter").seesQuit()
	if _, s := u.latestRun(); !s.Interrupted() {
		t.Errorf("the run is %s", s.Phase())
	}
}
