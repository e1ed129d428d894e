package store

import (
	"fmt"
	"slices"
	"time"
)

// This file describes format 1: all that the first release of loopdesk understands in a record. Never add to it.
// That release drops unknown fields without a word, so a record that holds anything else is stamped with a later format.
//
// The fields need no tags, because package json matches a key to a name in any letter case, as that release does.

// fitsFormat1 reports whether an encoded record holds only the fields and values of format 1.
func fitsFormat1(record []byte) bool {
	return decodeStrictly(record, new(record1)) == nil
}

type record1 struct {
	Seq    int
	At     time.Time
	Events []event1
}

type event1 struct {
	Started *struct {
		ID, Loop, WorkDir, Input string
		Source                   source1
		Worktree                 struct{ Dir, Branch, Repo string }
		Inputs                   map[string]string
	}
	Opened *struct {
		Node, Agent, List, Artifact, Document, Stamp, RunPath string
		Kind                                                  kind1
		Cap, Parent                                           int
		External                                              bool
		Resets                                                []string
		Fan                                                   struct {
			Branches []string
			Max      int
			FailFast bool
		}
	}
	Listed *struct {
		Node  string
		Items []string
	}
	Tried *struct {
		call1
		Visit    int
		Finished bool
		Wait     wait1
	}
	Closed *struct {
		Visit         int
		Call          call1
		Outcome, Hash string
		Fixes         []string
		Unhandled     bool
	}
	Moved *struct {
		From, To, Edge, Note string
		Human                bool
	}
	Parked *struct {
		Cause        parkCause1
		Edge, Reason string
		Fixes        []string
	}
	Asked    *struct{ ID, File, Hash string }
	Answered *struct{ ID, Option, Answer, Hash string }
	Decided  *struct {
		Gate, Note string
		Approved   bool
		Judged     map[string]string
	}
	Refrozen *struct{ File, Hash string }
	Ended    *struct {
		Status    status1
		Reason    string
		Resumable bool
	}
	Adopted    *source1
	Checkpoint *struct {
		Commit, Tree, Head string
		Before, After      []int
		Human              bool
	}
	Forked *struct {
		From  string
		Visit int
	}
	Debug *struct {
		Breakpoints                   []string
		Pause, Paused, Continue, Step bool
		Edit                          struct {
			Kind kind1
			Hash string
		}
	}
	Waits *wait1
	Woken *struct {
		Visit int
		Human bool
	}
	Consulted *struct {
		Trigger        trigger1
		Reason         consultReason1
		Node           string
		Failed, Paused bool
	}
	Spent   *call1
	Advised *struct {
		Trigger    trigger1
		Action     action1
		Reason, To string
		Reset      []string
		Until      time.Time
		TimedOut   bool
	}
	PutBack, Dropped, Warned, Noted, NoCheckpoints string
	Resumed, Dismissed                             bool
}

type source1 struct {
	Path            string
	Files, Bindings map[string]string
	Modules         []string
}

type call1 struct {
	Exit     int
	TimedOut bool
	Usage    usage1
	MS       int64
	Thread   string
	Session  struct {
		Name, Agent, ID, Dir string
		Total                usage1
	}
}

type usage1 struct {
	In, Out     int64
	USD         float64
	CostUnknown bool
}

type wait1 struct {
	Until  time.Time
	Cause  waitCause1
	Reason string
}

// Each of these types is a field with a fixed set of values, and fails to decode any other.
type (
	kind1          struct{}
	status1        struct{}
	parkCause1     struct{}
	waitCause1     struct{}
	trigger1       struct{}
	consultReason1 struct{}
	action1        struct{}
)

func (*kind1) UnmarshalText(value []byte) error {
	return oneOf(value, "prompt", "command", "gate", "stop", "each", "parallel")
}

func (*status1) UnmarshalText(value []byte) error {
	return oneOf(value, "ok", "error", "aborted", "max_visits", "completed_with_failures", "rate_limit_exhausted",
		"supervisor_abort", "supervisor_max_calls", "supervisor_timeout")
}

func (*parkCause1) UnmarshalText(value []byte) error {
	return oneOf(value, "edge", "cap", "budget", "freeze", "check")
}

func (*waitCause1) UnmarshalText(value []byte) error {
	return oneOf(value, "rate_limit", "retry", "supervisor")
}

func (*trigger1) UnmarshalText(value []byte) error {
	return oneOf(value, "unhandled_failure", "suspect_visits")
}

func (*consultReason1) UnmarshalText(value []byte) error {
	return oneOf(value, "routed_to_halt", "dead_end", "max_visits")
}

func (*action1) UnmarshalText(value []byte) error {
	return oneOf(value, "continue", "resume", "pause", "abort", "patch", "jump", "wait")
}

func oneOf(value []byte, known ...string) error {
	if !slices.Contains(known, string(value)) {
		return fmt.Errorf("%q is not a value of format 1", value)
	}
	return nil
}
