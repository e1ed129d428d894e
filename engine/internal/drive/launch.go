package drive

import (
	"context"
	"fmt"

	"github.com/loopdesk/loopdesk/engine/internal/call"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/supervisor"
)

// launch starts what the state asks for and is not under way: a call for each open visit, or a consultation.
func (d *driver) launch(ctx context.Context) error {
	compiled, err := d.ledger.Loop()
	if err != nil {
		return err
	}
	s, folder := d.ledger.State, d.ledger.Folder
	if s.Park != nil { // A run can park with visits open.
		return nil
	}
	if s.Phase() == machine.Consulting && d.running[supervisorCall] == nil {
		c := supervisor.Consultation{Folder: folder, Loop: compiled, State: machine.Clone(s), Agents: d.Agents}
		c.Emit = func(event, text string) { d.Emit(c.State, event, text) }
		d.start(ctx, supervisorCall, func(ctx context.Context, r *callResult) { r.outcome, r.err = c.Run(ctx) })
	}
	// All are prepared first: a branch that cannot be stops the run, and would waste the calls of the others.
	plans := map[int]*call.Plan{}
	for _, v := range s.Open() {
		if !v.Launched() || v.Wait != nil || d.running[v.Index] != nil {
			continue
		}
		plans[v.Index], err = call.Prepare(render.OnDisk(folder, compiled, s, v), d.Agents)
		if err != nil {
			return fmt.Errorf("%s could not run: %w", v.Node, err)
		}
	}
	for visit, plan := range plans {
		d.start(ctx, visit, func(ctx context.Context, r *callResult) { r.result, r.err = plan.Run(ctx) })
	}
	return nil
}

func (d *driver) start(ctx context.Context, visit int, work func(context.Context, *callResult)) {
	ctx, d.running[visit] = context.WithCancel(ctx)
	go func() {
		r := callResult{visit: visit}
		work(ctx, &r)
		d.ended <- r
	}()
}
