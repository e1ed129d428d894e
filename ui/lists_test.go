package ui

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

const upgrades = `name: upgrades
entry: deps
nodes:
  deps: { type: each, items: [lodash, react], on: { item: checks, done: judge } }
  checks: { type: parallel, branches: [lint, slow], fail_fast: true, on: { default: deps } }
  lint: { type: command, cmd: "echo tidy > made.txt; until [ -e go ]; do sleep 0.02; done; exit 3" }
  slow: { type: command, cmd: "sleep 600" }
  judge: { type: command, cmd: "echo '{\"verdict\": \"poor\"}'", route: verdict, outcomes: { poor: flaky } }
  flaky: { type: command, cmd: "test -e mended", retry: { times: 1, delay: 10m }, on: { default: lost } }
  lost: { type: stop, status: failed }
`

func TestAListOfParallelsIsFollowed(t *testing.T) {
	dir := repository(t, upgrades)
	u := sitDown(t, dir).sees("≡ deps", "⇉ checks", "□ lint", "□ slow", "⊗ lost").seesNo("unreachable")
	u.presses("F5").sees("≡ deps 1/2", "≡ 1/2 lodash", "running checks · 1/2 lodash", "▶ lint", "▶ slow", "    ▶ lint")
	u.clicks("  ▶ checks   ").sees("Changes of all branches", "+ tidy")
	must(t, os.WriteFile(filepath.Join(dir, "go"), nil, 0o644))
	u.sees("≡ 2/2 react", "⊘ slow 2× cancelled", "◷ retry in 9m").seesLike(`✓ judge +poor`)
	u.presses("Ctrl-W").sees("✗ lost").seesRunEnd(engine.StatusError)
}

func TestBreakingAtAParallel(t *testing.T) {
	u := sitDown(t, repository(t, upgrades)).sees("⇉ checks")
	u.clicks("lint: {").presses("F9").sees("lint is a branch: set the breakpoint on checks")
	u.clicks("checks: {").presses("F9").sees("●⇉ checks").presses("F5")
	u.sees("Paused before checks", "≡ 1/2 lodash", "It runs lint, slow.")
	u.presses("Esc").seesNo("Paused before checks").atRuns().sees("checks 1/2 lodash")
}

func TestTheStartDialogOffersDefaultsAndChoices(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": `name: a
entry: say
inputs:
  required:
    - { name: base, description: The branch to start from, default: main }
    - { name: depth, description: How hard to look, choices: [quick, deep] }
nodes:
  say: { type: command, cmd: "echo got {{inputs.base}}-{{inputs.depth}}", terminal: true }
`})).sees("□ say")
	u.presses("F5").sees("The branch to start from", "‹ none › required")
	u.presses("Enter").sees("One of: quick, deep").presses("Left").sees("‹ deep ›")
	u.presses("Enter").sees("got main-deep").seesRunEnd(engine.StatusOK)
}
