package machine

import (
	"fmt"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// CostPrecision is the smallest amount of dollars that counts. Sums of costs have rounding errors below it.
const CostPrecision = 1e-9

// OverBudget returns a sentence that says which limit is reached by that usage and time in calls, or "" if none is.
func OverBudget(limits loop.Limits, u Usage, busy time.Duration) string {
	switch {
	case limits.CostUSD > 0 && u.CostUSD >= limits.CostUSD-CostPrecision:
		return fmt.Sprintf("the run has spent %s, and limits.cost_usd is %g", u.Cost(), limits.CostUSD)
	case limits.Tokens > 0 && u.Tokens() >= limits.Tokens:
		return fmt.Sprintf("the run has used %s, and limits.tokens is %d", u.TokensText(), limits.Tokens)
	case limits.Duration > 0 && busy >= limits.Duration:
		return fmt.Sprintf("the run has worked for %s, and limits.duration is %s", busy.Round(time.Millisecond), limits.Duration)
	}
	return ""
}

// overBudget returns a sentence that says which budget is used up, or "" if none is.
func (m Machine) overBudget() string { return OverBudget(m.Loop.Limits, m.State.Usage, m.State.Busy) }

// ParkIfOverBudget parks a run that has used up a budget, and otherwise returns nothing. Its open visits stay open.
func (m Machine) ParkIfOverBudget() []Event { return m.parkIfOverBudgetAfter(Call{}) }

// parkIfOverBudgetAfter is like ParkIfOverBudget, but also counts a call that the state does not hold yet.
func (m Machine) parkIfOverBudgetAfter(c Call) []Event {
	return m.ParkForBudget(OverBudget(m.Loop.Limits, Sum(m.State.Usage, c.Usage), m.State.Busy+c.duration()))
}

// ParkForBudget parks the run for that reason. It returns nothing if the reason is empty.
func (m Machine) ParkForBudget(reason string) []Event {
	if reason == "" {
		return nil
	}
	return []Event{{Parked: &Park{Cause: ByBudget, Reason: reason}}}
}

// WarnIfOverspent warns of a run that has gone past a budget with its last call, and so has nothing left to park before.
func (m Machine) WarnIfOverspent() []Event {
	s := m.State
	if phase := s.Phase(); phase == Parked || phase != Ended && !phase.Waits() {
		return nil
	}
	// To spend exactly the budget is not to go past it.
	passed := m.Loop.Limits
	if s.Usage.CostUSD <= passed.CostUSD+CostPrecision {
		passed.CostUSD = 0
	}
	if s.Usage.Tokens() <= passed.Tokens {
		passed.Tokens = 0
	}
	if reason := OverBudget(passed, s.Usage, s.Busy); reason != "" {
		return []Event{{Warned: "the last call went past the budget: " + reason}}
	}
	return nil
}
