package machine

import (
	"maps"
	"slices"
	"time"
)

// State is the result of applying all the records of a run's journal.
type State struct {
	ID        string
	LoopName  string
	Source    Source
	WorkDir   string
	Input     string
	Inputs    map[string]string
	StartedAt time.Time
	UpdatedAt time.Time
	Seq       int // the number of records

	At   string // the current node; for a parked run, the one it parked from
	Park *Park  // set while the run is parked
	End  *End   // set once the run has ended or stopped
	Wait *Wait  // set while the supervisor has the run sleep

	Worktree      *Worktree  // nil if the run works where it was started
	Workspace     *Workspace // nil if the run works outside a git repository, or has not looked yet
	Fork          *Fork      // nil unless it began with another run's history
	Parent        *Parent    // nil unless the run is a child
	Children      []*Child   // of all its subloops; Children[i].Number is i+1
	Checkpoints   []Checkpoint
	NoCheckpoints string // why the run can have no checkpoints

	Breakpoints []string
	Pausing     bool // the run is to pause before its next visit

	Consult *Consult // set while a consultation of the supervisor is pending
	Advice  []Advice

	Visits    []*Visit // Visits[i].Index is i+1
	History   []Transition
	Notices   []Notice
	Gates     map[string]Gate
	Freezes   map[string]Freeze // by file
	Questions []Question
	Sessions  map[string]Session
	Messages  []Message
	Requests  []Request // those that wait for a reply
	Warnings  []string
	Outputs   map[string]string // the loop's outputs by name, once the run has ended for good
	Usage     Usage
	Busy      time.Duration // time in calls

	base              string // the commit at which the worktree began; an older run does not say
	firstWorkDir      string // WorkDir before the project was moved
	open              []int  // indexes of the open visits
	nodes             map[string]nodeState
	counts            map[string]int       // visits that count against each cap
	fixes             map[string][]string  // for each node's next visit
	attempts          map[string]int       // by artifact
	lists             map[string]list      // by the id of the each
	limited           map[string]time.Time // when the usage limit of each agent lifts
	dispatches        int
	requests          int // how many there have been
	replies           []RequestReply
	allowed           []string // the rules of the requests that are always allowed
	callsWithoutVisit int
	note              string // of the latest decision or transition
	noteAfter         int    // how many visits there were at that move
	humanAfter        int    // how many visits there were at the latest human move
	consults          int    // how many consultations there were since the run last stopped
	consulted         bool   // the supervisor was consulted since the run came to this node
	leavingGate       bool   // a decision has been applied, and the move that follows it has not
	paused            bool
	holdsChildren     bool   // a person has paused the open subloop
	pauseLifted       bool   // the next visit may open in spite of a breakpoint or a pause
	edit              Edit   // the edited text of the next visit
	mayConclude       bool   // the run has ended with its present loop, and has no Conclusion
	finally           string // the finally node, from the Conclusion on
	finallyVisit      int    // the index of that node's visit
	unhandledFailure  bool   // a node failed, and no edge handled it
}

type nodeState struct {
	visits int
	opened int // index of the latest visit
	closed int // index of the latest visit that ended
}

// Visit returns the visit with that index, or nil.
func (s *State) Visit(index int) *Visit {
	if index < 1 || index > len(s.Visits) {
		return nil
	}
	return s.Visits[index-1]
}

// Open returns the visits that have not ended, oldest first.
func (s *State) Open() []*Visit {
	visits := make([]*Visit, len(s.open))
	for i, index := range s.open {
		visits[i] = s.Visit(index)
	}
	return visits
}

// Dispatch returns the open visit that writes a document, or nil.
func (s *State) Dispatch() *Visit {
	for _, v := range s.Open() {
		if v.Dispatch > 0 {
			return v
		}
	}
	return nil
}

// Latest returns a node's latest visit, open or not, or nil.
func (s *State) Latest(node string) *Visit { return s.Visit(s.nodes[node].opened) }

// Finished returns a node's latest visit that has ended, or nil.
func (s *State) Finished(node string) *Visit { return s.Visit(s.nodes[node].closed) }

// Count returns how many visits count against a node's cap.
func (s *State) Count(node string) int { return s.counts[node] }

// Fixes returns what a node's last visit got wrong, which its next one is told.
func (s *State) Fixes(node string) []string { return s.fixes[node] }

// Attempts returns how many times an artifact has been dispatched.
func (s *State) Attempts(artifact string) int { return s.attempts[artifact] }

// SinceHuman returns the visits that opened after the latest human move.
func (s *State) SinceHuman() []*Visit { return s.Visits[s.humanAfter:] }

// CallsWithoutVisit returns how many calls the supervisor has made.
func CallsWithoutVisit(s *State) int { return s.callsWithoutVisit }

// Pending returns the questions that wait for an answer.
func (s *State) Pending() []Question {
	var pending []Question
	for _, q := range s.Questions {
		if q.ResolvedAt.IsZero() {
			pending = append(pending, q)
		}
	}
	return pending
}

// NewState returns the state before the first record.
func NewState() *State {
	return &State{
		Gates:    map[string]Gate{},
		Freezes:  map[string]Freeze{},
		Sessions: map[string]Session{},
		nodes:    map[string]nodeState{},
		counts:   map[string]int{},
		fixes:    map[string][]string{},
		attempts: map[string]int{},
		lists:    map[string]list{},
		limited:  map[string]time.Time{},
	}
}

// Clone returns a state that later events applied to s do not change. What it
// shares with s is only ever replaced or appended to, never written over.
func Clone(s *State) *State {
	c := *s
	c.Visits = slices.Clone(s.Visits)
	c.Children = slices.Clone(s.Children)
	c.History = slices.Clip(s.History)
	c.Checkpoints = slices.Clip(s.Checkpoints)
	c.Advice = slices.Clip(s.Advice)
	c.Notices = slices.Clip(s.Notices)
	c.Warnings = slices.Clip(s.Warnings)
	c.Questions = slices.Clone(s.Questions)
	c.Messages = slices.Clip(s.Messages)
	c.Requests = slices.Clip(s.Requests)
	c.replies = slices.Clip(s.replies)
	c.allowed = slices.Clip(s.allowed)
	c.open = slices.Clone(s.open)
	c.Gates = maps.Clone(s.Gates)
	c.Freezes = maps.Clone(s.Freezes)
	c.Sessions = maps.Clone(s.Sessions)
	c.nodes = maps.Clone(s.nodes)
	c.counts = maps.Clone(s.counts)
	c.fixes = maps.Clone(s.fixes)
	c.limited = maps.Clone(s.limited)
	c.lists = maps.Clone(s.lists)
	c.attempts = maps.Clone(s.attempts)
	return &c
}
