package rehearse

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// The texts that are used where a script gives none.
const (
	defaultNote     = "rehearsed"
	defaultQuestion = "A rehearsed question."
	defaultTask     = "A rehearsed task"
)

// unchanged is the result of a commit that finds nothing to commit.
const unchanged = "unchanged"

// afterResult returns the frame that a result leads to.
func (f *frame) afterResult(r Result) (frame, error) {
	from := f.state
	if r.Move != "" && f.child == nil {
		from = f.stateForMove()
	}
	next := frame{loop: f.loop, state: machine.Clone(from), world: f.world.clone(), moves: slices.Clip(f.moves[:len(from.Visits)])}
	if f.condition != nil && r.Move == "" {
		// The result before the condition is still being played.
		next.world.playing = f.world.playing
		maps.Copy(next.world.decided, f.world.decided)
		err := next.takeSide(f.condition, r)
		if err == nil {
			err = next.advance()
		}
		return next, err
	}
	if f.unlisted != nil && r.Move == "" {
		tasks, err := f.unlisted.read(r)
		if err == nil {
			next.world.playing, next.world.tasks = f.world.playing, tasks
			err = next.advance()
		}
		return next, err
	}
	if f.child != nil {
		err := next.apply(next.playInChild(f.child, r))
		if err == nil {
			err = next.advance()
		}
		return next, err
	}
	next.world.playing = r
	if v := f.openVisit(); v != nil && v.Retries > 0 || f.loop.Rules.QuestionsNeedOutcome {
		next.world.asked = slices.Clip(f.world.asked)
	}
	if err := next.apply(next.events(r)); err != nil {
		return next, err
	}
	err := next.advance()
	return next, err
}

// stateForMove returns the state to which a human move applies. If a visit is open, that is the state before it
// opened.
func (f *frame) stateForMove() *machine.State {
	if f.openVisit() != nil && f.ready != nil && f.state.End == nil {
		return f.ready
	}
	return f.state
}

func (f *frame) events(r Result) ([]machine.Event, error) {
	m, s := f.machine(), f.state
	switch {
	case r.Move != "":
		return m.Transition(r.Move, cmp.Or(r.Note, defaultNote))
	case r.Answer != "" && len(s.Pending()) == 0:
		return nil, fmt.Errorf("no question waits for an answer: %s", f.describePosition())
	case r.Answer != "":
		return m.Answer([]machine.Answer{{ID: s.Pending()[0].ID, Option: r.Option, Text: r.Answer}})
	case isList(r):
		return nil, fmt.Errorf("no task list is read here: %s", f.describePosition())
	case r.Pick != "" || s.Phase() == machine.Picking:
		return f.pick(r)
	case f.awaitedChild() != nil && r.Status == childPlay && isBare(r):
		return f.enterChild(f.awaitedChild())
	case f.awaitedChild() != nil:
		return f.endChild(f.awaitedChild(), r)
	case len(r.Outputs) > 0:
		return nil, fmt.Errorf("only the child of a subloop has outputs: %s", f.describePosition())
	case f.atStep():
		return f.closeStep(f.openVisit(), r)
	case f.openVisit() != nil:
		return f.closeVisit(f.openVisit(), r)
	case s.Phase() != machine.AtGate:
		return nil, fmt.Errorf("no visit waits for a result: %s", f.describePosition())
	}
	return f.decide(r)
}

func (f *frame) closeVisit(v *machine.Visit, r Result) ([]machine.Event, error) {
	n := f.loop.Node(v.Node)
	stdout, err := answerOf(n, r)
	if err != nil {
		return nil, err
	}
	r.Stdout = stdout
	if n.Route != "" {
		r.Status = ""
	}
	isUnchanged := n.Kind == loop.Commit && r.Status == unchanged && r.Exit == 0
	if isUnchanged {
		r.Status = ""
	}
	switch {
	case n.Kind == loop.Commit && r.Status != "":
		return nil, fmt.Errorf("%s is a commit, so its result is either unchanged or an exit code, such as { exit: 0 }", n.ID)
	case len(r.Values) > 0:
		return nil, fmt.Errorf("%s is not a gate, and only a decision has values", n.ID)
	case r.Note != "":
		return nil, fmt.Errorf("%s is not a gate, and only a decision or a human move has a note", n.ID)
	case n.Writes == "" && (r.Status != "" || r.Document != "" || len(r.Questions)+len(r.Problems) > 0):
		return nil, fmt.Errorf("%s writes no document, so its result is an exit code and output, such as { exit: 0 }", n.ID)
	case len(r.Questions) > 0 && f.loop.Questions == nil:
		return nil, fmt.Errorf("the loop declares no questions, so %s cannot ask one", n.ID)
	case r.Document != "" && r.Status == "":
		return nil, fmt.Errorf("no guard reads the document of %s here, so the result needs a status too", n.ID)
	}
	if r.Status != "" || len(r.Problems) > 0 {
		f.world.write(v.Document, cmp.Or(r.Document, "---\nstatus: "+r.Status+"\n---\n"), r.Status)
	}
	questions := r.Questions
	if e, _ := machine.OutcomeEdge(n, r.Status); e.Ask && len(questions) == 0 {
		questions = []string{defaultQuestion}
	}
	for _, text := range questions {
		f.world.ask(f.loop.Questions.File, text)
	}
	f.world.outputs[v.Index] = r
	call := machine.Call{Exit: r.Exit, Unchanged: isUnchanged, Usage: machine.Usage{CostUSD: r.CostUSD, OutputTokens: int64(r.Tokens)}}
	if f.atFinally() {
		return f.machine().CloseFinally(call, nil), nil
	}
	if again := f.machine().Retry(v.Index, call, time.Time{}); again != nil {
		return again, nil
	}
	return f.machine().Close(v.Index, &call)
}

// status returns how the run ended, or else its phase.
func (f *frame) status() string {
	if end := f.state.End; end != nil {
		return string(end.Status)
	}
	return string(f.state.Phase())
}

// describePosition says where the run is and what it waits for.
func (f *frame) describePosition() string {
	switch s := f.state; s.Phase() {
	case machine.Finishing, machine.Ended:
		if s.End.Reason != "" {
			return fmt.Sprintf("the run ended at %s with %s: %s", s.At, s.End.Status, s.End.Reason)
		}
		return fmt.Sprintf("the run ended at %s with %s", s.At, s.End.Status)
	case machine.Parked:
		return fmt.Sprintf("the run is parked at %s: %s", s.At, s.Park.Reason)
	case machine.Asking:
		return fmt.Sprintf("the run waits at %s for an answer to %s", s.At, s.Pending()[0].ID)
	case machine.AtGate:
		return "the run waits for a decision at " + s.At
	case machine.Picking:
		return "the run waits for a pick at " + s.At
	case machine.Resting:
		return "the run rests at " + s.At
	default:
		return f.describeWait()
	}
}

// describeWait says which result the run waits for.
func (f *frame) describeWait() string {
	if f.child != nil {
		return "in the child " + f.child.state.ID + ", " + f.child.describePosition()
	} else if f.unlisted != nil {
		return "the run waits for the tasks of " + f.currentNode()
	}
	text := "the run waits for a result of " + f.currentNode()
	if c := f.awaitedChild(); c != nil && f.loop.Node(c.Item.List).HasList() {
		text += ", for item " + c.Item.String()
	}
	if v := f.openVisit(); v != nil && v.Retries > 0 {
		text += fmt.Sprintf(", retry %d", v.Retries)
	}
	if v := f.openVisit(); v != nil && v.Item != nil {
		text += ", for item " + v.Item.String()
	}
	return text
}
