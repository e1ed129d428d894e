package machine

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Gate is what has been decided at a gate.
type Gate struct {
	InForce bool // the last decision has not been dropped
	History []Judgement
}

// Judgement is one decision at a gate.
type Judgement struct {
	Approved bool
	Note     string
	At       time.Time
	Judged   map[string]string // the SHA-256 of each file

	Choice   string            // the label of the edge that was taken
	Values   map[string]string // the answers to the gate's ask
	Comments []Comment
}

// Decision returns approved, rejected, or the key of another choice.
func (j Judgement) Decision() string {
	if j.Approved {
		return "approved"
	}
	return DecisionWord(cmp.Or(j.Choice, loop.Reject))
}

// Last returns the gate's latest decision, in force or not.
func (g Gate) Last() (Judgement, bool) {
	if len(g.History) == 0 {
		return Judgement{}, false
	}
	return g.History[len(g.History)-1], true
}

// Decision is a person's verdict at a gate.
type Decision struct {
	Gate    string
	Approve bool
	Note    string // a rejection needs one
	// Seen holds the SHA-256 of each file as the person saw it. An approval is refused if one has changed since.
	Seen map[string]string
	// Visit, if set, is the index of the gate's visit that the person saw. The decision is refused at any other.
	Visit int

	// Choice, if set, is the key of the gate's on that is chosen, and Approve is then not read.
	Choice   string
	Values   map[string]string // the answers to the gate's ask
	Comments []Comment         // they count as the note that a rejection needs
	// SeenTree, if set, is Review.Tree as the person saw it. An approval is refused if the workspace has changed since.
	SeenTree string
	// BaseTree is the baseline that comments on removed lines refer to. By default it is the review's first.
	BaseTree string
}

// Decide leaves a gate by a decision. Nothing else takes a gate's edges.
func (m Machine) Decide(d Decision) ([]Event, error) {
	d, err := m.CheckDecision(d)
	if err != nil {
		return nil, err
	}
	gate := m.node()
	e, _ := gate.Edge(loop.OnDecision, d.Choice)
	judged, err := m.keepJudgedFiles(gate, d)
	if err != nil {
		return nil, err
	}
	to := m.Loop.Node(e.To)
	decided := &Decided{Gate: gate.ID, Approved: d.Approve, Note: d.Note, Judged: judged, Values: d.Values, Comments: d.Comments}
	if !d.Approve && d.Choice != loop.Reject {
		decided.Choice = d.Choice
	}
	if m.Loop.Rules.DecisionTargetDropsFreeze && len(gate.Freezes) > 0 {
		drops := to == gate || slices.Contains(gate.Freezes, to.Writes)
		decided.NoFreeze = d.Approve && drops
		decided.KeepsFreeze = !d.Approve && !drops && len(m.frozenBy(gate.ID)) > 0
	}
	return m.humanMove(to, d.Choice, d.Note, decided)
}

// keepJudgedFiles keeps the files of a decision and returns their hashes. For an approval they are the very bytes
// that the guards accepted and the person saw, unless the loop's rules let the guards write.
func (m Machine) keepJudgedFiles(gate *loop.Node, d Decision) (map[string]string, error) {
	before, err := m.keepGateFiles(gate)
	if err != nil || !d.Approve {
		return before, err
	}
	problems, err := m.guardFrozen(gate, GuardApprove)
	if err != nil {
		return nil, err
	}
	judged, err := m.keepGateFiles(gate)
	if err != nil {
		return nil, err
	}
	for _, file := range m.gateFiles(gate) {
		if judged[file] != before[file] && !m.Loop.Rules.ApprovalGuardsMayWrite || d.Seen != nil && d.Seen[file] != before[file] {
			problems = append(problems, file+" changed since you looked at it; read it again, then decide")
		}
	}
	if m.Loop.Rules.ApprovalNeedsIntactFreezes {
		broken, err := m.Broken()
		if err != nil {
			return nil, err
		}
		for _, file := range broken {
			problems = append(problems, file+" changed after being frozen; restore it, or reject")
		}
	}
	if len(problems) > 0 {
		return nil, &Refusal{Reasons: problems}
	}
	return judged, nil
}

// keepGateFiles keeps the files that a gate freezes, and returns their hashes.
func (m Machine) keepGateFiles(gate *loop.Node) (map[string]string, error) {
	if len(gate.Freezes) == 0 {
		return nil, nil
	}
	hashes := map[string]string{}
	for _, file := range m.gateFiles(gate) {
		hash, err := m.World.Keep(file)
		if err != nil {
			return nil, err
		}
		hashes[file] = hash
	}
	return hashes, nil
}

func (s *State) applyDecided(e *Decided, at time.Time) {
	if !e.KeepsFreeze {
		s.drop(e.Gate)
	}
	j := Judgement{Approved: e.Approved, Note: e.Note, At: at, Judged: e.Judged, Values: e.Values, Comments: e.Comments}
	j.Choice = choiceOf(e.Choice, e.Approved)
	s.Gates[e.Gate] = Gate{InForce: true, History: append(slices.Clip(s.Gates[e.Gate].History), j)}
	if e.Approved && !e.NoFreeze {
		for file, hash := range e.Judged {
			s.Freezes[file] = Freeze{Hash: hash, Gate: e.Gate, At: at}
		}
	}
	s.addNotice(Notice{Kind: NoticeDecision, Subject: e.Gate, Value: j.Decision(), Note: summarizeComments(e.Note, e.Comments), Text: describeDecided(e, j)})
	// The notice's line lists the comments briefly, but an agent reads them with their lines.
	s.Notices[len(s.Notices)-1].Note = noteWithComments(e.Note, e.Comments)
	s.leavingGate = true
}

func describeDecided(e *Decided, j Judgement) string {
	text := j.Decision() + " " + e.Gate
	if e.Choice != "" {
		text = "chose " + e.Choice + " at " + e.Gate
	}
	var values []string
	for _, name := range slices.Sorted(maps.Keys(e.Values)) {
		values = append(values, name+"="+e.Values[name])
	}
	if values != nil {
		text += " with " + strings.Join(values, ", ")
	}
	return text
}

func (s *State) drop(gate string) {
	maps.DeleteFunc(s.Freezes, func(_ string, f Freeze) bool { return f.Gate == gate })
	if g, ok := s.Gates[gate]; ok {
		g.InForce = false
		s.Gates[gate] = g
	}
}
