package rehearse_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

const shipping = `name: ship
entry: ship
nodes:
  ship:
    type: gate
    ask: [tag, { name: channel, choices: [beta, stable], default: beta }]
    on: { drop: dropped, approve: release, reject: ship, replan: plan }
  plan: { type: prompt, agent: claude, prompt: "Plan again. {{note}}", next: ship }
  release: { type: command, cmd: "release {{nodes.ship.json.tag}} to {{nodes.ship.json.channel}}", terminal: true }
  dropped: { type: stop }
`

func TestChoicesValuesAndNotesAreScripted(t *testing.T) {
	for _, c := range []struct{ play, expect, fault string }{
		{"ship: {status: approve, values: {tag: v1}}", "status: running, prompts: {release: v1 to beta}", ""},
		{"ship: [reject, {status: approve, values: {tag: v1, channel: stable}}]", "status: running, prompts: {release: v1 to stable}", ""},
		{"ship: {status: replan, note: smaller, values: {tag: v1}}", "status: running, prompts: {plan: smaller}", ""},
		{"ship: {status: drop, values: {tag: v1}}", "path: [ship, dropped]", ""},
		{"ship: later", "status: ok", "approve, reject, drop or replan"},
		{"ship: approve", "status: ok", "tag"},
		{"ship: {status: approve, values: {tag: v1, channel: edge}}", "status: ok", "stable"},
		{"ship: {status: approve, values: {tag: v1, colour: red}}", "status: ok", "colour"},
		{"ship: {status: approve, values: [v1]}", "status: ok", "values is not a map"},
		{"ship: {status: approve, values: {tag: v1}}, release: {values: {tag: v1}}", "status: ok", "only a decision has values"},
	} {
		if got := findingsOn(t, shipping, oneCase(c.play, c.expect)); !strings.Contains(got, c.fault) || c.fault == "" && got != "" {
			t.Errorf("%s: want %q, got:\n%s", c.play, c.fault, got)
		}
	}
}

func TestEachChoiceIsOfferedSavedAndCounted(t *testing.T) {
	l, found := loop.Load(write(t, filepath.Join(t.TempDir(), "a.loop.yaml"), shipping))
	if l == nil {
		t.Fatal(found)
	}
	var file []byte
	for i, label := range []string{"approve", "reject", "drop", "replan"} {
		w, err := rehearse.Start(l, "", nil)
		if err != nil {
			t.Fatal(err)
		}
		choice := w.Choices()[i]
		if err := w.Play(choice.Result); err != nil || choice.Label != label || choice.Asks == (label == loop.Reject) {
			t.Fatalf("choice %d is %+v: %v", i, choice, err)
		}
		file, err = w.AsTest(label, file)
		if err != nil {
			t.Fatal(err)
		}
		r := rehearse.RunFile(write(t, rehearse.TestPath(l.Path), string(file)))
		untaken := slices.DeleteFunc(r.Untaken, func(s loop.Step) bool { return s.From != "ship" })
		if len(r.Cases) != i+1 || r.Failed() > 0 || len(untaken) != 3-i {
			t.Errorf("after %s the cases are %+v, and none took %v in\n%s", label, r.Cases, untaken, file)
		}
	}
}
