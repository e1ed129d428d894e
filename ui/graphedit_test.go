package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
)

const drawnLoop = `# Kept as it is.
name: drawn
entry: alpha
nodes:
  alpha:
    type: command
    cmd: 'echo one' # also kept
    next: beta
  beta:
    type: command
    cmd: echo two
    next: omega
  omega: { type: stop }
`

// graphUser is a user whose graph fills the window, so that a name on the screen is the graph's.
type graphUser struct{ *user }

func sitAtGraph(t *testing.T, text, awaited string) graphUser {
	t.Helper()
	u := sitDown(t, folder(t, map[string]string{"drawn.loop.yaml": text}))
	u.presses("Alt-2", "F4").seesNo("type: command").sees(awaited)
	return graphUser{u}
}

// saves waits until the edit under way has made the text dirty, saves it and returns it.
func (u graphUser) saves() string {
	u.t.Helper()
	u.sees("drawn.loop.yaml ●").presses("Ctrl-S").seesNo("drawn.loop.yaml ●")
	text, err := os.ReadFile(filepath.Join(u.dir, "drawn.loop.yaml"))
	must(u.t, err)
	return string(text)
}

// savesAs checks that the text is drawnLoop with the given pairs of old and new text.
func (u graphUser) savesAs(oldAndNew ...string) {
	u.t.Helper()
	if got, want := u.saves(), strings.NewReplacer(oldAndNew...).Replace(drawnLoop); got != want {
		u.t.Errorf("the file is\n%s\nwant\n%s", got, want)
	}
}

// points sends a mouse event at the last place where a text is on the screen.
func (u graphUser) points(text string, buttons ...tcell.ButtonMask) {
	u.t.Helper()
	frame, _ := u.sees(text).screen.frame()
	before := frame[:strings.LastIndex(frame, text)]
	x, y := len([]rune(before[strings.LastIndexByte(before, '\n')+1:])), strings.Count(before, "\n")
	for _, held := range buttons {
		u.send(tcell.NewEventMouse(x, y, held, tcell.ModNone))
	}
}

func TestANodeAddedFromTheGraphIsSelectedAndIsOneUndoStep(t *testing.T) {
	u := sitAtGraph(t, drawnLoop, "omega")
	u.presses("Home", "a").types("command").presses("Enter").types("middle").presses("Enter").types("make test").presses("Enter")
	u.sees("□ middle")
	u.savesAs("next: beta\n", "next: middle\n  middle:\n    type: command\n    cmd: make test\n    next: beta\n")
	u.presses("e").sees("Edit the command node middle").presses("Esc", "Ctrl-Z").seesNo("middle")
	u.savesAs()
	u.presses("Ctrl-Y").sees("□ middle")
}

func TestAnEmptyFileSaysHowToAddTheFirstNode(t *testing.T) {
	u := sitAtGraph(t, "", "press a to add the first one")
	u.presses("a").types("stop").presses("Enter").types("finish").presses("Enter").sees("◎ finish")
	if text := u.saves(); !strings.Contains(text, "name: drawn\n") || !strings.Contains(text, "entry: finish\n") {
		t.Errorf("the first node came without the loop's name and entry:\n%s", text)
	}
}

func TestEachWayToChooseATarget(t *testing.T) {
	for name, choose := range map[string]func(graphUser){
		"arrows": func(u graphUser) { u.presses("End", "Enter") },
		"name":   func(u graphUser) { u.types("om").presses("Enter") },
		"click":  func(u graphUser) { u.points("◎ omega", tcell.Button1, tcell.ButtonNone) },
	} {
		t.Run(name, func(t *testing.T) {
			u := sitAtGraph(t, drawnLoop, "omega")
			u.presses("Home", "l").sees("next → alpha?")
			choose(u)
			u.savesAs("next: beta", "next: omega")
		})
	}
}

func TestEscCallsOffTheChoiceOfATarget(t *testing.T) {
	u := sitAtGraph(t, drawnLoop, "omega")
	u.presses("Home", "l").types("dd").sees("a new node").presses("Esc").seesNo("a new node")
	u.presses("Down", "s")
	u.savesAs("entry: alpha", "entry: beta")
}

func TestAnEdgeToANewNameMakesItsNodeInTheSameUndoStep(t *testing.T) {
	u := sitAtGraph(t, drawnLoop, "omega")
	u.presses("Home", "c").types("exit_non").presses("Enter").types("mend").presses("Enter")
	u.types("command").presses("Enter").types("make fix").presses("Enter").sees("□ mend")
	if text := u.saves(); !strings.Contains(text, "exit_non_zero: mend") || !strings.Contains(text, "cmd: make fix") {
		t.Errorf("the edge or its node is missing:\n%s", text)
	}
	u.presses("u")
	u.savesAs()
}

func TestDraggingFromANodeAddsAnEdge(t *testing.T) {
	u := sitAtGraph(t, drawnLoop, "omega")
	u.points("□ alpha", tcell.Button1)
	u.points("◎ omega", tcell.Button1)
	u.sees("New edge alpha → omega")
	u.points("◎ omega", tcell.ButtonNone)
	u.sees("Add an edge from alpha to omega").types("exit_non").presses("Enter")
	if text := u.saves(); !strings.Contains(text, "exit_non_zero: omega") {
		t.Errorf("the edge is missing:\n%s", text)
	}
}

func TestTheRightButtonsMenuDeletesANodeAndReconnects(t *testing.T) {
	u := sitAtGraph(t, drawnLoop, "omega")
	u.points("□ beta", tcell.Button2, tcell.ButtonNone)
	u.clicks("Delete the node and reconnect").sees("Deleted beta")
	u.savesAs("    next: beta\n  beta:\n    type: command\n    cmd: echo two\n", "")
}

