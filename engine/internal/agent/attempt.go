package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

const (
	exitTimeout = 124
	failureTail = 8 << 10 // of an output, to look for the words of a failure
	sessionTail = 4 << 20 // of an output, to look for session_id_regex
)

func attempt(ctx context.Context, c Call) (Result, error) {
	spec, err := launch(c)
	if err != nil {
		return Result{}, err
	}
	// The program writes to files, since several CLIs cut their output short on a slow pipe.
	raw, stream := c.Stdout, newStream(c)
	if stream != nil {
		raw, err = store.Open(c.RawPath, os.O_TRUNC)
		if err != nil {
			return Result{}, err
		}
		defer func() { _ = raw.Close() }()
	}
	spec.Stdout, spec.Stderr = raw, c.Stderr
	ctx, cut := context.WithCancelCause(ctx)
	defer cut(nil)
	stopTail := tail(c, raw, stream, cut)
	ran, err := proc.Run(ctx, spec)
	if tailErr := stopTail(); err != nil {
		return Result{}, fmt.Errorf("the agent %s: %w; install it, or correct its bin", c.Agent.Name, err)
	} else if err := cmp.Or(tailErr, store.CheckRoom(raw), store.CheckRoom(c.Stderr)); err != nil {
		return Result{}, fmt.Errorf("the output cannot be kept: %w", err)
	}
	result := Result{Exit: ran.Exit, TimedOut: ran.TimedOut, Cancelled: ran.Cancelled, Session: c.Session, Usage: machine.Usage{CostUnknown: true}}
	switch cause := context.Cause(ctx); {
	case !ran.Cancelled:
	case errors.Is(cause, errIdle):
		result.Exit, result.TimedOut, result.Cancelled = exitTimeout, true, false
	case errors.Is(cause, errLingers):
		result.Exit, result.Cancelled = 0, false
	case errors.Is(cause, errAsleep):
		result.Exit, result.Cancelled = 1, false
	}
	if stream != nil {
		err = stream.conclude(c, &result)
	}
	return result, errors.Join(err, readOutput(c, raw.Name(), stream == nil, &result))
}

// readOutput takes from the plain text of a call what no stream told.
func readOutput(c Call, rawPath string, plain bool, result *Result) error {
	stdout, outErr := store.Tail(rawPath, sessionTail)
	stderr, errErr := store.Tail(c.Stderr.Name(), sessionTail)
	if err := errors.Join(outErr, errErr); err != nil {
		return err
	}
	end := func(data []byte) string { return string(data[max(len(data)-failureTail, 0):]) }
	if result.Exit != 0 {
		if plain {
			result.Failure = end(stdout)
		}
		result.Failure += "\n" + end(stderr)
		forgotten := regexp.MustCompile(`No conversation found with session|no rollout found for thread|Session not found|Error resuming session`)
		result.lost = c.Session.ID != "" && result.Usage.Tokens() == 0 && forgotten.MatchString(result.Failure)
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

// conclude puts what the stream told into the result, and its final answer into stdout.
func (s *stream) conclude(c Call, r *Result) error {
	r.Failure, r.Limited, r.ResetAt = s.failure, s.limited, s.resetAt
	if s.session != "" && s.session != c.Session.ID {
		// Codex takes an id that it cannot read for the start of a new session.
		r.lost = c.Session.ID != "" && s.parser == codexParser
		r.Session.ID = s.session
	}
	if s.parser == opencodeParser { // it hangs on a resume in another folder
		r.Session.Dir = c.Spec.Dir
	}
	if c.Agent.UsageFormat != "none" {
		r.Usage, r.Metered = s.usage, s.metered
		r.Usage.CostUnknown = !s.priced && (s.usage.Tokens() > 0 || s.worked)
		r.Session.Total = cmp.Or(s.total, c.Session.Total)
	}
	if r.Exit == 0 && !s.finished {
		r.Exit = 1
		if s.failure == "" {
			fmt.Fprintln(c.Log, "\n[loopdesk] the agent exited without finishing its turn")
		}
	}
	if len(s.denied) > 0 {
		slices.Sort(s.denied)
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s was denied the use of %s; raise its permissions if it needs them",
			c.Agent.Name, strings.Join(slices.Compact(s.denied), ", ")))
	}
	_, err := c.Stdout.WriteString(s.answer.String())
	return err
}
