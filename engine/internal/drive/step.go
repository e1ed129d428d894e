package drive

import (
	"cmp"
	"context"
	"errors"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// step records a call's end, if there is one, and the moves that follow, up to the next open visit.
func (d *driver) step(ctx context.Context, r *callResult) error {
	var failure error // stops the driver, but only after the call's end is in the journal
	// A call that has ended is recorded even after an interrupt, or it would be paid for twice.
	err := d.commit(ctx, func(m *ledger.Move) error {
		if err := d.inbox.record(m); err != nil {
			return err
		}
		if r != nil {
			d.shareLimit(m.State.Visit(r.visit), r)
			r.keepConversation(m.State)
			events, err := r.events(m, d.ledger.Folder)
			failure = err
			if err != nil {
				events = r.spendEvents()
			}
			if err := m.Add(events...); err != nil || failure != nil {
				return err
			}
			if err := m.RecordWorkspaceAfter(m.State.Visit(r.visit)); err != nil {
				return err
			}
		}
		if d.childFailure != nil {
			failure = d.childFailure
			return nil //nolint:nilerr // The move is recorded first, and the failure is returned after it.
		}
		if err := cmp.Or(d.takeUpAnswered(m, false), m.CheckWorkspace()); err != nil {
			return err
		}
		failure = d.advance(ctx, m)
		if r != nil {
			if err := m.Add(m.WarnIfOverspent()...); err != nil {
				return err
			}
		}
		return m.RecordWorkspaceAtRest()
	})
	if err != nil && r != nil && ctx.Err() != nil {
		err = d.commit(context.WithoutCancel(ctx), func(m *ledger.Move) error {
			return errors.Join(d.inbox.record(m), m.Add(r.spendEvents()...))
		})
		failure = ctx.Err()
	}
	if err != nil {
		return err
	}
	return failure
}

// advance makes the moves that need no process.
func (d *driver) advance(ctx context.Context, m *ledger.Move) error {
	for _, v := range m.State.Open() {
		if machine.AwaitsClose(v) && m.State.End == nil && m.State.Park == nil {
			finished := machine.Call{Exit: *v.Exit, TimedOut: v.TimedOut, Conversation: machine.Conversation(v)}
			events, err := callAgain(m, v.Index, finished), error(nil)
			if events == nil {
				events, err = m.Close(v.Index, nil)
			}
			if err := m.Emit(events, err); err != nil {
				return err
			}
		}
	}
	for _, v := range m.State.Open() {
		if c := d.running[v.Index]; m.MustCancel(v) && c != nil {
			c.cancel()
		} else if m.MustCancel(v) {
			if err := m.Add(m.Cancel(v.Index)...); err != nil {
				return err
			}
		}
	}
	err := m.Add(m.EndElapsedWaits(m.At)...)
	for err == nil && ctx.Err() == nil {
		switch phase := m.State.Phase(); {
		case phase == machine.Ready:
			err = m.Emit(m.Advance(d.ledger.RunPath))
		case phase == machine.Consulting && (d.NoSupervisor || m.Loop.Supervisor == nil):
			err = m.Emit(m.Dismiss())
		case phase == machine.Consulting:
			return errors.Join(m.Add(m.OutOfCalls()...), d.parkForBudget(m))
		default:
			return errors.Join(d.chooseAgents(m), d.parkForBudget(m))
		}
	}
	return cmp.Or(err, ctx.Err())
}

// chooseAgents keeps the calls that are about to be launched from agents that are known to be at a usage limit.
func (d *driver) chooseAgents(m *ledger.Move) error {
	for _, v := range m.State.Open() {
		if d.running[v.Index] != nil || m.State.Phase() != machine.Running {
			continue
		}
		if err := cmp.Or(m.Add(m.ChooseAgent(v, m.At)...), d.holdForLimit(m, v.Index)); err != nil {
			return err
		}
	}
	return nil
}
