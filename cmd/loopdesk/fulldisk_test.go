package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A limit on the size of a file fails a write halfway, as a full disk does. Its unit is 512 bytes, or 1,024 in some shells.
func TestAFullJournalStopsTheRunResumably(t *testing.T) {
	const nodes = 40
	d := newDesk(t)
	d.write("a.loop.yaml", "name: a\nentry: n0\nnodes:\n"+numbered(nodes, "  n%[1]d: { type: command, cmd: echo %[1]d >>calls, next: n%[2]d }\n")+
		fmt.Sprintf("  n%d: { type: stop }\n", nodes))
	d.exits(0, "loopdesk new --config a.loop.yaml --run ./run")
	const stops = 7
	for blocks := range stops {
		d.stopsForSpace(fmt.Sprintf("ulimit -f %d; loopdesk resume ./run", blocks))
	}
	d.exits(0, "loopdesk resume ./run")
	calls := strings.Fields(d.read("calls"))
	// Only a call whose end could not be recorded is made again.
	if once := slices.Compact(slices.Clone(calls)); len(calls) > nodes+stops || !slices.Equal(once, strings.Fields(numbered(nodes, "%[1]d "))) {
		t.Errorf("the calls were %v", calls)
	}
}

func TestOutputThatCannotBeKeptStopsTheRunResumably(t *testing.T) {
	for name, node := range map[string]string{"command": "type: command, cmd: seq 100000", "agent": "type: prompt, agent: counter, prompt: Count."} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.write("a.loop.yaml", "name: a\nentry: a\nagents: { counter: { bin: seq, new_session_args: ['100000'], prompt_via: stdin } }\n"+
				"nodes:\n  a: { "+node+", max_visits: 1, next: b }\n  b: { type: command, cmd: 'tail -n 1 {{nodes.a.stdout_path}} >last', terminal: true }\n")
			d.stopsForSpace("ulimit -f 64; loopdesk run a.loop.yaml --run-id a")
			d.exits(0, "loopdesk resume a >/dev/null && cat last", "100000")
		})
	}
}

func TestAMoveThatCannotBeRecordedIsRefusedAndUndone(t *testing.T) {
	d := keptDesk(t, "testdata/kept/format-1/questions")
	const answer = "loopdesk answer --run ./run --id Q-1 --answer Left"
	journal, question := d.read("run/events.ndjson"), d.read("run/Q-1.md")
	for blocks := range 2 {
		d.stopsForSpace(fmt.Sprintf("ulimit -f %d; %s", blocks, answer))
		if d.read("run/events.ndjson") != journal || d.read("run/Q-1.md") != question {
			t.Errorf("with %d blocks the run was changed, and the question is %q", blocks, d.read("run/Q-1.md"))
		}
	}
	d.exits(0, answer)
}

// stopsForSpace wants a line of shell to be refused or to end its run badly, and to name the cause.
func (d desk) stopsForSpace(line string) {
	d.Helper()
	cmd, out := d.command("sh", "-c", line)
	err := cmd.Run()
	if code := cmd.ProcessState.ExitCode(); code != exitRefused && code != exitEndedBadly || !strings.Contains(out.String(), "file too large") {
		d.Fatalf("%s: %v\n%.2000s", line, err, out)
	}
}
