package ui

import (
	"context"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

// driveVariable makes the test binary the driver of the run in that folder.
const driveVariable = "LOOPDESK_TEST_DRIVE"

func driveAndExit(dir string) {
	r, err := engine.Open(dir, "")
	if err == nil {
		_, err = r.Drive(context.Background(), engine.DriveOptions{Wait: true})
	}
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(0)
}

func driveElsewhere(t *testing.T, r *engine.Run) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	driver := exec.CommandContext(t.Context(), self)
	driver.Env, driver.Stderr = append(os.Environ(), driveVariable+"="+r.Dir()), os.Stderr
	must(t, driver.Start())
	return driver
}

func TestTheIDEAnswersPausesAndAbortsARunOfAnotherProcess(t *testing.T) {
	dir := folder(t, map[string]string{"a.loop.yaml": `name: a
entry: ask
nodes:
  ask: { type: gate, on: { approve: hold, reject: after } }
  hold: { type: command, cmd: "echo holding; until test -f go; do sleep 0.02; done", next: after }
  after: { type: command, cmd: "true", terminal: true }
`})
	u := sitDown(t, dir)
	driver := driveElsewhere(t, begin(t, dir, "a.loop.yaml", "theirs"))
	u.sees("1 run needs you").presses("F2").sees("Gate: ask").presses("a", "Enter").seesLike(`│ holding`)
	u.atRuns().presses("p").sees("pauses before its next visit")
	must(t, os.WriteFile(filepath.Join(dir, "go"), nil, 0o600))
	u.sees("Paused before after").presses("Esc").sees("‖ paused").presses("a").sees("Abort the run?").presses("Down", "Enter").sees("✗ aborted")
	must(t, driver.Wait())
	if s := u.seesRunEnd(engine.StatusAborted); s.End.Resumable || len(s.Visits) != 2 {
		t.Errorf("the run ended %+v after %d visits", s.End, len(s.Visits))
	}
}

func TestTheIDETakesOverFromADriverThatWasKilled(t *testing.T) {
	dir := folder(t, map[string]string{"held.loop.yaml": heldLoop})
	u := sitDown(t, dir).atRuns()
	r := begin(t, dir, "held.loop.yaml", "theirs")
	driver := driveElsewhere(t, r)
	u.sees("▶ running").until("the node to start", func() bool {
		_, s := u.latestRun()
		return len(s.Visits) > 0
	})
	must(t, driver.Process.Kill())
	if err := driver.Wait(); err == nil {
		t.Fatal("the driver left by itself")
	}
	u.sees("■ interrupted").presses("r").sees("▶ running")
	must(t, os.WriteFile(filepath.Join(dir, "go"), nil, 0o600))
	if s := u.sees("✓ ok").seesRunEnd(engine.StatusOK); len(s.Visits) != 2 {
		t.Errorf("the run took %d visits", len(s.Visits))
	}
}
