// Package budget holds the calls under way to a run's limits. The machine judges what the
// journal holds; a Meter adds what running calls have reported, and ends them at a limit.
package budget

import (
	"cmp"
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Meter adds up what a run spends, with the children that are being driven. It is safe for use by several goroutines.
type Meter struct {
	mu       *sync.Mutex // is shared by all the meters of a tree
	limits   loop.Limits
	usage    machine.Usage // in the journal
	busy     time.Duration // in the journal
	width    int           // how many calls its children may have under way at once
	accounts map[*Account]bool
	timer    *time.Timer // fires when the time is used up

	parent   *Meter
	children map[int]*Meter   // by the number of the child
	counted  machine.Progress // what the parent's journal holds of this child
}

// NewMeter returns the meter of a run that has no parent. It has no limits before Update.
func NewMeter() *Meter {
	return &Meter{mu: new(sync.Mutex), width: 1, accounts: map[*Account]bool{}, children: map[int]*Meter{}}
}

// AddChild returns the meter of a child that is about to be driven. This meter's limits bound that child too.
func (m *Meter) AddChild(c *machine.Child) *Meter {
	m.mu.Lock()
	defer m.mu.Unlock()
	child := NewMeter()
	child.mu, child.parent, child.counted, child.usage, child.busy = m.mu, m, c.Progress, c.Usage, c.Busy()
	m.children[c.Number] = child
	return child
}

// Update gives the meter the run's limits and what its journal holds. The accounts of the calls in the journal must be closed.
// driven reports whether a child is still being driven; the journal must hold all that the others have spent.
func (m *Meter) Update(limits loop.Limits, s *machine.State, driven func(child int) bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.limits, m.usage, m.busy, m.width = limits, s.Usage, s.Busy, machine.Width(s)
	for a := range m.accounts {
		if a.closed {
			delete(m.accounts, a)
		}
	}
	for number, child := range m.children {
		child.counted = s.Child(number).Progress
		if !driven(number) {
			delete(m.children, number)
		}
	}
	m.enforce()
}

// UsedUp reports whether a limit of the run or of a run above it has been reached, with the calls under way counted.
func (m *Meter) UsedUp() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.usedUp()
}

// UsedUpAbove is like UsedUp, but looks only at the runs above this one.
func (m *Meter) UsedUpAbove() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.parent.usedUp()
}

func (m *Meter) usedUp() bool {
	for ; m != nil; m = m.parent {
		if usage, busy := m.totals(); machine.OverBudget(m.limits, usage, busy) != "" {
			return true
		}
	}
	return false
}

// Share returns the dollars that each of n more calls may spend: equal parts of what is neither spent nor given to a call
// under way, and no more than leaves as much to each sibling of the run. The share is zero if cost has no limit,
// and ok is false if nothing is left to give.
func (m *Meter) Share(n int) (usd float64, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for width := 1; m != nil && n > 0; m = m.parent {
		width *= m.width
		if m.limits.CostUSD == 0 {
			continue
		}
		usage, _ := m.totals()
		left, reserved, calls := m.limits.CostUSD-usage.CostUSD, 0.0, 0
		m.eachAccount(func(a *Account) {
			if !a.closed {
				reserved, calls = reserved+max(a.share-a.spent().CostUSD, 0), calls+1
			}
		})
		if calls > 0 && left-reserved < float64(n)*machine.CostPrecision {
			return 0, false
		}
		share := max(min(left-reserved, left/float64(width))/float64(n), machine.CostPrecision)
		usd = min(cmp.Or(usd, share), share)
	}
	return usd, true
}

// Open begins the account of a call. stop ends that call, and must not block.
func (m *Meter) Open(kind Kind, share float64, stop func()) *Account {
	m.mu.Lock()
	defer m.mu.Unlock()
	a := &Account{meter: m, kind: kind, share: share, stop: stop, began: time.Now()}
	m.accounts[a] = true
	m.enforce()
	return a
}

// eachAccount calls f for the accounts of the run and of all the runs below it.
func (m *Meter) eachAccount(f func(*Account)) {
	for a := range m.accounts {
		f(a)
	}
	for _, child := range m.children {
		child.eachAccount(f)
	}
}

func (m *Meter) totals() (machine.Usage, time.Duration) {
	usage, busy := m.usage, m.busy
	for a := range m.accounts {
		usage, busy = machine.Sum(usage, a.spent()), busy+a.elapsed()
	}
	for _, child := range m.children {
		childUsage, childBusy := child.totals()
		usage, busy = machine.Sum(usage, machine.Since(child.counted.Usage, childUsage)), busy+childBusy-child.counted.Busy()
	}
	return usage, busy
}

// enforce ends the calls that may not go on under the limits of this run and of those above it. The caller holds the lock.
func (m *Meter) enforce() {
	for ; m != nil; m = m.parent {
		m.enforceOwnLimits()
	}
}

func (m *Meter) enforceOwnLimits() {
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
	m.eachAccount(func(a *Account) {
		if !a.ended.IsZero() || a.closed {
			return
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
	})
	if m.limits.Duration > 0 && !outOfTime && running > 0 {
		m.timer = time.AfterFunc((m.limits.Duration-busy)/time.Duration(running), func() {
			m.mu.Lock()
			defer m.mu.Unlock()
			m.enforceOwnLimits()
		})
	}
}
