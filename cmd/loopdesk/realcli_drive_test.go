//go:build realcli

package main

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/mockmodel"
	"github.com/loopdesk/loopdesk/engine"
)

const realRunID = "real-run"

// A realDriver is a loopdesk process that drives the run.
type realDriver struct {
	process *os.Process
	done    chan struct{}
	output  strings.Builder // It is read only after done is closed, and so is err.
	err     error
}

func (c *realCLI) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *realCLI) write(path, text string) {
	c.must(os.MkdirAll(filepath.Dir(path), 0o700))
	c.must(os.WriteFile(path, []byte(text), 0o600))
}

// file returns the text of a file in the project, or nothing if there is none.
func (c *realCLI) file(name string) string {
	data, _ := os.ReadFile(filepath.Join(c.dir, name))
	return strings.TrimSpace(string(data))
}

// runFile is like file, for the run's folder.
func (c *realCLI) runFile(name string) string {
	return c.file(filepath.Join(engine.DefaultRunsDir, realRunID, name))
}

func (c *realCLI) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "loopdesk", args...)
	cmd.Dir, cmd.Env = c.dir, c.env
	// A driver that is asked to stop ends its agent first.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 15 * time.Second
	return cmd
}

// loopdesk runs a command that must succeed, and returns its output.
func (c *realCLI) loopdesk(args ...string) string {
	c.Helper()
	out, err := c.command(c.Context(), args...).CombinedOutput()
	if err != nil {
		c.Fatalf("loopdesk %s: %v\n%s", args, err, out)
	}
	return string(out)
}

// start begins a run of the loop.
func (c *realCLI) start(loop string) *realDriver {
	c.write(c.dir+"/a.loop.yaml", loop)
	return c.drive("run", "a.loop.yaml", "--run-id", realRunID)
}

func (c *realCLI) drive(args ...string) *realDriver {
	ctx, cancel := context.WithTimeout(c.Context(), 5*time.Minute)
	d := &realDriver{done: make(chan struct{})}
	cmd := c.command(ctx, args...)
	cmd.Stdout, cmd.Stderr = &d.output, &d.output
	c.must(cmd.Start())
	d.process = cmd.Process
	go func() {
		defer cancel()
		d.err = cmd.Wait()
		close(d.done)
	}()
	c.Cleanup(func() {
		<-d.done
		if c.Failed() {
			c.Logf("loopdesk %s printed:\n%s", args, &d.output)
		}
	})
	return d
}

// await waits, for at most a minute, for something that must happen before the driver leaves.
func (c *realCLI) await(d *realDriver, what string, happened func() bool) {
	c.Helper()
	deadline := time.After(time.Minute)
	for !happened() {
		select {
		case <-d.done:
			if !happened() {
				c.Fatalf("the driver left before %s", what)
			}
		case <-deadline:
			c.Fatalf("a minute passed before %s", what)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// finish waits for the run to succeed, and returns its state.
func (c *realCLI) finish(d *realDriver) engine.Snapshot {
	c.Helper()
	<-d.done
	c.must(d.err)
	return c.snapshot()
}

func (c *realCLI) snapshot() engine.Snapshot {
	r, err := engine.Open(realRunID, filepath.Join(c.dir, engine.DefaultRunsDir))
	c.must(err)
	s, err := r.Snapshot()
	c.must(err)
	return s
}

// awaitNeed waits until the run has a need of the kind whose text holds the words.
func (c *realCLI) awaitNeed(d *realDriver, kind, words string) {
	c.Helper()
	c.await(d, "the first model call", func() bool { return len(c.model.Requests()) > 0 })
	c.await(d, "a "+kind+" about "+words, func() bool {
		var needs []engine.Need
		c.must(json.Unmarshal([]byte(c.loopdesk("needs", realRunID, "--json")), &needs))
		return slices.ContainsFunc(needs, func(n engine.Need) bool { return string(n.Kind) == kind && strings.Contains(n.Text, words) })
	})
}

// wantHeard checks that one request to the model held all the texts, and so that they were in one conversation.
func (c *realCLI) wantHeard(texts ...string) {
	c.Helper()
	if !slices.ContainsFunc(c.model.Requests(), func(r mockmodel.Request) bool {
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(r.Body, text) })
	}) {
		c.Errorf("no request to the model held all of %q", texts)
	}
}

// withEachCLI runs a case with each of the named CLIs in turn, or with all four.
func withEachCLI(t *testing.T, test func(*realCLI), names ...string) {
	if len(names) == 0 {
		names = []string{"claude", "codex", "opencode", "gemini"}
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) { test(newRealCLI(t, name)) })
	}
}
