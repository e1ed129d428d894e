package machine

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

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
	Rule     string   `json:"rule,omitempty"`    // Rule is the same for requests that are alike. It is empty if Like is.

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

// Request records what an agent asks for, and returns the request's ID. The like of one that is always allowed is allowed at once.
func (m Machine) Request(q Request) (id int, events []Event) {
	q.ID = m.State.requests + 1
	events = []Event{{Requested: &q}}
	if slices.Contains(m.State.allowed, q.Rule) {
		events = append(events, Event{Replied: &Replied{RequestReply: RequestReply{Request: q.ID, Allow: true}, ByRule: true}})
	}
	return q.ID, events
}

// Replied records the reply to a request.
type Replied struct {
	RequestReply
	ByRule bool `json:"byRule,omitempty"` // ByRule is set if an earlier "always" gave the reply.
}

// Reply answers a request that waits. With Always, it also allows the others that wait and are alike.
func (m Machine) Reply(reply RequestReply) ([]Event, error) {
	q, err := m.requestFor(reply)
	if err != nil {
		return nil, err
	}
	switch {
	case reply.Always && !reply.Allow:
		return nil, Refuse("only an allowed request can be allowed always")
	case q.Question && reply.Allow && strings.TrimSpace(reply.Answer) == "", q.Question && reply.Always:
		return nil, Refuse("this request is a question; give an answer, or deny it")
	case reply.Answer != "" && !q.Question:
		return nil, Refuse("this request is for a permission, and takes no answer; allow or deny it")
	case reply.Answer != "" && strings.TrimSpace(reply.Answer) == "":
		return nil, Refuse("the answer is empty; give it in words")
	case reply.Note != "" && (reply.Allow || reply.Answer != ""):
		return nil, Refuse("only a denial takes a note; send the agent a message instead")
	case reply.Always && q.Rule == "":
		return nil, Refuse("this request cannot be allowed always, because the like of it cannot be told safely; allow it once")
	}
	reply.Request, reply.Allow = q.ID, reply.Allow || reply.Answer != ""
	events := []Event{{Replied: &Replied{RequestReply: reply}}}
	for _, other := range m.State.Requests {
		if reply.Always && other.ID != q.ID && other.Rule == q.Rule {
			events = append(events, Event{Replied: &Replied{RequestReply: RequestReply{Request: other.ID, Allow: true}, ByRule: true}})
		}
	}
	return events, nil
}

func (m Machine) requestFor(reply RequestReply) (Request, error) {
	waiting := m.State.Requests
	switch i := m.State.requestIndex(reply.Request); {
	case i >= 0:
		return waiting[i], nil
	case reply.Request != 0:
		return Request{}, Refuse(fmt.Sprintf("request %d does not wait for a reply; it may have had one, or its call has ended", reply.Request))
	case len(waiting) == 0:
		return Request{}, Refuse("no request waits for a reply: " + m.describeRun())
	case len(waiting) > 1:
		return Request{}, Refuse(fmt.Sprintf("%d requests wait for a reply; name one by its id", len(waiting)))
	}
	return waiting[0], nil
}

// Withdraw makes a request void because its agent no longer waits for it. It returns nothing if the request does not wait.
func (m Machine) Withdraw(id int) []Event {
	if m.State.requestIndex(id) < 0 {
		return nil
	}
	return []Event{{Withdrawn: id}}
}

// ReplyTo returns the reply to a request. settled is false while the request waits. One that is void counts as denied.
func ReplyTo(s *State, id int) (reply RequestReply, settled bool) {
	for _, given := range slices.Backward(s.replies) {
		if given.Request == id {
			return given, true
		}
	}
	return RequestReply{Request: id}, s.requestIndex(id) < 0
}
