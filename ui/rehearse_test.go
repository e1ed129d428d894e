package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

const rehearsedLoop = `name: mend
entry: test
nodes:
  test:
    type: command
    cmd: touch ran
    on: { exit_0: sign, exit_non_zero: fix }
  fix:
    type: prompt
    agent: claude
    prompt: "Mend {{input}} after {{nodes.test.stdout}}"
    next: test
  sign:
    type: gate
    on: { approve: done, reject: fix }
  done: { type: stop }
`

const rehearsedTests = `# Keep this line.
loop: mend.loop.yaml
cases:
  - name: green at once
    input: x
    play: { test: [{ exit: 0 }], sign: [approve] }
    expect:
      path: [test, sign, done]
`

func TestARehearsalRunsNothingAndIsSavedAsATestThatPasses(t *testing.T) {
	dir := folder(t, map[string]string{"mend.loop.yaml": rehearsedLoop, "mend.test.yaml": rehearsedTests})
	u := sitDown(t, dir).presses("F7").sees("Rehearse mend").types("the lexer").presses("Enter")
	u.sees("Path: test", "rehearsing").presses("Enter").sees("Path: test → sign").presses("b").seesNo("Path: test → sign")
	u.presses("Down", "t").sees("Type the stdout").types("FAIL 7").presses("Enter").sees("Mend the lexer after FAIL 7")
	u.presses("Enter", "Enter", "Enter").sees("Path: test → fix → test → sign → done", "Ended at done")
	u.presses("s").sees("Name the case").types("red: then green").presses("Enter").sees("It passes")

	r := rehearse.RunFile(filepath.Join(dir, "mend.test.yaml"))
	if len(r.Cases) != 2 || r.Failed() > 0 || r.Cases[1].Name != "red: then green" || !strings.HasPrefix(string(r.Source), rehearsedTests) {
		t.Errorf("the cases are %+v in\n%s", r.Cases, r.Source)
	}
	for _, name := range []string{"ran", engine.DefaultRunsDir} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			t.Errorf("the rehearsal made %s", name)
		}
	}
	u.presses("r").seesNo("Ended at done").sees("Path: test", "Pick a result")
}

func TestARehearsalTakesUnsavedTextAndLeavesTheFileAlone(t *testing.T) {
	dir := folder(t, map[string]string{"mend.loop.yaml": rehearsedLoop})
	u := sitDownWith(t, Options{Path: dir}, 80, 24).sees("touch ran")
	u.presses("Down", "Down", "Down", "Down", "Down", "End").types("som").presses("F7").sees("Rehearse mend")
	u.types("x").presses("Enter").sees("Pick a result", "touch ransom")
	if text, _ := os.ReadFile(filepath.Join(dir, "mend.loop.yaml")); string(text) != rehearsedLoop {
		t.Errorf("the loop file became\n%s", text)
	}
}

func TestTheLoopsTestsShowFailuresAndUntestedEdges(t *testing.T) {
	wrong := "  - name: skips the gate\n    input: x\n    play: { test: [{ exit: 0 }] }\n    expect:\n      path: [test, done]\n"
	u := sitDown(t, folder(t, map[string]string{"mend.loop.yaml": rehearsedLoop, "mend.test.yaml": rehearsedTests + wrong}))
	u.chooses("Run the loop's tests").sees("✓ green at once", "✗ skips the gate", "1 passed, 1 failed", "mend.test.yaml:13:", "?reject", "?fails")
	if u.shows("?approve") {
		t.Error("an edge that a case took is marked")
	}
	u.presses("Enter").sees("Keep this line", "13:20", "Esc returns to the loop")
	u.chooses("Show Problems").sees("Problems ! 2", "a failure of fix").seesNo("?reject")
}

func TestATestFileOpensBesideItsLoop(t *testing.T) {
	dir := folder(t, map[string]string{"mend.loop.yaml": rehearsedLoop, "mend.test.yaml": rehearsedTests})
	u := sitDownWith(t, Options{Path: filepath.Join(dir, "mend.test.yaml")}, 160, 48)
	u.sees("Keep this line", "○ fix").chooses("Show Problems").sees("Problems ! 1", "a failure of fix")
}

func TestARehearsalTakesAnswersAndHumanMovesIntoANewTestFile(t *testing.T) {
	text, err := os.ReadFile("../examples/feature.loop.yaml")
	must(t, err)
	dir := folder(t, map[string]string{"feature.loop.yaml": string(text)})
	u := sitDown(t, dir).chooses("Run the loop's tests").sees("There is no feature.test.yaml")
	u.presses("F7").sees("Rehearse feature").types("tabs").presses("Enter").sees("Pick a result")
	u.clicks("needs-decisions → plan").presses("Enter").sees("asks a question").presses("Enter").types("use spaces").presses("Enter")
	u.sees("Path: plan → plan").presses("Enter", "Enter").sees("▶ build  prompt")
	u.clicks("on_error → park").presses("Enter").sees("Parked at build")
	u.clicks("move → plan").presses("t").types("think again").presses("Enter").sees("build → plan")
	u.presses("s").sees("Name the case").types("sent back").presses("Enter").sees("It passes")
	r := rehearse.RunFile(filepath.Join(dir, "feature.test.yaml"))
	if saved := string(r.Source); len(r.Cases) != 1 || r.Failed() > 0 || !strings.Contains(saved, "use spaces") || !strings.Contains(saved, "think again") {
		t.Errorf("the cases are %+v in\n%s", r.Cases, saved)
	}
}

