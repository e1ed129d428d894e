package machine

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Message is what a person has said to an agent of the run.
type Message struct {
	ID   int    `json:"id"`             // ID counts the run's messages, from 1.
	Node string `json:"node,omitempty"` // Node is the one prompt node that is to get it, or empty for the next.
	Text string `json:"text"`
	Now  bool   `json:"now,omitempty"` // Now asks to interrupt an agent that is at work.

	At          time.Time `json:"-"`
	DeliveredTo int       `json:"-"` // DeliveredTo is the index of the visit that got it, or zero while it is queued.
}

// Delivery records that a message has reached an agent.
type Delivery struct {
	Message int `json:"message"`
	Visit   int `json:"visit"`
}

func hasAgent(v *Visit) bool { return v.Kind == loop.Prompt && !v.External }

// Queued returns the messages that the agent of a visit is still to get, oldest first.
func Queued(s *State, v *Visit) []Message {
	var queued []Message
	for _, m := range s.Messages {
		if hasAgent(v) && m.DeliveredTo == 0 && (m.Node == "" || m.Node == v.Node) {
			queued = append(queued, m)
		}
	}
	return queued
}

// Say queues a message, and gives it its ID. driven says whether a process drives the run.
func (m Machine) Say(said Message, driven bool) ([]Event, error) {
	s := m.State
	var atWork []string
	for _, v := range s.Open() {
		if hasAgent(v) && !v.awaitsClose && driven && s.End == nil && s.Park == nil {
			atWork = append(atWork, v.Node)
		}
	}
	switch n := m.Loop.Node(said.Node); {
	case s.End != nil && !s.End.Resumable:
		return nil, Refuse("no agent can get a message: " + m.describeRun())
	case strings.TrimSpace(said.Text) == "":
		return nil, Refuse("the message is empty; give it in words")
	case strings.ContainsRune(said.Text, 0):
		return nil, Refuse("the message holds a NUL byte; give it as text")
	case said.Node == "" && len(atWork) > 1:
		return nil, Refuse("several agents are at work; name the node that is to get the message: " + strings.Join(atWork, ", "))
	case said.Node == "":
	case n == nil:
		return nil, Refuse(fmt.Sprintf("the loop has no node %q; %s", said.Node, m.describeListeners()))
	case n.Kind != loop.Prompt:
		return nil, Refuse(fmt.Sprintf("%s is not a prompt node; %s", n.ID, m.describeListeners()))
	case m.Loop.Agents[n.Agent].External:
		return nil, Refuse(fmt.Sprintf("the agent of %s is external, so the run never calls it; %s", n.ID, m.describeListeners()))
	}
	return []Event{{Said: &Message{ID: len(s.Messages) + 1, Node: said.Node, Text: strings.ToValidUTF8(said.Text, "\uFFFD"), Now: said.Now}}}, nil
}

func (m Machine) describeListeners() string {
	var ids []string
	for _, n := range m.Loop.Nodes {
		if n.Kind == loop.Prompt && !m.Loop.Agents[n.Agent].External {
			ids = append(ids, n.ID)
		}
	}
	if ids == nil {
		return "no node of this loop can get a message"
	}
	return "these can get a message: " + strings.Join(ids, ", ")
}

// Deliver records that a visit's agent has got a message. It returns nothing if the message is not queued.
func (m Machine) Deliver(d Delivery) []Event {
	if !slices.ContainsFunc(m.State.Messages, func(said Message) bool { return said.ID == d.Message && said.DeliveredTo == 0 }) {
		return nil
	}
	return []Event{{Delivered: &d}}
}

// FollowUp keeps a visit open after a call that succeeded, so that its agent gets the queued messages in the call's Conversation.
// It returns nothing if there is no such message or conversation. A failed call gets no follow-up, which would hide its failure.
func (m Machine) FollowUp(index int, call Call) []Event {
	v := m.State.Visit(index)
	if call.Exit != 0 || call.Conversation == nil || len(Queued(m.State, v)) == 0 || m.MustCancel(v) {
		return nil
	}
	return []Event{{Tried: &Tried{Visit: index, Call: call, FollowUp: true}}}
}

// FollowsUp reports whether the visit's agent has had its prompt, so that its next call need only bring the queued messages.
func FollowsUp(v *Visit) bool { return v.followsUp }

func (s *State) applySaid(said Message) {
	said.At = s.UpdatedAt
	s.Messages = append(s.Messages, said)
	text := "message queued"
	if said.Node != "" {
		text += " for " + said.Node
	}
	s.addNotice(Notice{Kind: NoticeMessage, Subject: said.Node, Value: "queued", Note: said.Text, Text: text})
}

func (s *State) applyDelivered(d *Delivery) error {
	v := s.Visit(d.Visit)
	if v == nil || d.Message < 1 || d.Message > len(s.Messages) {
		return fmt.Errorf("it delivers message %d to visit %d, and the run lacks one of them", d.Message, d.Visit)
	}
	s.Messages = slices.Clone(s.Messages) // Clones of the state share the old slice.
	said := &s.Messages[d.Message-1]
	said.DeliveredTo = v.Index
	s.addNotice(Notice{Kind: NoticeMessage, Subject: v.Node, Value: "delivered", Note: said.Text, Text: "message delivered to " + v.Node})
	return nil
}

// warnOfUndelivered quotes each message that is still queued when the run ends. A person who interrupts the run needs no warning.
func (s *State) warnOfUndelivered() {
	for _, said := range s.Messages {
		switch {
		case said.DeliveredTo != 0:
		case !s.End.Resumable:
			s.warn("the run ended, and this message was never delivered: " + said.Text)
		case s.End.Status != StatusAborted:
			s.warn("the run stopped, and this message is not delivered yet: " + said.Text)
		}
	}
}
