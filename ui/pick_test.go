package ui

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// atPick starts a race of two children in a repository, and waits for the comparison.
func atPick(t *testing.T) *user {
	t.Helper()
	dir := repository(t, overItems("ant, bee", `max: 2, worktree: true, merge: { pick: true, verify: "echo verified; cat out.txt" }`))
	must(t, os.WriteFile(filepath.Join(dir, "task.loop.yaml"), []byte(task("echo by {{inputs.task}} > out.txt", thenStop)), 0o600))
	for _, args := range [][]string{{"config", "user.name", "a"}, {"config", "user.email", "a@example.com"}, {"add", "."}, {"commit", "-m", "second"}} {
		must(t, exec.CommandContext(t.Context(), "git", append([]string{"-C", dir}, args...)...).Run())
	}
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	return atLoop(t, dir, 160, 48).presses("F5").sees("Pick at many", "+ by ant").seesLike(`2/2 bee +1 file \+1 +✓`)
}

func TestAPickComparesTheOffersAndTakesTwoKeys(t *testing.T) {
	u := atPick(t).presses("Enter", "Tab").sees("+ by bee", "✓ work").presses("a").sees("Merge 2/2 bee").presses("Esc").seesNo("Merge 2/2 bee")
	u.presses("a", "Enter").seesTreeEnd("unmerged ok")
	if text, err := os.ReadFile(filepath.Join(u.dir, "out.txt")); string(text) != "by bee\n" {
		t.Errorf("the checkout has %q, %v", text, err)
	}
	u.seesLike(`✓ ok +2 bee .* merged`).sees("1 unmerged").seesNo("many.verify").presses("End", "i").sees("Merge steps of 2/2 bee", "many.verify", "many.land")
	u.clicks("many.verify").sees("verified").presses("Esc").seesLike(`▌✓ ok +2 bee`)
}

func TestARunThatWaitsIsNotAtTheItemOfItsLastMergeStep(t *testing.T) {
	atPick(t).presses("Esc").sees("2 offered").atRuns().seesLike(`▸ backlog \(2\) +many  `)
}

func TestPickingNoneMergesNothing(t *testing.T) {
	u := atPick(t).presses("r").sees("Merge none").presses("Enter").seesTreeEnd("unmerged unmerged")
	if _, err := os.Stat(filepath.Join(u.dir, "out.txt")); !os.IsNotExist(err) {
		t.Errorf("out.txt is in the checkout: %v", err)
	}
}
