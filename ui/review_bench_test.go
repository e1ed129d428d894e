package ui

import (
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"
)

// BenchmarkTargetReviewOfAThousandFiles opens the IDE on a gate with 1,000 files and 50,000 changed lines, and then reads on.
func BenchmarkTargetReviewOfAThousandFiles(b *testing.B) {
	dir := folder(b, map[string]string{"a.loop.yaml": scripted + `  one:
    type: prompt
    agent: sh
    next: sign
    prompt: |
      awk 'BEGIN { for (f = 1000; f < 2000; f++) { name = "f" f ".go"; for (i = 0; i < 50; i++) print "var v" i " = call(" f ", \"text\")" > name; close(name) } }'
  sign: { type: gate, on: { approve: done, reject: one } }
  done: { type: stop }
`})
	for _, args := range []string{"init", "add .", "-c user.name=a -c user.email=a@example.com commit -m first"} {
		must(b, exec.CommandContext(b.Context(), "git", append([]string{"-C", dir}, strings.Fields(args)...)...).Run())
	}
	run := driven(b, begin(b, dir, "a.loop.yaml", "large"))
	var opens, keys []time.Duration
	var u *user
	for range 5 {
		if u != nil {
			u.presses("Ctrl-Q")
			<-u.ended
		}
		start := time.Now()
		u = sitDownWith(b, Options{Path: dir, Run: run.Dir()}, 160, 48).sees("1000 files +50000")
		opens = append(opens, time.Since(start))
	}
	for page := 1; page <= 1000; page++ {
		time.Sleep(5 * time.Millisecond)
		keys = append(keys, u.took(func() { u.presses("n") }, having(fmt.Sprintf(" %d of 1000 ", page))))
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(percentile(opens, 50), "first-page-ms")
	b.ReportMetric(percentile(keys, 50), "key-median-ms")
	b.ReportMetric(percentile(keys, 99), "key-p99-ms")
	b.ReportMetric(float64(memory.Sys)/1e6, "MB")
}
