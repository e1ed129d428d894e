// Package agent runs one call of an agent CLI and reads what it prints.
//
// Everything that is particular to one CLI is in its adapter, in the file named after it. To add a CLI,
// write such a file, list it in adapters, and give it a row in package agentlist. Its two-way launch is
// in NAME_live.go, and is listed in liveLaunchers. NAME_setup.go gives it a system text, tools, servers and a schema.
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
	"github.com/loopdesk/loopdesk/engine/internal/budget"
	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Call is one prompt for an agent.
type Call struct {
	Agent       *loop.Agent
	Model       string
	Permissions string
	Prompt      string
	Preamble    string          // goes before the prompt if the call starts a session
	WholePrompt string          // replaces a Prompt that only follows up, if the session turns out to be lost
	Session     machine.Session // the session to resume; an empty ID starts a new one
	Setup       Setup
	RunDir      string
	Writes      bool   // the agent must be able to write into RunDir, whatever its permissions
	Document    string // the file in RunDir that the agent is to write, if any
	Title       string
	Value       func(*loop.Ref) (string, error) // resolves placeholders in declared arguments, other than prompt and session_id
	Spec        proc.Spec                       // the caller sets Dir, Env, Timeout and Tag
	IdleTimeout time.Duration
	Grace       time.Duration // how long the program may keep running silently after its turn has ended

	Log            io.Writer // receives output for a person to read
	Stdout, Stderr *os.File  // if the program prints events, Stdout receives only the final answer
	RawPath        string    // the file that receives the events themselves

	Account   *budget.Account       // is told the usage as the events report it; may be nil
	OnSession func(machine.Session) // is told of a new session as soon as its id is known; may be nil

	Live   bool        // the call uses the agent's two-way protocol
	CanAsk bool        // the agent may put questions to a person
	Person live.Person // is set for a live call that a person can talk to

	MessageIntro string // is put before each message that a live agent gets
	// Transcript is told each entry of the conversation; may be nil.
	Transcript func(transcript.Entry)

	options   options // Setup, as the CLI takes it
	copiesDir string  // holds copies of the files of RunDir that the prompt names
}

// Result is the outcome of a call.
type Result struct {
	Exit                int
	TimedOut, Cancelled bool
	Usage               machine.Usage   // of this call alone
	Metered             bool            // usage was reported, so zero tokens means that none were used
	Session             machine.Session // its ID is empty if there is no session to resume
	Warnings            []string
	Failure             string    // the error message that the program printed
	Limited             bool      // an event reported a rate limit
	ResetAt             time.Time // when that limit lifts, if the event said so

	Responded   bool // the model has begun to answer, so it has the prompt
	AtCostLimit bool // the program stopped by itself at the cost that Account allowed

	sessionLost bool // the agent could not find the session to resume
}

// ErrNotLaunched matches the errors of Run after which nothing was spent.
var ErrNotLaunched = errors.New("the agent was not launched")

// launchError is an error that ErrNotLaunched matches.
type launchError struct{ error }

func (e launchError) Is(target error) bool { return target == ErrNotLaunched }
func (e launchError) Unwrap() error        { return e.error }

// ReportsCost reports whether the call's output says what it costs.
func (c Call) ReportsCost() bool {
	cli, parsed := adapterForOutput(c.Agent)
	if !parsed {
		cli, _ = adapterForUsage(c.Agent)
	}
	return cli.reportsCost && c.Agent.UsageFormat != agentlist.NoUsage
}

// Run makes the call, and starts a new session if the given one cannot be resumed.
// It fails only if the program cannot be launched or its output cannot be saved.
func Run(ctx context.Context, c Call) (Result, error) {
	if sessionDir := c.Session.Dir; c.Session.ID != "" && sessionDir != "" && sessionDir != c.Spec.Dir {
		warning := fmt.Sprintf("%s can resume the session %s only in %s, so a new session was started", c.Agent.Name, c.Session.Name, sessionDir)
		c.Session, c.Prompt = machine.Session{}, cmp.Or(c.WholePrompt, c.Prompt)
		result, err := runOnce(ctx, c)
		result.Warnings = append(result.Warnings, warning)
		return result, err
	}
	result, err := runOnce(ctx, c)
	if err != nil || !result.sessionLost || result.Cancelled {
		return result, err
	}
	warning := fmt.Sprintf("%s cannot find the session %s, so a new session was started", c.Agent.Name, c.Session.Name)
	if result.Exit != 0 {
		fmt.Fprintf(c.Log, "\n[loopdesk] %s\n", warning)
		if err := errors.Join(truncate(c.Stdout), truncate(c.Stderr)); err != nil {
			return result, err
		}
		c.Session, c.Prompt = machine.Session{}, cmp.Or(c.WholePrompt, c.Prompt)
		first := result.Usage
		result, err = runOnce(ctx, c)
		result.Usage.CostUSD += first.CostUSD // It used no tokens, or the session would not count as lost.
	}
	result.Warnings = append(result.Warnings, warning)
	return result, err
}

func truncate(f *os.File) error {
	_, err := f.Seek(0, io.SeekStart)
	return errors.Join(err, f.Truncate(0))
}
