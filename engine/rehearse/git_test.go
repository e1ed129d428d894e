package rehearse_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

const committing = `name: committing
entry: keep
nodes:
  keep: { type: commit, message: "Run {{run_id}}", on: { exit_0: ship, exit_non_zero: drop, unchanged: partly } }
  drop: { type: revert, to: keep, on: { default: partly } }
  ship: { type: gate, label: "Ship {{nodes.keep.stdout}}?", on: { approve: done, reject: drop } }
  partly: { type: stop, status: incomplete }
  done: { type: stop }
`

func TestCommitsAndRevertsAreScripted(t *testing.T) {
	for _, c := range []struct{ play, expect, fault string }{
		{"keep: {}, ship: approve", "path: [keep, ship, done], status: ok, prompts: {keep: Run rehearsal}", ""},
		{"keep: unchanged", "path: [keep, partly], status: completed_with_failures", ""},
		{"keep: {exit: 1}, drop: {}", "path: [keep, drop, partly]", ""},
		{"keep: ok", "status: ok", "either unchanged or an exit code"},
		{"keep: {status: unchanged, exit: 1}", "status: ok", "either unchanged or an exit code"},
		{"keep: {exit: 1}, drop: unchanged", "status: ok", "its result is an exit code"},
		{"keep: {stdout: ! x}", "status: ok", "put the whole value in quotes: '! x'"},
	} {
		if got := findingsOn(t, committing, oneCase(c.play, c.expect)); !strings.Contains(got, c.fault) || c.fault == "" && got != "" {
			t.Errorf("%s: want %q, got:\n%s", c.play, c.fault, got)
		}
	}
}

func TestACommitOffersUnchangedAndALabelIsRendered(t *testing.T) {
	l, found := loop.Load(write(t, filepath.Join(t.TempDir(), "a.loop.yaml"), committing))
	if found != nil {
		t.Fatal(found)
	}
	w, err := rehearse.Start(l, "", nil)
	if err != nil {
		t.Fatal(err)
	}
	var offered []string
	for _, c := range w.Choices() {
		offered = append(offered, c.Label+">"+c.To)
	}
	if !slices.Equal(offered, []string{"exit_0>ship", "exit_non_zero>drop", "unchanged>partly"}) {
		t.Errorf("it offers %v", offered)
	}
	if err := w.Play(w.Choices()[0].With("abc")); err != nil || w.Label() != "Ship abc?" {
		t.Errorf("the label is %q; %v", w.Label(), err)
	}
}
