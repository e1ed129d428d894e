package call

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/agent"
	"github.com/loopdesk/loopdesk/engine/internal/limit"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Limit is a rate limit that a call ran into.
type Limit struct {
	limit.Hit
	MaxRetries int
}

func (p *Plan) prepareAgent(scope render.Scope, agents map[string]Agent) error {
	n := p.node
	a := scope.Loop.Agents[n.Agent]
	// Resolve the values now, because the state may change while the call runs.
	values := map[*loop.Ref]string{}
	for _, t := range slices.Concat(a.NewArgs, a.ResumeArgs) {
		for _, ref := range t.Refs() {
			if name := ref.Name(); name == "prompt" || name == "session_id" {
				continue
			}
			var err error
			values[ref], err = scope.Value(ref)
			if err != nil {
				return err
			}
		}
	}
	env, err := scope.Env(a.Env)
	p.spec.Env, p.inProcess = append(p.spec.Env, env...), agents[a.Name]
	p.agent = &agent.Call{
		Agent: a, Model: cmp.Or(n.Model, a.Model), Permissions: cmp.Or(n.Permissions, a.Permissions), Prompt: p.text,
		RunDir: string(scope.Folder), Writes: n.Writes != "", Document: p.visit.Document,
		Grace: 5 * time.Second, Title: scope.State.LoopName + " " + p.visit.Node, IdleTimeout: n.IdleTimeout, RawPath: p.basePath + ".raw",
		Value: func(ref *loop.Ref) (string, error) { return values[ref], nil },
	}
	err = errors.Join(err, p.prepareSetup(scope))
	// A later call of the same visit resumes the session that the first call started.
	if session := scope.State.Sessions[n.Session]; !n.NewSession || p.visit.Calls > 0 {
		if other := scope.Loop.Agents[session.Agent]; other != nil && other.Bin == a.Bin {
			p.agent.Session = session
		}
	}
	if session := machine.Conversation(p.visit); session != nil && n.Session == "" && session.Agent == a.Name {
		p.agent.Session = *session
	}
	return err
}

// runRecorded calls a visit's agent, and keeps the conversation in the visit's transcript.
func (p *Plan) runRecorded(ctx context.Context, out *output) (Result, error) {
	record, err := p.openTranscript()
	if err != nil {
		return Result{}, fmt.Errorf("its output cannot be saved: %w", err)
	}
	result, err := p.runAgent(ctx, out, record.put)
	if result.Heard || result.Usage.Tokens() > 0 || err == nil && result.Exit == 0 && !result.Cancelled && result.Limit == nil {
		record.noteHeard()
	}
	result.Heard = record.heard
	if err := record.file.Close(); err != nil { // The call's result is whole without its transcript.
		result.Warnings = append(result.Warnings, fmt.Sprintf("the transcript of %s could not be saved: %v", p.visit.Node, err))
	}
	return result, err
}

func (p *Plan) runAgent(ctx context.Context, out *output, record func(transcript.Entry)) (Result, error) {
	c := *p.agent
	c.Transcript = record
	c.Spec, c.Log, c.Stdout, c.Stderr = p.spec, out.log, out.stdout, out.stderr
	run := agent.Run
	if p.inProcess != nil {
		run = p.runInProcess
	}
	if err := p.noteLaunch(); err != nil {
		return Result{}, fmt.Errorf("its output cannot be saved: %w", err)
	}
	ran, err := run(ctx, c)
	if errors.Is(err, agent.ErrNotLaunched) {
		return Result{}, errors.Join(err, os.RemoveAll(p.notePath()))
	}
	c.Account.Settle(ran.Usage, ran.AtCostLimit)
	result := Result{Call: recordedCall(ran, p.node.Session, c.Agent.Name), Cancelled: ran.Cancelled || ran.AtCostLimit, Warnings: ran.Warnings}
	if err != nil {
		return result, err
	}
	if p.Resumable() {
		result.Resume = conversation(ran, p.visit.Node, c.Agent.Name)
	}
	if result.Cancelled {
		result.Heard = ran.Responded // OpenCode tells of a tool only when that has ended.
		return result, nil
	}
	result.Limit, err = p.detectLimit(ran)
	if err != nil {
		result.Warnings = append(result.Warnings, err.Error())
	}
	if result.Limit != nil {
		out.logNotice(fmt.Sprintf("rate limit; waiting until %s", result.Limit.Until.Local().Format(time.DateTime)))
	}
	return result, nil
}

