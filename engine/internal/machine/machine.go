// Package machine holds the rules of a run. Each move is a function of the
// loop, the state and an input that returns events or a refusal. It has no
// clock, file or process: it asks a World about files and checks.
package machine

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tasklist"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Machine decides the moves of one run. It never changes State: Apply does.
type Machine struct {
	Loop  *loop.Loop
	State *State
	World World
}

// World answers the machine's questions about files and checks. An error means
// that there is no answer; the move then fails and records nothing.
type World interface {
	// Hash returns the SHA-256 of a file in the run folder, or "" if there is none.
	Hash(file string) (string, error)
	// Keep is Hash, and stores a copy of the file under its hash.
	Keep(file string) (string, error)
	// Stamp returns a value that changes whenever the file is written, or "" if there is none.
	Stamp(file string) (string, error)
	// Guard runs an artifact's guard on one of its files.
	Guard(a *loop.Artifact, file string, event GuardEvent) (status string, problems []string, err error)
	// Enter runs a node's entry check.
	Enter(n *loop.Node, from string, human bool) (problems []string, err error)
	// Assuming returns a world whose checks see the run as if those events of the move under way were recorded.
	Assuming(events []Event) World
	// Questions lists the question files in number order.
	Questions() ([]Asked, error)
	// Answer writes an answer into its question's file.
	Answer(q Question, a Answer) error
	// Items renders the list of an each.
	Items(n *loop.Node) ([]string, error)
	// Tasks returns the path of a node's task list, as the loop gives it, and the open tasks.
	Tasks(n *loop.Node) (file string, tasks []tasklist.Task, err error)
	// Holds evaluates the test of an if, or the when of a branch.
	Holds(n *loop.Node, e *loop.Expression) (bool, error)
	// Stdout returns the output of a visit.
	Stdout(v *Visit) (string, error)
	// Matches tests the output of a visit against the pattern of an edge.
	Matches(v *Visit, e loop.Edge) (bool, error)
}

// GuardEvent tells a guard why it is run.
type GuardEvent string

// The occasions on which a guard runs.
const (
	GuardResult   GuardEvent = "result"
	GuardEnter    GuardEvent = "enter"
	GuardApprove  GuardEvent = "approve"
	GuardValidate GuardEvent = "validate"
)

// Refusal is the error of a move that the rules do not allow. Nothing was changed.
type Refusal struct {
	Reasons []string
}

func (r *Refusal) Error() string { return strings.Join(r.Reasons, "\n") }

// Refuse returns a refusal with one reason.
func Refuse(reason string) error { return &Refusal{Reasons: []string{reason}} }

func (m Machine) node() *loop.Node { return m.Loop.Node(m.State.At) }

// assuming returns a machine whose checks see those events as recorded. Its State does not hold them.
func (m Machine) assuming(events []Event) Machine {
	m.World = m.World.Assuming(events)
	return m
}

// describeRun says where the run is, for the text of a refusal.
func (m Machine) describeRun() string {
	s := m.State
	switch s.Phase() {
	case Finishing, Ended:
		return s.End.describe()
	case Parked:
		return fmt.Sprintf("the run is parked at %q", s.At)
	default:
		return fmt.Sprintf("the run is at %q", s.At)
	}
}
