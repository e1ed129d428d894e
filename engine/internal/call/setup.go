package call

import "github.com/loopdesk/loopdesk/engine/internal/render"

// prepareSetup renders what the agent is given besides its prompt.
func (p *Plan) prepareSetup(scope render.Scope) (err error) {
	if p.visit.Index > 0 { // The supervisor has a brief of its own.
		p.agent.Preamble, err = scope.Loop.Preamble.Render(scope.Value)
	}
	return err
}