func TestAChosenEdgeIsRemoved(t *testing.T) {
	u := sitAtGraph(t, drawnLoop, "omega")
	u.presses("Home", "Tab", "Delete")
	u.savesAs("    next: beta\n", "")
}

func TestRenamingFromTheGraph(t *testing.T) {
	u := sitAtGraph(t, drawnLoop, "omega")
	u.presses("Home", "Down", "r").types("alpha").presses("Enter").sees("is taken").types("2").presses("Enter")
	u.savesAs("beta", "alpha2")
}

func TestTheFormKeepsItsTextThroughARefusalEscAndQuit(t *testing.T) {
	u := sitAtGraph(t, drawnLoop, "omega")
	u.presses("Home", "a").types("command").presses("Enter").types("beta").presses("Tab").types("echo first").presses("Ctrl-J").types("echo second")
	u.presses("Ctrl-S").sees("✗", "echo second")
	u.presses("Esc").sees("Keep editing").presses("Esc").seesNo("Keep editing")
	u.presses("Ctrl-Q").sees("Quit with unsent text?").presses("Enter").seesNo("Quit with unsent text?")
	u.presses("Shift-Tab").types("2").presses("Ctrl-S").sees("□ beta2")
	if text := u.saves(); !strings.Contains(text, "      echo first\n      echo second\n") {
		t.Errorf("the command lost its lines:\n%s", text)
	}
}

func TestTheFormOffersChoicesAndHelp(t *testing.T) {
	u := sitAtGraph(t, drawnLoop, "omega")
	u.presses("End", "e").clicks("status").sees("Whether a run that ends here").presses("Right", "Right").sees("‹failed›").presses("Enter")
	u.savesAs("{ type: stop }", "{ type: stop, status: failed }")
}

func TestARefusedEditSaysWhy(t *testing.T) {
	u := sitAtGraph(t, drawnLoop, "omega")
	u.presses("End", "a").types("command").presses("Enter").sees("Not changed: a run ends at omega")
}

func TestEnterInAPromptStartsANewLine(t *testing.T) {
	u := sitAtGraph(t, drawnLoop, "omega")
	u.presses("Home", "a", "Enter").types("ask").presses("Enter").types("Read it.").presses("Enter").types("Do it.").presses("Ctrl-S")
	if text := u.saves(); !strings.Contains(text, "      Read it.\n      Do it.\n") {
		t.Errorf("the prompt lost its lines:\n%s", text)
	}
}

func TestADoubleClickOpensTheForm(t *testing.T) {
	u := sitAtGraph(t, drawnLoop, "omega")
	u.points("□ beta", tcell.Button1, tcell.ButtonNone, tcell.Button1, tcell.ButtonNone)
	u.sees("Edit the command node beta").types(" three").presses("Enter")
	u.savesAs("echo two", "echo two three")
}

func TestAnOpenFormIsAppliedToTheTextAsItIsThen(t *testing.T) {
	u := sitAtGraph(t, drawnLoop, "omega")
	u.presses("Home", "Down", "e").types(" three").sees("echo two three")
	reloaded := "# Written meanwhile.\n" + strings.ReplaceAll(drawnLoop, "alpha", "alef")
	must(t, os.WriteFile(filepath.Join(u.dir, "drawn.loop.yaml"), []byte(reloaded), 0o600))
	u.sees("□ alef").presses("Enter")
	if got, want := u.saves(), strings.Replace(reloaded, "echo two", "echo two three", 1); got != want {
		t.Errorf("the file is\n%s\nwant\n%s", got, want)
	}
}

func TestTheTextShowsAllOfTheNodeThatTheGraphSelects(t *testing.T) {
	text := strings.Replace(drawnLoop, "  beta:", strings.Repeat("  # filler\n", 80)+"  beta:", 1)
	u := sitDown(t, folder(t, map[string]string{"drawn.loop.yaml": text}))
	u.presses("Alt-2").sees("□ beta").presses("Home", "Down").sees("  beta:", "next: omega")
}

func TestAGhostIsCreatedUnderItsName(t *testing.T) {
	u := sitAtGraph(t, strings.Replace(drawnLoop, "  omega: { type: stop }\n", "", 1), "omega")
	u.presses("End", "m").sees("Create this node").presses("Enter").types("stop").presses("Enter").sees("status").presses("Enter")
	u.sees("◎ omega")
	if text := u.saves(); !strings.Contains(text, "  omega:") || !strings.Contains(text, "next: omega") {
		t.Errorf("the ghost has no node:\n%s", text)
	}
}

func TestDraggingAnEdgeLeadsItElsewhere(t *testing.T) {
	u := sitAtGraph(t, strings.Replace(drawnLoop, "    next: omega", "    on: { exit_non_zero: alpha }\n    next: omega", 1), "omega")
	u.points("fails", tcell.Button1)
	u.points("◎ omega", tcell.Button1, tcell.ButtonNone)
	u.savesAs("    next: omega", "    on: { exit_non_zero: omega }\n    next: omega")
}

func TestARefusedLabelIsOfferedAgain(t *testing.T) {
	u := sitAtGraph(t, strings.Replace(drawnLoop, "{ type: stop }", "{ type: gate, on: { approve: alpha, reject: beta } }", 1), "omega")
	u.presses("End", "c").types("another").presses("Enter").types("try again").presses("Enter").types("beta").presses("Enter")
	u.sees("The name of the outcome or choice", "try again", "✗ ")
}
