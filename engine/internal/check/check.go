// Package check runs a loop's checks: a command, an export of a hook module, or the check for a clean tree.
package check

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/internal/view"
	"github.com/loopdesk/loopdesk/engine/loop"
)

const (
	defaultTimeout = 2 * time.Minute
	// timeoutVariable names the environment variable that sets the timeout where the loop cannot, as in the JSON dialect.
	timeoutVariable = "LOOPDESK_CHECK_TIMEOUT"
	maxOutputBytes  = 16 << 20
)

// Role is what a check is for. It decides the form of its result.
type Role string

// The value of each role is its name in messages.
const (
	Guard     Role = "guard"
	Entry     Role = "entry check"
	Answer    Role = "answer check"
	Preflight Role = "preflight"
)

// Context is the JSON that a check receives. Paths other than RunPath are absolute.
type Context struct {
	Root     string            `json:"root"`
	RunPath  string            `json:"runPath"`
	RunDir   string            `json:"runDir,omitempty"`
	Run      *view.Run         `json:"run,omitempty"`
	Inputs   map[string]string `json:"inputs,omitzero"`
	Worktree bool              `json:"worktree,omitempty"`
	Event    string            `json:"event,omitempty"`
	From     string            `json:"from,omitempty"`
	To       string            `json:"to,omitempty"`
	Human    *bool             `json:"human,omitempty"`
	Dispatch *Dispatch         `json:"dispatch,omitempty"`
	Question *Question         `json:"question,omitempty"`
	Option   string            `json:"option,omitempty"`
	Answer   string            `json:"answer,omitempty"`
}

// Dispatch describes the open dispatch to a check.
type Dispatch struct {
	ID       int       `json:"id"`
	Name     string    `json:"name"`
	Agent    string    `json:"agent"`
	Attempt  int       `json:"attempt"`
	Document string    `json:"document"`
	OpenedAt view.Time `json:"openedAt"`
}

// Question identifies the question that is being answered.
type Question struct {
	ID   string `json:"id"`
	File string `json:"file"`
}

// Call is one use of a check.
type Call struct {
	*loop.Check
	Role    Role
	File    string   // the document or question, if there is one
	Modules []string // the loop's hook modules and their local imports
	Context Context
}

// Verdict is what a check returned.
type Verdict struct {
	Status   string   `json:"status"`
	Errors   []string `json:"errors"`
	Warnings []string `json:"warnings"`
}

// Run runs a check. If it gives no verdict, the error is a *machine.Refusal.
func (c Call) Run(ctx context.Context) (Verdict, error) {
	if c.Clean {
		return c.runClean(ctx)
	}
	if c.Cmd != "" {
		return c.runCommand(ctx)
	}
	return c.runHook(ctx)
}

// refuse returns a refusal that names the check and says what went wrong with it.
func (c Call) refuse(what string) error {
	name := c.Hook
	if name == "" {
		name = fmt.Sprintf("on line %d of %s", c.Span.Start.Line, c.Span.File)
	}
	return machine.Refuse(fmt.Sprintf("the %s %s %s", c.Role, name, what))
}

// processOutput is the exit code and output of a check's process that ended in time.
type processOutput struct {
	exit           int
	stdout, stderr tailBuffer
}

func (c Call) runProcess(ctx context.Context, argv, env []string, stdin json.RawMessage) (*processOutput, error) {
	fallback, err := time.ParseDuration(cmp.Or(os.Getenv(timeoutVariable), defaultTimeout.String()))
	if err != nil {
		return nil, machine.Refuse(timeoutVariable + " is not a duration; write it like 90s or 10m")
	}
	timeout, out := cmp.Or(c.Timeout, fallback), &processOutput{}
	result, err := proc.Run(ctx, proc.Spec{
		Argv: argv, Dir: c.Context.Root, Env: append(os.Environ(), env...), Timeout: timeout, Tag: "check-" + rand.Text(),
		Stdin: bytes.NewReader(stdin), Stdout: &out.stdout, Stderr: &out.stderr,
	})
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, err
	case result.TimedOut:
		return nil, c.refuse(fmt.Sprintf("did not finish in %s; fix it, or allow more time with %s", timeout, c.timeoutSetting()))
	}
	out.exit = result.Exit
	return out, nil
}

func (c Call) timeoutSetting() string {
	if c.Cmd != "" {
		return "its timeout field"
	}
	return timeoutVariable
}

// tailBuffer is a writer that keeps at least the last maxOutputBytes, and drops what is much older.
type tailBuffer struct{ data []byte }

func (c *tailBuffer) Write(p []byte) (int, error) {
	c.data = append(c.data, p...)
	if len(c.data) > 2*maxOutputBytes {
		c.data = append(c.data[:0], c.data[len(c.data)-maxOutputBytes:]...)
	}
	return len(p), nil
}

// Own reports whether this package runs a check. The built-in guard is the one kind that it does not.
func Own(c *loop.Check) bool { return c != nil && (c.Cmd != "" || c.Module != "" || c.Clean) }
