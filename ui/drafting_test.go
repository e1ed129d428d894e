package ui

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const (
	plainLoop   = "# Mine.\nname: ship\nentry: build\nnodes:\n  build:\n    type: command\n    cmd: make\n    terminal: true\n"
	plainTest   = "loop: ship.loop.yaml\ncases:\n  - name: builds\n    play: { build: [{ exit: 0 }] }\n    expect: { status: ok }\n"
	draftedLoop = "# Mine.\nname: ship\nentry: build\nnodes:\n  build:\n    type: command\n    cmd: make release\n    terminal: true\n"
)

func answerWith(loop, test string) string {
	return fmt.Sprintf("It builds.\n\nFILE: ship.loop.yaml\n```yaml\n%s```\nFILE: ship.test.yaml\n```yaml\n%s```\n", loop, test)
}

// draftingAgent puts a stand-in for Claude Code on a PATH of its own, and returns its folder. The stand-in gives the same
// answer to every call, and waits while that folder has the file "hold".
func draftingAgent(t *testing.T, answer string) string {
	t.Helper()
	result, err := json.Marshal(map[string]any{"type": "result", "session_id": "s", "result": answer, "total_cost_usd": 0.25})
	must(t, err)
	bin := folder(t, map[string]string{"answer": string(result) + "\n", "claude": `#!/bin/sh
cat >>"$PATH/prompts"
echo $$ >"$PATH/pid"
while [ -f "$PATH/hold" ]; do sleep 0.02; done
cat "$PATH/answer"
`})
	for _, name := range []string{"cat", "sleep"} {
		must(t, os.Symlink("/bin/"+name, filepath.Join(bin, name)))
	}
	t.Setenv("PATH", bin)
	return bin
}

func textIn(dir, name string) string {
	text, _ := os.ReadFile(filepath.Join(dir, name))
	return string(text)
}

func (u *user) describes(text string) *user {
	u.t.Helper()
	return u.presses("Alt-w").sees("Say what should happen").types(text).presses("Ctrl-S")
}

// holdsAgent makes the stand-in wait until release is called.
func holdsAgent(t *testing.T, bin string) (release func()) {
	must(t, os.WriteFile(filepath.Join(bin, "hold"), nil, 0o600))
	return func() { must(t, os.Remove(filepath.Join(bin, "hold"))) }
}

func TestANewLoopIsDraftedFromTheStartScreen(t *testing.T) {
	draftingAgent(t, answerWith(plainLoop, plainTest))
	dir := t.TempDir()
	u := sitDownWith(t, Options{Path: dir}, 80, 24).clicks("Describe a loop").sees("named by the agent").types("build it").presses("Ctrl-S")
	u.sees("Draft of ship.loop.yaml", "1 test passed", "$0.25", "It builds.", "cmd: make").presses("Tab").seesNo("cmd: make").sees("□ build")
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("%v was written before the draft was accepted", left)
	}
	u.presses("a").sees("Created ship.loop.yaml, ship.test.yaml", "▸ Loop", "# Mine.")
	if textIn(dir, "ship.loop.yaml") != plainLoop || textIn(dir, "ship.test.yaml") != plainTest {
		t.Error("the files are not those of the draft")
	}
}

func TestAnAcceptedChangeKeepsWhatWasTypedMeanwhileAndIsOneUndoStep(t *testing.T) {
	bin := draftingAgent(t, answerWith(draftedLoop, strings.Replace(plainTest, "builds", "releases", 1)))
	release := holdsAgent(t, bin)
	dir := folder(t, map[string]string{"ship.loop.yaml": strings.ReplaceAll(plainLoop, "\n", "\r\n"), "ship.test.yaml": "\ufeff" + plainTest})
	u := sitDown(t, dir).sees("# Mine.").types("#before ").describes("make a release").sees("claude is drafting").presses("b").seesNo("claude is drafting")
	u.presses("Down", "End").types("-meanwhile").sees("ship-meanwhile")
	release()
	u.sees("draft ready").presses("Alt-w").sees("What you typed meanwhile is kept", "name: releases").presses("a")
	u.sees("Changed ship.loop.yaml, ship.test.yaml", "cmd: make release", "name: ship-meanwhile")
	if !strings.Contains(textIn(bin, "prompts"), "#before # Mine.") {
		t.Error("the agent did not get the unsaved text")
	}
	if strings.Contains(textIn(dir, "ship.loop.yaml")+textIn(dir, "ship.test.yaml"), "release") {
		t.Error("accepting overwrote a file")
	}
	u.presses("Ctrl-Z").seesNo("make release").sees("#before # Mine.", "name: ship-meanwhile")
}

