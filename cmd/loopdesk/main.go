// Loopdesk is a terminal IDE and a runner for agent loops.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
)

// The exit codes.
const (
	exitUsage       = 1
	exitRefused     = 2
	exitWaits       = 3
	exitEndedBadly  = 4
	exitInterrupted = 130
)

func main() {
	delayFirstCollection()
	// Catch SIGPIPE, so that a closed pipe on stdout does not kill the run.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	root := newRoot()
	args := asRun(root, os.Args[1:])
	root.SetArgs(args)
	ctx, stop := context.Background(), func() {}
	if cmd, _, _ := root.Find(args); !onlyComputes(cmd.Name()) {
		ctx, stop = signal.NotifyContext(ctx, stopSignals()...)
	}
	err := root.ExecuteContext(ctx)
	stop()
	os.Exit(report(err))
}

// onlyComputes reports whether a command starts no process and writes no file. It has nothing to clean up, so a
// signal may end it at once.
func onlyComputes(command string) bool {
	return slices.Contains([]string{"check", "compile", "graph", "schema", "test"}, command)
}

// stopSignals returns the signals that stop a run and leave it resumable.
// A signal that was ignored at startup, as under nohup, stays ignored.
func stopSignals() []os.Signal {
	signals := []os.Signal{syscall.SIGTERM}
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGHUP} {
		if !signal.Ignored(s) {
			signals = append(signals, s)
		}
	}
	return signals
}

// exit is an error that only sets the exit code. A command returns it after printing its own message.
type exit int

func (e exit) Error() string { return fmt.Sprintf("exit %d", int(e)) }

func usage(message string) error { return protocol.UsageError(message) }

// report prints an error and returns its exit code.
func report(err error) int {
	var code exit
	switch {
	case err == nil:
		return 0
	case errors.As(err, &code):
		return int(code)
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	}
	message := "loopdesk: " + err.Error()
	if errors.As(err, new(protocol.ListError)) {
		message = err.Error()
	}
	fmt.Fprintln(stream.Safe(os.Stderr), message)
	if protocol.IsUsage(err) {
		return exitUsage
	}
	return exitRefused
}
