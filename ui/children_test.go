package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

// overItems is a loop that gives each item to task.loop.yaml, with those further fields on its subloop.
func overItems(items, fields string) string {
	return `name: backlog
entry: many
nodes:
  many: { type: subloop, loop: task.loop.yaml, items: [` + items + `], with: { task: "{{nodes.many.item}}" }, ` + fields + `, on: { default: end } }
  end: { type: stop }
`
}

// task is a child that runs a command, and then has the nodes given, from one named after.
func task(cmd, after string) string {
	return fmt.Sprintf(`name: task
entry: work
inputs: { required: [task] }
nodes:
  work: { type: command, cmd: %q, on: { exit_0: after, exit_non_zero: bad } }
  bad: { type: stop, status: failed }
  after: %s
`, cmd, after)
}

const (
	thenStop = "{ type: stop }"
	thenGate = "{ type: gate, on: { approve: good, reject: bad } }\n  good: { type: stop }"
)

func atLoop(t testing.TB, dir string, width, height int) *user {
	t.Helper()
	u := sitDownWith(t, Options{Path: filepath.Join(dir, "a.loop.yaml"), WorkDir: dir}, width, height)
	u.dir = dir
	return u
}

func startsTree(t testing.TB, parent, child string) *user {
	t.Helper()
	return atLoop(t, folder(t, map[string]string{"a.loop.yaml": parent, "task.loop.yaml": child}), 160, 48).presses("F5")
}

// seesTree waits until the run at the top of the folder's one tree passes a test, and returns it.
func (u *user) seesTree(what string, holds func(engine.Snapshot) bool) (root engine.Snapshot) {
	u.t.Helper()
	u.until(what, func() bool {
		listings, _ := engine.List(filepath.Join(u.dir, engine.DefaultRunsDir))
		for _, l := range listings {
			if l.Err == nil && l.Snapshot.Parent == nil {
				root = l.Snapshot
			}
		}
		return root.State != nil && holds(root)
	})
	return root
}

func (u *user) seesTreeEnd(want string) *user {
	u.t.Helper()
	var states []string
	for _, c := range u.seesTree("the end of the tree", engine.Snapshot.Finished).Children {
		states = append(states, string(c.State))
	}
	if got := strings.Join(states, " "); got != want {
		u.t.Fatalf("the children ended %s, want %s", got, want)
	}
	return u
}

func TestTheBoardShowsEachItemAndLeadsIntoItAndBack(t *testing.T) {
	u := startsTree(t, overItems("ant, bee, cow", "max: 2"), task("echo busy with {{inputs.task}}; until [ -e go ]; do sleep 0.05; done; [ {{inputs.task}} != cow ]", thenStop))
	u.sees("3 items", "2 running", "1 pending").seesLike(`running +2 bee +work .*busy with bee`).seesLike(`pending +3 cow`)
	u.presses("End", "Enter").sees("no run to go into").presses("Up", "Enter").sees("‹ Esc  2/3 bee", "▸ Output", "loopdesk  task.loop.yaml")
	u.presses("Esc").sees("loopdesk  a.loop.yaml").seesLike(`▌▶ running +2 bee`)
	must(t, os.WriteFile(filepath.Join(u.dir, "go"), nil, 0o600))
	u.seesTreeEnd("ok ok failed").sees("2 ok", "1 failed").presses("Left").sees("3/3 done").seesNo("started as")

	u.atRuns().sees("▸ backlog (3)", "1 finished").seesNo("2/3 bee").presses("Right").seesLike(`(?s)▾ backlog.*1/3 ant.*2/3 bee.*3/3 cow`)
	u.presses("Down", "Left").sees("▸ backlog (3)").presses("Right", "Down", "d").sees("of backlog is", "children are removed too").presses("Down", "Enter")
	u.sees("The runs of this folder appear here")
}

func TestWaitingChildrenAreAnsweredFromTheParentOneAfterAnother(t *testing.T) {
	u := startsTree(t, overItems("ant, bee, cow", "max: 1"), task("true", thenGate))
	u.sees("Gate: after ─ for 1/3 ant").isTold("◆ 3 runs need you · ", 3)
	u.presses("Esc").seesNo("Gate: after").sees("3 waiting").presses("F2").sees("for 1/3 ant").presses("a", "Enter")
	u.sees("for 2/3 bee").presses("r").types("no").presses("Enter").sees("for 3/3 cow").presses("a", "Enter")
	u.seesTreeEnd("ok failed ok").sees("loopdesk  a.loop.yaml").isTold("", 3)
}