func TestADraftIsNotLaidOverTheSameLines(t *testing.T) {
	bin := draftingAgent(t, answerWith(draftedLoop, plainTest))
	release := holdsAgent(t, bin)
	u := sitDown(t, folder(t, map[string]string{"ship.loop.yaml": plainLoop})).sees("# Mine.")
	u.describes("make a release").sees("claude is drafting").presses("b").seesNo("claude is drafting")
	u.presses("Down", "Down", "Down", "Down", "Down", "Down", "End").types("-mine").sees("make-mine")
	release()
	u.sees("draft ready").presses("Alt-w").sees("changed the same lines").presses("a", "Esc").seesNo("Draft of").sees("cmd: make-mine")
	u.presses("Ctrl-Z").seesNo("make-mine").presses("Alt-w").sees("No errors").presses("a").sees("Created ship.test.yaml", "cmd: make release")
}

func TestADraftWithErrorsCannotBeAcceptedAndTheDescriptionStays(t *testing.T) {
	draftingAgent(t, answerWith(strings.Replace(plainLoop, "entry: build", "entry: nowhere", 1), plainTest))
	dir := t.TempDir()
	u := sitDown(t, dir).sees("Take the tour").describes("my precious words").sees("still has errors", "nowhere", "It is kept in")
	u.presses("a", "e").sees("Say what should happen", "my precious words").presses("Ctrl-Q").sees("Quit with unsent text?")
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("%v was written", left)
	}
}

func TestEscAndQuittingEndTheDraftingAgent(t *testing.T) {
	for name, stop := range map[string]func(*user){
		"Esc": func(u *user) {
			u.presses("Esc").sees("the agent was stopped", "Say what should happen", "my precious words")
		},
		"quitting": func(u *user) {
			u.presses("Ctrl-Q").sees("Quit with unsent text?").presses("Down", "Down", "Enter")
			<-u.ended
		},
	} {
		t.Run(name, func(t *testing.T) {
			bin := draftingAgent(t, "")
			holdsAgent(t, bin)
			u := sitDown(t, t.TempDir()).sees("Take the tour").describes("my precious words")
			u.until("the agent", func() bool { return strings.HasSuffix(textIn(bin, "pid"), "\n") })
			stop(u.sees("claude is drafting"))
			pid, err := strconv.Atoi(strings.TrimSpace(textIn(bin, "pid")))
			must(t, err)
			if syscall.Kill(pid, 0) == nil {
				t.Error("the agent still runs")
			}
		})
	}
}

func TestAcceptingOverwritesNoFileThatCameMeanwhile(t *testing.T) {
	draftingAgent(t, answerWith(plainLoop, plainTest))
	dir := t.TempDir()
	u := sitDown(t, dir).sees("Take the tour").describes("build it").sees("No errors")
	must(t, os.WriteFile(filepath.Join(dir, "ship.test.yaml"), []byte("mine"), 0o600))
	u.presses("a").sees("overwrites")
	if textIn(dir, "ship.loop.yaml")+textIn(dir, "ship.test.yaml") != "mine" {
		t.Error("a part of the draft was written")
	}
	u.presses("d").sees("Discarded").seesNo("draft ready")
}

func TestDraftingSaysHowToGetAnAgent(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	sitDownWith(t, Options{Path: t.TempDir()}, 80, 24).clicks("Describe a loop").sees("none is on PATH", "npm install -g @google/gemini-cli")
}
