// Package budget holds the calls under way to a run's limits. The machine judges what the
// journal holds; a Meter adds what running calls have reported, and ends them at a limit.
package budget

import (
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Meter adds up what a run spends. The zero value has no limits. It is safe for use by several goroutines.
type Meter struct {
	mu       sync.Mutex
	limits   loop.Limits
	usage    machine.Usage // in the journal
	busy     time.Duration // in the journal
	accounts map[*Account]bool
	timer    *time.Timer // fires when the time is used up
}

// Update gives the meter the run's limits and what its journal holds. The accounts of the calls in the journal must be closed.
func (m *Meter) Update(limits loop.Limits, s *machine.State) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.limits, m.usage, m.busy = limits, s.Usage, s.Busy
	m.enforce()
}

// UsedUp reports whether a limit has been reached, with the calls under way counted.
func (m *Meter) UsedUp() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	usage, busy := m.totals()
	return machine.OverBudget(m.limits, usage, busy) != ""
}

// Share returns the dollars that each of n more calls may spend: equal parts of what is neither spent nor
// given to a call under way. The share is zero if cost has no limit, and ok is false if nothing is left to give.
func (m *Meter) Share(n int) (usd float64, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.limits.CostUSD == 0 || n == 0 {
		return 0, true
	}
	free := m.limits.CostUSD - m.usage.CostUSD
	for a := range m.accounts {
		free -= max(a.share, a.spent().CostUSD)
	}
	if len(m.accounts) > 0 && free < float64(n)*machine.CostPrecision {
		return 0, false
	}
	return max(free/float64(n), machine.CostPrecision), true
}

// Open begins the account of a call. stop ends that call, and must not block.
func (m *Meter) Open(kind Kind, share float64, stop func()) *Account {
	m.mu.Lock()
	defer m.mu.Unlock()
	a := &Account{meter: m, kind: kind, share: share, stop: stop, began: time.Now()}
	if m.accounts == nil {
		m.accounts = map[*Account]bool{}
	}
	m.accounts[a] = true
	m.enforce()
	return a
}

func (m *Meter) totals() (machine.Usage, time.Duration) {
	usage, busy := m.usage, m.busy
	for a := range m.accounts {
		usage, busy = machine.Sum(usage, a.spent()), busy+a.elapsed()
	}
	return usage, busy
}

// enforce ends the calls that may not go on, and sets the timer. The caller holds the lock.
func (m *Meter) enforce() {
	if m.timer != nil {
		m.timer.Stop()
	}
	if m.limits.CostUSD == 0 && m.limits.Tokens == 0 && m.limits.Duration == 0 {
		return
	}
	usage, busy := m.totals()
	outOfTime := machine.OverBudget(m.limits, machine.Usage{}, busy) != ""
	outOfMoney := machine.OverBudget(m.limits, usage, 0) != ""
	running := 0
	for a := range m.accounts {
		if !a.ended.IsZero() {
			continue
		}
		if a.pauses == 0 {
			running++
		}
		switch {
		case outOfTime && a.kind == Agent:
			a.cutShort(OutOfTime)
		case a.kind == Agent && (outOfMoney || a.share > 0 && a.spent().CostUSD >= a.share):
			a.cutShort(OutOfMoney)
		}
	}
	if m.limits.Duration > 0 && !outOfTime && running > 0 {
		m.timer = time.AfterFunc((m.limits.Duration-busy)/time.Duration(running), func() {
			m.mu.Lock()
			defer m.mu.Unlock()
			m.enforce()
		})
	}
}
