package ui

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/examples"
)

func TestTheTourFromATypoToTheEnd(t *testing.T) {
	t.Setenv("TOUR_PACE", "0")
	dir := t.TempDir()
	tour, err := fs.Sub(examples.FS, "tour")
	must(t, err)
	must(t, os.CopyFS(dir, tour))
	u := sitDown(t, dir)

	u.clicks("entry: plan").presses("End").types("x").seesUnderlined("planx").sees(`there is no node "planx"`)
	u.presses("F5").sees("The loop cannot run")
	u.presses("Ctrl-Z").seesUnderlined("").presses("F5")

	u.sees("Which greeting should greet.sh use?").types("B").presses("Enter").sees("Send these answers?", "B. ").presses("Enter")
	u.sees("Is this plan right?", "Ahoy, NAME!").presses("r", "Enter").sees("A rejection needs a note")
	u.types("Be brief").presses("Enter")
	u.sees("since it was last judged", "As you asked: Be brief").presses("a", "Enter")

	s := u.sees("✗ test", "✓ fix", "ok    greets world").seesRunEnd(engine.StatusOK)
	if got := s.Questions[0].Option; got != "B" {
		t.Errorf("typing B recorded the option %q", got)
	}
	var path []string
	for _, v := range s.Visits {
		path = append(path, v.Node)
	}
	if got, want := strings.Join(path, " "), "plan plan sign-off plan sign-off build test fix test done"; got != want {
		t.Errorf("the run went %s, want %s", got, want)
	}
	if script, _ := os.ReadFile(filepath.Join(dir, "greet.sh")); !strings.Contains(string(script), "Ahoy") {
		t.Errorf("greet.sh is %q, and the answer was Ahoy", script)
	}
}
