package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/engine"
)

func TestTheStartScreenOpensLoopsAndRunsThatWait(t *testing.T) {
	files := map[string]string{}
	for i := range 9 {
		files[fmt.Sprintf("l%d.loop.yaml", i)] = gatedLoop
	}
	dir := folder(t, files)
	u := sitDownWith(t, Options{Path: dir}, 80, 24).sees("l0.loop.yaml", "New empty loop").clicks("Search all 9")
	u.sees("type to search").types("l8").presses("Enter").sees("▸ Loop", "l8.loop.yaml").presses("F5").sees("needs you", "Approve")
	u.presses("Esc").chooses("Start screen").sees("Waiting for you", "waits at").presses("Enter").sees("▸ Run", "1 run needs you")

	sitDownWith(t, Options{Path: dir}, 80, 24).sees("Waiting for you").presses("Enter").sees("l8.loop.yaml", "Approve")
}

func TestANewLoopNeverOverwritesAFile(t *testing.T) {
	dir := folder(t, map[string]string{"fix-until-green.loop.yaml": "# mine", "b.loop.yaml": ""})
	u := sitDown(t, dir).clicks("New loop from a preset").sees("type to search").types("fix-until").presses("Enter")
	u.sees("1 of 2").types("make check").presses("Enter").sees("2 of 2", "claude").presses("Enter", "Enter").sees("exists: choose another name")
	u.types("2").presses("Enter").sees("fix-until-green2.loop.yaml", `"make check"`)
	if text, _ := os.ReadFile(filepath.Join(dir, "fix-until-green.loop.yaml")); string(text) != "# mine" {
		t.Errorf("the file now holds %q", text)
	}
	u.chooses("Start screen").clicks("New loop from an example").clicks("templated").presses("Enter", "Enter").sees("name: templated")
	u.chooses("Start screen").clicks("New empty loop").presses("Enter").sees("▸ Loop", "my.loop.yaml")
}

func TestTheTourKeepsOutOfTheUsersFolderAndText(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", t.TempDir())
	u := sitDown(t, dir).sees("Take the tour").presses("Esc").types("# precious").chooses("Start screen").clicks("Take the tour")
	u.sees("tour.loop.yaml", "F5 starts the tour").presses("F5").sees("needs you")
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("the tour wrote %v", left)
	}
	u.presses("Ctrl-Q").sees("Unsaved text", "# precious")
}

func TestTheStartScreenFollowsResizes(t *testing.T) {
	u := sitDown(t, t.TempDir()).sees("Take the tour")
	for _, size := range [][2]int{{80, 24}, {30, 10}, {5, 3}, {120, 40}} {
		u.screen.SetSize(size[0], size[1])
		u.send(tcell.NewEventResize(size[0], size[1]))
		u.presses("End").until("the new size", func() bool {
			text, _ := u.screen.frame()
			return len([]rune(text)) == (size[0]+1)*size[1]
		})
		if size[0] >= 30 {
			u.sees("▌ + New empty loop", "^Q Quit")
		}
	}
}

func TestTheStartScreenDoesNotSayThatAnInterruptedRunWaits(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"held.loop.yaml": heldLoop}))
	u.presses("F5").seesLike(`│ holding`).presses("Shift-F5").seesRunEnd(engine.StatusAborted)
	u.chooses("Start screen").sees("Runs that can be continued", "interrupted at").seesNo("Waiting for you")
}
