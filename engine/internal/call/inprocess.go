package call

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/agent"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// Agent is a Go function that answers a prompt in the driver's own process. An error counts as exit 1.
type Agent func(context.Context, Request) (Reply, error)

// Request is the input of an Agent.
type Request struct {
	Node     string
	Prompt   string
	Session  string // the id that the session's last reply gave, or empty
	Model    string
	Dir      string    // the working directory
	Document string    // the file to write, if the node writes one
	Log      io.Writer // for output that a person may watch
}

// Reply is the output of an Agent.
type Reply struct {
	Text    string // the node's stdout
	Exit    int
	Session string // the id to pass to the next call of this session
	Usage   machine.Usage
}

const exitTimeout = 124

// runInProcess is like agent.Run, but calls the plan's Agent function instead of launching a program.
func (p *Plan) runInProcess(ctx context.Context, c agent.Call) (agent.Result, error) {
	timed := ctx
	if c.Spec.Timeout > 0 {
		var cancel context.CancelFunc
		timed, cancel = context.WithTimeout(ctx, c.Spec.Timeout)
		defer cancel()
	}
	request := Request{Node: p.visit.Node, Prompt: c.FullPrompt(c.Session.ID != ""), Session: c.Session.ID, Model: c.Model, Dir: c.Spec.Dir, Log: c.Log}
	if p.visit.Document != "" {
		request.Document = p.folder.Path(p.visit.Document)
	}
	reply, failure := p.inProcess(timed, request)
	result := agent.Result{Exit: reply.Exit, Usage: reply.Usage, Session: machine.Session{ID: reply.Session}, Failure: reply.Text}
	_, err := io.WriteString(io.MultiWriter(c.Stdout, c.Log), reply.Text)
	if c.Transcript != nil && reply.Text != "" {
		c.Transcript(transcript.Entry{Kind: transcript.Text, At: time.Now(), Text: reply.Text})
	}
	if failure == nil {
		return result, err
	}
	result.Exit, result.Failure, result.Session, result.Cancelled = max(reply.Exit, 1), failure.Error(), c.Session, ctx.Err() != nil
	result.TimedOut = timed.Err() != nil && !result.Cancelled
	if result.TimedOut {
		result.Exit = exitTimeout
	}
	_, logErr := fmt.Fprintln(io.MultiWriter(c.Stderr, c.Log), failure)
	return result, errors.Join(err, logErr)
}
