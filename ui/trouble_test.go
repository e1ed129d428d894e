package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

const cappedLoop = `name: a
entry: try
nodes:
  try:
    type: command
    cmd: sh try.sh
    on: { exit_0: done, exit_non_zero: try }
    max_visits: 1
  done: { type: stop }
`

// failsOnce prints a long output with escape sequences and fails. Its second run succeeds.
const failsOnce = `test -f tried && exit
touch tried; seq 5000; printf '\033]0;title\007\033[31mbroken\033[0m\033[2J [red]pipe\n'; exit 3`

func stoppedAtItsCap(t *testing.T, text string) *user {
	t.Helper()
	dir := folder(t, map[string]string{"a.loop.yaml": text, "try.sh": failsOnce})
	return sitDownWith(t, Options{Path: dir}, 80, 24).presses("F5").sees("End of the output of try, visit 1, exit 3", "│  broken [red]pipe")
}

func TestAnErrorOpensItsDialogAndIsMendedFromThere(t *testing.T) {
	u := stoppedAtItsCap(t, cappedLoop).sees("Stopped at try", "Go to line 8")
	u.presses("Enter").sees("Press Enter again").presses("Ctrl-L").seesNo("Stopped at try")
	u.presses("End").types("0").sees("max_visits: 10").presses("F5").sees("▌Resume with my edits").presses("Enter").sees("ended ok")
}

func TestAnEditFromAnotherEditorIsOfferedBeforeTheRunResumes(t *testing.T) {
	u := stoppedAtItsCap(t, cappedLoop)
	u.seesResumeOnTheCurrentLoop()
	must(t, os.WriteFile(filepath.Join(u.dir, "a.loop.yaml"), []byte(strings.Replace(cappedLoop, "visits: 1", "visits: 2", 1)), 0o600))
	u.presses("Up", "Enter").sees("choose again", "▌Resume with my edits").presses("Enter").sees("ended ok")
}

func TestANoteOfSeveralLinesSurvivesEscAndAnAdoption(t *testing.T) {
	u := stoppedAtItsCap(t, strings.Replace(cappedLoop, "max_visits: 1", "on_cap: park\n    max_visits: 1", 1)).sees("Parked at try")
	u.types("first").presses("Alt-Enter").types("second").presses("Ctrl-J").types("third").presses("Ctrl-Alt-m").types("fourth")
	u.sees("Note: first", "fourth")
	u.presses("Ctrl-L").seesNo("Parked at try").presses("End").types("0").chooses("Adopt the edited").sees("now goes by the edited loop")
	u.presses("F2").sees("Note: first", "Resume try").presses("Enter")
	snap := u.seesRunEnd(engine.StatusOK)
	if note := snap.Latest("try").Note; note != "first\nsecond\nthird\nfourth" {
		t.Errorf("the note is %q", note)
	}
}

func TestAQuestionIsRenderedAndTakesALetterOrSeveralLines(t *testing.T) {
	u := atDispatch(t, externalLoop, Options{}).writes("Q-1.md", "Which **colour**?\n\nA. red\nB. *deep* blue\n").writes("Q-2.md", "Why?\n")
	u.submits("plan.md", plan("unsure", "")).sees("Which colour?").presses("Enter").sees("Choose an option")
	u.types("b").sees("▌B. deep blue").presses("Enter").sees("Why?").types("one").presses("Ctrl-J").types("two")
	u.presses("Esc").seesNo("Why?").presses("F2").sees("Answer: one").presses("Enter").sees("Send these answers?")
	_, s := u.presses("Enter").sees("Dispatch: plan").latestRun()
	if s.Questions[0].Option != "B" || s.Questions[1].Answer != "one\ntwo" {
		t.Errorf("the answers are %+v", s.Questions)
	}
}

func TestTheSameErrorAfterAResumeOpensItsDialogAgain(t *testing.T) {
	u := stoppedAtItsCap(t, cappedLoop)
	_, before := u.latestRun()
	u.presses("Esc").seesNo("Stopped at try").presses("F5").sees("Stopped at try").presses("Enter")
	u.until("the second stop", func() bool {
		_, s := u.latestRun()
		return s.Seq > before.Seq && s.End != nil
	})
	u.sees("Stopped at try", "broken")
}