func TestAGrandchildIsReachedAndAnswered(t *testing.T) {
	dir := folder(t, map[string]string{
		"a.loop.yaml":    strings.Replace(overItems("outer", "max: 1"), "task.loop.yaml", "mid.loop.yaml", 1),
		"mid.loop.yaml":  "inputs: { required: [task] }\n" + strings.Replace(overItems("inner", "max: 1"), "backlog", "middle", 1),
		"task.loop.yaml": task("echo deep down", thenGate),
	})
	u := atLoop(t, dir, 160, 48).presses("F5").sees("for 1/1 inner").isTold("◆ 1 run needs you · ", 1).presses("Esc").seesNo("Gate: after")
	u.presses("Enter").sees("‹ Esc  1/1 outer", "for 1/1 inner").presses("Esc").seesNo("Gate: after")
	u.presses("Enter").sees("‹ Esc  1/1 inner", "Gate: after").presses("a", "Enter").seesTreeEnd("ok")
	u.seesNo("Gate: after").presses("Esc").sees("‹ Esc  1/1 outer").presses("Esc").sees("loopdesk  a.loop.yaml", "1 ok").isTold("", 1)
}

func TestStopAndPauseInAChildReachTheWholeTree(t *testing.T) {
	u := startsTree(t, overItems("ant, bee", "max: 2"), task("echo busy; until [ -e go ]; do sleep 0.05; done", "{ type: command, cmd: 'true', terminal: true }"))
	u.seesLike(`2 bee +work .*busy`).presses("Enter").sees("‹ Esc  1/2 ant").presses("Shift-F5")
	u.seesTree("the stop", func(s engine.Snapshot) bool { return s.Interrupted() && !s.Driven })
	u.sees("F5 resumes").presses("F5").sees("Continue?").presses("Enter").seesNo("F5 resumes")
	u.presses("Esc").seesLike(`(?s)running +1 ant.*running +2 bee`).presses("Ctrl-Q").sees("A node is running").presses("Esc")
	u.presses("Enter").sees("‹ Esc").chooses("Pause after this node").seesTree("the pause", func(s engine.Snapshot) bool { return s.Pausing })
	u.sees("pausing").presses("Esc").sees("loopdesk  a.loop.yaml")
	must(t, os.WriteFile(filepath.Join(u.dir, "go"), nil, 0o600))
	u.sees("Paused at many").isTold("◆ 1 run needs you · ", 0).presses("Down", "Enter").seesTreeEnd("ok ok")
}

func TestALoopWhoseFilesAreOnNoDiskIsDrawnWithItsChild(t *testing.T) {
	dir := folder(t, map[string]string{"a.loop.yaml": overItems("ant", "max: 1"), "task.loop.yaml": task("true", thenStop)})
	run := driven(t, begin(t, dir, "a.loop.yaml", "gone"))
	must(t, os.Remove(filepath.Join(dir, "a.loop.yaml")))
	must(t, os.Remove(filepath.Join(dir, "task.loop.yaml")))
	sitDownWith(t, Options{Path: dir, Run: run.Dir()}, 160, 48).sees("copy of a.loop.yaml", "1/1 done", "▼").seesNo("Problems ✗")
}

func TestANarrowBoardGivesItsRoomToTheTitles(t *testing.T) {
	const title = "Lock an account after five bad tries"
	dir := folder(t, map[string]string{"a.loop.yaml": overItems(title+", bee", "max: 2"), "task.loop.yaml": task("echo busy with {{inputs.task}}; sleep 60", thenStop)})
	u := atLoop(t, dir, 80, 24).presses("F5").seesLike(`running +1 ` + title + ` +work`).sees("busy with Lock").seesNo("Last line")
	u.presses("Down").sees("busy with bee").seesNo("busy with Lock")
}

func TestAThousandItemsFitTheBoard(t *testing.T) {
	items := make([]string, 1000)
	for i := range items {
		items[i] = fmt.Sprint("item-", i+1)
	}
	u := startsTree(t, overItems(strings.Join(items, ", "), "max: 2"), task("echo busy; sleep 60", thenStop))
	u.sees("1000 items", "998 pending").presses("End").sees("1000 item-1000").presses("Home").seesLike(`2 item-2 +work .*busy`)
}

func BenchmarkTargetKeyToFrameWithSixteenChildren(b *testing.B) {
	const printing = "while :; do seq -f 'line %g of a build log, about as long as such lines are' 100; sleep 0.05; done"
	items := make([]string, 16)
	for i := range items {
		items[i] = fmt.Sprintf("item-%02d", i+1)
	}
	u := startsTree(b, overItems(strings.Join(items, ", "), "max: 16"), task(printing, thenStop))
	u.sees("16 running", "of a build log")
	var times []time.Duration
	pace := time.NewTicker(40 * time.Millisecond)
	defer pace.Stop()
	for i := range 500 {
		<-pace.C
		key, item := "Down", "item-02"
		if i%2 == 1 {
			key, item = "Up", "item-01"
		}
		times = append(times, u.took(func() { u.presses(key) }, func(frame string) bool {
			_, row, _ := strings.Cut(frame, "▌▶ running")
			row, _, _ = strings.Cut(row, "\n")
			return strings.Contains(row, item)
		}))
	}
	b.ReportMetric(percentile(times, 50), "median-ms")
	b.ReportMetric(percentile(times, 99), "p99-ms")
}
