package machine

import "time"

// Request is a permission or an answer that an agent at work waits for.
type Request struct {
	ID       int      `json:"id"` // ID counts the run's requests, from 1.
	Visit    int      `json:"visit"`
	Question bool     `json:"question,omitempty"` // Question is false for a permission.
	Tool     string   `json:"tool,omitempty"`
	Text     string   `json:"text"`              // Text is the command, the question, or a description.
	Diff     string   `json:"diff,omitempty"`    // Diff is the hash under which the run has stored an edit's unified diff.
	Options  []string `json:"options,omitempty"` // Options are the answers that a question offers.
	Like     string   `json:"like,omitempty"`    // Like says in words what "always" would allow.

	At time.Time `json:"-"`
}

// RequestReply is a person's reply to a request.
type RequestReply struct {
	Request int    `json:"request"` // Request is its ID. Zero stands for the one request that waits.
	Allow   bool   `json:"allow,omitempty"`
	Always  bool   `json:"always,omitempty"` // Always also allows the like of it for the rest of the run.
	Answer  string `json:"answer,omitempty"` // Answer is for a question.
	Note    string `json:"note,omitempty"`   // Note tells the agent why it was denied.
}
