package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
)

// checkAnswers applies Iterward's rules, by which every answer has an option. It names each problem after its question.
func checkAnswers(s engine.Snapshot, answers []Answer) error {
	if len(answers) == 0 {
		return UsageError("the list of answers is empty; give at least one {id, option, answer}")
	}
	var pending, problems []string
	for _, q := range s.Pending() {
		pending = append(pending, q.ID)
	}
	for i, a := range answers {
		add := func(problem string) {
			line := cmp.Or(strings.TrimSpace(a.ID), fmt.Sprintf("answer %d", i+1)) + ": " + problem
			if !slices.Contains(problems, line) {
				problems = append(problems, line)
			}
		}
		if !slices.Contains(pending, a.ID) {
			add("it is not a pending question; the run waits for " + cmp.Or(strings.Join(pending, ", "), "none"))
		}
		if strings.TrimSpace(a.Option) == "" {
			add("the option is empty; give its key, or custom")
		}
		if strings.TrimSpace(a.Answer) == "" {
			add("the answer is empty; give it in words")
		}
		if a.ID != "" && slices.ContainsFunc(answers[:i], func(b Answer) bool { return b.ID == a.ID }) {
			add("it is answered twice; give one answer for it")
		}
	}
	if len(problems) > 0 {
		return refuse(problems...)
	}
	return nil
}
