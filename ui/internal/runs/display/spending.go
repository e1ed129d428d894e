package display

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine"
)

// WithSpending returns a snapshot that also counts what open visits have spent in their calls under way.
// totals holds all that each of those visits has spent by its transcript, under the visit's index.
func WithSpending(snap engine.Snapshot, totals map[int]engine.Usage) engine.Snapshot {
	if len(totals) == 0 {
		return snap
	}
	state := *snap.State
	state.Visits = slices.Clone(state.Visits)
	for _, v := range snap.Open() {
		total, counted := totals[v.Index], *v
		for _, u := range []*engine.Usage{&counted.Usage, &state.Usage} {
			u.InputTokens += max(total.InputTokens-v.Usage.InputTokens, 0)
			u.OutputTokens += max(total.OutputTokens-v.Usage.OutputTokens, 0)
			u.CostUSD += max(total.CostUSD-v.Usage.CostUSD, 0)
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
