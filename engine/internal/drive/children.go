package drive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/panics"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/status"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Children makes and drives the runs of a run's children. Its methods may be called from several goroutines.
type Children interface {
	// Drive makes the child's run if there is none, and drives it until it ends or waits. It returns the run's state,
	// or nil and a *machine.Refusal if the run cannot be made. onRecord is told the state after each record.
	Drive(ctx context.Context, plan ChildPlan, tree *Tree, onRecord func(*machine.State)) (*machine.State, error)
	// Abort ends the child's run for good, and returns its state, which is nil if it was never made.
	Abort(ctx context.Context, id string) (*machine.State, error)
	// Settle ends what a killed driver left running in the child's tree, and counts what that spent. It returns as Abort does.
	Settle(ctx context.Context, id string) (*machine.State, error)
	// CanGo reports whether a child that waited for a person has work for a driver. With resume, so has one that has stopped.
	CanGo(id string, resume bool) bool
}

// ChildPlan says how to make the run of a child.
type ChildPlan struct {
	ID        string
	Parent    machine.Parent
	Loop      *loop.Loop
	Agent     string // replaces the loop's default agent, unless it is empty
	Input     string
	Inputs    map[string]string
	WorkDir   string
	Worktree  bool
	Worktrees loop.Worktrees // the parent's
}

// childResult is what the driver of a child has left.
type childResult struct {
	number int
	state  *machine.State // nil if it has no run
	err    error
	cut    bool // its context had ended
}

// runningChild is a child that is being driven or aborted.
type runningChild struct {
	cancel   context.CancelFunc
	aborting bool
}

// launchChildren drives each child that the state has as running, and aborts each that it has as stopping.
func (d *driver) launchChildren(ctx context.Context, compiled *loop.Loop, mayStart bool) error {
	for _, c := range machine.Unfinished(d.ledger.State) {
		switch running := d.children[c.Number]; {
		case running != nil:
			if c.State == machine.ChildStopping && !running.aborting {
				running.cancel()
			}
		case c.State == machine.ChildStopping:
			d.startChild(ctx, c, func(ctx context.Context) (*machine.State, error) { return d.Children.Abort(ctx, c.Run) })
		case c.State == machine.ChildRunning && mayStart:
			plan, err := d.planChild(ctx, compiled, c)
			if err != nil {
				return fmt.Errorf("%s could not run: %w", c.Item.List, err)
			}
			tree := &Tree{meter: d.meter.AddChild(c), limits: d.limits, siblings: d.siblings}
			d.startChild(ctx, c, func(ctx context.Context) (*machine.State, error) {
				return d.Children.Drive(ctx, plan, tree, d.spendingReporter(c))
			})
		}
	}
	return nil
}

func (d *driver) planChild(ctx context.Context, compiled *loop.Loop, c *machine.Child) (ChildPlan, error) {
	s := d.ledger.State
	n := compiled.Node(c.Item.List)
	plan := ChildPlan{
		ID: c.Run, Parent: machine.Parent{Run: s.ID, Root: s.Root(), Node: n.ID, Number: c.Number, Ticks: n.Sub.Merge == nil && c.Item.File != ""},
		Loop: n.Sub.Loop, Input: s.Input, Inputs: map[string]string{}, WorkDir: s.WorkDir, Worktree: n.Sub.Worktree, Worktrees: compiled.Worktrees,
	}
	if machine.PlanOf(s.Visit(c.Visit)).Listed {
		plan.Parent.Item = &c.Item
	}
	scope := render.OnDisk(d.ledger.Folder, compiled, s, nil).WithContext(ctx).ForChild(c)
	var err error
	for name, t := range n.Sub.With {
		plan.Inputs[name], err = t.Render(scope.Value)
		if err != nil {
			return plan, err
		}
	}
	plan.Agent, err = n.Sub.Agent.Render(scope.Value)
	return plan, err
}

// spendingReporter returns a function that has the parent's journal follow what a child's agents spend.
func (d *driver) spendingReporter(c *machine.Child) func(*machine.State) {
	reported := c.Usage
	return func(s *machine.State) {
		if usage, busy := s.Usage, s.Busy; usage != reported {
			reported = usage
			d.inbox.add(func(m *ledger.Move) error { return m.Add(m.ChildSpent(c.Number, usage, busy)...) })
		}
	}
}

