package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/examples"
)

func TestTheTourFromATypoToTheEnd(t *testing.T) {
	t.Setenv("TOUR_PACE", "0")
	t.Setenv("TMPDIR", t.TempDir())
	dir, err := examples.Tour()
	must(t, err)
	u := sitDown(t, dir)

	u.clicks("entry: plan").presses("End").types("x").seesUnderlined("planx").sees(`there is no node "planx"`)
	u.presses("F5").sees("The loop cannot run")
	u.presses("Ctrl-Z").seesUnderlined("").presses("F5")

	u.sees("Which greeting should greet.sh use?").types("B").presses("Enter").sees("Send these answers?", "B. ").presses("Enter")
	u.sees("Gate: sign-off", "Is this plan right?").presses("n").sees("Ahoy, NAME!").presses("r", "Enter").sees("A rejection needs a note")
	u.types("Be brief").presses("Enter")
	u.sees("round 2").presses("n").sees("As you asked: Be brief").presses("a", "Enter")

	u.sees("build asks to run a command", "chmod +x greet.sh").presses("Esc", "Alt-3").seesNo("use execute").presses("m").types("Says ahoy").presses("Enter").sees("queued")
	u.presses("F2").sees("build asks to run a command").presses("a", "Enter")

	u.sees("Ship greet.sh?", "1 file +5").presses("n").sees("DEBUG", "# Says ahoy").presses("/").types("DEBUG").presses("Enter", "c").types("Drop this").presses("Enter", "r", "Enter")
	u.sees("round 2", "1 file +4").presses("n").sees("round 1, removed since: Drop this").seesNo("DEBUG").presses("a", "Enter")

	s := u.sees("✓ revise", "ok    greets world").seesRunEnd(engine.StatusOK)
	if got := s.Questions[0].Option; got != "B" {
		t.Errorf("typing B recorded the option %q", got)
	}
	var path []string
	for _, v := range s.Visits {
		path = append(path, v.Node)
	}
	if got, want := strings.Join(path, " "), "plan plan sign-off plan sign-off build test fix test ship revise test ship done"; got != want {
		t.Errorf("the run went %s, want %s", got, want)
	}
	if script, _ := os.ReadFile(filepath.Join(dir, "greet.sh")); !strings.Contains(string(script), "Ahoy") {
		t.Errorf("greet.sh is %q, and the answer was Ahoy", script)
	}
}
