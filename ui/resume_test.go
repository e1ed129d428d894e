package ui

import (
	"regexp"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func (u *user) seesResumeOnTheCurrentLoop() {
	u.t.Helper()
	u.until("a resume on the loop as it is now", func() bool {
		frame, _ := u.screen.frame()
		return regexp.MustCompile("Resume it +on the loop as it is now").MatchString(frame)
	})
}

// stoppedAndMended has a placeholder stop a run, and mends it in the editor without saving.
func stoppedAndMended(t *testing.T) *user {
	t.Helper()
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": `name: a
entry: a
nodes:
  a: { type: command, cmd: "echo {}", next: b }
  b:
    type: command
    terminal: true
    cmd: echo mended $((6*7)) {{nodes.a.json.missing}}`}))
	u.presses("F5").sees("error at b (F5 resumes)").presses("F5").sees("Continue?").seesResumeOnTheCurrentLoop()
	return u.presses("Esc", "Alt-1", "Ctrl-End", "Left", "Left").types("?").sees("missing?}}")
}

func TestTheResumeDialogKnowsThatTheEditsWereAdopted(t *testing.T) {
	u := stoppedAndMended(t).chooses("Adopt the edited").sees("now goes by the edited loop").presses("F5")
	u.seesResumeOnTheCurrentLoop()
	if u.shows("without your edits") {
		t.Error("the dialog says that the edits are left out")
	}
	u.presses("Enter").sees("mended 42").seesRunEnd(engine.StatusOK)
}

func TestTheResumeDialogOffersToAdoptEdits(t *testing.T) {
	u := stoppedAndMended(t).presses("F5").sees("without your edits").presses("Esc", "Ctrl-S").sees("Saved")
	u.presses("F5").sees("without your edits", "▌Resume with my edits").presses("Enter")
	u.sees("mended 42").seesRunEnd(engine.StatusOK)
}
