package ui

import (
	"os"
	"path/filepath"
	"testing"
)

func TestALoopIsWrittenWithCompletionAndFixes(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": ""}))
	u.sees("Problems ✗ 1", "Ctrl-Space starts a loop").presses("Ctrl-Space", "Enter").types("look").presses("Ctrl-K")
	u.sees("Create the command node look").types("command").presses("Enter")
	u.types("echo {{inp").presses("Down", "Enter").types("who}}").presses("Tab").types("done").presses("Ctrl-K")
	u.sees("Create the stop node done").types("stop").presses("Enter").sees("type: stop").presses("Ctrl-K")
	u.sees("Declare the required input who").presses("Enter").sees("required: [who]", "cmd: echo {{inputs.who}}").seesNo("✗")
	u.presses("Ctrl-Z").seesNo("required: [who]").sees("type: stop")
}

func TestTheListLeavesEnterAloneUntilAWordIsBegun(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": "name: a\nnodes: { done: { type: stop } }\n"}))
	u.sees("name: a").presses("Ctrl-End").types("entry: ").sees("─ Tab ─", "done: node")
	u.presses("Enter").sees(" 4:1 ").presses("Backspace").types("d").sees("Tab, Enter").presses("Esc").seesNo("Tab, Enter")
	u.types("o").presses("Enter").sees("entry: done", " 3:12 ")
}

func TestRenameAndDefinitionReachAPromptFile(t *testing.T) {
	dir := folder(t, map[string]string{
		"a.loop.yaml": "name: a\ninputs: { required: [who] }\nentry: ask\nnodes:\n  ask: { type: prompt, agent: claude, prompt_file: p.md }\n",
		"p.md":        "Greet {{inputs.who}}",
	})
	u := sitDown(t, dir).sees("name: a").presses("Down", "End", "Left", "Left", "Left", "Alt-n")
	u.sees("of the input who").types("a b").presses("Enter").sees("only letters")
	u.presses("Backspace", "Backspace").types("ll").presses("Enter").sees("Renamed in 2 places of 2 files", "[all]")
	u.presses("Down", "Down", "Down", "End", "Left", "Left", "Left", "F12").sees("Greet {{inputs.all}}")
	u.presses("End").types(" {{run_i").presses("Tab", "Ctrl-S").sees("Saved p.md").presses("Ctrl-T").sees("entry: ask")
	text, err := os.ReadFile(filepath.Join(dir, "p.md"))
	must(t, err)
	if string(text) != "Greet {{inputs.all}} {{run_id}}" {
		t.Errorf("p.md holds %q", text)
	}
}

func TestALongLoopHasCompletionAndHelp(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": longLoop(4000, "true")}))
	u.sees("name: long").presses("Down", "End").sees("entry: The").presses("Backspace", "Backspace").types("s").sees("first: node")
	u.presses("Esc", "Backspace").types("s").presses("Tab").sees("entry: first ", " 2:13 ")
}
