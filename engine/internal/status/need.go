package status

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Kind says what a need asks of a person.
type Kind string

// The kinds of need.
const (
	Gate       Kind = "gate"       // A gate waits for a decision.
	Question   Kind = "question"   // A question waits for its answer. An agent at work can ask one, too.
	Parked     Kind = "parked"     // A parked run waits to be moved on.
	External   Kind = "external"   // A dispatch waits for its document.
	Permission Kind = "permission" // An agent at work asks whether it may edit or run something.
	Pick       Kind = "pick"       // A person is to pick the child that is merged.
	Resume     Kind = "resume"     // A run that is not over is paused, or has no driver.
)

// Need is one thing that a run needs from a person.
type Need struct {
	ID      string    `json:"id"` // ID stays the same for as long as the need lasts.
	Run     string    `json:"run"`
	Node    string    `json:"node"`
	Visit   int       `json:"-"` // Visit is the index of the node's latest visit, or zero if it has had none.
	Kind    Kind      `json:"kind"`
	Text    string    `json:"text"` // Text is the gate's label, the question, the reason or the dispatch's message.
	Choices []Choice  `json:"choices"`
	Since   time.Time `json:"since"`

	Request int      `json:"-"` // Request is the ID of the agent's request that this is, or zero.
	Heading string   `json:"-"` // Heading says in one line what the run waits for.
	Details []string `json:"-"` // Details are the paragraphs to read before choosing.
}

// Run is a run with all that its needs are made from.
type Run struct {
	State     *machine.State
	Loop      *loop.Loop
	Condition Condition
	Moves     []machine.Move
	Path      func(file string) string // Path spells a file of the run folder as the user named the run.

	Label, Show string                       // These are the rendered texts of the gate that the run waits at.
	Message     string                       // Message is that of the open dispatch.
	Questions   map[string]document.Question // Questions are the pending ones, by id.
	Diffs       map[int]string               // Diffs are those of the edits that agents ask to make, by request.
}

// HasNeeds reports whether a run in that condition has any needs. It spares a list of runs from compiling every loop.
func HasNeeds(s *machine.State, c Condition) bool {
	return c.Tone == Waiting || c.Label == Interrupted || s.End != nil && s.End.Resumable
}

// Needs returns what the run needs from a person, oldest first.
func (r Run) Needs() []Need {
	s := r.State
	if !HasNeeds(s, r.Condition) {
		return nil
	}
	if len(s.Requests) > 0 && r.Condition.Tone == Waiting && !s.Phase().Waits() {
		return r.requestNeeds()
	}
	needs := r.questionNeeds()
	switch s.Phase() {
	case machine.AtGate:
		needs = append(needs, r.gateNeed())
	case machine.Parked:
		needs = append(needs, r.parkedNeed())
	case machine.External:
		needs = append(needs, r.externalNeed())
	case machine.Picking:
		needs = append(needs, r.pickNeed())
	case machine.AtChildren: // The needs of a child are its own.
		if r.Condition.Label == Interrupted {
			needs = append(needs, r.resumeNeed())
		}
	case machine.Asking:
	default:
		needs = append(needs, r.resumeNeed())
	}
	slices.SortStableFunc(needs, func(a, b Need) int { return a.Since.Compare(b.Since) })
	return needs
}

// newNeed fills in what all needs have. The key tells the need from the run's others of its kind.
func (r Run) newNeed(kind Kind, key, text string, since time.Time) Need {
	s := r.State
	n := Need{ID: s.ID + "/" + string(kind) + "/" + key, Run: s.ID, Node: s.At, Kind: kind, Text: text, Since: since, Heading: r.Condition.Reason}
	if v := s.Latest(s.At); v != nil {
		n.Visit = v.Index
	}
	return n
}

func (r Run) gateNeed() Need {
	v := r.State.Latest(r.State.At)
	n := r.newNeed(Gate, fmt.Sprint(v.Index), r.Label, v.StartedAt)
	n.Heading += ": " + strings.Join(strings.Fields(r.Label), " ")
	if r.Show != "" {
		n.Details = append(n.Details, r.Show)
	}
	for _, name := range r.Loop.Node(v.Node).Freezes {
		n.Details = append(n.Details, "read: "+r.Path(r.Loop.Artifact(name).File))
	}
	for _, in := range r.Loop.Node(v.Node).Ask {
		ask := "asks: --set " + in.Name + "=VALUE" + machine.DescribeInput(in)
		if in.Default != "" {
			ask += "; the default is " + in.Default
		}
		n.Details = append(n.Details, ask)
	}
	n.Choices = append(r.decisions(), r.transitions()...)
	return n
}

func (r Run) questionNeeds() []Need {
	if r.State.End != nil {
		return nil // A run that has stopped takes no answer until it is resumed.
	}
	var needs []Need
	for _, pending := range r.State.Pending() {
		q := r.Questions[pending.ID]
		n := r.newNeed(Question, pending.ID, cmp.Or(q.Text, r.Path(pending.File)), pending.AskedAt)
		n.Heading, n.Details = "waiting for answers", []string{pending.ID + ": " + n.Text}
		for _, o := range q.Options {
			n.Details = append(n.Details, "  "+o.Key+". "+o.Text)
		}
		n.Choices = r.answers(pending.ID, q)
		needs = append(needs, n)
	}
	return needs
}

func (r Run) parkedNeed() Need {
	s := r.State
	n := r.newNeed(Parked, fmt.Sprint(len(s.History)), s.Park.Reason, s.History[len(s.History)-1].At)
	n.Details, n.Choices = s.Park.Fixes, r.transitions()
	return n
}

func (r Run) externalNeed() Need {
	v := r.State.Dispatch()
	n := r.newNeed(External, fmt.Sprint(v.Dispatch), r.Message, v.StartedAt)
	n.Heading, n.Details = "waiting for "+v.Agent+" to write "+r.Path(v.Document), []string{r.Message}
	n.Choices = []Choice{{"result", fmt.Sprintf("loopdesk result --run %s --id %d", r.ref(), v.Dispatch)}}
	return n
}

func (r Run) resumeNeed() Need {
	s := r.State
	n := r.newNeed(Resume, fmt.Sprintf("%d.%d", len(s.History), len(s.Visits)), r.Condition.Reason, s.UpdatedAt)
	resume := "loopdesk resume " + r.ref()
	switch {
	case s.Phase() == machine.Paused:
		n.Choices = []Choice{{"continue", resume}, {"step", resume + " --step"}}
	case s.End != nil && s.End.Resumable && s.End.Status == machine.StatusMaxVisits:
		// A plain resume would go by the run's own copy of the loop, and meet the same cap.
		adopt := Choice{"raise the cap and resume", "loopdesk run " + Quote(s.Source.Path) + " --resume " + r.ref()}
		n.Choices = append([]Choice{adopt}, r.transitions()...)
	default:
		n.Choices = []Choice{{"resume", resume}}
	}
	return n
}
