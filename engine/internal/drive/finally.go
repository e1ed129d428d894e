package drive

import (
	"context"

	"github.com/loopdesk/loopdesk/engine/internal/call"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/panics"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// runFinally runs the finally node of a run that is Finishing, once no other call is under way.
// If ctx ends before the command does, the run stays Finishing for the next driver.
func (d *driver) runFinally(ctx context.Context) error {
	var compiled *loop.Loop
	err := d.commit(ctx, func(m *ledger.Move) error {
		compiled = m.Loop
		return m.Add(m.OpenFinally()...)
	})
	if err != nil {
		return err
	}
	var result call.Result
	var fault error
	exit, ended := call.FinallyExit(d.ledger.Folder) // An earlier driver may have been killed before it could record the end.
	if !ended {
		fault = panics.Catch(func() (err error) {
			result, err = d.callFinally(ctx, compiled)
			return err
		})
		exit, ended = call.FinallyExit(d.ledger.Folder)
	}
	switch {
	case ended && !result.TimedOut:
		result.Exit = exit
	case result.Cancelled || fault != nil && ctx.Err() != nil:
		return ctx.Err()
	}
	return d.commit(context.WithoutCancel(ctx), func(m *ledger.Move) error {
		defer d.release() // As in stop.
		return m.Add(m.CloseFinally(result.Call, fault)...)
	})
}

func (d *driver) callFinally(ctx context.Context, compiled *loop.Loop) (call.Result, error) {
	s := d.ledger.State
	plan, err := call.PrepareFinally(render.OnDisk(d.ledger.Folder, compiled, s, machine.FinallyVisit(s)).WithContext(ctx))
	if err != nil {
		return call.Result{}, err
	}
	return plan.Run(ctx)
}