// recordedCall returns what the journal keeps of an agent's result. session is the node's, or empty.
func recordedCall(ran agent.Result, session, agentName string) machine.Call {
	c := machine.Call{Exit: ran.Exit, TimedOut: ran.TimedOut, Usage: ran.Usage, Thread: ran.Session.ID}
	if session != "" {
		ran.Session.Name, ran.Session.Agent = session, agentName
		c.Session = &ran.Session
	}
	return c
}

// conversation returns the session of a node's call, named or not, or nil if it has none.
func conversation(ran agent.Result, node, agentName string) *machine.Session {
	if ran.Session.ID == "" {
		return nil
	}
	ran.Session.Name, ran.Session.Agent = "of "+node, agentName
	return &ran.Session
}

// detectLimit returns the rate limit that a call ran into, or nil. A successful answer that only mentions a limit does not count.
func (p *Plan) detectLimit(ran agent.Result) (*Limit, error) {
	rules := p.agent.Agent.RateLimit
	if rules == nil || ran.Exit == 0 && (!ran.Metered || ran.Usage.Tokens() > 0) {
		return nil, nil
	}
	text, now := ran.Failure, time.Now()
	if ran.Exit == 0 {
		answer, err := store.Tail(p.basePath+".stdout", 64<<10)
		if err != nil {
			return nil, err
		}
		text += "\n" + string(answer)
	}
	hit, found, err := limit.Detect(rules, text, now)
	if !found && !ran.Limited {
		return nil, err
	}
	if !found {
		hit = limit.Hit{Pattern: "event", Text: "the agent reported a rate limit"}
	}
	hit.Until = limit.Deadline(rules, cmp.Or(ran.ResetAt, hit.Until), p.visit.Limits, now).UTC()
	return &Limit{Hit: hit, MaxRetries: rules.MaxRetries}, nil
}

// PrepareWithoutVisit prepares an agent call that is not a visit of the run, such as the supervisor's.
// The node gives the agent and its settings. The call's files are basePath plus their extensions.
func PrepareWithoutVisit(folder store.Folder, l *loop.Loop, s *machine.State, node *loop.Node, basePath, prompt string, agents map[string]Agent) (*Plan, error) {
	scope := render.OnDisk(folder, l, s, &machine.Visit{Node: "supervisor", Calls: machine.CallsWithoutVisit(s)})
	p := newPlan(scope, node, prompt, s.WorkDir)
	p.basePath = basePath
	if err := p.prepareAgent(scope, agents); err != nil {
		return nil, err
	}
	// Nobody talks to such a call, so it is live only if its agent has no one-way call.
	p.agent.Live = p.inProcess == nil && p.agent.Agent.Protocol != ""
	return p, nil
}

// nodeAsCalled returns the visit's node, or a copy of it for the fallback agent that has taken the visit.
// The model is the first agent's, and so is the session, which must still be there when that agent returns.
func nodeAsCalled(l *loop.Loop, v *machine.Visit) *loop.Node {
	n := l.Node(v.Node)
	if own := l.Agents[n.Agent]; own == nil || !slices.Contains(own.Fallback, v.Agent) {
		return n
	}
	taken := *n
	taken.Agent, taken.Model = v.Agent, ""
	if n.Session != "" {
		taken.Session = n.Session + " with " + v.Agent
	}
	return &taken
}
