// Package proc runs one child process, and stops all of its descendants when it ends.
package proc

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/panics"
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
	// Interrupt has a child that is stopped early get INT first, and a moment to exit by itself.
	Interrupt bool
	// Siblings may be shared by children that run at the same time, which makes ending each of them cheaper.
	Siblings *Siblings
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
	unlockThread := sync.OnceFunc(runtime.UnlockOSThread)
	defer unlockThread()
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return Result{}, errors.Join(startError(cmd, err), streams.finish())
	}
	streams.releaseChildEnds()
	if spec.Timeout > 0 {
		defer NewTimer(spec.Timeout, func() { cancel(errTimeout) }).Stop()
	}

	cause, fault := supervise(ctx, &processTree{mark: mark, leader: cmd.Process.Pid, began: began, siblings: cmp.Or(spec.Siblings, &Siblings{})}, spec.Interrupt)
	waitErr := cmd.Wait()
	unlockThread() // The wait for the pipes would otherwise put this thread to sleep and wake another.
	writeErr := streams.finish()
	if cmd.ProcessState == nil {
		return Result{}, waitErr
	}
	return result(cmd.ProcessState, cause, writeErr), errors.Join(writeErr, fault)
}

// supervise returns when the whole process tree has ended. If ctx stopped it early, it returns the cause. fault is a panic.
// It leaves the leader unreaped, so that no other process can reuse its process or group id in the meantime.
func supervise(ctx context.Context, tree *processTree, interrupt bool) (cause, fault error) {
	defer tree.siblings.add(tree.leader)()
	defer watchDriver(tree.leader, interrupt, tree.siblings)()
	ended := make(chan struct{})
	end := func() {
		defer close(ended)
		fault = panics.Catch(func() error {
			// A child that has exited keeps its result, even if this process was suspended and notices only now.
			if ctx.Err() != nil {
				if _, live := liveProcess(tree.leader); live {
					cause = context.Cause(ctx)
				}
			}
			if cause != nil && interrupt {
				tree.interrupt()
			}
			// A process that cannot be stopped, such as another user's, does not change the child's result.
			_ = tree.end()
			return nil
		})
		if fault != nil {
			tree.signal(nil, syscall.SIGKILL)
		}
	}
	stop := context.AfterFunc(ctx, end)
	awaitExit(tree.leader)
	if stop() {
		end()
	}
	<-ended
	return cause, fault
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
	return (&processTree{mark: markPrefixForTag(tag), siblings: &Siblings{}}).end()
}
