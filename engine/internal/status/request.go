package status

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

func ofRequest(s *machine.State) Condition {
	q := s.Requests[0]
	node := s.Visit(q.Visit).Node
	c := Condition{Label: string(Permission), Tone: Waiting, Mark: "◆", Summary: node + " asks", Reason: requestHeading(node, q), Next: "allow or deny the request"}
	if q.Question {
		c.Label, c.Next = string(machine.Asking), "answer the agent's question"
	}
	return c
}

func requestHeading(node string, q machine.Request) string {
	if q.Question {
		return node + " asks a question"
	}
	return node + " asks to " + machine.Visible(q.Action())
}

// requestNeeds returns a need for each request of an agent at work.
func (r Run) requestNeeds() []Need {
	var needs []Need
	for _, q := range r.State.Requests {
		kind := Permission
		if q.Question {
			kind = Question
		}
		n := r.newNeed(kind, fmt.Sprint(q.ID), q.Text, q.At)
		n.Node, n.Visit, n.Request = r.State.Visit(q.Visit).Node, q.Visit, q.ID
		n.Heading, n.Details, n.Choices = requestHeading(n.Node, q), []string{machine.Visible(q.Text)}, r.replies(n.ID, q)
		if diff := r.Diffs[q.ID]; diff != "" {
			n.Details = append(n.Details, machine.Visible(diff))
		}
		needs = append(needs, n)
	}
	return needs
}

// replies names the need in each command, so that one which is run late cannot answer a later request.
func (r Run) replies(need string, q machine.Request) []Choice {
	command := "loopdesk reply " + r.ref() + " --id " + Quote(need)
	if q.Question {
		var choices []Choice
		for _, option := range q.Options {
			choices = append(choices, Choice{option, command + " --answer " + Quote(option)})
		}
		return append(choices, Choice{"answer", command + " --answer 'YOUR ANSWER'"})
	}
	choices := []Choice{{"allow", command + " --allow"}}
	if q.Like != "" {
		choices = append(choices, Choice{"always", command + " --allow --always"})
	}
	return append(choices, Choice{"deny", command + " --deny --note 'WHY'"})
}
