package ui

import "testing"

const skipsItsTest = `name: skips
entry: build
nodes:
  build: { type: command, cmd: make, on: { exit_0: test, exit_non_zero: ship } }
  test: { type: command, cmd: make test, on: { exit_0: ship, exit_non_zero: park } }
  ship: { type: stop }
require:
  - { reach: ship, after: test.exit_0 }
`

func TestABrokenRequirementIsDrawnOnItsOwnGraph(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"skips.loop.yaml": skipsItsTest}))
	u.sees("◎ ship").presses("F8").sees("□ build #1", "✗ ship #2", "Path: build → ship")
	u.presses("Alt-2", "Home", "Tab").sees("Out 1/2", "✗ ship #2")
	u.presses("Enter").sees("◎ ship")
	u.presses("Alt-4").sees("✗ ship #2")
}
