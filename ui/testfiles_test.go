package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/rehearse"
)

const drawnTests = "loop: drawn.loop.yaml\ncases:\n  - name: both\n    play: { alpha: [{ exit: 0 }], beta: [{ exit: 0 }] }\n    expect:\n      path: [alpha, beta, omega]\n"

func atTestedLoop(t *testing.T) *user {
	t.Helper()
	return sitDown(t, folder(t, map[string]string{"drawn.loop.yaml": drawnLoop, "drawn.test.yaml": drawnTests})).sees("agent call")
}

// renamesToSecond gives the name "second" to the node that a line of the text declares.
func (u *user) renamesToSecond(line string) *user {
	u.t.Helper()
	u.presses("Ctrl-G").types(line).presses("Enter", "End", "Left", "Left", "Alt-n").sees("The new name of")
	return u.types("second").presses("Enter").sees("Renamed in")
}

// findsTestsPassingWith waits until the saved tests have a text, and pass.
func (u *user) findsTestsPassingWith(text string) *user {
	u.t.Helper()
	return u.until("passing tests with "+text, func() bool {
		r := rehearse.RunFile(filepath.Join(u.dir, "drawn.test.yaml"))
		return len(r.Cases) > 0 && r.Failed() == 0 && strings.Contains(string(r.Source), text)
	})
}

func TestARenameKeepsTheTestThatARehearsalWrote(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"drawn.loop.yaml": drawnLoop})).sees("agent call")
	u.presses("F7").sees("Path: alpha").presses("Enter").sees("Path: alpha → beta").presses("Enter").sees("Ended at omega")
	u.presses("s").sees("Name the case").types("green").presses("Enter").sees("It passes")
	u.presses("Alt-1").renamesToSecond("9").presses("Shift-F7").sees("1 passed, 0 failed").findsTestsPassingWith("second")
}

func TestOneUndoInTheGraphTakesARenameBackEverywhere(t *testing.T) {
	u := atTestedLoop(t).presses("Alt-2", "Home", "Down", "r").types("second").presses("Enter").sees("Renamed in 4 places of 2 files", "□ second")
	u.presses("Ctrl-S").findsTestsPassingWith("second").sees("Saved")
	u.presses("u").sees("□ beta").presses("Ctrl-S").findsTestsPassingWith(drawnTests).seesNo("●")
	u.presses("U").sees("□ second").presses("Ctrl-S").findsTestsPassingWith("second")
}

func TestUndoReachesAFileThatWasClosedAndSparesOneThatWasEdited(t *testing.T) {
	u := atTestedLoop(t).renamesToSecond("9").presses("Ctrl-S").sees("Saved")
	u.presses("Alt-.").sees("name: both").presses("Ctrl-W").seesNo("drawn.test.yaml")
	u.presses("Ctrl-Z", "Ctrl-S").findsTestsPassingWith(drawnTests).seesNo("●")
	u.presses("Ctrl-Y", "Alt-.").sees("[alpha, second, omega]").presses("Ctrl-End").types("# mine").presses("Alt-.", "Ctrl-Z")
	u.sees("the name is still second in drawn.test.yaml", "next: beta").presses("Alt-.").sees("[alpha, second, omega]", "# mine").presses("Up").sees(`no node "second"`)
}

func TestATestFileHasCompletionProblemsDefinitionsAndRename(t *testing.T) {
	u := atTestedLoop(t).presses("Shift-F7").sees("1 passed").presses("Enter").sees("name: both")
	u.presses("Ctrl-G").types("6").presses("Enter", "End", "Left", "Backspace", "Backspace").sees(`no node "ome"`)
	u.presses("Ctrl-Space").sees("A node of type stop").presses("Enter").seesNo(`no node "ome"`)
	u.presses("F12").sees("omega: { type: stop }").presses("Ctrl-T").sees("name: both")
	u.presses("Alt-n").sees("of the node omega").types("end").presses("Enter").sees("[alpha, beta, end]", "□ beta").seesNo("omega")
	u.presses("Ctrl-S").findsTestsPassingWith("end]").sees("Saved")
	u.presses("Ctrl-Z").sees("[alpha, beta, omega]").presses("Esc").sees("next: omega").presses("Ctrl-S").findsTestsPassingWith(drawnTests)
}

func TestABreakpointFollowsARenameAndItsUndo(t *testing.T) {
	u := atThreeSteps(t, false).breaksAt("8").seesMarks(2).renamesToSecond("8").presses("Ctrl-S").sees("Saved", "□ second").seesMarks(2)
	u.presses("Ctrl-Z").sees("□ two").presses("F5").sees("paused before two")
}

func TestARunUnderWayKeepsItsBreakpointThroughARename(t *testing.T) {
	u := atThreeSteps(t, true).breaksAt("8").seesMarks(2).presses("F5").sees("running").presses("Ctrl-L")
	u.renamesToSecond("8").sees("second  ").breaksAt("13")
	u.until("both breakpoints in the run", func() bool {
		_, snap := u.latestRun()
		return len(snap.Breakpoints) == 2
	})
	u.letsOneFinish().sees("paused before two")
}

func TestUntestedDefaultEdgesShareOneRow(t *testing.T) {
	u := atTestedLoop(t)
	must(t, os.WriteFile(filepath.Join(u.dir, "drawn.loop.yaml"), []byte("defaults: { on_error: park }\n"+drawnLoop), 0o600))
	u.sees("on_error: park").presses("Shift-F7").sees("2 edges from defaults").seesNo("alpha: on_error").presses("End").sees("alpha: on_error → park", "beta: on_error → park")
}

func TestARenameInAParentsTestOpensTheChildAsALoop(t *testing.T) {
	dir := folder(t, map[string]string{
		"drawn.loop.yaml": drawnLoop, "drawn.test.yaml": drawnTests,
		"top.loop.yaml": "name: top\nentry: kid\nnodes:\n  kid: { type: subloop, loop: drawn.loop.yaml, next: end }\n  end: { type: stop }\n",
		"top.test.yaml": "loop: top.loop.yaml\ncases:\n  - name: through\n    play: { kid: [play], kid/alpha: [{}], kid/beta: [{}] }\n    expect: { status: ok }\n",
	})
	u := sitDownWith(t, Options{Path: filepath.Join(dir, "top.test.yaml")}, 160, 48).sees("name: through")
	u.dir = dir
	u.presses("Ctrl-G").types("4").presses("Enter", "End", "Left", "Left", "Left", "Left", "Left", "Left", "Left", "Left", "Left", "Alt-n")
	u.sees("of the node beta").types("second").presses("Enter").sees("of 3 files").presses("Ctrl-S").findsTestsPassingWith("second")
	u.presses("F12").sees("□ second")
}
