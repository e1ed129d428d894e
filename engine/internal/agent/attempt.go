package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

const (
	exitTimeout      = 124
	exitStopped      = 143     // as a shell reports a process that got TERM
	failureTailBytes = 8 << 10 // bytes at the end of an output that are kept as the failure message
	sessionTailBytes = 4 << 20 // bytes at the end of an output that session_id_regex searches
)

// runOnce launches the program once and waits for it to end.
func runOnce(ctx context.Context, c Call) (Result, error) {
	c.Prompt, c.Live = c.FullPrompt(c.resumes()), c.Live || serversNeedLive(c.Agent, len(c.Setup.servers))
	options, err := newOptions(c)
	defer func() { _ = os.RemoveAll(options.dir) }()
	if err != nil {
		return Result{}, launchError{fmt.Errorf("the agent %s: %w", c.Agent.Name, err)}
	}
	c.options, c.Spec.Env = options, slices.Concat(c.Spec.Env, options.env)
	if cli, _ := adapterForProgram(c.Agent); cli.refusesIgnoredFiles && c.permissionLevel() == "read" && c.Agent.NewArgs == nil {
		err := copyNamedFiles(&c)
		defer func() { _ = os.RemoveAll(c.copiesDir) }()
		if err != nil {
			return Result{}, launchError{fmt.Errorf("the files that the prompt names cannot be copied for %s: %w", c.Agent.Name, err)}
		}
	}
	if c.Live {
		return runLive(ctx, c)
	}
	spec, limitsCost, err := processSpec(c)
	if err != nil {
		return Result{}, launchError{err}
	}
	// The program writes to files, since several CLIs cut their output short on a slow pipe.
	raw, stream, meter := c.Stdout, newStream(c), newMeter(c)
	if stream != nil {
		raw, err = openRaw(c.RawPath)
		if err != nil {
			return Result{}, launchError{err}
		}
		defer func() { _ = raw.Close() }()
		spec.Interrupt = stream.reader.reportsOnInterrupt
	}
	spec.Stdout, spec.Stderr = raw, c.Stderr
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	launched := ctx.Err() == nil
	stopFollowing := followOutput(c, raw, stream, meter, cancel)
	ran, err := proc.Run(ctx, spec)
	followErr := stopFollowing()
	if err != nil && ran == (proc.Result{}) {
		return Result{}, launchError{fmt.Errorf("the agent %s: %w; install it, or correct its bin", c.Agent.Name, err)}
	}
	if saveErr := cmp.Or(followErr, store.CheckRoom(raw), store.CheckRoom(c.Stderr)); saveErr != nil {
		err = fmt.Errorf("the output cannot be saved: %w", saveErr)
	}

	result := resultOf(ran, context.Cause(ctx), stream != nil && stream.succeeded)
	result.Session, result.Usage = c.Session, machine.Usage{CostUnknown: true}
	stopped := launched && (result.TimedOut || result.Cancelled)
	if stream != nil {
		err = cmp.Or(err, stream.fillResult(c, &result, stopped))
		result.AtCostLimit = limitsCost && stream.atCostLimit
	} else if meter != nil {
		meter.fillResult(c, &result, stopped)
		result.AtCostLimit = limitsCost && meter.events.atCostLimit
	}
	return result, cmp.Or(err, readTextOutput(c, raw.Name(), stream == nil, &result))
}

// resultOf says how a program ended. cause is why it was stopped, if it was.
func resultOf(ran proc.Result, cause error, turnSucceeded bool) Result {
	switch {
	case !ran.Cancelled:
	case turnSucceeded: // Its work is done and paid for, whatever stopped it afterwards.
		return Result{}
	case errors.Is(cause, errIdle):
		return Result{Exit: exitTimeout, TimedOut: true}
	case errors.Is(cause, errRunningAfterTurn), errors.Is(cause, errWaitingToRetry):
		return Result{Exit: 1}
	}
	return Result{Exit: ran.Exit, TimedOut: ran.TimedOut, Cancelled: ran.Cancelled}
}

// readTextOutput takes the failure message and the session_id_regex match from the text that a call printed.
func readTextOutput(c Call, rawPath string, plain bool, result *Result) error {
	stdout, outErr := store.Tail(rawPath, sessionTailBytes)
	stderr, errErr := store.Tail(c.Stderr.Name(), sessionTailBytes)
	if err := errors.Join(outErr, errErr); err != nil {
		return err
	}
	lastBytes := func(data []byte) string { return string(data[max(len(data)-failureTailBytes, 0):]) }
	if result.Exit != 0 {
		if plain {
			result.Failure = lastBytes(stdout)
		}
		result.Failure += "\n" + lastBytes(stderr)
		result.sessionLost = c.Session.ID != "" && result.Usage.Tokens() == 0 && mentionsUnknownSession(result.Failure)
	}
	if c.Agent.SessionID == nil {
		return nil
	}
	for _, text := range [][]byte{stdout, stderr} {
		match, err := c.Agent.SessionID.Find(string(text))
		if err != nil {
			result.Warnings = append(result.Warnings, "session_id_regex: "+err.Error())
		}
		if match != nil {
			result.Session.ID = match[min(1, len(match)-1)]
			break
		}
	}
	return nil
}

// fillResult copies what the events reported into the result, and writes the final answer to stdout.
// stopped says that the program did not end by itself.
func (s *stream) fillResult(c Call, r *Result, stopped bool) error {
	r.Failure, r.Limited, r.ResetAt, r.Responded = s.failure, s.limited, s.resetAt, s.modelResponded
	if s.session != "" && s.session != c.Session.ID {
		r.sessionLost = c.Session.ID != "" && s.reader.newIDMeansLostSession
		r.Session.ID = s.session
	}
	if s.reader.sessionTiedToDir {
		r.Session.Dir = c.Spec.Dir
	}
	s.fillUsage(c, r, stopped)
	if r.Exit == 0 && !s.succeeded {
		r.Exit = 1
		if s.failure == "" {
			fmt.Fprintln(c.Log, "\n[loopdesk] the agent exited without finishing its turn")
		}
	}
	r.Warnings = append(r.Warnings, s.warnings...)
	r.Warnings = append(r.Warnings, deniedWarning(c, s.deniedTools)...)
	_, err := c.Stdout.WriteString(s.answer.String())
	return err
}

// fillUsage copies the tokens and the cost that the events reported into the result.
func (s *stream) fillUsage(c Call, r *Result, stopped bool) {
	if c.Agent.UsageFormat != agentlist.NoUsage {
		r.Usage, r.Metered = s.usage, s.tokensReported
		unreported := !s.usageFinal && (s.modelResponded || stopped)
		r.Usage.Incomplete = s.usage.Incomplete || unreported || stopped && !s.turnEnded
		r.Usage.CostUnknown = r.Usage.Incomplete || !s.costReported && (s.usage.Tokens() > 0 || s.modelResponded)
		r.Session.Total = cmp.Or(s.total, c.Session.Total)
	}
}

// deniedWarning returns the warning about the tools that an agent was not allowed to use, if there are any.
func deniedWarning(c Call, tools []string) []string {
	if len(tools) == 0 {
		return nil
	}
	names := strings.Join(slices.Compact(slices.Sorted(slices.Values(tools))), ", ")
	return []string{fmt.Sprintf("%s was denied the use of %s; raise its permissions if it needs them", c.Agent.Name, names)}
}
