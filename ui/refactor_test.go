package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

func wantInFile(t *testing.T, path, want string) {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	if !strings.Contains(string(text), want) {
		t.Errorf("%s lacks %q:\n%s", path, want, text)
	}
}

func TestMissingFilesAreCreatedByF12AndByAFixForAnotherLine(t *testing.T) {
	dir := folder(t, map[string]string{"a.loop.yaml": "name: a\nentry: ask\nnodes:\n  ask:\n    type: prompt\n    agent: claude\n    prompt_file: prompts/ask.md\n    on_enter: hooks.mjs#ready\n"})
	u := sitDown(t, dir).sees("Problems ✗ 2").presses("Ctrl-K").seesLike(`Create the prompt file prompts/ask.md +line 7`)
	u.types("prompt file").presses("Enter").sees("▸ask.md").types("Hello").presses("Ctrl-S").sees("Saved ask.md")
	u.presses("Ctrl-T").sees(" 7:5 ").presses("Down", "End", "F12").sees("export function ready(ctx)").seesNo("✗")
	wantInFile(t, filepath.Join(dir, "prompts/ask.md"), "Hello")
}

func TestAnExtractedSubloopIsOneUndoStepAndRunsAsBefore(t *testing.T) {
	dir := folder(t, map[string]string{"a.loop.yaml": `name: a
entry: one
defaults: { on_error: park }
nodes:
  one: { type: command, cmd: echo red, next: two }
  two: { type: command, cmd: "echo {{nodes.one.stdout}} green", next: three }
  three: { type: command, cmd: "echo {{nodes.two.stdout}} blue", next: four }
  four: { type: command, cmd: "echo {{nodes.three.stdout}} >out", terminal: true }
`})
	u := sitDown(t, dir).sees("name: a").presses("Alt-g").types("two").presses("Enter").sees(" 6:3 ")
	u.presses("Shift-Down", "Shift-Down", "Shift-End", "Ctrl-K").sees("Extract 3 nodes to a subloop").types("subloop").presses("Enter", "Enter")
	u.sees("four can end the run").presses("Esc", "Shift-Up", "Ctrl-K").sees("Extract 2 nodes to a subloop").types("subloop").presses("Enter", "Enter")
	u.sees("loop: two-loop.loop.yaml").presses("Ctrl-Z").sees("cmd: echo red, next: two }").seesNo("loop: two-loop")
	u.presses("Ctrl-Y", "F5").until("the last node writes", func() bool {
		text, _ := os.ReadFile(filepath.Join(dir, "out")) // It is not there until then.
		return len(text) > 0
	})
	wantInFile(t, filepath.Join(dir, "out"), "red green blue")
}

func TestAnyFileIsFoundOrMade(t *testing.T) {
	dir := folder(t, map[string]string{"a.loop.yaml": "name: a\nentry: done\nnodes: { done: { type: stop } }\n", "release-notes.md": "What is new"})
	u := sitDown(t, dir).sees("name: a").presses("Ctrl-O").types("relnot").presses("Enter").sees("What is new")
	u.presses("Ctrl-O").types("docs/new.md").sees("create or open this path").presses("Enter").sees("▸new.md")
	u.types("Fresh").presses("Ctrl-O").types("zz").sees("+ zz").presses("Esc", "Ctrl-S").sees("Saved new.md")
	wantInFile(t, filepath.Join(dir, "docs/new.md"), "Fresh")
}

func TestSavingTheCopyOfALoopWritesItsChild(t *testing.T) {
	dir := folder(t, map[string]string{"a.loop.yaml": overItems("ant", "max: 1"), "task.loop.yaml": task("echo {{inputs.task}}", thenStop)})
	run := driven(t, begin(t, dir, "a.loop.yaml", "gone"))
	must(t, os.Remove(filepath.Join(dir, "a.loop.yaml")))
	must(t, os.Remove(filepath.Join(dir, "task.loop.yaml")))
	u := sitDownWith(t, Options{Path: dir, Run: run.Dir()}, 160, 48).sees("copy of a.loop.yaml")
	u.presses("Ctrl-S").sees("Save as").presses("Home").types("kept/").presses("Enter").sees("Saved my.loop.yaml")
	if l, found := loop.Load(filepath.Join(dir, "kept/my.loop.yaml")); l == nil {
		t.Error(found)
	}
}
