package machine

import (
	"fmt"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Handover gives a visit's next call to another agent, in a new conversation.
type Handover struct {
	Visit int    `json:"visit"`
	To    string `json:"to"`
	// Until is when the usage limit lifts that the visit's agent has just met. It is zero if the limit was known already, or has lifted.
	Until time.Time `json:"until,omitzero"`
}

// FallBack is like RateLimited, but hands the visit to another of its node's agents if the wait is long.
// If all of them are limited, the visit waits for the one that comes back first.
func (m Machine) FallBack(index int, call Call, wait Wait, maxRetries int, now time.Time) []Event {
	v := m.State.Visit(index)
	agents := m.Loop.AgentsOf(m.Loop.Node(v.Node))
	if len(agents) < 2 || wait.Until.Sub(now) <= agents[0].RateLimit.FallbackAfter {
		return m.RateLimited(index, call, wait, maxRetries)
	}
	next := v.Agent
	until := wait.Until
	for _, a := range agents {
		if free := later(m.State.limited[a.Name], now); a.Name != v.Agent && free.Before(until) {
			next, until = a.Name, free
		}
	}
	if next == v.Agent {
		return m.RateLimited(index, call, wait, maxRetries)
	}
	handover := Event{HandedOver: &Handover{Visit: index, To: next, Until: wait.Until}}
	if !until.After(now) {
		return []Event{{Tried: &Tried{Visit: index, Call: call}}, handover}
	}
	wait.Until, wait.Reason = until, fmt.Sprintf("every agent is at its limit, and that of %s lifts first", next)
	return slices.Insert(m.RateLimited(index, call, wait, maxRetries), 1, handover)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// ChooseAgent gives a visit that is about to be called to the first of its node's agents that is not known to be limited.
// It returns nothing if that is the visit's agent already, or if the visit goes on with a conversation.
func (m Machine) ChooseAgent(v *Visit, now time.Time) []Event {
	if len(m.State.limited) == 0 || !v.Launched() || v.Wait != nil || v.awaitsClose || v.conversation != nil {
		return nil
	}
	agents := m.Loop.AgentsOf(m.Loop.Node(v.Node))
	i := slices.IndexFunc(agents, func(a *loop.Agent) bool { return !m.State.limited[a.Name].After(now) })
	if i < 0 || agents[i].Name == v.Agent {
		return nil
	}
	return []Event{{HandedOver: &Handover{Visit: v.Index, To: agents[i].Name}}}
}

func (s *State) applyHandedOver(e *Handover) error {
	v, err := s.mutableVisit(e.Visit)
	if err != nil {
		return err
	}
	if !e.Until.IsZero() {
		s.limited[v.Agent] = e.Until
	}
	text := fmt.Sprintf("%s takes %s back from %s: its usage limit has lifted", e.To, v.Node, v.Agent)
	if until := s.limited[v.Agent]; until.After(s.UpdatedAt) {
		text = fmt.Sprintf("%s takes %s: %s is at its usage limit until %s", e.To, v.Node, v.Agent, until.Local().Format("Jan 2 15:04"))
	}
	s.addNotice(Notice{Kind: NoticeControl, Subject: v.Node, Value: e.To, Text: text})
	v.Agent, v.Thread, v.conversation, v.followsUp, v.CallStartedAt = e.To, "", nil, false, s.UpdatedAt
	return nil
}
