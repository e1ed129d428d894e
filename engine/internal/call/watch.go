package call

import (
	"github.com/loopdesk/loopdesk/engine/internal/budget"
	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
)

// Watch connects a call to its driver while it runs.
type Watch struct {
	Account   *budget.Account
	OnSession func(machine.Session) // is told a named session's new id, on another goroutine
	Siblings  *proc.Siblings
	Person    live.Person // is needed for a visit's agent
}

// Watch must be called before Run.
func (p *Plan) Watch(w Watch) {
	p.spec.Siblings = w.Siblings
	if p.agent == nil {
		return
	}
	p.agent.Account, p.agent.Person = w.Account, w.Person
	if p.node.Session != "" && w.OnSession != nil {
		p.agent.OnSession = func(s machine.Session) {
			s.Name, s.Agent = p.node.Session, p.agent.Agent.Name
			w.OnSession(s)
		}
	}
}

// BudgetKind says which limits can end the call.
func (p *Plan) BudgetKind() budget.Kind {
	if p.agent != nil {
		return budget.Agent
	}
	return budget.Command
}

// ReportsCost reports whether the call can count against the limit on cost.
func (p *Plan) ReportsCost() bool {
	return p.agent != nil && (p.inProcess != nil || p.agent.ReportsCost())
}
