package observe

import (
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/status"
)

// childEvents tells of a child's start and of its end, which comes after its merge.
func childEvents(s *machine.State, p machine.Progress) []Event {
	c := s.Child(p.Number)
	switch {
	case p.State == machine.ChildRunning && p.Millis == 0 && p.Usage == (machine.Usage{}) && c.StartedAt.Equal(s.UpdatedAt):
		return []Event{childEvent(s, c, "child_start", "started")}
	case !p.State.Final():
		return nil
	}
	text := string(p.State)
	if p.Reason != "" {
		text += ": " + p.Reason
	}
	if p.Branch != "" {
		text += "; its work is on the branch " + p.Branch
	}
	end := childEvent(s, c, "child_end", text)
	if !c.StartedAt.IsZero() {
		end = end.withTotals(c.StartedAt, p.Usage)
	}
	end.Outcome = string(p.State)
	return []Event{end}
}

func childEvent(s *machine.State, c *machine.Child, name, text string) Event {
	item := strings.TrimSpace(c.Item.String())
	e := visitEvent(s, s.Visit(c.Visit), name, item+": "+text)
	e.ChildRunID, e.Item = c.Run, item
	return e
}

// withNeed makes an event into the one that tells of a need. The commands end its text, so that a chat message has them.
func (e Event) withNeed(n status.Need) Event {
	switch n.Kind {
	case status.Gate, status.Question, status.Permission, status.Pick:
		e.Event = string(n.Kind) + "_waiting"
	case status.Parked, status.External, status.Resume:
		e.Event = "run_parked"
	}
	commands := make([]string, len(n.Choices))
	for i, choice := range n.Choices {
		commands[i] = choice.Command
	}
	e.Commands = strings.Join(commands, "\n")
	const longestText = 1900 // Discord refuses a message of more than 2,000 characters.
	for i, command := range commands {
		lead := " or: "
		if i == 0 {
			lead = "; answer with: "
		}
		if len(e.Text)+len(lead)+len(command) <= longestText {
			e.Text += lead + command
		}
	}
	return e
}
