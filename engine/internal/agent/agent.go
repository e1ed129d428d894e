// Package agent runs one call of an agent CLI and reads what it prints.
package agent

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Call is one prompt for an agent.
type Call struct {
	Agent       *loop.Agent
	Model       string
	Permissions string
	Prompt      string
	Session     machine.Session // with no ID for a new one
	RunDir      string
	Writes      bool // it must be able to write into RunDir, whatever its permissions
	Title       string
	Value       func(*loop.Ref) (string, error) // the other placeholders of a declared argv
	Spec        proc.Spec                       // with Dir, Env, Timeout and Tag set
	IdleTimeout time.Duration
	Grace       time.Duration // how long the program may stay after its closing event

	Log            io.Writer // for output that a person reads
	Stdout, Stderr *os.File  // of a parsed stream, Stdout gets only the final answer
	RawPath        string    // where a parsed stream itself goes
}

// Result is what a call came to.
type Result struct {
	Exit                int
	TimedOut, Cancelled bool
	Usage               machine.Usage   // this call's share
	Metered             bool            // usage was read, so no tokens means that none were used
	Session             machine.Session // with no ID if there is none to go on with
	Warnings            []string
	Failure             string    // the program's own words for what went wrong
	Limited             bool      // an event of the stream reported a rate limit
	ResetAt             time.Time // when that limit lifts, if the event said

	lost bool // the agent did not know the session
}

// Run makes the call. It fails only if the program cannot be launched or its output cannot be kept.
func Run(ctx context.Context, c Call) (Result, error) {
	if began := c.Session.Dir; c.Session.ID != "" && began != "" && began != c.Spec.Dir {
		warning := fmt.Sprintf("%s can resume the session %s only in %s, so it was started afresh", c.Agent.Name, c.Session.Name, began)
		c.Session = machine.Session{}
		result, err := attempt(ctx, c)
		result.Warnings = append(result.Warnings, warning)
		return result, err
	}
	result, err := attempt(ctx, c)
	if err != nil || !result.lost || result.Cancelled {
		return result, err
	}
	warning := fmt.Sprintf("%s no longer knows the session %s, so it was started afresh", c.Agent.Name, c.Session.Name)
	if result.Exit != 0 {
		fmt.Fprintf(c.Log, "\n[loopdesk] %s\n", warning)
		if err := errors.Join(empty(c.Stdout), empty(c.Stderr)); err != nil {
			return result, err
		}
		c.Session = machine.Session{}
		result, err = attempt(ctx, c)
	}
	result.Warnings = append(result.Warnings, warning)
	return result, err
}

func empty(f *os.File) error {
	_, err := f.Seek(0, io.SeekStart)
	return errors.Join(err, f.Truncate(0))
}
