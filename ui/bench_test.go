package ui

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// longLoop has ten lines to a node, and an edge back from every fifth. Its entry runs the command first.
func longLoop(lines int, first string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "name: long\nentry: first\ndefaults: { on_error: park }\nnodes:\n  first: { type: command, cmd: %q, next: step-1 }\n", first)
	last := lines / 10
	for n := 1; n <= last; n++ {
		next, back := fmt.Sprint("step-", n+1), "park"
		if n == last {
			next = "end"
		}
		if n%5 == 0 {
			back = fmt.Sprint("step-", n-3)
		}
		fmt.Fprintf(&text, `  # Step %[1]d builds one part and says how that went.
  step-%[1]d:
    type: command
    cmd: |
      echo part %[1]d of run {{run_id}}
      test -d . && echo built
    max_visits: 3
    on:
      exit_non_zero: %[3]s
    next: %[2]s
`, n, next, back)
	}
	return text.String() + "  end: { type: command, cmd: 'true', terminal: true }"
}

// took does something, and returns the time until the first frame that passes a test.
func (u *user) took(do func(), passes func(frame string) bool) time.Duration {
	u.t.Helper()
	shown := make(chan time.Time, 1)
	u.screen.mu.Lock()
	u.screen.onFrame = func(text string, at time.Time) {
		if passes(text) {
			shown <- at
			u.screen.onFrame = nil
		}
	}
	u.screen.mu.Unlock()
	start := time.Now()
	do()
	u.until("the frame", func() bool { return len(shown) > 0 })
	return (<-shown).Sub(start)
}

func having(text string) func(string) bool {
	return func(frame string) bool { return strings.Contains(frame, text) }
}

// percentile is in milliseconds.
func percentile(times []time.Duration, p int) float64 {
	slices.Sort(times)
	return times[(len(times)-1)*p/100].Seconds() * 1000
}

// typeAway types and erases a node's name at 25 keys a second, with completion at work.
func typeAway(b *testing.B, u *user) {
	u.presses("Ctrl-G").types("15").presses("Enter", "End").sees(" 15:17 ")
	u.presses(slices.Repeat([]string{"Backspace"}, 6)...).sees(" 15:11 ")
	var times []time.Duration
	pace := time.NewTicker(40 * time.Millisecond)
	defer pace.Stop()
	for range 80 {
		for i, key := range slices.Concat(strings.Split("step-2", ""), slices.Repeat([]string{"Backspace"}, 6)) {
			<-pace.C
			times = append(times, u.took(func() { u.presses(key) }, having(fmt.Sprintf(" 15:%d ", 11+min(i+1, 11-i)))))
			if key == "t" {
				u.sees("Tab, Enter")
			}
		}
	}
	b.ReportMetric(percentile(times, 50), "median-ms")
	b.ReportMetric(percentile(times, 99), "p99-ms")
}

func BenchmarkTargetKeyToFrame(b *testing.B) {
	typeAway(b, sitDown(b, folder(b, map[string]string{"a.loop.yaml": longLoop(2000, "true")})).sees("□ "))
}

// inAFlood starts a run whose first node prints without end, and waits for its output.
func inAFlood(b *testing.B) *user {
	const flood = "while :; do seq -f 'line %g of a build log, about as long as such lines are' 10000; sleep 0.01; done"
	return sitDown(b, folder(b, map[string]string{"a.loop.yaml": longLoop(2000, flood)})).presses("F5").sees("0 of a build log")
}

// BenchmarkTargetKeyToFrameInAFlood types in the palette, since no layout shows both the output and the loop's text.
// A frame counts only if it has the key and the output.
func BenchmarkTargetKeyToFrameInAFlood(b *testing.B) {
	const word = "resume"
	u := inAFlood(b).presses("Ctrl-P").types("r").sees("› r ")
	var times []time.Duration
	pace := time.NewTicker(40 * time.Millisecond)
	defer pace.Stop()
	for range 96 {
		for i, key := range slices.Concat(strings.Split(word[1:], ""), slices.Repeat([]string{"Backspace"}, 5)) {
			<-pace.C
			typed := "› " + word[:min(i+2, 10-i)] + " "
			times = append(times, u.took(func() { u.presses(key) }, func(frame string) bool {
				return strings.Contains(frame, typed) && strings.Contains(frame, "of a build log, about as long as such lines are  ")
			}))
		}
	}
	b.ReportMetric(percentile(times, 50), "median-ms")
	b.ReportMetric(percentile(times, 99), "p99-ms")
}

