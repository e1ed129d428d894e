package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// desk is a folder in which a test runs loopdesk as a process, on a PATH that has no agent.
type desk struct {
	*testing.T
	dir string
}

func newDesk(t *testing.T) desk {
	d := desk{t, t.TempDir()}
	d.must(linkTools(d.path(".tools")))
	return d
}

func (d desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d desk) read(name string) string {
	d.Helper()
	data, err := os.ReadFile(d.path(name))
	d.must(err)
	return string(data)
}

func (d desk) write(name, text string) {
	d.Helper()
	d.must(os.WriteFile(d.path(name), []byte(text), 0o600))
}

// command returns a call of one of the desk's tools, and where its output will be.
func (d desk) command(tool string, args ...string) (*exec.Cmd, *bytes.Buffer) {
	cmd, out := exec.Command(d.path(".tools/"+tool), args...), &bytes.Buffer{}
	cmd.Dir, cmd.Stdout, cmd.Stderr = d.dir, out, out
	cmd.Env = []string{"PATH=" + d.path(".tools"), "HOME=" + d.dir, "GORACE=atexit_sleep_ms=0"}
	return cmd, out
}

// exits runs a line of shell, and wants that exit code and those words in its output.
func (d desk) exits(code int, line string, words ...string) {
	d.Helper()
	cmd, out := d.command("sh", "-c", line)
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != code {
		d.Fatalf("%s: %v, want exit %d\n%.2000s", line, err, code, out)
	}
	for _, word := range words {
		if !strings.Contains(out.String(), word) {
			d.Errorf("%s: no %q in\n%.2000s", line, word, out)
		}
	}
}

// numbered repeats a format, which gets its place from 0 and the place after it.
func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}
