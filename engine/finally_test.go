package engine_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestAbortingAPausedRunRunsFinallyAndNotTheEditedCommand(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	l, diagnostics := loop.Parse(filepath.Join(dir, "a.loop.yaml"), []byte(`name: a
entry: work
finally: clean
nodes:
  work: { type: command, cmd: "true" }
  clean: { type: command, cmd: "echo {{status}} >> ran" }
`), loop.Options{})
	if l == nil {
		t.Fatal(diagnostics)
	}
	r, err := engine.Start(ctx, l, engine.StartOptions{WorkDir: dir, Paused: true})
	if err != nil {
		t.Fatal(err)
	}
	paused, driveErr := r.Drive(ctx, engine.DriveOptions{})
	_, editErr := r.Edit(ctx, paused, "echo edited >> ran")
	if _, err := r.Break(ctx, "clean"); err == nil {
		t.Error("the finally node took a breakpoint")
	}
	s, abortErr := r.Abort(ctx)
	ran, readErr := os.ReadFile(filepath.Join(dir, "ran"))
	if err := errors.Join(driveErr, editErr, abortErr, readErr); err != nil {
		t.Fatal(err)
	}
	if string(ran) != "aborted\n" || !s.Finished() {
		t.Errorf("the commands wrote %q, and the run is %s", ran, s.Phase())
	}
}
