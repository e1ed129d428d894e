// Package review implements the screen on which a person reads the work at a gate, comments on it and decides.
// It displays what it is given and calls back. The caller reads the run and makes the moves.
package review

import (
	"cmp"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/diffview"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Gate is what the run itself says about the gate at which it waits.
type Gate struct {
	Visit     *engine.Visit
	Label     string
	Show      string
	Figures   string // Figures are the run's time and cost so far.
	Documents []Document
	Since     []widget.Row  // Since lists what ran after the last human move.
	Choices   []engine.Move // Choices are the decisions that the gate offers.
	Ask       []loop.Input
}

// Document is a document under review.
type Document struct {
	File, Text, Hash string
	Before           *string // Before is its text at the previous review, or nil.
}

func (g Gate) hashes() map[string]string {
	hashes := map[string]string{}
	for _, d := range g.Documents {
		hashes[d.File] = d.Hash
	}
	return hashes
}

// Work is the state of the project's files, and what the agent and the checks said about it.
type Work struct {
	engine.Review
	AnswerText string
	Changes    Changes // Changes are those since the first baseline.
}

// Changes are the files that differ between two trees, or the reason why they cannot be read.
type Changes struct {
	Files []*diffview.File
	Err   error
}

// Host does for the screen what takes time or leaves it. It calls each done on the goroutine that draws.
type Host struct {
	ReadWork    func(done func(Work))
	ReadChanges func(from, to string, done func(Changes))
	ReadFile    func(tree, path string, done func(text string))
	SaveDraft   func(Draft)
	// Decide makes the decision, and then calls Done on the screen's box.
	Decide     func(engine.Decision)
	Edit       func(document string)
	OpenDialog func(*dialog.Box)
}

// choiceOf returns the key of the gate's on that a move follows.
func choiceOf(move engine.Move) string {
	if move.Approve {
		return loop.Approve
	}
	return cmp.Or(move.Choice, loop.Reject)
}

// verbOf returns the name of a choice as the screen shows it.
func verbOf(move engine.Move) string {
	choice := choiceOf(move)
	return cmp.Or(map[string]string{loop.Approve: "Approve", loop.Reject: "Reject"}[choice], choice)
}

// destinationOf says where a choice leads, and what it freezes and drops.
func destinationOf(move engine.Move) string {
	text := "→ " + move.To
	if len(move.Freezes) > 0 {
		text += ", freezes " + strings.Join(move.Freezes, ", ")
	}
	if move.DropsGate != "" {
		text += ", drops the approval of " + strings.Join(move.DropsFiles, ", ") + " at " + move.DropsGate
	}
	return text
}
