package engine

import (
	"context"
	"fmt"

	"github.com/loopdesk/loopdesk/engine/internal/agent"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
)

// Break sets the nodes before whose visits the run pauses, in place of any that were set.
func (r *Run) Break(ctx context.Context, nodes ...string) (Snapshot, error) {
	return r.waitUserMove(ctx, func(m *ledger.Move) error { return m.Emit(m.Break(nodes)) })
}

// Pause makes the run and its children pause before their next visits. What is running is left to finish.
func (r *Run) Pause(ctx context.Context) (Snapshot, error) {
	s, err := r.commit(ctx, func(m *ledger.Move) error { return m.Emit(m.Pause()) })
	return r.andChildren(s, err, func(child *Run) (Snapshot, error) { return child.Pause(ctx) })
}

// Continue lifts a pause. Like a human move it only records, but it resets no counter.
func (r *Run) Continue(ctx context.Context) (Snapshot, error) {
	s, err := r.waitUserMove(ctx, func(m *ledger.Move) error { return m.Emit(m.Continue(false)) })
	return r.andChildren(s, err, func(child *Run) (Snapshot, error) { return child.Continue(ctx) })
}

// Step lifts a pause for one visit. That of a subloop includes all of its children.
func (r *Run) Step(ctx context.Context) (Snapshot, error) {
	s, err := r.waitUserMove(ctx, func(m *ledger.Move) error { return m.Emit(m.Continue(true)) })
	return r.andChildren(s, err, func(child *Run) (Snapshot, error) { return child.Continue(ctx) })
}

// Preview returns the prompt or command of a paused run's next visit.
func (r *Run) Preview(ctx context.Context, s Snapshot) (string, error) {
	next, err := r.machine(ctx, s).Upcoming()
	if err != nil {
		return "", err
	}
	return render.OnDisk(r.folder, s.Loop, next, next.Latest(next.At)).Text()
}

// Edit replaces the text that Preview returned for s, for that visit alone. It is refused if the run has gone on since.
func (r *Run) Edit(ctx context.Context, s Snapshot, text string) (Snapshot, error) {
	return r.waitUserMove(ctx, func(m *ledger.Move) error {
		if m.State.At != s.At || len(m.State.Visits) != len(s.Visits) {
			return machine.Refuse(fmt.Sprintf("the run has gone on since it paused before %s, so the edit comes too late", s.At))
		}
		hash, err := r.folder.Put([]byte(text))
		if err != nil {
			return err
		}
		return m.Emit(m.Edit(hash))
	})
}

// Conversation is the command that opens an agent's session in its own CLI.
type Conversation struct {
	Argv []string
	Dir  string
	Env  []string // to be added to the environment
}

// Converse returns the command that opens the session of a visit, and notes in the journal that a person opened it. It is
// refused while the run works.
func (r *Run) Converse(ctx context.Context, v *Visit) (Conversation, error) {
	var c Conversation
	_, err := r.waitUserMove(ctx, func(m *ledger.Move) (err error) {
		a, scope := m.Loop.Agents[v.Agent], render.OnDisk(r.folder, m.Loop, m.State, v)
		switch phase := m.State.Phase(); {
		case phase != Ended && !phase.Waits():
			return machine.Refuse("the run is under way and may use the session itself; pause it first")
		case v.Thread == "" || a == nil || m.Loop.Node(v.Node) == nil:
			return machine.Refuse(v.Node + " has no session to open")
		}
		c.Argv = agent.Interactive(a, v.Thread)
		if c.Argv == nil {
			return machine.Refuse(fmt.Sprintf("only a built-in agent's session can be opened; the id of this one is %s", v.Thread))
		}
		c.Dir, err = scope.Dir()
		if err != nil {
			return err
		}
		c.Env, err = scope.Env(a.Env)
		return m.Emit([]machine.Event{{Noted: "opened the session of " + v.Node}}, err)
	})
	return c, err
}
