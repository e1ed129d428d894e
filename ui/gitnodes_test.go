package ui

import (
	"os/exec"
	"testing"
)

func TestCommitAndRevertShowWhatTheyDoAndOfferNoEdit(t *testing.T) {
	dir := folder(t, map[string]string{"a.loop.yaml": `name: a
entry: keep
nodes:
  keep: { type: commit, message: "Keep what {{nodes.drop.exit_code?}}there is", on: { unchanged: drop }, next: drop }
  drop: { type: revert, to: keep, terminal: true }
`})
	setup := exec.CommandContext(t.Context(), "sh", "-ec", "git init -q; git config user.name u; git config user.email u@example.invalid; git add .; git commit -qm init")
	setup.Dir = dir
	must(t, setup.Run())
	u := sitDown(t, dir).presses("F10").sees("Paused before keep", "The commit's message", "Keep what there is")
	if u.shows("e Edit") {
		t.Error("a commit offers an edit")
	}
	u.presses("F10").sees("Paused before drop", "It will put the files").presses("Esc").sees("✓ keep", "unchanged  ", "Message")
	u.presses("F5").sees("Action").presses("Tab").sees("put the files and the branch back")
}
