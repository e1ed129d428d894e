package ui

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/runs/lastlook"
)

const writesTwoFiles = scripted + `  one: { type: prompt, agent: sh, prompt: "echo first > one.txt; echo '[red]second' > two.txt", terminal: true }
`

func gitSays(t *testing.T, dir string, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %s: %v: %s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// repositoryToLandIn makes a repository in which git knows who commits.
func repositoryToLandIn(t *testing.T) string {
	t.Helper()
	dir := repository(t, writesTwoFiles)
	gitSays(t, dir, "config", "user.name", "a")
	gitSays(t, dir, "config", "user.email", "a@example.com")
	return dir
}

// finishedInWorktree runs the repository's loop to its end, in a worktree.
func finishedInWorktree(t *testing.T, dir, id string) *engine.Run {
	t.Helper()
	l, problems := loop.Load(filepath.Join(dir, "a.loop.yaml"))
	if l == nil {
		t.Fatal(problems)
	}
	r, err := engine.Start(t.Context(), l, engine.StartOptions{ID: id, WorkDir: dir, Worktree: true})
	must(t, err)
	return driven(t, r)
}

// atSummary opens a finished run whose work has not landed, at 80×24.
func atSummary(t *testing.T) (*user, *engine.Run) {
	t.Helper()
	dir := repositoryToLandIn(t)
	r := finishedInWorktree(t, dir, "night")
	return sitDownWith(t, Options{Path: dir, Run: r.Dir()}, 80, 24).sees("Summary", "not landed yet", "2 files, +2 -0: one.txt, two.txt", "L Land"), r
}

func isThere(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestAFinishedRunIsReadLandedAndRemoved(t *testing.T) {
	u, r := atSummary(t)
	u.presses("R").sees("Report on night", "one.txt").presses("/").types("two.txt").sees("↓ next").types("x").sees("no match")
	u.presses("Esc", "Ctrl-C").sees("Copied")
	u.presses("D").sees("2 files, +2 −0", "+ first").presses("n").sees("+ [red]second")
	u.presses("f").sees("Changed files").types("one").presses("Enter").sees("+ first")
	u.presses("L").sees("Land the work?").presses("Enter").seesNo("Land the work?")
	if isThere(filepath.Join(u.dir, "one.txt")) {
		t.Fatal("Enter alone landed the work")
	}
	u.presses("L").sees("Land the work?").presses("Down", "Down", "Enter").sees("Landed 1 commit on").presses("Esc").sees("d Remove").seesNo("not landed")
	if files := gitSays(t, u.dir, "show", "--format=", "--name-only"); files != "one.txt\ntwo.txt" {
		t.Errorf("the latest commit has %q", files)
	}
	u.presses("L").sees("nothing to land", "already").presses("Esc")
	u.presses("d").sees("Remove the run?").presses("Down", "Enter").sees("The run is removed.")
	if branches := gitSays(t, u.dir, "branch", "--list", "loopdesk/*"); branches != "" || isThere(r.Dir()) {
		t.Errorf("the run's folder or its branch %q is left", branches)
	}
}

func TestARefusedLandingShowsItsCauseAndKeepsTheCheck(t *testing.T) {
	u, _ := atSummary(t)
	before := gitSays(t, u.dir, "rev-parse", "HEAD")
	u.presses("L").sees("Land the work?").presses("Tab").types("rev one.txt; exit 3").presses("Down", "Enter")
	u.sees("The work was not landed", "exited 3", "tsrif").presses("Esc").sees("the landing was refused")
	u.presses("L").sees("Verify › rev one.txt; exit 3", "tsrif")
	u.presses("Ctrl-U", "Down", "Down", "Down", "Enter").sees("committed on loopdesk/night")
	if after := gitSays(t, u.dir, "rev-parse", "HEAD"); after != before {
		t.Error("the user's branch has moved")
	}
	if text := gitSays(t, u.dir, "show", "loopdesk/night:one.txt"); text != "first" {
		t.Errorf("the run's branch has %q", text)
	}
}

func TestTheScreenDoesNotWaitForALandingWhichCanBeStopped(t *testing.T) {
	u, _ := atSummary(t)
	u.presses("L").sees("Land the work?").presses("Tab").types("sleep 600").presses("Down", "Enter").sees("Landing the work")
	u.presses("Esc").sees("◷ landing…").presses("Alt-1").types("# meanwhile").sees("# meanwhile")
	u.chooses("Land the work of this run").sees("Landing the work").presses("Ctrl-C").sees("you stopped the landing")
	if isThere(filepath.Join(u.dir, "one.txt")) {
		t.Error("the work has landed")
	}
}

func TestWorkThatHasNotLandedTakesTwoChoicesToRemove(t *testing.T) {
	u, r := atSummary(t)
	u.presses("d").sees("would lose work", "night has work that has not landed").presses("Enter").seesNo("would lose work")
	u.presses("d").sees("would lose work").presses("Down", "Down", "Down", "Enter").sees("Throw this work away?").presses("Enter").seesNo("Throw this")
	u.presses("D").sees("+ first").presses("Esc")
	u.presses("d").sees("would lose work").presses("Down", "Down", "Down", "Enter").sees("Throw this work away?").presses("Down", "Enter").sees("The run is removed.")
	if isThere(r.Dir()) {
		t.Error("the run is still there")
	}
}

func TestPruneShowsItsListAndKeepsWorkThatHasNotLanded(t *testing.T) {
	dir := repositoryToLandIn(t)
	landed := finishedInWorktree(t, dir, "landed")
	_, err := landed.Land(t.Context(), engine.LandOptions{})
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "a.loop.yaml"), []byte(strings.ReplaceAll(writesTwoFiles, "first", "other")), 0o600))
	precious := finishedInWorktree(t, dir, "precious")
	u := sitDownWith(t, Options{Path: dir}, 80, 24).chooses("Prune old runs").sees("Older than 14 days").presses("Enter").sees("No finished run is that old.")
	u.presses("Esc", "P").sees("All of them").presses("Down", "Down", "Down", "Enter").sees("Prune 1 run?", "• landed", "precious has work that has not landed")
	if !isThere(landed.Dir()) {
		t.Error("the preview has removed a run")
	}
	u.presses("Down", "Enter").sees("Removed 1 run.")
	if isThere(landed.Dir()) || !isThere(precious.Dir()) {
		t.Errorf("the landed run is there: %t; the other: %t", isThere(landed.Dir()), isThere(precious.Dir()))
	}
}

