package drive

import (
	"cmp"
	"context"
	"fmt"

	"github.com/loopdesk/loopdesk/engine/internal/call"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
)

// takeOver ends the processes that a dead driver left running, counts what they spent, and resumes the run.
func (d *driver) takeOver(ctx context.Context) error {
	if err := d.ledger.Sync(); err != nil {
		return err
	}
	if err := Sweep(d.ledger.State); err != nil {
		return err
	}
	d.ledger.TakeOver()
	return d.commit(ctx, func(m *ledger.Move) error {
		if err := m.Add(call.Recover(d.ledger.Folder, m.Loop, m.State)...); err != nil {
			return err
		}
		for _, q := range m.State.Requests { // Their calls died with the earlier driver.
			if err := m.Add(m.Withdraw(q.ID)...); err != nil {
				return err
			}
		}
		if err := SettleChildren(ctx, m, d.Children); err != nil {
			return err
		}
		return cmp.Or(m.Add(m.Resume()...), d.takeUpAnswered(m, true))
	})
}

// Sweep ends what a dead driver left running.
func Sweep(s *machine.State) error {
	var calls []int
	if s.Consult != nil {
		calls = append(calls, supervisorCall)
	}
	for _, v := range s.Open() {
		if v.Launched() {
			calls = append(calls, v.Index)
		}
	}
	for _, visit := range calls {
		if err := proc.Sweep(call.Tag(s, visit)); err != nil {
			return fmt.Errorf("what an earlier driver left running could not be ended: %w", err)
		}
	}
	return nil
}
