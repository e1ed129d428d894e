// Package rehearse plays a loop through the real machine with results that a person picks or a
// test file scripts. No process starts, no check runs and no run is stored.
package rehearse

import (
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/testfile"
	"github.com/loopdesk/loopdesk/engine/loop"
)

const (
	runID  = "rehearsal"
	runDir = engine.DefaultRunsDir + "/" + runID
)

// Result is the result of a visit, or an action of a person.
type Result = testfile.Result

// Walk is a run in memory. It is for one goroutine.
type Walk struct {
	frame
	past []playedResult
}

// frame is the state of a walk between two results.
type frame struct {
	loop  *loop.Loop
	state *machine.State
	world *world
	// ready is the state before the open visit opened, where a person could have moved the run. It may be nil.
	ready     *machine.State
	condition *condition // the one that must be decided before the run goes on; may be nil
	unlisted  *taskList  // the list that must be given before the run goes on; may be nil
	child     *frame     // the child whose loop is being played; may be nil
	moves     []int      // the length of the history as each visit opened
}

type playedResult struct {
	before frame
	node   string
	result Result
}

// Start returns a walk that stands at the loop's first visit.
func Start(l *loop.Loop, input string, inputs map[string]string) (*Walk, error) {
	if err := machine.RefuseSketch(l); err != nil {
		return nil, err
	}
	f, err := startFrame(l, machine.Started{ID: runID, Input: input, Inputs: inputs})
	if err != nil {
		return nil, err
	}
	return &Walk{frame: f}, nil
}

func startFrame(l *loop.Loop, started machine.Started) (frame, error) {
	f := frame{loop: l, state: machine.NewState(), world: &world{files: map[string]file{}, outputs: map[int]Result{}}}
	if err := engine.CheckInputs(l, started.Inputs); err != nil {
		return f, err
	}
	started.Loop, started.WorkDir = l.Name, "."
	if err := f.apply(f.machine().Start(started, nil), nil); err != nil {
		return f, err
	}
	err := f.advance()
	return f, err
}

// State returns the run as it stands. Later moves do not change it.
func (w *Walk) State() *engine.State { return w.state }

// Play gives the open visit its result, or makes a person's move, and continues until the next result is needed.
// After an error the walk is unchanged.
func (w *Walk) Play(r Result) error {
	next, err := w.afterResult(r)
	if err == nil {
		w.past, w.frame = append(w.past, playedResult{w.frame, w.scriptKey(), r}), next
	}
	return err
}

// Back undoes the last result, and reports whether there was one.
func (w *Walk) Back() bool {
	last := len(w.past) - 1
	if last >= 0 {
		w.frame, w.past = w.past[last].before, w.past[:last]
	}
	return last >= 0
}

// Prompt returns the open visit's prompt or command, what a gate shows, a condition with its result, or the question that
// waits. An error is one that would stop a real run here.
func (w *Walk) Prompt() (string, error) {
	v := w.openVisit()
	switch phase := w.state.Phase(); {
	case w.child != nil:
		return w.Child().Prompt()
	case w.unlisted != nil:
		return w.unlisted.describe(), nil
	case w.awaitedChild() != nil:
		return w.describeChild(w.awaitedChild())
	case w.atStep() && v.Kind != loop.Command:
		return w.describeStep(v), nil
	case w.condition != nil:
		return w.condition.describe(), nil
	case phase == machine.Asking:
		return w.world.Document(w.state.Pending()[0].File)
	case phase == machine.AtGate:
		return w.loop.Node(w.state.At).Show.Render(w.scope(w.state.Open()[0]).Value)
	case v == nil:
		return "", nil
	case v.Kind == loop.Command:
		return w.loop.Node(v.Node).Text.Render(w.scope(v).Value)
	}
	text, err := w.scope(v).Text()
	if err != nil {
		return text, err
	}
	return w.withPreamble(v, text)
}

// Label returns the label of the gate that waits, with its placeholders filled in. It is "" if no gate waits.
func (w *Walk) Label() string {
	if w.state.Phase() != machine.AtGate {
		return ""
	}
	return w.scope(w.state.Open()[0]).Label()
}

func (f *frame) scope(v *machine.Visit) render.Scope {
	return render.Scope{Loop: f.loop, State: f.state, Visit: v, Folder: runDir, Files: f.world}
}

func (f *frame) machine() machine.Machine {
	return machine.Machine{Loop: f.loop, State: f.state, World: worldWithItems{f.world, f.scope(nil)}}
}

// openVisit returns the first visit that waits for the result of a call or a dispatch, or nil.
func (f *frame) openVisit() *machine.Visit {
	for _, v := range f.state.Open() {
		if (f.state.End == nil || f.atFinally()) && f.condition == nil && (v.Launched() || v.External) {
			return v
		}
	}
	return nil
}

// Open returns the visit that gets the next result, or nil. Branches get their results in the order in which
// they are listed.
func (w *Walk) Open() *engine.Visit { return w.openVisit() }

// Node returns the node whose result is next, or else the one where the run stands.
func (w *Walk) Node() *loop.Node { return w.loop.Node(w.currentNode()) }

// currentNode returns the node whose result is next.
func (f *frame) currentNode() string {
	if f.condition != nil {
		return f.condition.node.ID
	} else if f.unlisted != nil {
		return f.unlisted.node.ID
	}
	if v := f.openVisit(); v != nil {
		return v.Node
	}
	return f.state.At
}
