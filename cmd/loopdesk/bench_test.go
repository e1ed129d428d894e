package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// The BenchmarkTarget… functions give the figures of docs/performance.md. Each repeats its own work, so run them with -benchtime 1x.

// built returns the program as go install would build it.
func built(b *testing.B) string {
	b.Helper()
	program := filepath.Join(b.TempDir(), "loopdesk")
	if output, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return program
}

// cleanCommand returns a command that inherits no variable, since one can slow a side of a ratio: NODE_EXTRA_CA_CERTS
// makes Node start several times slower. dir comes from b.TempDir, and the folder around it is the home.
func cleanCommand(b *testing.B, dir string, argv ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.Context(), argv[0], argv[1:]...)
	cmd.Dir = dir
	cmd.Env = []string{"PATH=/usr/bin:/bin", "HOME=" + filepath.Dir(dir), "LANG=C.UTF-8", "TERM=xterm-256color"}
	return cmd
}

// idleNode returns the command line of a Node that does nothing. It names the real binary, since the one on the PATH
// may be a version manager's script.
func idleNode(b *testing.B) []string {
	b.Helper()
	path, err := exec.Command("node", "-e", "process.stdout.write(process.execPath)").Output()
	if err != nil {
		b.Fatal("this comparison needs Node.js: ", err)
	}
	return []string{string(path), "-e", "0"}
}

// timed runs a program that must succeed, with its output dropped.
func timed(b *testing.B, dir string, argv ...string) time.Duration {
	b.Helper()
	cmd := cleanCommand(b, dir, argv...)
	began := time.Now()
	if err := cmd.Run(); err != nil {
		b.Fatalf("%s: %v", argv, err)
	}
	return time.Since(began)
}

// medians takes turns among the commands for that many rounds, and returns each one's median in milliseconds.
func medians(b *testing.B, dir string, rounds int, commands ...[]string) []float64 {
	b.Helper()
	times := make([][]time.Duration, len(commands))
	for range rounds {
		for i, argv := range commands {
			times[i] = append(times[i], timed(b, dir, argv...))
		}
	}
	var millis []float64
	for _, all := range times {
		millis = append(millis, medianMillis(all))
	}
	return millis
}

func medianMillis(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

func writeIn(b *testing.B, dir, name, text string) {
	b.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
}

// repeating is a loop that visits one node that many times.
func repeating(visits int) string {
	return fmt.Sprintf("name: a\nentry: a\nnodes:\n  a: {type: command, cmd: /bin/true, max_visits: %d, on_cap: z, on: {default: a}}\n  z: {type: stop}\n", visits)
}

func BenchmarkTargetThousandCommands(b *testing.B) {
	program, dir := built(b), b.TempDir()
	var nodes strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&nodes, "  n%d: {type: command, cmd: /bin/true, next: n%d}\n", i, i+1)
	}
	writeIn(b, dir, "a.loop.yaml", "name: a\nentry: n0\ndefaults: {on_error: park}\nnodes:\n"+nodes.String()+"  n1000: {type: stop}\n")
	writeIn(b, dir, "Taskfile.yml", "version: '3'\ntasks:\n  default:\n    cmds:\n"+strings.Repeat("      - /bin/true\n", 1000))
	commands := [][]string{{program, "run", "a.loop.yaml"}, {"bash", "-c", "for i in {1..1000}; do sh -c /bin/true; done"}}
	if task, err := exec.LookPath("task"); err == nil {
		if content, _ := os.ReadFile(task); bytes.HasPrefix(content, []byte("#!")) {
			b.Fatalf("%s is a script, which would be timed too; put Task's own binary first on the PATH", task)
		}
		commands = append(commands, []string{task})
	}
	ms := medians(b, dir, 5, commands...)
	b.ReportMetric(ms[0], "ms")
	b.ReportMetric(ms[0]/ms[1], "x-bash")
	if len(ms) > 2 {
		b.ReportMetric(ms[0]/ms[2], "x-task")
	}
}

func BenchmarkTargetTenThousandVisits(b *testing.B) {
	program, dir := built(b), b.TempDir()
	writeIn(b, dir, "short.loop.yaml", repeating(1000))
	writeIn(b, dir, "long.loop.yaml", repeating(10_000))
	ms := medians(b, dir, 3, []string{program, "run", "short.loop.yaml", "--runs-dir", "short"}, []string{program, "run", "long.loop.yaml", "--runs-dir", "long"})
	_, short := aRunIn(b, filepath.Join(dir, "short"))
	run, long := aRunIn(b, filepath.Join(dir, "long"))
	b.ReportMetric(ms[1]/ms[0], "x-time")
	b.ReportMetric(long/short, "x-journal")
	b.ReportMetric(medians(b, dir, 9, []string{program, "show", "--run", run})[0], "open-ms")
}

// aRunIn returns the folder of one of the runs, and the size of its journal.
func aRunIn(b *testing.B, runsDir string) (string, float64) {
	b.Helper()
	journals, _ := filepath.Glob(filepath.Join(runsDir, "*", "events.ndjson"))
	info, err := os.Stat(journals[0])
	if err != nil {
		b.Fatal(err)
	}
	return filepath.Dir(journals[0]), float64(info.Size())
}

func BenchmarkTargetShowAndNext(b *testing.B) {
	program, dir := built(b), b.TempDir()
	writeIn(b, dir, "a.loop.yaml", strings.Replace(repeating(100), "{type: stop}", "{type: gate, on: {approve: a, reject: a}}", 1))
	timed(b, dir, program, "new", "--config", "a.loop.yaml", "--run", "r/run.json")
	next := []string{program, "next", "--run", "r/run.json"}
	timed(b, dir, next...)
	ms := medians(b, dir, 51, []string{program, "show", "--run", "r/run.json"}, next, idleNode(b))
	b.ReportMetric(ms[0], "show-ms")
	b.ReportMetric(ms[2], "node-ms")
	b.ReportMetric(ms[0]/ms[2], "show-x-node")
	b.ReportMetric(ms[1]/ms[2], "next-x-node")
}

func BenchmarkTargetListThousandRuns(b *testing.B) {
	program, dir := built(b), b.TempDir()
	writeIn(b, dir, "a.loop.yaml", repeating(10))
	timed(b, dir, program, "run", "a.loop.yaml", "--runs-dir", "runs", "--run-id", "0")
	timed(b, dir, "bash", "-c", "for i in {1..999}; do cp -R runs/0 runs/$i; done")
	b.ReportMetric(medians(b, dir, 9, []string{program, "runs", "--runs-dir", "runs"})[0], "ms")
}
