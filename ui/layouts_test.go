package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
)

const greeting = `name: greeting
entry: greet
defaults: { on_error: park }
nodes:
  greet: { type: command, cmd: "echo hello $((6*7))", next: end }
  end: { type: stop }
`

// atGreeting opens a small loop at 140×42.
func atGreeting(t *testing.T) *user {
	t.Helper()
	return atLoop(t, folder(t, map[string]string{"a.loop.yaml": greeting}), 140, 42).sees("entry: greet")
}

func (u *user) seesInRow(text string, row int) *user {
	u.t.Helper()
	return u.until(text+" in its row", func() bool { _, y := u.placeOf(text); return y == row })
}

// seesBorderAt waits for the right one of two panes to start in that column.
func (u *user) seesBorderAt(column int) *user {
	u.t.Helper()
	return u.until("the border in its column", func() bool { x, _ := u.placeOf("╮╭"); return x+1 == column })
}

func (u *user) drags(fromX, fromY, toX, toY int) *user {
	u.send(tcell.NewEventMouse(fromX, fromY, tcell.Button1, tcell.ModNone))
	u.send(tcell.NewEventMouse(toX, toY, tcell.Button1, tcell.ModNone))
	u.send(tcell.NewEventMouse(toX, toY, tcell.ButtonNone, tcell.ModNone))
	return u
}

// The rows of the bottom pane's tabs, and the columns of the borders, at 140×42.
const closedRow, openRow, writingBorder, watchingBorder = 40, 28, 78, 53

func TestTheBottomPaneKeepsStillWhileTheUserTypes(t *testing.T) {
	u := atGreeting(t).seesInRow("Artifacts", closedRow)
	u.clicks("entry: greet").presses("End").types("x").sees("Problems ✗").seesInRow("Artifacts", closedRow)
	u.presses("Alt-2").sees("▸ Graph").seesInRow("Artifacts", closedRow).presses("Alt-1").sees("▸ Loop").seesInRow("Artifacts", closedRow)
	u.presses("Ctrl-S").seesInRow("Artifacts", openRow)
	u.presses("Ctrl-Z").sees("No problems").seesInRow("Artifacts", openRow)
	u.presses("Ctrl-S").seesInRow("Artifacts", closedRow)
}

func TestTheBottomPaneOpensForAVisitAndForWhatItHasToShow(t *testing.T) {
	u := atGreeting(t).clicks("Artifacts").seesInRow("▸ Artifacts", openRow)
	u.clicks("entry: greet").seesInRow("Artifacts", closedRow)
	u.presses("F7").seesInRow("▸ Rehearse", openRow).presses("Alt-1").sees("▸ Loop").seesInRow("Rehearse", openRow)
	u.presses("Alt-0").seesInRow("Rehearse", closedRow).presses("Alt-0").seesInRow("▸ Problems", openRow)

	broken := folder(t, map[string]string{"a.loop.yaml": strings.Replace(greeting, "next: end", "next: ned", 1)})
	u = atLoop(t, broken, 140, 42).seesInRow("Problems ✗", openRow).presses("Alt-0").seesInRow("Problems ✗", closedRow)
	u.presses("Ctrl-S", "Alt-2").sees("▸ Graph").seesInRow("Problems ✗", closedRow)
}

func TestARunIsWatchedAndTheTextIsWritten(t *testing.T) {
	u := atGreeting(t).presses("F5").sees("▸ Run", "Timeline", "Graph", "hello 42").seesNo("entry: greet")
	u.presses("F6", "F6", "F6").sees("▸ Graph", "Timeline").presses("Enter").sees("▸ Loop", "entry: greet").seesNo("Timeline")
	u.seesInRow("Artifacts", closedRow).presses("Ctrl-L").sees("hello 42").presses("Ctrl-L").sees("▸ Loop")
	u.presses("Ctrl-L", "Alt-5").sees("▸ Artifacts").clicks("▌✓ greet").sees("▸ Run").clicks(" Loop ").sees("entry: greet")

	run, _ := u.latestRun()
	sitDownWith(t, Options{Path: u.dir, Run: run.Dir()}, 140, 42).sees("▸ Run", "Timeline", "hello 42")
	small := sitDownWith(t, Options{Path: u.dir, Run: run.Dir()}, 80, 24).sees("▸ Run", "✓ greet", "hello 42")
	small.presses("Ctrl-L").sees("entry: greet").presses("Alt->").sees("only one pane is on show")
}

func TestEachLayoutRemembersItsSizes(t *testing.T) {
	ownConfig(t)
	u := atGreeting(t).seesBorderAt(writingBorder).presses("Alt-<").seesBorderAt(writingBorder - 4)
	u.drags(30, closedRow-1, 30, 19).seesInRow("▸ Problems", 20).presses("Alt--").seesInRow("▸ Problems", 22)
	u.presses("Ctrl-L").seesBorderAt(watchingBorder).drags(watchingBorder, 35, 70, 35).seesBorderAt(70)
	u.drags(30, 25, 30, 12).seesInRow("Timeline", 12).presses("Ctrl-L").seesBorderAt(writingBorder - 4).presses("Ctrl-Q")
	<-u.ended

	u = atGreeting(t).seesBorderAt(writingBorder-4).presses("Alt-4").seesInRow("▸ Problems", 22)
	u.presses("Ctrl-L").seesBorderAt(70).seesInRow("Timeline", 12).chooses("Reset the sizes").seesBorderAt(watchingBorder)
}

func TestABadFileOfSizesLosesOnlyTheSizes(t *testing.T) {
	ownConfig(t)
	config, err := os.UserConfigDir()
	must(t, err)
	path := filepath.Join(config, "loopdesk", "layout.json")
	must(t, os.MkdirAll(path, 0o700))
	atGreeting(t).seesBorderAt(writingBorder).presses("Alt->").sees("will not be remembered").seesBorderAt(writingBorder + 4)
	must(t, os.Remove(path))
	for _, text := range []string{"", `{"writing":{"left":0.3,`, `{"writing":{"left":-7}}`, `{"writing":[]}`} {
		must(t, os.WriteFile(path, []byte(text), 0o600))
		atGreeting(t).seesBorderAt(writingBorder)
	}
}
