package drive

import (
	"errors"
	"sync"

	"github.com/loopdesk/loopdesk/engine/internal/budget"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
)

// ErrParentBudget is returned for a child that has stopped because a budget of a run above it is used up.
var ErrParentBudget = errors.New("a budget of its parent is used up")

// Tree is what the driver of a child shares with the drivers above and beside it.
type Tree struct {
	meter    *budget.Meter // the child's own
	limits   *usageLimits
	siblings *proc.Siblings
}

func newTree() *Tree {
	return &Tree{meter: budget.NewMeter(), limits: &usageLimits{waits: map[string]machine.Wait{}}, siblings: new(proc.Siblings)}
}

// usageLimits holds the usage limits that the runs of a tree have met, by the name of the agent.
type usageLimits struct {
	mu    sync.Mutex
	waits map[string]machine.Wait
}

func (u *usageLimits) get(agent string) machine.Wait {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.waits[agent]
}

// set with the zero wait says that the agent is not limited.
func (u *usageLimits) set(agent string, wait machine.Wait) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.waits[agent] = wait
}

// shareLimit tells the other runs of the tree of a usage limit that a call has met, or that its agent works again.
func (d *driver) shareLimit(v *machine.Visit, r *callResult) {
	switch {
	case v == nil || v.Agent == "" || d.ledger.State.Parent == nil && v.Child == 0:
	case r.result.Limit != nil:
		wait := machine.Wait{Until: r.result.Limit.Until, Cause: machine.WaitRateLimit, Reason: r.result.Limit.Text}
		d.limits.set(v.Agent, wait)
		d.obeyed[v.Agent] = wait.Until
	case r.err == nil && r.result.Exit == 0 && !r.result.Cancelled && d.obeyed[v.Agent].Equal(d.limits.get(v.Agent).Until):
		d.limits.set(v.Agent, machine.Wait{}) // The call began after the limit, since a person cut its wait short.
	}
}

// holdForLimit makes a visit wait for a usage limit that another run of the tree has met. Each limit holds a run once,
// so that a person can cut the wait short.
func (d *driver) holdForLimit(m *ledger.Move, index int) error {
	for {
		v := m.State.Visit(index)
		wait := d.limits.get(v.Agent)
		if !v.Launched() || v.Wait != nil || machine.AwaitsClose(v) || !wait.Until.After(m.At) || d.obeyed[v.Agent].Equal(wait.Until) {
			return nil
		}
		d.obeyed[v.Agent] = wait.Until
		if err := m.Add(m.Hold(v, wait, m.At)...); err != nil {
			return err
		}
	}
}
