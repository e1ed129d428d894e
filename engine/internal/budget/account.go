package budget

import (
	"cmp"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// Kind says which limits can end a call.
type Kind int

// The kinds of call.
const (
	Agent   Kind = iota // Any limit ends it.
	Command             // Its time counts, but it runs to its end, because to cut it short could leave its work half done.
)

// Cut is why a call was ended early. The zero value means that it was not.
type Cut int

// The reasons for ending a call.
const (
	OutOfTime  Cut = iota + 1
	OutOfMoney     // The run's cost or tokens are used up, or the call's share of the cost.
	Refused        // The agent stopped for its budget, though it reported less than its share.
)

// Account is what one visit's call, or one consultation, has spent so far.
// The methods for the call itself do nothing on a nil Account.
type Account struct {
	meter *Meter
	kind  Kind
	share float64 // the dollars that it may spend; zero for no limit
	stop  func()

	began, ended time.Time
	finished     machine.Usage // by the programs that have exited
	streamed     machine.Usage // by the one that runs
	cut          Cut
	closed       bool

	pauses   int           // how many of its requests wait for a person
	pausedAt time.Time     // when the first of those began
	paused   time.Duration // in the pauses that have ended
}

func (a *Account) spent() machine.Usage { return machine.Sum(a.finished, a.streamed) }

func (a *Account) elapsed() time.Duration {
	return cmp.Or(a.pausedAt, a.ended, time.Now()).Sub(a.began) - a.paused
}

// Pause stops the account's clock while the call waits for a person, until resume is called. Pauses may overlap.
func (a *Account) Pause() (resume func()) {
	a.change(func() {
		a.pauses++
		a.pausedAt = cmp.Or(a.pausedAt, time.Now())
	})
	return func() {
		a.change(func() {
			a.pauses--
			if a.pauses == 0 {
				a.paused, a.pausedAt = a.paused+time.Since(a.pausedAt), time.Time{}
			}
		})
	}
}

// Paused returns how long the account's clock has stood still.
func (a *Account) Paused() (paused time.Duration) {
	a.change(func() {
		paused = a.paused
		if a.pauses > 0 {
			paused += time.Since(a.pausedAt)
		}
	})
	return paused
}

func (a *Account) cutShort(why Cut) {
	a.cut = cmp.Or(a.cut, why)
	a.stop()
}

// change makes a change under the meter's lock, and then enforces the limits.
func (a *Account) change(f func()) {
	if a == nil {
		return
	}
	a.meter.mu.Lock()
	defer a.meter.mu.Unlock()
	f()
	a.meter.enforce()
}

// CostLeft returns the dollars that the call may still spend, or zero if there is no limit.
func (a *Account) CostLeft() float64 {
	if a == nil || a.share == 0 {
		return 0
	}
	a.meter.mu.Lock()
	defer a.meter.mu.Unlock()
	return max(a.share-a.spent().CostUSD, machine.CostPrecision)
}

// Report records what the running program has spent so far.
func (a *Account) Report(u machine.Usage) { a.change(func() { a.streamed = u }) }

// Settle records what a program that has exited spent in all. atLimit says that it stopped by itself at the amount from CostLeft.
func (a *Account) Settle(u machine.Usage, atLimit bool) {
	a.change(func() {
		a.finished, a.streamed = machine.Sum(a.finished, u), machine.Usage{}
		if atLimit && a.finished.CostUSD < a.share-machine.CostPrecision {
			a.cutShort(Refused)
		} else if atLimit {
			a.cutShort(OutOfMoney)
		}
	})
}

// End stops the account's clock. It returns how long that ran, and why the call was told to stop, if it was.
func (a *Account) End() (elapsed time.Duration, cut Cut) {
	a.change(func() {
		a.ended = time.Now()
		elapsed, cut = a.elapsed(), a.cut
	})
	return elapsed, cut
}

// Close says that the account's call goes into the journal. It counts until the meter's next Update, so that
// other runs of the tree never see that money as unspent.
func (a *Account) Close() { a.change(func() { a.closed = true }) }
