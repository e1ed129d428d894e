package drive

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/budget"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// exitOutOfTime is the exit code of a call that limits.duration ended. It is that of a timeout.
const exitOutOfTime = 124

// settle stops the clock of a call that has returned, and notes in its result whether a budget cut it short.
func (r *callResult) settle(account *budget.Account) {
	elapsed, cut := account.End()
	r.result.Millis = max(r.result.Millis-account.Paused().Milliseconds(), 0)
	if !r.result.Cancelled || cut == 0 {
		return
	}
	if r.result.Session == nil {
		r.result.Conversation = r.result.Resume
	}
	// The journal must hold all the time that the meter saw, or the call would be launched again for the difference.
	r.cut, r.result.Millis = cut, (elapsed + time.Millisecond).Milliseconds()
	if cut == budget.OutOfTime {
		r.result.Exit = exitOutOfTime
	}
}

// noteCut remembers a call that a budget ended. It is not made again while others run, because only then is it known what is left.
func (d *driver) noteCut(r *callResult) {
	if r.cut != 0 {
		d.cut[r.visit] = r.cut
	}
}

// parkForBudget parks a run whose next call its budget does not allow. It waits for the calls under way to end.
func (d *driver) parkForBudget(m *ledger.Move) error {
	if len(d.running) > 0 {
		return nil
	}
	if len(d.children) > 0 { // The merge queue must not stand still until all of them have ended.
		maps.DeleteFunc(d.cut, func(_ int, cut budget.Cut) bool { return cut != budget.Refused })
		return nil
	}
	defer clear(d.cut)
	if phase := m.State.Phase(); phase != machine.Running && phase != machine.Consulting {
		return nil
	}
	events, open := m.ParkIfOverBudget(), m.State.Open()
	i := slices.IndexFunc(open, func(v *machine.Visit) bool { return d.cut[v.Index] == budget.Refused })
	if events == nil && (i >= 0 || d.cut[supervisorCall] == budget.Refused) {
		limit := fmt.Sprintf("limits.cost_usd, which is %g", m.Loop.Limits.CostUSD)
		if m.Loop.Limits.CostUSD == 0 {
			limit = "its parent's limits.cost_usd"
		}
		events = m.ParkForBudget("an agent stopped because too little is left of " + limit)
	}
	return m.Add(events...)
}
