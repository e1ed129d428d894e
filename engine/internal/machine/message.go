package machine

import "time"

// Message is what a person has said to an agent of the run.
type Message struct {
	ID   int    `json:"id"`             // ID counts the run's messages, from 1.
	Node string `json:"node,omitempty"` // Node is the one prompt node that is to get it, or empty for the next.
	Text string `json:"text"`
	Now  bool   `json:"now,omitempty"` // Now asks to interrupt an agent that is at work.

	At          time.Time `json:"-"`
	DeliveredTo int       `json:"-"` // DeliveredTo is the index of the visit that got it, or zero while it is queued.
}
