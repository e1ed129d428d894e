package ledger

import (
	"cmp"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/check"
	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/view"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func (w *world) Guard(a *loop.Artifact, file string, event machine.GuardEvent) (string, []string, error) {
	path := w.ledger.Folder.Path(file)
	if a.Unguarded {
		return "", nil, nil
	}
	if !check.Own(a.Guard) {
		guard := cmp.Or(a.Guard, &loop.Check{})
		status, problems := document.Status(path, guard.Requires, guard.Headings)
		return status, problems, nil
	}
	verdict, err := w.runCheck(check.Call{Check: a.Guard, Role: check.Guard, File: path, Context: check.Context{Event: string(event), Dispatch: w.dispatch()}})
	return verdict.Status, verdict.Errors, err
}

func (w *world) Enter(n *loop.Node, from string, human bool) ([]string, error) {
	if w.ledger.State.Park != nil {
		from = view.Blocked
	}
	verdict, err := w.runCheck(check.Call{Check: n.OnEnter, Role: check.Entry, Context: check.Context{From: from, To: n.ID, Human: &human, Dispatch: w.dispatch()}})
	return verdict.Errors, err
}

func (w *world) Assuming(events []machine.Event) machine.World {
	return &world{ctx: w.ctx, ledger: w.ledger, loop: w.loop, assumed: events}
}

// stateForChecks returns the run's state with the assumed events applied.
func (w *world) stateForChecks() (*machine.State, error) {
	if len(w.assumed) == 0 {
		return w.ledger.State, nil
	}
	s := machine.Clone(w.ledger.State)
	return s, machine.Apply(s, time.Now().UTC().Truncate(time.Millisecond), w.assumed)
}

// runCheck adds the run to a check's context, and runs the check.
func (w *world) runCheck(call check.Call) (check.Verdict, error) {
	if err := w.ledger.CheckModules(); err != nil {
		return check.Verdict{}, err
	}
	s, err := w.stateForChecks()
	if err != nil {
		return check.Verdict{}, err
	}
	run := view.NewRun(w.loop, s)
	call.Modules = s.Source.Modules
	call.Context.Root, call.Context.RunPath, call.Context.RunDir, call.Context.Run = s.WorkDir, w.ledger.RunPath, string(w.ledger.Folder), &run
	return call.Run(w.ctx)
}

func (w *world) dispatch() *check.Dispatch {
	v := w.ledger.State.Dispatch()
	if v == nil {
		return nil
	}
	return &check.Dispatch{
		ID: v.Dispatch, Name: v.Node, Agent: v.Agent, Attempt: v.Attempt,
		Document: w.ledger.Folder.Path(v.Document), OpenedAt: view.Time(v.StartedAt),
	}
}
