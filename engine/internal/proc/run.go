// Package proc runs one child process and leaves nothing of it behind.
package proc

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"syscall"
	"time"
)

const (
	exitTimeout = 124
	exitSignal  = 128 // plus the signal's number
)

// Spec says what to run.
type Spec struct {
	// Argv[0] is looked up on the PATH in Env, or on this process's if Env has none.
	Argv []string
	Dir  string
	// Env is the whole environment; Run adds PWD and its marker.
	Env []string
	// Stdin is at its end from the start if nil.
	Stdin io.Reader
	// An *os.File is handed to the child, any other writer is fed through a pipe, nil discards.
	Stdout, Stderr io.Writer
	// Timeout is unlimited if zero.
	Timeout time.Duration
	// Tag names the child and its descendants for Sweep. It is unique to a run folder and visit.
	Tag string
}

// Result says how the child ended.
type Result struct {
	// Exit is 128 plus the signal if the child was killed, 124 after a timeout, never 0 if cancelled.
	Exit                int
	TimedOut, Cancelled bool
}

var errTimeout = errors.New("timed out")

// Run runs the child in a session of its own, without a terminal, and returns once it and its
// descendants are gone. It fails only if the child cannot start or its output cannot be written.
func Run(ctx context.Context, spec Spec) (Result, error) {
	if ctx.Err() != nil {
		return Result{Exit: exitSignal + int(syscall.SIGTERM), Cancelled: true}, nil
	}
	mark := newMark(spec.Tag)
	cmd, err := command(spec, mark)
	if err != nil {
		return Result{}, err
	}
	ctx, interrupt := context.WithCancelCause(ctx)
	defer interrupt(nil)
	streams, err := connect(cmd, spec, interrupt)
	if err != nil {
		return Result{}, errors.Join(err, streams.finish())
	}

	// The parent-death signal fires when the starting thread ends, so that thread must outlive the child.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return Result{}, errors.Join(startError(cmd, err), streams.finish())
	}
	streams.releaseChildEnds()
	if spec.Timeout > 0 {
		defer time.AfterFunc(spec.Timeout, func() { interrupt(errTimeout) }).Stop()
	}

	cause := supervise(ctx, &family{mark: mark, leader: cmd.Process.Pid, began: began})
	waitErr := cmd.Wait()
	writeErr := streams.finish()
	if cmd.ProcessState == nil {
		return Result{}, waitErr
	}
	return result(cmd.ProcessState, cause, writeErr), writeErr
}

// supervise returns when the whole family has ended, with the reason if it was cut short.
// The leader is left unreaped, so that its id and its group's cannot pass to a stranger meanwhile.
func supervise(ctx context.Context, f *family) error {
	defer watchDriver(f.leader)()
	ended := make(chan struct{})
	end := func() {
		// What cannot be ended, such as another user's process, does not change the child's result.
		_ = f.end()
		close(ended)
	}
	stop := context.AfterFunc(ctx, end)
	awaitExit(f.leader)
	if stop() {
		end()
		return nil
	}
	<-ended
	return context.Cause(ctx)
}

func result(state *os.ProcessState, cause, writeErr error) Result {
	if errors.Is(cause, errTimeout) {
		return Result{Exit: exitTimeout, TimedOut: true}
	}
	r := Result{Exit: state.ExitCode(), Cancelled: cause != nil && !errors.Is(writeErr, cause)}
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		r.Exit = exitSignal + int(status.Signal())
	}
	if cause != nil && r.Exit == 0 {
		// Some agents answer TERM with exit 0, though their work is not done.
		r.Exit = exitSignal + int(syscall.SIGTERM)
	}
	return r
}

// Sweep ends whatever a driver that died left running under the tag.
func Sweep(tag string) error {
	return (&family{mark: tagMark(tag)}).end()
}
