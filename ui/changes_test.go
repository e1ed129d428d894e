package ui

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

// scripted starts a loop whose agent is a shell, so that a prompt is a script.
const scripted = `name: a
entry: one
agents:
  sh: { bin: /bin/sh, prompt_via: stdin, new_session_args: [-s] }
nodes:
`

const goesWrong = scripted + `  one: { type: prompt, agent: sh, prompt: "echo once >> one.txt", next: two }
  two:
    type: prompt
    agent: sh
    next: check
    prompt: seq 60 > two.txt; echo wrong >> two.txt
  check: { type: command, cmd: "grep right two.txt", terminal: true }
`

// repository makes a git repository with one commit, of that loop.
func repository(t *testing.T, loop string) string {
	t.Helper()
	dir := folder(t, map[string]string{"a.loop.yaml": loop})
	for _, args := range []string{"init", "add .", "-c user.name=a -c user.email=a@example.com commit -m first"} {
		if out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir}, strings.Fields(args)...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v: %s", args, err, out)
		}
	}
	return dir
}

func TestTheChangesPageShowsWhatEachVisitChanged(t *testing.T) {
	u := sitDownWith(t, Options{Path: repository(t, goesWrong)}, 80, 24).presses("F5").sees("✗ ended")
	u.presses("Tab", "Tab").sees("▸ Changes", "This visit has no checkpoints")
	u.presses("Up").sees("two.txt  +61 −0", "new file").seesNo("+ wrong").presses("End").sees("61 + wrong").presses("Home").seesNo("+ wrong")
	u.presses("Up").sees("1 + once").seesNo("two.txt  +61").presses("Ctrl-C").sees("Copied")
}

func TestTheChangesPageTurnsFilesSearchesAndShowsContext(t *testing.T) {
	dir := repository(t, scripted+`  one: { type: prompt, agent: sh, prompt: "seq 101 130 > n.txt; seq 9 > 'old name'", next: two }
  two:
    type: prompt
    agent: sh
    next: done
    prompt: seq 101 130 | sed s/115/changed/ > n.txt; mv 'old name' '新 name'; echo Needle > z.txt
  done: { type: command, cmd: "true", terminal: true }
`)
	u := sitDownWith(t, Options{Path: dir}, 140, 60).presses("F5").sees("✓ ended")
	u.presses("Up", "Tab", "Tab").sees("n.txt  +1 −1", "1 of 3", "⋯ 11 lines (Enter shows them)").seesNo("11 11   111")
	u.presses("Enter").sees("11 11   111").presses("]", "j", "s").seesLike(`15 - 115 +.?15 \+ changed`)
	u.presses("n").sees("z.txt", "2 of 3").presses("n").sees("renamed from old name").presses("p", "p").sees("1 of 3")
	u.presses("/").types("needle").sees("2 of 3", "+ Needle").types("s").sees("no match").presses("Esc").seesNo("no match")
	u.presses("v", "Ctrl-C").sees("Copied 1 line.")
	u.presses("j").sees("3 of 3").presses("k").sees("2 of 3").clicks("‹").sees("1 of 3")
}

func TestTheChangesOfAnOpenVisitAreThoseUpToNow(t *testing.T) {
	dir := repository(t, scripted+`  one: { type: prompt, agent: sh, prompt: "until test -e stop; do sleep 0.05; done", terminal: true }`)
	u := sitDown(t, dir).presses("F5").sees("▸ Output").presses("Tab", "Tab").sees("No file changed.")
	must(t, os.WriteFile(filepath.Join(dir, "new"), []byte("[red]meanwhile\n"), 0o600))
	u.sees("+ [red]meanwhile", "running one")
}

func TestOutsideGitThereAreNoChangesAndNoWorktree(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": goesWrong})).presses("F5").sees("✗ ended")
	u.presses("Tab", "Tab").sees("This run has no checkpoints")
	u.chooses("Start a run in a worktree").sees("of its own").presses("Enter").sees("cannot have a worktree").presses("Right").sees("in this folder")
}

