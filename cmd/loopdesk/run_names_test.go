package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// linesNamingARun returns a command line for each way in which a command takes a run that exists. RUN stands for the run.
func linesNamingARun() [][]string {
	lines := [][]string{{"run", "../../examples/echo-trace.loop.yaml", "--resume", "RUN"}}
	optional, alternatives := regexp.MustCompile(`\[[^\]]*\]|\.\.\.|…`), regexp.MustCompile(`\|--.*|\|\S*`)
	for _, cmd := range newRoot().Commands() {
		use := alternatives.ReplaceAllString(optional.ReplaceAllString(strings.ReplaceAll(cmd.Use, "[RUN]", "RUN"), ""), "")
		if !strings.Contains(use, "RUN") || cmd.Name() == "new" {
			continue
		}
		lines = append(lines, strings.Fields(use))
		if cmd.Flags().Lookup("run") != nil && !strings.Contains(use, "--run") {
			lines = append(lines, strings.Fields(strings.Replace(use, "RUN", "--run RUN", 1)))
		}
	}
	return lines
}

// The runs are damaged, so that every command stops at once, with an error that tells which run it took.
func TestEveryCommandTakesShortNames(t *testing.T) {
	for _, line := range linesNamingARun() {
		for name, want := range map[string]string{"last": "night-b", "night-b": "night-b", "d": "day-shift", "night": "2 runs begin with night"} {
			runs := filepath.Join(t.TempDir(), ".loopdesk", "runs")
			for id, journal := range map[string]string{"night-a": "", "day-shift": "", "night-b": "damaged\n\n"} {
				if err := os.MkdirAll(filepath.Join(runs, id), 0o700); err != nil {
					t.Fatal(err)
				}
				if journal == "" {
					continue
				}
				if err := os.WriteFile(filepath.Join(runs, id, "events.ndjson"), []byte(journal), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			args := append(strings.Fields(strings.ReplaceAll(strings.Join(line, " "), "RUN", name)), "--runs-dir", runs)
			var out strings.Builder
			root := newRoot()
			root.SetOut(&out)
			root.SetErr(&out)
			root.SetArgs(args)
			err := root.ExecuteContext(t.Context())
			if got := fmt.Sprint(out.String(), err); !strings.Contains(got, want) {
				t.Errorf("loopdesk %q does not name %s: %s", args, want, got)
			}
		}
	}
}

func TestMCPTakesShortNames(t *testing.T) {
	t.Parallel()
	c := connect(t)
	for _, id := range []string{"night-a", "night-b", "day-shift"} {
		// The gate has the run's id, because show names no run.
		loop := "name: gated\nentry: " + id + "\nnodes:\n  " + id + ": { type: gate, label: Ship?, on: { approve: done, reject: done } }\n  done: { type: stop }\n"
		if err := os.WriteFile(filepath.Join(c.dir, "a.yaml"), []byte(loop), 0o600); err != nil {
			t.Fatal(err)
		}
		c.call("new", `"config":"a.yaml","run":"`+id+`"`, id)
	}
	c.call("show", `"run":"last"`, "day-shift")
	c.call("show", `"run":"d"`, "day-shift")
	c.call("show", `"run":"night"`, "show refused:")
}
