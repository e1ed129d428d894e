package rehearse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// noOutcome labels the choice of an answer that gives a route no value.
const noOutcome = "no outcome"

// Choice is a result that a person can pick.
type Choice struct {
	Label  string // an edge's label, exit 0, exit 1, run, skip, answer Q-1, resume or move
	To     string // where it leads; empty if it parks or ends the run, or is an answer
	Result Result
	// Needs names the text to ask for before it is played: stdout, stderr, document, note, answer or tasks. It is empty for none.
	// At a gate with ask it is values, which go into Result.Values and not through With. For a child it is outputs, likewise.
	Needs   string
	Pattern string // what that text has to match for the edge to be taken, if anything
	Reads   string // the placeholders that read that text as JSON or as a list, if any
	Asks    bool   // the choice is of little use without that text
}

// With returns the choice's result with the text that it needs.
func (c Choice) With(text string) Result {
	r := c.Result
	fields := map[string]*string{"stdout": &r.Stdout, "stderr": &r.Stderr, "document": &r.Document, "note": &r.Note, "answer": &r.Answer}
	if field := fields[c.Needs]; field != nil {
		*field = cmp.Or(text, *field)
	} else if c.Needs == "tasks" && strings.TrimSpace(text) != "" {
		r.Tasks = slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	}
	return r
}

// Choices lists what can happen next: a result for each edge of the open visit, then a person's moves.
func (w *Walk) Choices() []Choice {
	var choices []Choice
	switch v := w.openVisit(); {
	case w.child != nil:
		return w.Child().Choices()
	case w.isHalted():
		choices = []Choice{{Label: "leave it waiting", Result: Result{Status: childWaiting}}}
	case w.condition != nil:
		choices = w.condition.choices()
	case w.unlisted != nil:
		choices = w.unlisted.choices()
	case w.awaitedChild() != nil:
		choices = childChoices(w.Node(), w.awaitedChild())
	case w.state.Phase() == machine.Picking:
		choices = w.pickChoices()
	case w.atStep():
		choices = stepChoices(w.Node())
	case v != nil:
		n := w.loop.Node(v.Node)
		choices = withSchema(n, w.withTextNeeds(n, withRetry(n, v, w.resultChoices(n))))
	}
	moves, _ := machine.Machine{Loop: w.loop, State: w.stateForMove(), World: worldWithItems{w.world, w.scope(nil)}}.Moves() // A world in memory cannot fail.
	for _, m := range moves {
		c := Choice{Label: "move", To: m.To, Result: Result{Move: m.To}, Needs: "note"}
		switch {
		case m.Kind == machine.MoveAnswer && m.Question != w.state.Pending()[0].ID:
			continue
		case m.Kind == machine.MoveAnswer:
			c = Choice{Label: "answer " + m.Question, Result: Result{Answer: defaultNote}, Needs: "answer", Asks: true}
		case m.Kind == machine.MoveGate:
			c = gateChoice(w.loop.Node(m.Gate), m)
		case m.Resumes:
			c.Label = machine.EdgeResume
		}
		choices = append(choices, c)
	}
	return choices
}

func (f *frame) resultChoices(n *loop.Node) []Choice {
	var choices []Choice
	unmatchedExit := 0 // spare is an exit code that no edge takes before the patterns
	if _, ok := n.Edge(loop.OnExitZero, ""); ok {
		unmatchedExit = 1
	}
	for _, e := range n.Edges {
		c := Choice{Label: e.Label, To: e.To}
		switch e.Kind {
		case loop.OnExitZero:
		case loop.OnExitNonZero, loop.OnError:
			c.Result.Exit = 1
		case loop.OnStdout:
			c.Result.Exit, c.Needs, c.Pattern = unmatchedExit, "stdout", e.Pattern.Source
		case loop.OnStderr:
			c.Result.Exit, c.Needs, c.Pattern = unmatchedExit, "stderr", e.Pattern.Source
		case loop.OnDefault, loop.OnNext:
			c.Result.Exit = unmatchedExit
		case loop.OnOutcome:
			c.Result.Status = e.Label
		default:
			continue
		}
		choices = append(choices, c)
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return a.Result.Exit - b.Result.Exit })
	for exit, label := range []string{"exit 0", "exit 1"} {
		offered := slices.ContainsFunc(choices, func(c Choice) bool { return c.Result.Exit == exit && c.Pattern == "" })
		if !offered && n.Writes == "" {
			choices = append(choices, f.withTarget(Choice{Label: label, Result: Result{Exit: exit}}))
		}
	}
	if n.Kind == loop.Commit {
		choices = append(choices, f.withTarget(Choice{Label: unchanged, Result: Result{Status: unchanged}}))
	}
	if n.Route != "" {
		choices = append(choices, Choice{Label: noOutcome})
	}
	return choices
}

// withTarget returns the choice with the node that its result leads to, which it finds by playing it.
func (f *frame) withTarget(c Choice) Choice {
	if next, err := f.afterResult(c.Result); err == nil && len(next.state.History) > len(f.state.History) {
		c.To = next.state.History[len(f.state.History)].To
	}
	return c
}

// withRetry replaces the failing choices with a single retry while the node has retries left, since a failure
// then takes no edge.
func withRetry(n *loop.Node, v *machine.Visit, choices []Choice) []Choice {
	if v.Retries >= n.Retry.Times {
		return choices
	}
	again := Choice{Label: fmt.Sprintf("exit 1, then retry %d of %d", v.Retries+1, n.Retry.Times), Result: Result{Exit: 1}}
	return append(slices.DeleteFunc(choices, func(c Choice) bool { return c.Result.Exit != 0 }), again)
}