func TestAGateShowsTheWorkspaceAndANoticeShowsBesideIt(t *testing.T) {
	dir := repository(t, scripted+`  one: { type: prompt, agent: sh, prompt: "echo $((6*7)) >> one.txt", next: sign }
  sign: { type: gate, on: { approve: done, reject: one } }
  done: { type: stop }
`)
	u := sitDown(t, dir).presses("F5").sees("Gate: sign", "1 file").presses("n").sees("+ 42").presses("Esc").seesNo("Gate: sign")
	must(t, os.WriteFile(filepath.Join(dir, "mine"), []byte("by hand\n"), 0o600))
	u.presses("F2").sees("+ by hand")
	u.presses("Esc").chooses("Start a run in a worktree").sees("of its own").presses("Enter").sees("Gate: sign", "The new run works in", "Esc Later")
}

func TestAForkGoesOnFromAMendedPrompt(t *testing.T) {
	u := sitDown(t, repository(t, goesWrong)).presses("F5").sees("✗ ended")
	_, first := u.latestRun()
	u.presses("Alt-1", "Ctrl-G").types("11").presses("Enter", "End").types("; echo right >> two.txt")
	u.presses("Ctrl-L", "Up", "F").sees("Fork before two?").presses("Enter")
	u.sees("The new run works in", "✓ ended ok", "branch loopdesk/", "fork of ", "forked from "+first.ID)
	_, fork := u.latestRun()
	if text, err := os.ReadFile(filepath.Join(fork.Worktree.Dir, "one.txt")); string(text) != "once\n" {
		t.Errorf("the fork has %q, %v", text, err)
	}
	u.chooses("Show Runs").presses("Home", "d").sees("would lose work", "has not landed")
}

func TestARefusedForkSaysWhyAndMakesNoRun(t *testing.T) {
	dir := repository(t, goesWrong)
	u := sitDown(t, dir).presses("F5").sees("✗ ended")
	renamed := strings.NewReplacer("next: two", "next: other", "  two:", "  other:").Replace(goesWrong)
	must(t, os.WriteFile(filepath.Join(dir, "a.loop.yaml"), []byte(renamed), 0o600))
	u.presses("Ctrl-L").sees("next: other").presses("Ctrl-L", "Up", "F", "Enter").sees("The run cannot be forked", `"two"`)
	if runs, err := engine.List(filepath.Join(dir, engine.DefaultRunsDir)); len(runs) != 1 {
		t.Errorf("there are %d runs, %v", len(runs), err)
	}
}

func TestAForkHasTheEditorsBreakpoints(t *testing.T) {
	u := sitDown(t, repository(t, goesWrong)).presses("F5").sees("✗ ended")
	u.presses("Alt-1").breaksAt("12").presses("Ctrl-L", "Up", "F", "Enter").sees("Paused before check")
}

func TestARunThatIsSlowToStartLeavesTheKeysToWhoeverTypes(t *testing.T) {
	dir := repository(t, scripted+"  one: { type: gate, on: { approve: done, reject: done } }\n  done: { type: stop }\n")
	release := filepath.Join(dir, ".git", "release")
	must(t, os.WriteFile(filepath.Join(dir, ".git", "info", "attributes"), []byte("* filter=slow\n"), 0o600))
	must(t, exec.CommandContext(t.Context(), "git", "-C", dir, "config", "filter.slow.smudge", "until test -e '"+release+"'; do sleep 0.05; done; cat").Run())
	u := sitDown(t, dir).chooses("Start a run in a worktree").sees("of its own").presses("Enter", "Esc").seesNo("of its own")
	u.presses("End").types(" # first").sees("a # first")
	must(t, os.WriteFile(release, nil, 0o600))
	u.sees("The new run works in", "◆").types(" and last").sees("a # first and last").seesNo("Gate: one")
}

func TestTheChangesOfARunsLastVisitAreShown(t *testing.T) {
	dir := repository(t, scripted+`  one: { type: prompt, agent: sh, prompt: "echo last > one.txt", terminal: true }`)
	sitDown(t, dir).presses("F5").sees("✓ ended").presses("Tab", "Tab").sees("1 + last")
}
