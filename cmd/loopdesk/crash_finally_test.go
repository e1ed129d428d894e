package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// finallyLoop notes each start and each end of its finally node. The node ignores TERM from just before its last step,
// so that a line in ends means that the command has run to its end.
const finallyLoop = `name: crash
entry: work
finally: clean
outputs: { how: "{{status}}" }
nodes:
  work: { type: command, cmd: "true" }
  clean: { type: command, cmd: "echo $$ >> starts; sleep %s; trap '' TERM; echo $LOOP_STATUS >> ends; exit 7" }
`

func TestKillsAroundFinallyRunItToItsEndOnce(t *testing.T) {
	repeatCrashes(t, func(c *crash, run int) {
		// Only the longer command lasts until the watchdog has started, and so is ended with its driver.
		c.write("crash.loop.yaml", fmt.Sprintf(finallyLoop, []string{"0", "0.15"}[run/2%2]))
		c.write("starts", "")
		c.write("ends", "")
		c.exits(0, "loopdesk new --config crash.loop.yaml --run ./run")
		command := []string{"resume", "abort"}[run%2]
		for len(c.kills) < 3 && killAroundFinally(c.desk, command, c.killRandom) {
			c.noteKill()
		}
		auditFinally(c.desk, command)
	})
}

// killAroundFinally kills a command soon after the run's end, the finally node's start or that node's last step.
func killAroundFinally(d desk, command string, random *rand.Rand) bool {
	starts := d.read("starts")
	moments := []func() bool{
		func() bool { return strings.Contains(d.read("run/events.ndjson"), `"concluded"`) },
		func() bool { return d.read("starts") != starts },
		func() bool { return d.read("ends") != "" },
	}
	delay := []time.Duration{0, time.Millisecond, 80 * time.Millisecond}[random.IntN(3)]
	cmd, _ := d.command("loopdesk", command, "./run")
	killed, _ := killWhen(cmd, delay, moments[random.IntN(len(moments))]) // The audit finds a command that failed.
	return killed
}

// auditFinally finishes the run, and holds its journal against what the finally node has noted.
func auditFinally(d desk, command string) {
	code, status := 0, "ok"
	if command == "abort" {
		code, status = int(exitEndedBadly), "aborted"
	}
	d.exits(code, "loopdesk resume ./run")
	if ends := d.read("ends"); ends != status+"\n" {
		d.Errorf("the command noted the ends %q, want one %s\n%s", ends, status, d.read("run/events.ndjson"))
	}
	s := d.snapshot()
	if v := s.Latest("clean"); !s.Finished() || v.Number != 1 || *v.Exit != 7 || s.Outputs["how"] != status {
		d.Errorf("the journal does not hold one visit that exited 7, and the output:\n%s", d.read("run/events.ndjson"))
	}
	for pid := range strings.FieldsSeq(d.read("starts")) {
		d.exits(1, "ps -o stat= -p "+pid+" | grep -v Z")
	}
}

func TestFinallyIsNotRepeatedWhenItOutlivesItsDriver(t *testing.T) {
	d := newDesk(t)
	d.write("crash.loop.yaml", strings.Replace(finallyLoop, "echo $$ >> starts; sleep %s; trap '' TERM",
		"trap '' TERM; echo $$ >> starts; until test -e go; do sleep 0.01; done", 1))
	d.write("starts", "")
	cmd, _ := d.command("loopdesk", "run", "crash.loop.yaml", "--runs-dir", ".", "--run-id", "run")
	if killed, err := killWhen(cmd, 0, func() bool { return d.read("starts") != "" }); !killed {
		t.Fatalf("the driver left by itself: %v", err)
	}
	d.write("go", "")
	auditFinally(d, "resume")
	if starts := strings.Count(d.read("starts"), "\n"); starts != 1 {
		t.Errorf("the command started %d times", starts)
	}
}
