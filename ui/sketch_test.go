package ui

import (
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func TestALoopIsDrawnWhileItIsTyped(t *testing.T) {
	const text = "nodes:\n  build: { type: command, next: check }\n  check: { type: gate, on: { approve: ship } }\n"
	u := sitDown(t, folder(t, map[string]string{"half.loop.yaml": text}))
	u.sees("□ build ! error", "◇ check").seesNo("last good graph")
	u.presses("Alt-2", "Home", "Down").sees(" 3:3 ").presses("End").sees("◌ ship", " 3:39 ")
	u.presses("Alt-1", "Up", "Alt-2", "Enter").sees(" 2:3 ")
	u.presses("Alt-1").types("}").sees("last good graph", "◇ check")
	u.presses("Backspace").seesNo("last good graph")
	u.presses("F5").sees("The loop cannot run")
}

func TestTheGraphShowsTheHistoryOfItsRuns(t *testing.T) {
	const text = `name: twice
entry: try
nodes:
  try: { type: command, cmd: "test -e seen || { touch seen; false; }", on: { exit_0: end, exit_non_zero: try } }
  end: { type: stop }
`
	u := sitDown(t, folder(t, map[string]string{"twice.loop.yaml": text}))
	u.sees("□ try").presses("Alt-2", "h").sees("No runs of this loop yet")
	u.presses("F5").sees("✓ try").seesRunEnd(engine.StatusOK)
	u.seesNo("No runs of this loop yet").presses("Alt-2", "h").sees("History of 1 run", "2× 1✗")
	u.presses("h").seesNo("History of")
}
