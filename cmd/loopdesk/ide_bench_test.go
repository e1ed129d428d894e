package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// commandGlyph marks a command node in the graph, and nothing else on the first screen.
const commandGlyph = "□"

// terminal is the IDE on a pseudo-terminal of 160×48.
type terminal struct {
	*os.File
	b   *testing.B
	ide *exec.Cmd
}

func openTerminal(b *testing.B, program, dir string) terminal {
	b.Helper()
	ide := cleanCommand(b, dir, program, "a.loop.yaml")
	file, err := pty.StartWithSize(ide, &pty.Winsize{Cols: 160, Rows: 48})
	if err != nil {
		b.Fatal(err)
	}
	return terminal{file, b, ide}
}

// await reads until the IDE has written a text.
func (t terminal) await(text string) {
	t.b.Helper()
	defer time.AfterFunc(time.Minute, func() { _ = t.ide.Process.Kill() }).Stop()
	var seen []byte
	for chunk := make([]byte, 1<<16); !bytes.Contains(seen, []byte(text)); {
		n, err := t.Read(chunk)
		if err != nil {
			t.b.Fatalf("no %q came: %v\n%q", text, err, seen)
		}
		seen = append(seen[max(len(seen)-len(chunk), 0):], chunk[:n]...)
	}
}

func (t terminal) send(keys string) {
	t.b.Helper()
	if _, err := t.WriteString(keys); err != nil {
		t.b.Fatal(err)
	}
}

// quit ends the IDE, and returns its peak resident size in MB.
func (t terminal) quit() float64 {
	t.b.Helper()
	defer func() { _ = t.Close() }()
	t.send("\x11")
	_, _ = io.Copy(io.Discard, t) // On Linux its end is an error.
	err := t.ide.Wait()
	usage, ok := t.ide.ProcessState.SysUsage().(*syscall.Rusage)
	if err != nil || !ok {
		t.b.Fatal("the IDE did not quit: ", err)
	}
	if runtime.GOOS == "darwin" {
		return float64(usage.Maxrss) / 1e6
	}
	return float64(usage.Maxrss) * 1024 / 1e6
}

func BenchmarkTargetFirstFrame(b *testing.B) {
	program, dir := built(b), b.TempDir()
	var nodes strings.Builder
	for i := range 199 {
		fmt.Fprintf(&nodes, "  n%d:\n    type: command\n    cmd: echo {{run_id}}\n    next: n%d\n", i, i+1)
	}
	writeIn(b, dir, "a.loop.yaml", "name: a\nentry: n0\ndefaults: {on_error: park}\nnodes:\n"+nodes.String()+"  n199: {type: stop}\n")
	idle := idleNode(b)
	var ide, node []time.Duration
	for range 31 {
		began := time.Now()
		t := openTerminal(b, program, dir)
		t.await(commandGlyph)
		ide = append(ide, time.Since(began))
		t.quit()
		node = append(node, timed(b, dir, idle...))
	}
	b.ReportMetric(medianMillis(ide), "ms")
	b.ReportMetric(medianMillis(node), "node-ms")
	b.ReportMetric(medianMillis(ide)/medianMillis(node), "x-node")
}

func BenchmarkTargetGigabyteInTheIDE(b *testing.B) {
	program, dir := built(b), b.TempDir()
	timed(b, dir, "sh", "-c", "seq -f 'line %.0f of a build log, about as long as such lines often are' 1000 > part; yes \"$(cat part)\" | head -c 1000000000 > log; sync")
	writeIn(b, dir, "a.loop.yaml", "name: a\nentry: a\nnodes:\n  a: {type: command, cmd: cat log, next: z}\n  z: {type: stop}\n")
	var ide, cat, tee []time.Duration
	var peak float64
	for range 5 {
		t := openTerminal(b, program, dir)
		t.await(commandGlyph)
		began := time.Now()
		t.send("\x1b[15~") // F5
		t.await("ended ok")
		ide = append(ide, time.Since(began))
		peak = max(peak, t.quit())
		timed(b, dir, "rm", "-r", filepath.Join(dir, ".loopdesk"))
		cat = append(cat, timed(b, dir, "sh", "-c", "cat log > copy"))
		timed(b, dir, "rm", "copy")
		tee = append(tee, timed(b, dir, "sh", "-c", "cat log | tee one > two"))
		timed(b, dir, "rm", "one", "two")
	}
	b.ReportMetric(medianMillis(ide), "ms")
	b.ReportMetric(medianMillis(ide)/medianMillis(cat), "x-cat")
	b.ReportMetric(medianMillis(ide)/medianMillis(tee), "x-tee")
	b.ReportMetric(peak, "peak-MB")
}
