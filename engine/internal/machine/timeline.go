package machine

import "time"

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
	NoticeMessage    NoticeKind = "message" // its Value is queued or delivered
	NoticeRequest    NoticeKind = "request" // its Value is asked, allowed, denied, answered or void
	NoticeChild      NoticeKind = "child"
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
