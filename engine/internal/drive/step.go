package drive

import (
	"context"
	"fmt"

	"github.com/loopdesk/loopdesk/engine/internal/call"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
)

// step records a call's end, if there is one, and the moves that follow, up to the next open visit.
func (d *driver) step(ctx context.Context, e *ending) error {
	var failure error // stops the driver, but only after the call's end is in the journal
	// A call that has ended is recorded even after an interrupt, or it would be paid for twice.
	err := d.commit(ctx, func(m *ledger.Move) error {
		if e != nil {
			events, err := e.judge(m)
			if failure = err; err != nil {
				events = e.unjudged()
			}
			if err := m.Add(events...); err != nil || failure != nil {
				return err
			}
		}
		failure = d.advance(ctx, m)
		return nil
	})
	if err != nil && e != nil && ctx.Err() != nil {
		err = d.commit(context.WithoutCancel(ctx), func(m *ledger.Move) error { return m.Add(e.unjudged()...) })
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
		if machine.Unjudged(v) && m.State.End == nil {
			if err := m.Emit(m.Close(v.Index, nil)); err != nil {
				return err
			}
		}
	}
	for m.State.Phase() == machine.Ready && ctx.Err() == nil {
		if err := m.Emit(m.Advance(d.ledger.RunPath)); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// judge returns the events that close the visit of a call.
func (e *ending) judge(m *ledger.Move) ([]machine.Event, error) {
	switch {
	case e.err != nil:
		return nil, fmt.Errorf("%s could not run: %w", m.State.Visit(e.visit).Node, e.err)
	case e.result.Cancelled || m.State.End != nil:
		return e.unjudged(), nil
	}
	events, err := m.Close(e.visit, &e.result.Call)
	return append(e.warnings(), events...), err
}

// unjudged returns the events that record a call and leave its visit open.
func (e *ending) unjudged() []machine.Event {
	if e.err != nil && e.result.Usage == (machine.Usage{}) {
		return nil
	}
	tried := &machine.Tried{Visit: e.visit, Call: e.result.Call, Finished: e.err == nil && !e.result.Cancelled}
	return append(e.warnings(), machine.Event{Tried: tried})
}

func (e *ending) warnings() []machine.Event {
	var events []machine.Event
	for _, w := range e.result.Warnings {
		events = append(events, machine.Event{Warned: w})
	}
	return events
}

// launch starts a call for each open visit that has none.
func (d *driver) launch(ctx context.Context) error {
	compiled, err := d.ledger.Loop()
	if err != nil {
		return err
	}
	for _, v := range d.ledger.State.Open() {
		if !v.Launched() || d.running[v.Index] != nil {
			continue
		}
		plan, err := call.Prepare(render.OnDisk(d.ledger.Folder, compiled, d.ledger.State, v))
		if err != nil {
			return fmt.Errorf("%s could not run: %w", v.Node, err)
		}
		callCtx, cancel := context.WithCancel(ctx)
		d.running[v.Index] = cancel
		go func() {
			result, err := plan.Run(callCtx)
			d.ended <- ending{visit: v.Index, result: result, err: err}
		}()
	}
	return nil
}