func TestARehearsedOutputMustMatchThePatternOfItsEdge(t *testing.T) {
	text := "name: grep\nentry: look\nnodes:\n  look:\n    type: command\n    cmd: ls\n" +
		"    on: { stdout_matches: [{ pattern: 'v[0-9]', next: found }], default: none }\n  found: { type: stop }\n  none: { type: stop }\n"
	u := sitDown(t, folder(t, map[string]string{"grep.loop.yaml": text})).presses("F7").clicks("stdout_matches /v[0-9]/")
	u.presses("Enter").types("v").presses("Enter").sees("does not match").types("2").presses("Enter").sees("Ended at found")
}

const rehearsedList = `name: bumps
entry: list
defaults: { agent: claude, on_error: park }
nodes:
  list: { type: command, cmd: ls, next: deps }
  deps: { type: each, items: "{{nodes.list.stdout}}", on: { item: checks, done: done } }
  checks: { type: parallel, branches: [lint, unit], visits_per: deps, next: judge }
  lint: { type: command, cmd: "lint {{nodes.deps.item}}", retry: { times: 1 } }
  unit: { type: command, cmd: make test }
  judge: { type: prompt, prompt: Judge it, route: is, visits_per: deps, outcomes: { fit: deps, unfit: fix } }
  fix: { type: prompt, prompt: "Mend {{nodes.judge.json.why}}", visits_per: deps, next: deps }
  done: { type: stop }
`

func TestARehearsalWalksAListWithBranchesRetriesAndRoutes(t *testing.T) {
	dir := folder(t, map[string]string{"bumps.loop.yaml": rehearsedList})
	u := sitDown(t, dir).presses("F7").sees("Pick a result").presses("Enter").sees("The loop reads {{nodes.list.stdout}}")
	u.types("lod").presses("Down").types("react").presses("Up").types("ash").presses("Enter").sees("▶ lint  1/2 lodash", "branch of checks")
	u.clicks("exit 1, then retry 1 of 1").presses("Enter").sees("lodash  retry 1 of 1").presses("Enter").sees("▶ unit")
	u.presses("Enter").sees("▶ judge").presses("Enter").sees("▶ lint  2/2 react").presses("Enter", "Enter").sees("▶ judge")
	u.presses("Down", "Enter").sees("The loop reads {{nodes.judge.json.why}}").types(`{"why": "the types"}`).presses("Enter").sees("Mend the types")
	u.presses("Enter").sees("Ended at done").presses("s").sees("Name the case").types("two").presses("Enter").sees("It passes")
	if r := rehearse.RunFile(filepath.Join(dir, "bumps.test.yaml")); len(r.Cases) != 1 || r.Failed() > 0 || !strings.Contains(string(r.Source), `lodash\nreact`) {
		t.Errorf("the cases are %+v in\n%s", r.Cases, r.Source)
	}
}

func TestPastedLinesBecomeItemsAndActAsNoKeys(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"bumps.loop.yaml": rehearsedList})).presses("F7").sees("Pick a result").presses("Enter").sees("Next line")
	u.send(tcell.NewEventPaste(true))
	u.types("vue").presses("Enter").types("react").presses("Enter").types("svelte")
	u.send(tcell.NewEventPaste(false))
	u.sees("3 svelte").presses("Enter").sees("▶ lint  1/3 vue")
}

func TestARehearsalOffersAGatesChoicesAndAsksForItsValues(t *testing.T) {
	const text = `name: ship
entry: ship
nodes:
  ship:
    type: gate
    ask: [tag, { name: channel, choices: [beta, stable], default: beta }]
    on: { approve: done, reject: ship, replan: plan }
  plan: { type: prompt, agent: claude, prompt: "{{nodes.ship.json.tag}}/{{nodes.ship.json.channel}}/{{note}}", next: ship }
  done: { type: stop }
`
	u := sitDown(t, folder(t, map[string]string{"ship.loop.yaml": text})).presses("F7").sees("Pick a result", "replan → plan")
	u.presses("Down", "Down", "Enter").sees("ship: replan", "‹ beta ›").types("v2").presses("Tab", "Right", "Tab").types("smaller")
	u.presses("Enter").sees("Path: ship → plan", "v2/stable/smaller")
}
