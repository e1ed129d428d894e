package machine

import (
	"maps"
	"time"
)

// Event is one fact in the journal. Exactly one field is set. Events carry all
// that Apply needs, so a run's state can be rebuilt without compiling its loop.
// Their JSON is the stored format: add to it, never rename. Give a new field omitempty,
// because package store stamps each record that holds it, and the first release refuses those.
type Event struct {
	Started   *Started    `json:"started,omitempty"`
	Opened    *Opened     `json:"opened,omitempty"`
	Listed    *Listed     `json:"listed,omitempty"`
	Child     *Progress   `json:"child,omitempty"`
	PutBack   string      `json:"putBack,omitempty"` // the each that is to take its item again
	Session   *Session    `json:"session,omitempty"` // a session that a call under way has begun
	Tried     *Tried      `json:"tried,omitempty"`
	Closed    *Closed     `json:"closed,omitempty"`
	Moved     *Moved      `json:"moved,omitempty"`
	Parked    *Park       `json:"parked,omitempty"`
	Asked     *Asked      `json:"asked,omitempty"`
	Answered  *Answered   `json:"answered,omitempty"`
	Decided   *Decided    `json:"decided,omitempty"`
	Dropped   string      `json:"dropped,omitempty"` // the gate whose freeze and decision are dropped
	Refrozen  *FileHash   `json:"refrozen,omitempty"`
	Warned    string      `json:"warned,omitempty"`
	Noted     string      `json:"noted,omitempty"` // a note that only the timeline shows
	Ended     *End        `json:"ended,omitempty"`
	Concluded *Conclusion `json:"concluded,omitempty"`
	Resumed   bool        `json:"resumed,omitempty"`
	Adopted   *Source     `json:"adopted,omitempty"`

	Checkpoint    *Checkpoint `json:"checkpoint,omitempty"`
	NoCheckpoints string      `json:"noCheckpoints,omitempty"` // why the run has none
	Forked        *Fork       `json:"forked,omitempty"`
	Located       *Workspace  `json:"located,omitempty"`
	Relocated     *Relocation `json:"relocated,omitempty"`

	Said      *Message  `json:"said,omitempty"`
	Delivered *Delivery `json:"delivered,omitempty"`
	Requested *Request  `json:"requested,omitempty"`
	Replied   *Replied  `json:"replied,omitempty"`
	Withdrawn int       `json:"withdrawn,omitempty"` // the request that its agent no longer waits for

	Debug      *Debug    `json:"debug,omitempty"`
	Waits      *Wait     `json:"waits,omitempty"`
	Woken      *Woken    `json:"woken,omitempty"`
	Held       *Held     `json:"held,omitempty"`
	HandedOver *Handover `json:"handedOver,omitempty"`

	Consulted *Consult `json:"consulted,omitempty"`
	Spent     *Call    `json:"spent,omitempty"` // a call that belongs to no visit
	Advised   *Advice  `json:"advised,omitempty"`
	Dismissed bool     `json:"dismissed,omitempty"`
}

// Started is the first event of a run.
type Started struct {
	ID       string            `json:"id"`
	Loop     string            `json:"loop"`
	Source   Source            `json:"source"`
	WorkDir  string            `json:"workDir"`
	Worktree *Worktree         `json:"worktree,omitempty"`
	Input    string            `json:"input,omitempty"`
	Inputs   map[string]string `json:"inputs,omitempty"`
	Parent   *Parent           `json:"parent,omitempty"`
	Base     string            `json:"base,omitempty"` // the commit at which its worktree began
}

// Source names a run's copy of its loop.
type Source struct {
	Path  string            `json:"path"`  // the loop file, absolute
	Files map[string]string `json:"files"` // the SHA-256 of each file that it was compiled from
	// Modules are those of Files that run where they are, and so may not change.
	Modules  []string          `json:"modules,omitempty"`
	Bindings map[string]string `json:"bindings,omitempty"`
}

// Equal reports whether both name the same loop.
func (s Source) Equal(o Source) bool {
	return s.Path == o.Path && maps.Equal(s.Files, o.Files) && maps.Equal(s.Bindings, o.Bindings)
}

// Call is the result of one call of an agent or a command.
type Call struct {
	Exit     int      `json:"exit"`
	TimedOut bool     `json:"timedOut,omitempty"`
	Usage    Usage    `json:"usage,omitzero"`
	Millis   int64    `json:"ms,omitempty"`
	Session  *Session `json:"session,omitempty"`
	Thread   string   `json:"thread,omitempty"` // the agent's id of the conversation, named or not
	// Conversation is set if the next call goes on with it: a budget cut this one short, or a message waits.
	Conversation *Session `json:"conversation,omitempty"`

	Unchanged bool        `json:"unchanged,omitempty"` // a commit node found nothing to commit
	Merge     *MergeState `json:"merge,omitempty"`     // what a git step of the merge queue has found
}

func (c Call) duration() time.Duration { return time.Duration(c.Millis) * time.Millisecond }

// Closed ends a visit.
type Closed struct {
	Visit     int      `json:"visit"`
	Call      *Call    `json:"call,omitempty"`
	Outcome   string   `json:"outcome,omitempty"`
	Fixes     []string `json:"fixes,omitempty"`
	Hash      string   `json:"hash,omitempty"`      // of the document
	Unhandled bool     `json:"unhandled,omitempty"` // the call failed, and no edge is for failures
}

// Moved takes the run to a node.
type Moved struct {
	From  string `json:"from,omitempty"`
	To    string `json:"to"`
	Edge  string `json:"edge,omitempty"`
	Human bool   `json:"human,omitempty"`
	Note  string `json:"note,omitempty"`
}

// Asked records a new question.
type Asked struct {
	ID   string `json:"id"`
	File string `json:"file"`
	Hash string `json:"hash,omitempty"`
}

// Answered records an answer and freezes its file.
type Answered struct {
	Answer
	Hash string `json:"hash"`
}

// Decided records a decision at a gate. An approval freezes what was judged.
type Decided struct {
	Gate     string            `json:"gate"`
	Approved bool              `json:"approved"`
	Note     string            `json:"note,omitempty"`
	Judged   map[string]string `json:"judged,omitempty"`
	// Choice is set for a decision that is neither an approval nor a rejection. The first release refuses a record
	// that has it, and so never takes one for a rejection.
	Choice   string            `json:"choice,omitempty"`
	Values   map[string]string `json:"values,omitempty"`
	Comments []Comment         `json:"comments,omitempty"`
	// NoFreeze marks an approval that freezes nothing, because it leads to where the files are written or judged again.
	NoFreeze bool `json:"noFreeze,omitempty"`
	// KeepsFreeze marks a rejection that leaves the freeze of an earlier approval in place.
	KeepsFreeze bool `json:"keepsFreeze,omitempty"`
}

// FileHash is a file in the run folder and its SHA-256.
type FileHash struct {
	File string `json:"file"`
	Hash string `json:"hash"`
}

// Record is one move: its events are journaled together or not at all.
type Record struct {
	Seq    int       `json:"seq"`
	At     time.Time `json:"at"`
	Events []Event   `json:"events"`
}
