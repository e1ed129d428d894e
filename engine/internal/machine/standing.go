package machine

import "time"

// Cause is why a run parked.
type Cause string

// The causes of a park.
const (
	ByEdge   Cause = "edge"
	ByCap    Cause = "cap"
	ByBudget Cause = "budget"
	ByFreeze Cause = "freeze"
	ByCheck  Cause = "check"
)

// Park says why a run is parked.
type Park struct {
	Cause  Cause    `json:"cause"`
	Edge   string   `json:"edge,omitempty"` // the edge that led to park, if one did
	Reason string   `json:"reason"`
	Fixes  []string `json:"fixes,omitempty"`
}

// Transition is one step in a run's history.
type Transition struct {
	From   string // empty at the start
	To     string // empty where the run parked
	Edge   string // the label of the edge; resume for the way back from park
	At     time.Time
	Human  bool
	Note   string
	Resume bool // the run was parked before it
}

// NoticeKind says what a notice is about.
type NoticeKind string

// The kinds of notice.
const (
	NoticeDecision   NoticeKind = "decision"
	NoticeAnswer     NoticeKind = "answer"
	NoticeTransition NoticeKind = "transition"
	NoticePark       NoticeKind = "park"
	NoticeWarning    NoticeKind = "warning"
	NoticeWait       NoticeKind = "wait"
	NoticeSupervisor NoticeKind = "supervisor"
	NoticeControl    NoticeKind = "control" // the run was stopped, resumed or steered
)

// Notice is an entry of a run's timeline that is not a visit.
type Notice struct {
	Kind    NoticeKind
	At      time.Time
	After   int    // how many visits had opened
	Subject string // the gate, question or node
	Value   string // the decision, the option or the target
	Note    string // a person's own words
	Text    string // all of it in one line
}

// Human reports whether the notice is of a human move.
func (n Notice) Human() bool {
	return n.Kind == NoticeDecision || n.Kind == NoticeAnswer || n.Kind == NoticeTransition
}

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
}

// Decision returns approved or rejected.
func (j Judgement) Decision() string {
	if j.Approved {
		return "approved"
	}
	return "rejected"
}

// Last returns the gate's latest decision, in force or not.
func (g Gate) Last() (Judgement, bool) {
	if len(g.History) == 0 {
		return Judgement{}, false
	}
	return g.History[len(g.History)-1], true
}

// Freeze holds a file to its hash.
type Freeze struct {
	Hash string
	Gate string // empty for an answered question
	At   time.Time
}

// Question is an entry of the ledger of questions.
type Question struct {
	ID         string
	File       string
	Option     string
	Answer     string
	AskedAt    time.Time
	ResolvedAt time.Time // zero while it is pending

	after int // how many visits had opened at the answer
}
