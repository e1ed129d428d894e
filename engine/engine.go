// Package engine starts, drives, follows and steers runs of a loop.
//
// A run lives in its folder, and that is the only channel: any number of
// processes may open it, follow it and make human moves, while one at a time
// drives it. Load a loop with package loop, then Start and Drive it.
package engine

import "github.com/loopdesk/loopdesk/engine/internal/machine"

// These types describe a run. Treat these values as read-only.
type (
	// State is the whole of a run at one moment.
	State = machine.State
	// Visit is one stay of a run at a node.
	Visit = machine.Visit
	// Item is one of the items of an each.
	Item = machine.Item
	// Phase is what a run is doing or waiting for.
	Phase = machine.Phase
	// Status is how a run ended.
	Status = machine.Status
	// Cause is why a run parked.
	Cause = machine.Cause
	// Usage is what calls of agents have spent.
	Usage = machine.Usage
	// Notice is an entry of a run's timeline that is not a visit.
	Notice = machine.Notice
	// Wait is a deadline that a run or a visit waits for.
	Wait = machine.Wait
	// Move is something that a person can do to a run as it stands.
	Move = machine.Move
)

// These types are a person's moves, and the error that refuses one.
type (
	// Decision is a person's verdict at a gate.
	Decision = machine.Decision
	// Comment is what a person wrote about one place in the work that a gate showed.
	Comment = machine.Comment
	// Message is what a person has said to an agent of the run.
	Message = machine.Message
	// AgentRequest is a permission or an answer that an agent at work waits for.
	AgentRequest = machine.Request
	// RequestReply is a person's reply to an AgentRequest.
	RequestReply = machine.RequestReply
	// Answer is a person's answer to a question.
	Answer = machine.Answer
	// Refusal is the error of a move that the rules do not allow. Nothing was changed.
	Refusal = machine.Refusal
)

// The phases of a run.
const (
	Ready      = machine.Ready      // the next visit can open
	Running    = machine.Running    // a visit is open for a driver to carry out
	Sleeping   = machine.Sleeping   // until the time that the supervisor set
	Consulting = machine.Consulting // the supervisor is being consulted
	External   = machine.External   // a dispatch waits for its document
	Asking     = machine.Asking     // questions wait for answers
	AtGate     = machine.AtGate     // a gate waits for a decision
	Parked     = machine.Parked     // State.Park says why
	Paused     = machine.Paused     // before a visit, at a breakpoint or on request
	Resting    = machine.Resting    // at a stop that has human moves
	AtChildren = machine.AtChildren // the children that are left all wait for a person
	Picking    = machine.Picking    // a person is to pick the child that is merged
	Finishing  = machine.Finishing  // State.End is set, and the finally node has yet to run to its end
	Ended      = machine.Ended      // State.End says how
)

// The ways a run can end.
const (
	StatusOK                    = machine.StatusOK
	StatusError                 = machine.StatusError
	StatusAborted               = machine.StatusAborted
	StatusMaxVisits             = machine.StatusMaxVisits
	StatusCompletedWithFailures = machine.StatusCompletedWithFailures
	StatusRateLimitExhausted    = machine.StatusRateLimitExhausted
	StatusSupervisorAbort       = machine.StatusSupervisorAbort
	StatusSupervisorMaxCalls    = machine.StatusSupervisorMaxCalls
	StatusSupervisorTimeout     = machine.StatusSupervisorTimeout
)

// The outcomes of a branch that did not run to its end.
const (
	Cancelled = machine.Cancelled // fail_fast or enough ended it
	Skipped   = machine.Skipped   // its when did not hold
)

// The causes of a park.
const (
	ByEdge      = machine.ByEdge
	ByCap       = machine.ByCap
	ByBudget    = machine.ByBudget
	ByFreeze    = machine.ByFreeze
	ByCheck     = machine.ByCheck
	ByWorkspace = machine.ByWorkspace
)

// The causes of a wait.
const (
	WaitRateLimit  = machine.WaitRateLimit
	WaitRetry      = machine.WaitRetry
	WaitSupervisor = machine.WaitSupervisor
)

// The kinds of human move.
const (
	MoveAnswer     = machine.MoveAnswer
	MoveGate       = machine.MoveGate
	MoveTransition = machine.MoveTransition
)

// The kinds of notice.
const (
	NoticeDecision   = machine.NoticeDecision
	NoticeAnswer     = machine.NoticeAnswer
	NoticeTransition = machine.NoticeTransition
	NoticePark       = machine.NoticePark
	NoticeWarning    = machine.NoticeWarning
	NoticeWait       = machine.NoticeWait
	NoticeSupervisor = machine.NoticeSupervisor
	NoticeMessage    = machine.NoticeMessage
	NoticeRequest    = machine.NoticeRequest
	NoticeChild      = machine.NoticeChild
	NoticeControl    = machine.NoticeControl
)
