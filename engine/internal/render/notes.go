package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// unread returns the notes and answers that the visit's prompt must carry because no agent has read them, oldest first.
// It returns none for an external dispatch, whose message has a fixed form.
func (s Scope) unread() []machine.Notice {
	if s.Visit.Kind != loop.Prompt || s.Visit.External {
		return nil
	}
	launched, external := s.earlierReaders()
	var unread []machine.Notice
	for _, n := range slices.Backward(s.State.Notices) {
		if !n.Human() || strings.TrimSpace(n.Note) == "" {
			continue
		}
		if slices.ContainsFunc(launched, func(v *machine.Visit) bool { return promptedAfter(v, n) }) {
			break // That prompt also carried all that came before.
		}
		if !slices.ContainsFunc(external, func(v *machine.Visit) bool { return dispatchedWith(v, n) }) {
			unread = append(unread, n)
		}
	}
	slices.Reverse(unread)
	return unread
}

// earlierReaders returns the latest launched prompt that an agent is known to have read, with the other such branches of its
// parallel, and the external dispatches since. The branches of the visit's own parallel do not count, so each gets the same words.
func (s Scope) earlierReaders() (launched, external []*machine.Visit) {
	before := s.Visit.Index
	if s.Visit.Parent > 0 {
		before = s.Visit.Parent
	}
	for _, v := range slices.Backward(s.State.Visits[:before-1]) {
		switch {
		case len(launched) > 0 && (v.Parent == 0 || v.Parent != launched[0].Parent):
			return launched, external
		case v.External:
			external = append(external, v)
		case v.Kind == loop.Prompt && v.Exit != nil && *v.Exit == 0: // A call that failed may never have reached the model.
			launched = append(launched, v)
		}
	}
	return launched, external
}

// promptedAfter reports whether a visit made a call after a human move: it opened later, or the move resumed it.
func promptedAfter(v *machine.Visit, n machine.Notice) bool {
	return v.Index > n.After || n.Kind == machine.NoticeTransition && v.Note == n.Note && v.EndedAt.After(n.At)
}

// dispatchedWith reports whether an external agent had a note in its message, or an answer in its question's file.
func dispatchedWith(v *machine.Visit, n machine.Notice) bool {
	return promptedAfter(v, n) && (n.Kind == machine.NoticeAnswer || v.Note == n.Note)
}

// note returns the value of {{note}}: the unread notes, or else that of the latest human move since the node last opened.
func (s Scope) note() string {
	var notes []string
	for _, n := range s.unread() {
		if n.Kind != machine.NoticeAnswer {
			notes = append(notes, n.Note)
		}
	}
	if notes == nil {
		return s.Visit.Note
	}
	return strings.Join(notes, "\n\n")
}

// answers returns the value of {{answers}}: those given since the node last opened, and any that are still unread.
func (s Scope) answers() string {
	return s.listAnswers(slices.Concat(s.Visit.Answers, answerIDs(s.unread())))
}

func answerIDs(notices []machine.Notice) []string {
	var ids []string
	for _, n := range notices {
		if n.Kind == machine.NoticeAnswer {
			ids = append(ids, n.Subject)
		}
	}
	return ids
}

// listAnswers returns a line for each of those questions, in the order in which they were asked.
func (s Scope) listAnswers(ids []string) string {
	var lines []string
	for _, q := range s.State.Questions {
		if !slices.Contains(ids, q.ID) {
			continue
		}
		option := ""
		if q.Option != "" {
			option = "option " + q.Option + ": "
		}
		lines = append(lines, fmt.Sprintf("%s (%s): %s%s", q.ID, s.Folder.Path(q.File), option, q.Answer))
	}
	return strings.Join(lines, "\n")
}

// withUnread adds to a prompt the unread notes and answers that it does not hold already.
func (s Scope) withUnread(prompt string, holds func(machine.Notice) bool) string {
	missing := slices.DeleteFunc(s.unread(), holds)
	if len(missing) == 0 {
		return prompt
	}
	parts := []string{strings.TrimRight(prompt, " \n")}
	for _, n := range missing {
		switch n.Kind {
		case machine.NoticeDecision:
			did := n.Value
			if did != machine.DecisionWord(loop.Approve) && did != machine.DecisionWord(loop.Reject) {
				did = "chose " + did
			}
			parts = append(parts, fmt.Sprintf("A person %s at the gate %s, with this note:\n%s", did, n.Subject, n.Note))
		case machine.NoticeTransition:
			parts = append(parts, fmt.Sprintf("A person moved the run to %s, with this note:\n%s", n.Value, n.Note))
		default: // The answers follow, in one list.
		}
	}
	if answers := s.listAnswers(answerIDs(missing)); answers != "" {
		parts = append(parts, "A person answered these questions:\n"+answers)
	}
	return strings.Join(parts, "\n\n") + "\n"
}
