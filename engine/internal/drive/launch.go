package drive

import (
	"context"
	"errors"
	"fmt"

	"github.com/loopdesk/loopdesk/engine/internal/budget"
	"github.com/loopdesk/loopdesk/engine/internal/call"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/panics"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/supervisor"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// runningCall is a call or a consultation that is under way.
type runningCall struct {
	cancel  context.CancelFunc
	account *budget.Account
	person  *person // nil for a consultation

	interrupted bool // it has been ended for a message
}

// launch starts what the state asks for and the budgets allow: a call for each open visit that has none, or a consultation.
func (d *driver) launch(ctx context.Context) error {
	compiled, err := d.ledger.Loop()
	if err != nil {
		return err
	}
	s := d.ledger.State
	d.meter.Update(compiled.Limits, s, func(child int) bool { return d.children[child] != nil })
	usedUp := d.meter.UsedUp()
	d.starved = usedUp && d.Tree != nil // What a sibling's call reports may turn out to be less.
	if err := d.launchChildren(ctx, compiled, s.Park == nil && !usedUp); err != nil {
		return err
	}
	if d.idle() && d.meter.UsedUpAbove() {
		return ErrParentBudget
	} else if s.Park != nil || usedUp { // A run can park with visits open.
		return nil
	}
	if s.Phase() == machine.Consulting && d.running[supervisorCall] == nil {
		d.consult(ctx, compiled)
	}
	// All are prepared first: a branch that cannot be stops the run, and would waste the calls of the others.
	plans, spenders := map[int]*call.Plan{}, 0
	for _, v := range s.Open() {
		if !v.Launched() || v.Wait != nil || d.running[v.Index] != nil || d.cut[v.Index] != 0 {
			continue
		}
		plans[v.Index], err = call.Prepare(render.OnDisk(d.ledger.Folder, compiled, s, v).WithContext(ctx), d.Agents, d.Live)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			return fmt.Errorf("%s could not run: %w", v.Node, err)
		}
		if plans[v.Index].ReportsCost() {
			spenders++
		}
	}
	share, affordable := d.meter.Share(spenders)
	d.starved = !affordable
	for visit, plan := range plans {
		if !plan.ReportsCost() {
			d.startVisit(ctx, visit, plan, 0)
		} else if affordable { // Otherwise it waits for what a running call leaves of its share.
			d.startVisit(ctx, visit, plan, share)
		}
	}
	return nil
}

func (d *driver) startVisit(ctx context.Context, visit int, plan *call.Plan, share float64) {
	p := d.newPerson(visit, plan)
	d.start(ctx, visit, plan.BudgetKind(), share, func(ctx context.Context, watch call.Watch, r *callResult) (err error) {
		p.account, p.callEnded, watch.Person = watch.Account, ctx.Done(), p
		plan.Watch(watch)
		r.result, err = plan.Run(ctx)
		return err
	})
	d.running[visit].person = p
}

func (d *driver) consult(ctx context.Context, compiled *loop.Loop) {
	c := supervisor.Consultation{Folder: d.ledger.Folder, Loop: compiled, State: machine.Clone(d.ledger.State), Agents: d.Agents}
	c.Emit = func(event, text string) { d.Emit(c.State, event, text) }
	share, _ := d.meter.Share(1) // Nothing else runs during a consultation.
	d.start(ctx, supervisorCall, budget.Agent, share, func(ctx context.Context, watch call.Watch, r *callResult) (err error) {
		c.Watch = watch
		r.outcome, err = c.Run(ctx)
		r.result.Cancelled = r.outcome.Advice == nil
		return err
	})
}

// start runs work on a goroutine of its own, and sends its result to d.ended. A panic becomes the result's error.
func (d *driver) start(ctx context.Context, visit int, kind budget.Kind, share float64, work func(context.Context, call.Watch, *callResult) error) {
	ctx, cancel := context.WithCancel(ctx)
	account, tag := d.meter.Open(kind, share, cancel), call.Tag(d.ledger.State, visit)
	d.running[visit] = &runningCall{cancel: cancel, account: account}
	go func() {
		r := callResult{visit: visit}
		fault := panics.Catch(func() error {
			r.err = work(ctx, call.Watch{Account: account, OnSession: d.inbox.addSession, Siblings: d.siblings}, &r)
			return nil
		})
		if fault != nil {
			r.err = errors.Join(fault, proc.Sweep(tag))
		}
		r.settle(account)
		d.ended <- r
	}()
}

// finish takes a call that has returned off the list of those under way.
func (d *driver) finish(r *callResult) {
	r.interrupted = d.running[r.visit].interrupted
	d.running[r.visit].cancel()
	d.running[r.visit].account.Close()
	delete(d.running, r.visit)
	d.noteCut(r)
}