// startChild runs work on a goroutine of its own, and puts its result into the inbox.
func (d *driver) startChild(ctx context.Context, c *machine.Child, work func(context.Context) (*machine.State, error)) {
	ctx, cancel := context.WithCancel(ctx)
	d.children[c.Number] = &runningChild{cancel: cancel, aborting: c.State == machine.ChildStopping}
	d.childDrivers.Go(func() {
		defer cancel()
		r := childResult{number: c.Number}
		r.err = panics.Catch(func() (err error) {
			r.state, err = work(ctx)
			return err
		})
		r.cut = ctx.Err() != nil
		d.inbox.add(func(m *ledger.Move) error {
			delete(d.children, r.number)
			events, err := d.childEvents(m, r)
			d.childFailure = cmp.Or(d.childFailure, err)
			return m.Add(events...)
		})
	})
}

// childEvents returns the events that a child's result leads to. An error is to stop the driver once they are recorded.
func (d *driver) childEvents(m *ledger.Move, r childResult) ([]machine.Event, error) {
	err := r.err
	refusal, refused := errors.AsType[*machine.Refusal](err)
	switch {
	case r.cut || errors.Is(err, ErrParentBudget):
		err = nil
	case r.state == nil && refused:
		return m.ChildNotMade(r.number, refusal.Error()), nil
	case err != nil:
		err = fmt.Errorf("the child %s could not run: %w", m.State.Child(r.number).Run, err)
	case r.state == nil:
		return m.ChildNotMade(r.number, ""), nil
	case r.state.Phase().Waits() || r.state.Phase() == machine.Ended:
		return m.ChildLeft(r.number, r.state, status.Of(r.state, false, m.At).Reason), nil
	}
	if r.state == nil {
		return nil, err
	}
	// The child is still running, as far as its parent goes, and is taken up again.
	return m.ChildSpent(r.number, r.state.Usage, r.state.Busy), err
}

// takeUpAnswered records which of the children that wait for a person can go on.
func (d *driver) takeUpAnswered(m *ledger.Move, resume bool) error {
	for _, c := range machine.Unfinished(m.State) {
		if c.State == machine.ChildWaiting && m.State.End == nil && d.Children.CanGo(c.Run, resume) {
			if err := m.Add(m.ChildAnswered(c.Number)...); err != nil {
				return err
			}
		}
	}
	return nil
}

// childProbe is how often a driver looks whether a child has its answer, or whether a sibling has left money to spend.
// Children are not watched, because a user has few watches and a run may have many children.
const childProbe = 250 * time.Millisecond

// anyAnswered reports whether a child that waits for a person can go on.
func (d *driver) anyAnswered() bool {
	return slices.ContainsFunc(machine.Unfinished(d.ledger.State), func(c *machine.Child) bool {
		return c.State == machine.ChildWaiting && d.Children.CanGo(c.Run, false)
	})
}

// SettleChildren is Children.Settle for all the children that a killed driver was driving. It records what they have spent.
func SettleChildren(ctx context.Context, m *ledger.Move, children Children) error {
	for _, c := range machine.Unfinished(m.State) {
		if c.State != machine.ChildRunning && c.State != machine.ChildStopping {
			continue
		}
		s, err := children.Settle(ctx, c.Run)
		if err == nil && s != nil {
			err = m.Add(m.ChildSpent(c.Number, s.Usage, s.Busy)...)
		}
		if err != nil {
			return fmt.Errorf("the child %s cannot be taken up: %w", c.Run, err)
		}
	}
	return nil
}

// AbortChildren ends the children of a run that has ended for good, and returns a move that records that in their parent.
func AbortChildren(ctx context.Context, s *machine.State, children Children) (record func(*ledger.Move) error, err error) {
	left := map[int]*machine.State{}
	for _, c := range machine.Unfinished(s) {
		if c.Run != "" && c.EndedAt.IsZero() {
			var abortErr error
			left[c.Number], abortErr = children.Abort(ctx, c.Run)
			err = errors.Join(err, abortErr)
		}
	}
	return func(m *ledger.Move) error { return m.Add(m.AbandonChildren(left)...) }, err
}

// abortChildren ends the children if the run has ended for good. Their drivers must have left.
func (d *driver) abortChildren(ctx context.Context) error {
	s := d.ledger.State
	if s.End == nil || s.End.Resumable || len(machine.Unfinished(s)) == 0 {
		return nil
	}
	record, err := AbortChildren(ctx, s, d.Children)
	return cmp.Or(err, d.commit(ctx, func(m *ledger.Move) error { return cmp.Or(d.inbox.record(m), record(m)) }))
}
