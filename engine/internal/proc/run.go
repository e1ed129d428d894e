// Package proc runs one child process, and stops all of its descendants when it ends.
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
	// If Stdin is nil, the child reads end-of-file at once.
	Stdin io.Reader
	// An *os.File is passed to the child directly, any other writer is fed through a pipe, and nil discards the output.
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
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	streams, err := connect(cmd, spec, cancel)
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
		defer time.AfterFunc(spec.Timeout, func() { cancel(errTimeout) }).Stop()
	}

	cause := supervise(ctx, &processTree{mark: mark, leader: cmd.Process.Pid, began: began})
	waitErr := cmd.Wait()
	writeErr := streams.finish()
	if cmd.ProcessState == nil {
		return Result{}, waitErr
	}
	return result(cmd.ProcessState, cause, writeErr), writeErr
}

// supervise returns when the whole process tree has ended. If ctx stopped it early, it returns the cause.
// It leaves the leader unreaped, so that no other process can reuse its process or group id in the meantime.
func supervise(ctx context.Context, tree *processTree) error {
	defer watchDriver(tree.leader)()
	ended := make(chan struct{})
	end := func() {
		// A process that cannot be stopped, such as another user's, does not change the child's result.
		_ = tree.end()
		close(ended)
	}
	stop := context.AfterFunc(ctx, end)
	awaitExit(tree.leader)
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

// Sweep stops the processes with that tag that a dead driver left running.
func Sweep(tag string) error {
	return (&processTree{mark: markPrefixForTag(tag)}).end()
}
