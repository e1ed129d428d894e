package render

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// WithMessages adds a person's messages to the visit's prompt: those that are queued, and those that an earlier call
// of the visit has got, since a repeated prompt may begin a new conversation.
func (s Scope) WithMessages(prompt string) string {
	messages := slices.DeleteFunc(slices.Clone(s.State.Messages), func(m machine.Message) bool { return m.DeliveredTo != s.Visit.Index })
	messages = append(messages, machine.Queued(s.State, s.Visit)...)
	if len(messages) == 0 {
		return prompt
	}
	return strings.TrimRight(prompt, " \n") + "\n\n" + quoteMessages(messages) + "\n"
}

// FollowUp returns the prompt that brings the queued messages to an agent that has had the visit's own prompt.
func (s Scope) FollowUp() string {
	n := s.Loop.Node(s.Visit.Node)
	prompt := quoteMessages(machine.Queued(s.State, s.Visit)) + "\n\nFinish your task with that in mind. "
	switch {
	case n.Schema != nil:
		return s.schemaPrompt(n, prompt+"This answer replaces any earlier one.")
	case n.Route != "":
		return s.routePrompt(n, prompt+"This answer replaces any earlier one.")
	case n.Writes != "":
		return prompt + "Your result is still read from " + s.Folder.Path(s.Visit.Document) + ", so keep that file up to date.\n"
	}
	return prompt + "This answer replaces any earlier one, so give it whole and in the form that was asked for.\n"
}

func quoteMessages(messages []machine.Message) string {
	slices.SortFunc(messages, func(a, b machine.Message) int { return a.ID - b.ID })
	parts := make([]string, len(messages))
	for i, m := range messages {
		parts[i] = "The person who supervises this run says:\n" + m.Text
	}
	return strings.Join(parts, "\n\n")
}
