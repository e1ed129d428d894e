package display

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine"
)

// WithSpending returns a snapshot that also counts what open visits have spent in their calls under way.
// totals holds what each of those calls has spent, under the visit's index.
func WithSpending(snap engine.Snapshot, totals map[int]engine.Usage) engine.Snapshot {
	if len(totals) == 0 {
		return snap
	}
	state := *snap.State
	state.Visits = slices.Clone(state.Visits)
	for index, total := range totals {
		v := snap.Visit(index)
		if v == nil || !v.EndedAt.IsZero() || v.Wait != nil {
			continue
		}
		counted := *v
		for _, u := range []*engine.Usage{&counted.Usage, &state.Usage} {
			u.InputTokens += total.InputTokens
			u.OutputTokens += total.OutputTokens
			u.CostUSD += total.CostUSD
		}
		state.Visits[v.Index-1] = &counted
	}
	snap.State = &state
	return snap
}

// asks reports whether the visit's agent waits for the reply to a request.
func asks(snap engine.Snapshot, v *engine.Visit) bool {
	return snap.Driven && slices.ContainsFunc(snap.Requests, func(q engine.AgentRequest) bool { return q.Visit == v.Index })
}
