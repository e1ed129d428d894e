package machine

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Question is a question that an agent asked, with its answer once it has one.
type Question struct {
	ID         string
	File       string
	Option     string
	Answer     string
	AskedAt    time.Time
	ResolvedAt time.Time // zero while it is pending

	after int // how many visits had opened at the answer
}

// Answer is a person's answer to a question.
type Answer struct {
	ID     string `json:"id"`
	Option string `json:"option,omitempty"`
	Text   string `json:"answer"`
}

// Answer records all of the answers or none. The World may have written some
// of the question files by the time that it fails; the caller puts them back, also after a crash.
func (m Machine) Answer(answers []Answer) ([]Event, error) {
	questions, err := m.questionsFor(answers)
	if err != nil {
		return nil, err
	}
	events, _, err := m.humanFreezeCheck()
	if err != nil {
		return nil, err
	}
	for i, a := range answers {
		if err := m.World.Answer(questions[i], a); err != nil {
			return nil, err
		}
	}
	for i, a := range answers {
		hash, err := m.World.Keep(questions[i].File)
		if err != nil {
			return nil, err
		}
		events = append(events, Event{Answered: &Answered{Answer: a, Hash: hash}})
	}
	if m.State.Phase() == Resting && len(answers) == len(m.State.Pending()) {
		events = append(events, m.endAtStop(m.node(), m.State.open[0], false)...)
	}
	return events, nil
}

// questionsFor returns the question of each answer, or a refusal with every problem.
func (m Machine) questionsFor(answers []Answer) ([]Question, error) {
	if m.State.End != nil {
		return nil, Refuse("no question can be answered: " + m.describeRun())
	}
	if len(answers) == 0 {
		return nil, Refuse("no answer was given")
	}
	pending := m.State.Pending()
	ids := make([]string, len(pending))
	for i, q := range pending {
		ids[i] = q.ID
	}
	var questions []Question
	var problems []string
	for i, a := range answers {
		at := slices.Index(ids, a.ID)
		switch {
		case at < 0 && len(ids) == 0:
			problems = append(problems, fmt.Sprintf("%q is not a pending question; none is", a.ID))
		case at < 0:
			problems = append(problems, fmt.Sprintf("%q is not a pending question; those are %s", a.ID, strings.Join(ids, ", ")))
		case slices.ContainsFunc(answers[:i], func(b Answer) bool { return b.ID == a.ID }):
			problems = append(problems, a.ID+" is answered twice; give one answer for it")
		default:
			questions = append(questions, pending[at])
		}
		if strings.TrimSpace(a.Text) == "" {
			problems = append(problems, fmt.Sprintf("the answer to %s is empty; give it in words", a.ID))
		}
	}
	if len(problems) > 0 {
		return nil, &Refusal{Reasons: problems}
	}
	return questions, nil
}

func (s *State) applyAnswered(e *Answered, at time.Time) error {
	i := slices.IndexFunc(s.Questions, func(q Question) bool { return q.ID == e.ID })
	if i < 0 {
		return fmt.Errorf("it answers %q, which was never asked", e.ID)
	}
	q := &s.Questions[i]
	q.Option, q.Answer, q.ResolvedAt, q.after = e.Option, e.Text, at, len(s.Visits)
	s.Freezes[q.File] = Freeze{Hash: e.Hash, At: at}
	s.resetAfterHumanMove()
	text := "answered " + e.ID
	if e.Option != "" {
		text += " with " + e.Option
	}
	s.addNotice(Notice{Kind: NoticeAnswer, Subject: e.ID, Value: e.Option, Note: e.Text, Text: text})
	return nil
}
