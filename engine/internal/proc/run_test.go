package proc

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func shell(tb testing.TB, script string) Spec {
	dir := tb.TempDir()
	return Spec{Argv: []string{"sh", "-c", script}, Dir: dir, Env: os.Environ(), Tag: dir}
}

func mustRun(t *testing.T, spec Spec, want Result) {
	t.Helper()
	if got, err := Run(t.Context(), spec); err != nil || got != want {
		t.Errorf("Run = %+v, %v; want %+v", got, err, want)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestExitAndOutput(t *testing.T) {
	for _, c := range []struct {
		script, output string
		exit           int
	}{
		{"echo a; echo b >&2; echo c >/dev/stderr; exit 3", "a\nb\nc\n", 3},
		{"kill -KILL $$", "", 137},
		{"cat; echo read to the end", "read to the end\n", 0},
		{"(: </dev/tty) 2>/dev/null || echo no terminal", "no terminal\n", 0},
	} {
		var out bytes.Buffer
		spec := shell(t, c.script)
		spec.Stdout, spec.Stderr = &out, &out
		mustRun(t, spec, Result{Exit: c.exit})
		if out.String() != c.output {
			t.Errorf("%s printed %q", c.script, &out)
		}
	}
}

func TestPWDFollowsDir(t *testing.T) {
	var out bytes.Buffer
	dir := t.TempDir()
	mustRun(t, Spec{Argv: []string{"printenv", "PWD"}, Dir: dir, Env: []string{"PWD=/stale"}, Stdout: &out}, Result{})
	if out.String() != dir+"\n" {
		t.Errorf("PWD = %q", &out)
	}
}

func TestLargePromptArrivesWhole(t *testing.T) {
	prompt := strings.Repeat("語x", 1<<19)
	var out bytes.Buffer
	spec := shell(t, "cat")
	spec.Stdin, spec.Stdout = strings.NewReader(prompt), &out
	mustRun(t, spec, Result{})
	if out.String() != prompt {
		t.Errorf("%d of %d bytes arrived", out.Len(), len(prompt))
	}
	spec = shell(t, "exit 0")
	spec.Stdin = strings.NewReader(prompt)
	mustRun(t, spec, Result{})
}

func TestLineOf70MB(t *testing.T) {
	total := 0
	spec := shell(t, "head -c 70000000 /dev/zero")
	spec.Stdout = writerFunc(func(p []byte) (int, error) { total += len(p); return len(p), nil })
	mustRun(t, spec, Result{})
	if total != 70_000_000 {
		t.Errorf("%d bytes arrived", total)
	}
}

func TestFileIsHandedOver(t *testing.T) {
	spec := shell(t, "test -f /dev/fd/1")
	file, err := os.Create(filepath.Join(spec.Dir, "out"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	spec.Stdout = file
	mustRun(t, spec, Result{})
}

func TestPipeHeldOpenIsDrained(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = r.Close(), w.Close() }()
	_, writeErr := w.WriteString("last words")
	var out bytes.Buffer
	if err := errors.Join(writeErr, r.SetReadDeadline(time.Now()), copyPipe(&out, r)); err != nil || out.String() != "last words" {
		t.Errorf("copied %q, %v", &out, err)
	}
}

func TestFullDiskEndsTheChild(t *testing.T) {
	spec := shell(t, "echo x; sleep 300")
	spec.Stdout = writerFunc(func([]byte) (int, error) { return 0, syscall.ENOSPC })
	if got, err := Run(t.Context(), spec); !errors.Is(err, syscall.ENOSPC) || got != (Result{Exit: 143}) {
		t.Errorf("Run = %+v, %v", got, err)
	}
}

func TestCannotStart(t *testing.T) {
	spec := shell(t, "exit 0")
	spec.Env = []string{"PATH=" + spec.Dir}
	if _, err := Run(t.Context(), spec); !errors.Is(err, exec.ErrNotFound) {
		t.Errorf("a program that is not on the child's PATH: %v", err)
	}
	spec = shell(t, "exit 0")
	spec.Dir, spec.Stdout = filepath.Join(spec.Dir, "gone"), io.Discard
	if _, err := Run(t.Context(), spec); err == nil || !strings.Contains(err.Error(), "working directory "+spec.Dir) {
		t.Errorf("a missing folder: %v", err)
	}
}

func TestNothingStartsOnceCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	spec := shell(t, ": >ran")
	got, err := Run(ctx, spec)
	if _, statErr := os.Stat(filepath.Join(spec.Dir, "ran")); err != nil || !got.Cancelled || statErr == nil {
		t.Errorf("Run = %+v, %v; the file: %v", got, err, statErr)
	}
}

func BenchmarkRun(b *testing.B) {
	spec := shell(b, "/bin/true")
	spec.Stdout, spec.Stderr = &bytes.Buffer{}, &bytes.Buffer{}
	for b.Loop() {
		if _, err := Run(b.Context(), spec); err != nil {
			b.Fatal(err)
		}
	}
}
