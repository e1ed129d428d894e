package acp

import (
	sdk "github.com/coder/acp-go-sdk"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// meter holds what the call's usage is worked out from.
type meter struct {
	rounds        machine.Usage // These are the tokens of the rounds that have ended.
	running       int64         // These are the tokens of the current round, as far as they are known.
	costBefore    float64       // The session had cost this much before the call.
	sessionCost   float64
	costReported  bool
	costIsPartial bool
	told          machine.Usage // The host was last told this.
}

func (m *meter) usage() machine.Usage {
	u := m.rounds
	u.InputTokens += m.running
	if m.costReported {
		u.CostUSD = m.sessionCost - m.costBefore
	}
	return u
}

// countUpdate takes in a usage_update, whose cost is that of the whole session.
func (c *conversation) countUpdate(u *sdk.SessionUsageUpdate) {
	m := &c.meter
	// The field is the size of the context. Gemini CLI sends it once for each model call, so there it adds up to the tokens spent.
	if c.agent == gemini {
		m.running += max(u.Used, 0)
	}
	if u.Cost != nil && u.Cost.Currency == "USD" {
		m.sessionCost, m.costReported = max(m.sessionCost, u.Cost.Amount), true
		if m.sessionCost < m.costBefore-1e-9 {
			m.costBefore = 0 // This agent counts from the start of its process.
		}
		m.costBefore = min(m.costBefore, m.sessionCost)
	}
	c.tellSpent()
}

// countRound adds the tokens of a round that has ended.
func (c *conversation) countRound(r *round) {
	m := &c.meter
	spent := machine.Usage{InputTokens: m.running, Incomplete: true}
	if u := r.result.Usage; u != nil {
		spent, c.out.Metered = c.tokens(u), true
	}
	if c.agent == opencode {
		// OpenCode gives the tokens of the last model call only, and loses the cost of a call that it cancels.
		spent.Incomplete = spent.Incomplete || r.usedTool || r.interrupted
		m.costIsPartial = m.costIsPartial || r.interrupted
	}
	m.rounds, m.running = machine.Sum(m.rounds, spent), 0
	c.tellSpent()
}

// tokens counts cached tokens as input and thoughts as output. Agents differ in whether their own figures include them.
func (c *conversation) tokens(u *sdk.Usage) machine.Usage {
	if c.agent == gemini {
		return machine.Usage{InputTokens: u.InputTokens, OutputTokens: max(u.OutputTokens, u.TotalTokens-u.InputTokens)}
	}
	in, out := u.InputTokens+orZero(u.CachedReadTokens)+orZero(u.CachedWriteTokens), u.OutputTokens+orZero(u.ThoughtTokens)
	if u.TotalTokens > 0 && in+out > u.TotalTokens {
		in = max(u.InputTokens, u.TotalTokens-out)
	}
	return machine.Usage{InputTokens: in, OutputTokens: out}
}

func (c *conversation) tellSpent() {
	if u := c.meter.usage(); u.Tokens() != c.meter.told.Tokens() || u.CostUSD != c.meter.told.CostUSD {
		c.meter.told = u
		c.host.Spent(u)
	}
}

// settleUsage puts the call's usage into the outcome.
func (c *conversation) settleUsage() {
	u, cutShort := c.meter.usage(), c.current.open > 0
	u.Incomplete = u.Incomplete || cutShort
	u.CostUnknown = !c.meter.costReported || c.meter.costIsPartial || cutShort
	c.out.Usage, c.out.Metered = u, c.out.Metered || u.Tokens() > 0
	if c.meter.costReported {
		c.out.Session.Total.CostUSD = c.meter.sessionCost
	}
}