func TestAnUnreadableRunIsRemoved(t *testing.T) {
	dir := folder(t, map[string]string{"a.loop.yaml": heldLoop, engine.DefaultRunsDir + "/torn/events.ndjson": "nonsense\nmore\n"})
	u := sitDown(t, dir).atRuns().sees("✗ unreadable").presses("R").sees("it cannot be read")
	u.presses("d").sees("Remove the run?", "torn cannot be read").presses("Down", "Enter").sees("The run is removed.").seesNo("✗ unreadable")
	if isThere(filepath.Join(dir, engine.DefaultRunsDir, "torn")) {
		t.Error("its folder is still there")
	}
}

func TestTheEndOfARunTakesNoKeyFromSomeoneWhoTypes(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"held.loop.yaml": heldLoop})).presses("F5").sees("running hold").presses("m").types("before ").sees("› before")
	must(t, os.WriteFile(filepath.Join(u.dir, "go"), nil, 0o600))
	u.sees("Summary", "R Report").types("RDLd after").sees("› before RDLd after")
}

func TestTheStartScreenSaysWhatHasEndedSinceTheLastLook(t *testing.T) {
	files := map[string]string{"go": "", "held.loop.yaml": heldLoop}
	for i := range 6 {
		files[fmt.Sprintf("l%d.loop.yaml", i)] = gated("gated")
	}
	dir := folder(t, files)
	for i := range 3 {
		driven(t, begin(t, dir, "l0.loop.yaml", fmt.Sprint("waits", i)))
		begin(t, dir, "held.loop.yaml", fmt.Sprint("stopped", i))
	}
	driven(t, begin(t, dir, "held.loop.yaml", "seen"))
	u := sitDownWith(t, Options{Path: dir}, 80, 24).sees("Waiting for you", "Since you last looked", "Runs that can be continued", "Loops in this folder", "New empty loop")
	u.clicks("1 run ended").sees("All runs", "need you").presses("Esc").sees("Get started")
	u.until("the look to be remembered", func() bool { return !lastlook.Read(filepath.Join(dir, engine.DefaultRunsDir)).IsZero() })

	u = sitDownWith(t, Options{Path: dir}, 80, 24).sees("Get started").seesNo("Since you last looked")
	driven(t, begin(t, dir, "held.loop.yaml", "fresh"))
	u.chooses("Start screen").clicks("1 run ended").sees("Runs since", "1 run: 1 ok").presses("o").sees("Open a run").presses("Enter").sees("Summary", "fresh")
}

func TestTheStatisticsOfTheOpenLoop(t *testing.T) {
	dir := folder(t, map[string]string{"held.loop.yaml": heldLoop, "go": ""})
	u := sitDownWith(t, Options{Path: dir}, 80, 24).chooses("Show the statistics").sees("This loop has no runs yet.").presses("Esc")
	driven(t, begin(t, dir, "held.loop.yaml", "one"))
	driven(t, begin(t, dir, "held.loop.yaml", "two"))
	u.chooses("Show the statistics").sees("Statistics of held.loop.yaml", "2 runs").seesLike(`hold\W+2\W+0\W`)
}

func TestTheDiffOfARunThatIsUnderWayInPlace(t *testing.T) {
	dir := repository(t, scripted+`  one: { type: prompt, agent: sh, prompt: "echo half > done.txt; until test -e stop; do sleep 0.05; done", terminal: true }`)
	u := sitDown(t, dir).presses("F5").sees("▸ Output").until("the agent's file", func() bool { return isThere(filepath.Join(dir, "done.txt")) })
	u.presses("D").sees("1 file, +1 −0", "+ half").presses("Esc", "d").sees("abort it first")
	must(t, os.WriteFile(filepath.Join(dir, "stop"), nil, 0o600))
	u.sees("Summary", "D Diff", "d Remove").seesNo("L Land").presses("L").sees("in your folder already")
}

func TestALandingThatFailsOutOfSightSaysWhy(t *testing.T) {
	u, _ := atSummary(t)
	signal := filepath.Join(t.TempDir(), "go")
	u.presses("L").sees("Land the work?").presses("Tab").types("until test -e "+signal+"; do sleep 0.05; done; exit 4").presses("Down", "Enter")
	u.sees("Landing the work").presses("Esc").seesNo("Landing the work")
	must(t, os.WriteFile(signal, nil, 0o600))
	u.sees("exited 4", "shows this again").presses("L").sees("The work was not landed")
}
