package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

const threeSteps = `name: steps
entry: one
nodes:
  one:
    type: command
    cmd: until test -e go; do sleep 0.02; done; echo first >> log
    next: two
  two:
    type: command
    cmd: echo second >> log
    human: [three]
    next: three
  three:
    type: command
    cmd: echo third >> log
    next: done
  done: { type: stop }
`

func atThreeSteps(t *testing.T, held bool) *user {
	t.Helper()
	files := map[string]string{"steps.loop.yaml": threeSteps}
	if !held {
		files["go"] = ""
	}
	return sitDown(t, folder(t, files)).sees("agent call")
}

func (u *user) breaksAt(line string) *user {
	u.t.Helper()
	return u.presses("Ctrl-G").types(line).presses("Enter", "F9")
}

func (u *user) letsOneFinish() *user {
	u.t.Helper()
	must(u.t, os.WriteFile(filepath.Join(u.dir, "go"), nil, 0o600))
	return u
}

func (u *user) findsLogged(want string) {
	u.t.Helper()
	u.seesRunEnd(engine.StatusOK)
	log, err := os.ReadFile(filepath.Join(u.dir, "log"))
	must(u.t, err)
	if got := strings.Join(strings.Fields(string(log)), " "); got != want {
		u.t.Fatalf("the nodes logged %q, want %q", got, want)
	}
}

func (u *user) seesMarks(n int) *user {
	u.t.Helper()
	return u.until("the marks of breakpoints", func() bool {
		text, _ := u.screen.frame()
		return strings.Count(text, "●") == n
	})
}

func TestBreakpointHoldsTheNextRunAndShowsWhenItIsOpened(t *testing.T) {
	u := atThreeSteps(t, false)
	u.breaksAt("1").sees("A breakpoint goes on a node").breaksAt("17").sees("done is a stop")
	u.breaksAt("10").seesMarks(2).presses("F5").sees("paused before two").presses("F2").sees("The command of this visit")
	_, snap := u.latestRun()
	sitDownWith(t, Options{Path: u.dir, Run: snap.ID}, 160, 48).sees("Paused before two").presses("Esc", "Ctrl-L").seesMarks(2)
	u.presses("F5").findsLogged("first second third")
}

func TestBreakpointsFollowTheLiveRunBothWays(t *testing.T) {
	u := atThreeSteps(t, true).presses("F5").sees("running one")
	u.presses("Ctrl-L").breaksAt("9").presses("F9").breaksAt("14").until("the run to have the breakpoint", func() bool {
		_, snap := u.latestRun()
		return slices.Equal(snap.Breakpoints, []string{"three"})
	})
	run, _ := u.latestRun()
	_, err := run.Break(t.Context(), "one", "three")
	must(t, err)
	u.seesMarks(4).letsOneFinish().sees("paused before three")
}

func TestBreakpointOnTheNodeSelectedInTheGraph(t *testing.T) {
	u := atThreeSteps(t, false).presses("Ctrl-G").types("4").presses("Enter", "F6", "Down", "F9").seesMarks(2).sees("● 8")
	u.presses("F9").seesMarks(0)
}

func TestPauseAfterThisNodeThenAHumanMove(t *testing.T) {
	u := atThreeSteps(t, true).presses("F5").sees("running one")
	u.chooses("Pause after this node").sees("pausing after one").letsOneFinish().sees("Paused before two")
	u.presses("m").sees("Go to three").types("skip it").presses("Enter").sees("Paused before three")
	u.presses("F5").findsLogged("first third")
}

func TestStepAndEditOneVisit(t *testing.T) {
	u := atThreeSteps(t, false).presses("F10").sees("Paused before one").presses("F10").sees("Paused before two")
	u.presses("e").sees("Ctrl-S hands this command", "two-2.sh").presses("Ctrl-A").types("echo saved >> log").presses("Ctrl-S")
	u.sees("The edit is taken", "paused before two, edited").presses("F2").sees("Your edit applies").presses("F10").sees("Paused before three")
	u.presses("e").sees("three-3.sh").presses("Ctrl-A").types("echo unsaved >> log").presses("F5")
	u.seesNo("three-3.sh").findsLogged("first saved unsaved")
}

func TestEditThatComesTooLateIsKept(t *testing.T) {
	u := atThreeSteps(t, false).presses("F10").sees("Paused before one").presses("e").sees("one-1.sh")
	run, _ := u.latestRun()
	_, err := run.Continue(t.Context())
	must(t, err)
	u.sees("ended ok")
	u.presses("Ctrl-A").types("echo late").presses("Ctrl-S").sees("the edit is not taken")
	if kept, err := os.ReadFile(filepath.Join(run.Dir(), "edits", "one-1.sh")); err != nil || string(kept) != "echo late" {
		t.Fatalf("the file has %q, %v", kept, err)
	}
}

func TestAdoptAtAPause(t *testing.T) {
	u := atThreeSteps(t, false).presses("F10").sees("Paused before one").presses("F10").sees("Paused before two")
	must(t, os.WriteFile(filepath.Join(u.dir, "steps.loop.yaml"), []byte(strings.Replace(threeSteps, "second", "adopted", 1)), 0o600))
	u.presses("a").sees("goes by the edited loop").presses("F5").findsLogged("first adopted third")
}

func TestOpenTheAgentsSessionAndComeBack(t *testing.T) {
	bin := folder(t, map[string]string{"claude": `#!/bin/sh
if [ "$1" = --resume ] && [ $# = 2 ]; then echo "talked-$2" >> log; exit; fi
echo '{"type":"result","session_id":"s-7","result":"ok"}'
`})
	t.Setenv("PATH", bin)
	must(t, os.Symlink("/bin/sh", filepath.Join(bin, "sh")))
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": `name: talk
entry: ask
nodes:
  ask: { type: prompt, agent: claude, prompt: "Visit {{visit}} of mine", next: after }
  after: { type: command, cmd: echo after >> log }
`}))
	u.presses("F10").sees("Paused before ask", "Visit 1 of mine").presses("F10").sees("Paused before after")
	u.presses("s").sees("opened the session of ask", "Paused before after").presses("F5").findsLogged("talked-s-7 after")
}
