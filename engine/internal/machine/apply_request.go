package machine

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Waited returns how long the visit's call under way has waited for the replies that it has had.
func Waited(v *Visit) time.Duration { return v.waited }

func (s *State) requestIndex(id int) int {
	return slices.IndexFunc(s.Requests, func(q Request) bool { return q.ID == id })
}

func (s *State) waitsForReply(visit int) bool {
	return slices.ContainsFunc(s.Requests, func(q Request) bool { return q.Visit == visit })
}

func (s *State) applyRequested(q Request) error {
	v, err := s.mutableVisit(q.Visit)
	if err != nil {
		return err
	}
	if !s.waitsForReply(v.Index) {
		v.askedAt = s.UpdatedAt
	}
	q.At = s.UpdatedAt
	s.requests, s.Requests = q.ID, append(s.Requests, q)
	text := v.Node + " asks to " + q.Action()
	if q.Question {
		text = v.Node + " asks"
	}
	s.addNotice(Notice{Kind: NoticeRequest, Subject: v.Node, Value: "asked", Text: Visible(text + ": " + q.Text)})
	return nil
}

// Action says what the agent asks to do, such as "use Bash". Agents that speak ACP give only a tool's kind, which is a verb.
func (q Request) Action() string {
	switch q.Tool {
	case "execute":
		return "run a command"
	case "read", "edit", "delete", "move", "search", "fetch":
		return q.Tool
	}
	return "use " + cmp.Or(q.Tool, "a tool")
}

// takeRequest takes a request off the list of those that wait.
func (s *State) takeRequest(id int) (Request, error) {
	i := s.requestIndex(id)
	if i < 0 {
		return Request{}, fmt.Errorf("it names request %d, which does not wait", id)
	}
	q := s.Requests[i]
	s.Requests = slices.Concat(s.Requests[:i], s.Requests[i+1:])
	v, err := s.mutableVisit(q.Visit)
	if err == nil && !s.waitsForReply(q.Visit) {
		v.waited += s.UpdatedAt.Sub(v.askedAt)
	}
	return q, err
}

func (s *State) applyReplied(e *Replied) error {
	q, err := s.takeRequest(e.Request)
	if err != nil {
		return err
	}
	s.replies = append(s.replies, e.RequestReply)
	if e.Always && q.Rule != "" {
		s.allowed = append(s.allowed, q.Rule)
	}
	value, text := DescribeReply(*e), ""
	if e.Always || e.ByRule {
		text = " (always: " + q.Like + ")"
	}
	node := s.Visit(q.Visit).Node
	s.addNotice(Notice{Kind: NoticeRequest, Subject: node, Value: value, Note: cmp.Or(e.Answer, e.Note), Text: value + " the request of " + node + text})
	return nil
}

// DescribeReply returns answered, allowed or denied.
func DescribeReply(e Replied) string {
	switch {
	case e.Answer != "":
		return "answered"
	case e.Allow:
		return "allowed"
	}
	return "denied"
}

func (s *State) applyWithdrawn(id int) error {
	q, err := s.takeRequest(id)
	if err == nil {
		s.noteVoid(q)
	}
	return err
}

// voidRequests drops the requests of a visit whose call has ended, or all of them if visit is zero.
func (s *State) voidRequests(visit int) {
	var kept []Request
	for _, q := range s.Requests {
		if visit == 0 || q.Visit == visit {
			s.noteVoid(q)
		} else {
			kept = append(kept, q)
		}
	}
	s.Requests = kept
}

func (s *State) noteVoid(q Request) {
	node := s.Visit(q.Visit).Node
	s.addNotice(Notice{Kind: NoticeRequest, Subject: node, Value: "void", Text: "the request of " + node + " is void"})
}
