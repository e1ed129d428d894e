package call

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/loop"
)

type agentPlan struct {
	agent   *loop.Agent
	session string // the id to go on with, or ""
}

func (p *Plan) prepareAgent(scope render.Scope) error {
	a := scope.Loop.Agents[p.node.Agent]
	p.agent = &agentPlan{agent: a}
	args := a.NewArgs
	if session, ok := scope.State.Sessions[p.node.Session]; ok && !p.node.NewSession && a.ResumeArgs != nil {
		p.agent.session, args = session.ID, a.ResumeArgs
	}
	value := func(ref *loop.Ref) (string, error) {
		switch ref.Name() {
		case "prompt":
			if len(p.text) > longestArgument {
				return "", fmt.Errorf("the prompt is too long for an argument; set prompt_via: stdin on the agent %s", a.Name)
			}
			return p.text, nil
		case "session_id":
			return p.agent.session, nil
		}
		return scope.Value(ref)
	}
	p.spec.Argv = []string{a.Bin}
	for _, t := range args {
		arg, err := t.Render(value)
		if err != nil {
			return err
		}
		p.spec.Argv = append(p.spec.Argv, arg)
	}
	env, err := scope.Env(a.Env)
	p.spec.Argv, p.spec.Env = append(p.spec.Argv, a.Args...), append(p.spec.Env, env...)
	return err
}

func (p *Plan) runAgent(ctx context.Context, out *output) (Result, error) {
	spec, a := p.spec, p.agent.agent
	if a.PromptVia == "stdin" {
		spec.Stdin = strings.NewReader(p.text)
	}
	spec.Stdout, spec.Stderr = io.MultiWriter(out.stdout, out.log), io.MultiWriter(out.stderr, out.log)
	ran, err := proc.Run(ctx, spec)
	if err != nil {
		return Result{}, fmt.Errorf("the agent %s: %w; install it, or correct its bin", a.Name, err)
	}
	result := resultOf(ran)
	result.Usage.CostUnknown = true
	if p.node.Session == "" || a.SessionID == nil {
		return result, nil
	}
	result.Session = &machine.Session{Name: p.node.Session, Agent: a.Name, ID: p.agent.session}
	for _, stream := range []string{"stdout", "stderr"} {
		text, err := os.ReadFile(p.path(stream))
		if err != nil {
			return result, err
		}
		match, err := a.SessionID.Find(string(text))
		if err != nil {
			return result, err
		}
		if match != nil {
			result.Session.ID = match[min(1, len(match)-1)]
			break
		}
	}
	return result, nil
}
