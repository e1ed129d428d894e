package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/panics"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// interruptWait is how long a protocol has to end its turn before the program is ended.
const interruptWait = 2 * time.Second

// runLive launches the program once, talks to it until the turn is over, and ends it.
func runLive(ctx context.Context, c Call) (Result, error) {
	cli, err := liveLauncherFor(c)
	if err != nil {
		return Result{}, launchError{err}
	}
	if ctx.Err() != nil {
		return Result{Exit: exitStopped, Cancelled: true, Session: c.Session}, nil
	}
	raw, err := openRaw(c.RawPath)
	if err != nil {
		return Result{}, launchError{err}
	}
	defer func() { _ = raw.Close() }()
	spec, limitsCost := cli.processSpec(c)
	spec.Stdout, spec.Stderr = raw, c.Stderr
	program, err := startLive(spec, raw)
	if err != nil {
		return Result{}, launchError{err}
	}
	host := newLiveHost(c, cli.enforcesLevel, program.ended)
	host.callStopped = ctx.Done()
	protocol := cli.protocol(host.callForReader())

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stopWatching := watchLive(host, raw, cancel)
	outcome, fault := program.converse(ctx, protocol, host)
	cause := context.Cause(ctx)
	program.finish(ctx, c.Grace)
	claude, isClaude := protocol.(*claudeProtocol)
	if isClaude && fault == nil {
		fault = panics.Catch(claude.readRest)
	}
	watchErr := stopWatching()
	host.close()
	if program.err != nil && program.ran == (proc.Result{}) {
		return Result{}, launchError{fmt.Errorf("the agent %s: %w; install it, or correct its bin", c.Agent.Name, program.err)}
	}
	if saveErr := cmp.Or(watchErr, store.CheckRoom(raw), store.CheckRoom(c.Stderr)); saveErr != nil {
		fault = fmt.Errorf("the output cannot be saved: %w", saveErr)
	}

	result := liveResult(program.ran, cause, outcome.Failure == "")
	result.Session, result.Usage = c.Session, machine.Usage{CostUnknown: true}
	stopped := result.TimedOut || result.Cancelled
	if isClaude && fault == nil {
		if outcome.Failure != "" && claude.stream.failure == "" && !stopped {
			claude.stream.fail(outcome.Failure)
		}
		claude.stream.deniedTools = host.withoutAsked(claude.stream.deniedTools)
		err = claude.stream.fillResult(c, &result, stopped)
		result.AtCostLimit = limitsCost && claude.stream.atCostLimit
	} else {
		err = fillFromOutcome(c, &result, outcome, stopped)
		result.Warnings = append(result.Warnings, deniedWarning(c, host.denied)...)
	}
	err = cmp.Or(fault, err, readTextOutput(c, raw.Name(), false, &result))
	result.sessionLost = result.sessionLost || outcome.SessionLost && c.Session.ID != ""
	return result, err
}

// liveResult says how a live call ended. cause is why its turn was interrupted, if it was.
func liveResult(ran proc.Result, cause error, succeeded bool) Result {
	switch {
	case succeeded: // Its work is done and paid for, however the program ended afterwards.
		return Result{}
	case errors.Is(cause, errIdle), errors.Is(cause, errTimeout):
		return Result{Exit: exitTimeout, TimedOut: true}
	case cause != nil && !errors.Is(cause, errWaitingToRetry):
		return Result{Exit: exitStopped, Cancelled: true}
	case ran.Cancelled:
		return Result{Exit: 1}
	}
	return Result{Exit: cmp.Or(ran.Exit, 1)}
}

// fillFromOutcome copies what a protocol reported into the result, and writes the final answer to stdout.
func fillFromOutcome(c Call, r *Result, o live.Outcome, stopped bool) error {
	r.Failure, r.Limited, r.ResetAt = o.Failure, o.Limited, o.ResetAt
	r.Session.ID, r.Session.Dir = cmp.Or(o.Session.ID, r.Session.ID), cmp.Or(o.Session.Dir, sessionDir(c))
	if c.Agent.UsageFormat != agentlist.NoUsage {
		r.Usage, r.Metered = o.Usage, o.Metered
		r.Usage.Incomplete = o.Usage.Incomplete || stopped && !o.Metered
		r.Usage.CostUnknown = o.Usage.CostUnknown || stopped && !o.Metered
		r.Session.Total = cmp.Or(o.Session.Total, c.Session.Total)
	}
	if o.Failure != "" && !stopped {
		fmt.Fprintln(c.Log, "\n✗ "+o.Failure)
	}
	_, err := io.WriteString(c.Stdout, o.Answer)
	return err
}

// sessionDir returns the only folder in which the call's session can be resumed, or "" if any will do.
func sessionDir(c Call) string {
	if cli, _ := adapterForProgram(c.Agent); cli.sessionTiedToDir {
		return c.Spec.Dir
	}
	return ""
}

// sizeOf returns the size of a file, or zero if it cannot be read.
func sizeOf(file *os.File) int64 {
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}