// BenchmarkTargetKeyToFrameBesideAFlood edits the loop while its run prints out of sight.
func BenchmarkTargetKeyToFrameBesideAFlood(b *testing.B) {
	typeAway(b, inAFlood(b).presses("Alt-1"))
}

// editToGraph breaks and mends an edge, and times the mending, after which the loop is both checked and laid out.
func editToGraph(b *testing.B, lines int) float64 {
	const problem = "there is no node"
	u := sitDown(b, folder(b, map[string]string{"a.loop.yaml": longLoop(lines, "true")}))
	u.sees("□ ").presses("Down", "End")
	var times []time.Duration
	for range 21 {
		u.types("x").sees(problem)
		time.Sleep(100 * time.Millisecond)
		times = append(times, u.took(func() { u.presses("Backspace") }, func(frame string) bool { return !strings.Contains(frame, problem) }))
	}
	return percentile(times, 50)
}

func BenchmarkTargetEditToGraph(b *testing.B) {
	short, long := editToGraph(b, 2000), editToGraph(b, 20000)
	b.ReportMetric(short, "2000-lines-ms")
	b.ReportMetric(long, "20000-lines-ms")
	b.ReportMetric(long/short, "ratio")
}

func cpuTime(b *testing.B) time.Duration {
	var used syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &used))
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

func (u *user) framesDrawn() int {
	u.screen.mu.Lock()
	defer u.screen.mu.Unlock()
	return u.screen.frames
}

func leaveAlone(b *testing.B, u *user) {
	const length = 10 * time.Second
	time.Sleep(2 * time.Second)
	frames, used := u.framesDrawn(), cpuTime(b)
	time.Sleep(length)
	b.ReportMetric(float64(u.framesDrawn()-frames), "frames")
	b.ReportMetric(100*(cpuTime(b)-used).Seconds()/length.Seconds(), "cpu-%")
}

func BenchmarkTargetIdle(b *testing.B) {
	leaveAlone(b, sitDown(b, folder(b, map[string]string{"a.loop.yaml": gated("a")})))
}

func BenchmarkTargetIdleAtAGate(b *testing.B) {
	leaveAlone(b, sitDown(b, folder(b, map[string]string{"a.loop.yaml": gated("a")})).presses("F5").sees("Approve"))
}

func BenchmarkTargetOpenALongRun(b *testing.B) {
	dir := folder(b, map[string]string{"a.loop.yaml": `name: a
entry: again
nodes:
  again: { type: command, cmd: "true", max_visits: 10000, on_cap: end, on: { default: again } }
  end: { type: stop }
`})
	run := driven(b, begin(b, dir, "a.loop.yaml", "long"))
	var times []time.Duration
	for range 9 {
		start := time.Now()
		u := sitDownWith(b, Options{Path: dir, Run: run.Dir()}, 160, 48).sees("10000")
		times = append(times, time.Since(start))
		u.presses("Ctrl-Q")
		<-u.ended
	}
	b.ReportMetric(percentile(times, 50), "median-ms")
}

// keyOnALongLine types and erases at the end of a loop's comment of that many bytes, and returns the median time of a key.
func keyOnALongLine(b *testing.B, size int, first ...string) float64 {
	const word = "some word "
	u := sitDown(b, folder(b, map[string]string{"a.loop.yaml": "#" + strings.Repeat(word, size/len(word)) + "\n" + gated("a")}))
	u.sees("◇ ").presses(first...).presses("End").sees(fmt.Sprintf(" 1:%d ", size+2))
	var times []time.Duration
	for range 30 {
		for i, key := range []string{"x", "Backspace"} {
			time.Sleep(40 * time.Millisecond)
			times = append(times, u.took(func() { u.presses(key) }, having(fmt.Sprintf(" 1:%d ", size+3-i))))
		}
	}
	return percentile(times, 50)
}

func BenchmarkTargetKeyOnALongLine(b *testing.B) {
	for name, keys := range map[string][]string{"scrolled": {"Alt-z"}, "wrapped": nil} {
		b.Run(name, func(b *testing.B) {
			short, long := keyOnALongLine(b, 500_000, keys...), keyOnALongLine(b, 5_000_000, keys...)
			b.ReportMetric(short, "0.5-MB-ms")
			b.ReportMetric(long, "5-MB-ms")
			b.ReportMetric(long/short, "ratio")
		})
	}
}
