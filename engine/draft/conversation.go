package draft

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/agent"
	"github.com/loopdesk/loopdesk/engine/internal/budget"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// conversation makes the calls of one draft, in one session and under one budget.
type conversation struct {
	ctx      context.Context // ends when the caller cancels, or when the budget is used up
	cancel   context.CancelFunc
	call     agent.Call
	folder   string
	maxCost  float64
	progress func(string)

	calls    int
	usage    machine.Usage
	lastTool string // the id of the last tool call that was reported
}

func newConversation(ctx context.Context, r Request) (*conversation, error) {
	if r.CostUSD < 0 || math.IsNaN(r.CostUSD) || math.IsInf(r.CostUSD, 0) {
		return nil, fmt.Errorf("the most that a draft may cost must be an amount of dollars, such as 2, not %g", r.CostUSD)
	}
	name, err := chooseAgent(r.Agent)
	if err != nil {
		return nil, err
	}
	folder, err := newFolder(r.Description)
	if err != nil {
		return nil, fmt.Errorf("there is no place to keep the draft: %w", err)
	}
	c := &conversation{folder: folder, maxCost: cmp.Or(r.CostUSD, DefaultCostUSD), progress: r.Progress}
	if c.progress == nil {
		c.progress = func(string) {}
	}
	c.ctx, c.cancel = context.WithCancel(ctx)
	meter := budget.NewMeter()
	meter.Update(loop.Limits{CostUSD: c.maxCost, Duration: maxDuration}, &machine.State{}, nil)
	c.call = agent.Call{
		Agent: &loop.Agent{Name: name, Bin: name}, Model: r.Model, Permissions: "read", Title: "loopdesk draft",
		RunDir: filepath.Join(folder, scratchFolder), Spec: proc.Spec{Dir: r.Dir, Env: os.Environ(), Tag: folder},
		Grace: 5 * time.Second, Log: io.Discard, Transcript: c.reportTool,
		Account: meter.Open(budget.Agent, c.maxCost, c.cancel),
	}
	if c.call.ReportsCost() {
		c.progress(fmt.Sprintf("%s is drafting, for at most $%g and %g minutes", name, c.maxCost, maxDuration.Minutes()))
	} else {
		c.progress(fmt.Sprintf("%s is drafting, for at most %d calls and %g minutes; it reports no cost", name, 1+maxRepairs, maxDuration.Minutes()))
	}
	return c, nil
}

func (c *conversation) close() {
	c.call.Account.End()
	c.cancel()
}

func (c *conversation) reportTool(e transcript.Entry) {
	if e.Kind == transcript.Tool && e.Tool != "" && e.ID != c.lastTool {
		c.lastTool = e.ID
		c.progress("  " + strings.Join(strings.Fields(e.Tool+" "+e.Summary), " "))
	}
}

// cost says what the calls so far have used.
func (c *conversation) cost() string {
	cost := cmp.Or(c.usage.Cost(), "$0.00")
	if c.usage.Tokens() == 0 {
		return cost
	}
	return cost + ", " + c.usage.TokensText()
}

// ask makes a call and returns its answer. whole takes the place of prompt where there is no session to go on with.
func (c *conversation) ask(prompt, whole string) (string, error) {
	if c.ctx.Err() != nil {
		return "", c.whyStopped()
	}
	c.calls++
	base := filepath.Join(c.folder, strconv.Itoa(c.calls))
	call := c.call
	call.Prompt, call.WholePrompt, call.RawPath = prompt, whole, base+".raw"
	if call.Session.ID == "" {
		call.Prompt = whole
	}
	result, err := runAgent(c.ctx, call, base)
	c.usage, c.call.Session = machine.Sum(c.usage, result.Usage), result.Session
	call.Account.Settle(result.Usage, result.AtCostLimit)
	switch {
	case err != nil:
		return "", err
	case result.Cancelled || result.AtCostLimit:
		return "", c.whyStopped()
	case result.Exit != 0:
		return "", fmt.Errorf("%s failed with exit %d: %s", call.Agent.Name, result.Exit, cmp.Or(strings.TrimSpace(result.Failure), "it gave no reason"))
	}
	answer, err := os.ReadFile(base + answerSuffix)
	return string(answer), err
}

// runAgent runs a call whose files are base plus their extensions.
func runAgent(ctx context.Context, call agent.Call, base string) (agent.Result, error) {
	var outErr, errErr error
	call.Stdout, outErr = os.Create(base + answerSuffix)
	call.Stderr, errErr = os.Create(base + ".stderr")
	defer func() { _, _ = call.Stdout.Close(), call.Stderr.Close() }() // Each write has reported its own error.
	if err := errors.Join(outErr, errErr); err != nil {
		return agent.Result{}, err
	}
	return agent.Run(ctx, call)
}

func (c *conversation) whyStopped() error {
	switch _, cut := c.call.Account.End(); cut {
	case budget.OutOfTime:
		return fmt.Errorf("the draft was not ready after %g minutes; describe a smaller loop or change", maxDuration.Minutes())
	case budget.OutOfMoney, budget.Refused:
		return fmt.Errorf("the draft has reached its limit of $%g; allow more, or describe a smaller loop or change", c.maxCost)
	}
	return context.Canceled
}
