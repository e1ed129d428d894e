package main

import (
	"fmt"
	"syscall"
	"testing"
	"time"
)

// itemsIn writes a loop with a child for each of that many items, and returns its file. fields are further fields of the subloop.
func itemsIn(b *testing.B, dir string, items int, fields, command string) string {
	b.Helper()
	name := fmt.Sprintf("items-%d.loop.yaml", items)
	writeIn(b, dir, "child.loop.yaml", fmt.Sprintf("name: child\nentry: a\ninputs: { required: [n] }\nnodes:\n  a: { type: command, cmd: %q }\n", command))
	writeIn(b, dir, name, fmt.Sprintf("name: a\nentry: a\nnodes:\n  a: { type: subloop, loop: child.loop.yaml, with: { n: '{{nodes.a.item}}' }, %s, items: [%s] }\n",
		fields, numbered(items, "%[2]d,")))
	return name
}

func BenchmarkTargetFortyMergedItems(b *testing.B) {
	program, dir := built(b), b.TempDir()
	file := itemsIn(b, dir, 40, "max: 8, worktree: true, merge: { verify: 'true' }", "sleep 5; touch item{{inputs.n}}")
	timed(b, dir, "sh", "-c", "git init -q && git config user.name Tester && git config user.email t@example.com && git add . && git commit -qm begin")
	took := timed(b, dir, program, "run", file)
	timed(b, dir, "sh", "-c", "[ $(git ls-files | grep -c '^item[0-9]') = 40 ]")
	b.ReportMetric(took.Seconds()/25, "x-ideal")
}

func BenchmarkTargetThousandItems(b *testing.B) {
	program, dir := built(b), b.TempDir()
	measure := func(items int) (cpu time.Duration, megabytes float64) {
		cmd := cleanCommand(b, dir, program, "run", itemsIn(b, dir, items, "max: 8", "true"))
		if err := cmd.Run(); err != nil {
			b.Fatal(err)
		}
		usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
		return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), float64(usage.Maxrss) / 1024
	}
	hundred, _ := measure(100)
	thousand, megabytes := measure(1000)
	b.ReportMetric(thousand.Seconds(), "cpu-s")
	b.ReportMetric(thousand.Seconds()/hundred.Seconds(), "x-cpu")
	b.ReportMetric(megabytes, "MB")
}
