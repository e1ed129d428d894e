package call

import (
	"errors"

	"github.com/loopdesk/loopdesk/engine/internal/agent"
	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// prepareSetup renders what the agent is given besides its prompt.
func (p *Plan) prepareSetup(scope render.Scope) error {
	var errs []error
	text := func(t *loop.Template) string {
		value, err := t.Render(scope.Value)
		errs = append(errs, err)
		return value
	}
	texts := func(templates map[string]*loop.Template) map[string]string {
		values := map[string]string{}
		for name, t := range templates {
			values[name] = text(t)
		}
		return values
	}
	if p.visit.Index > 0 { // The supervisor has a brief of its own.
		p.agent.Preamble = text(scope.Loop.Preamble)
	}
	given := p.node.SetupFor(p.agent.Agent)
	var servers []live.Server
	for _, s := range given.MCP {
		server := live.Server{Name: s.Name, Command: text(s.Command), Env: texts(s.Env), URL: text(s.URL), Headers: texts(s.Headers)}
		for _, arg := range s.Args {
			server.Args = append(server.Args, text(arg))
		}
		if server.Command == "" && server.URL == "" {
			errs = append(errs, errors.New("the command or url of the MCP server "+s.Name+" is empty; give its placeholders a value"))
		}
		servers = append(servers, server)
	}
	p.agent.Setup = agent.NewSetup(text(given.System), given.Allow, given.Deny, servers)
	if p.node.Schema != nil {
		p.agent.Setup.Schema = p.node.Schema.JSON
	}
	return errors.Join(errs...)
}
