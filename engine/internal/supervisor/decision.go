package supervisor

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// decision is the JSON that the supervisor ends its answer with.
type decision struct {
	Action      string     `json:"action"`
	Reason      string     `json:"reason"`
	Inject      *injection `json:"inject_prompt,omitempty"`
	NextNode    string     `json:"next_node,omitempty"`
	ResetVisits []string   `json:"reset_visits,omitempty"`
	Until       string     `json:"until,omitempty"`
	DurationMS  *float64   `json:"duration_ms,omitempty"`
	RetryNode   string     `json:"retry_node,omitempty"`
}

type injection struct {
	Session string `json:"session"`
	Prompt  string `json:"prompt"`
}

// parse finds the decision in an answer: its last line, else its last <decision> tags, else its last JSON fence.
func parse(answer string) (decision, error) {
	answer = strings.TrimSpace(answer)
	text := strings.TrimSpace(answer[strings.LastIndexByte(answer, '\n')+1:])
	if !strings.HasPrefix(text, "{") {
		text = betweenDecisionTags(answer)
	}
	if fenced, ok := document.LastJSONFence(text); ok {
		text = fenced
	}
	var d decision
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return d, errors.New("the answer does not end with a JSON decision")
	}
	if err := json.Unmarshal([]byte(text), &d); err != nil {
		return d, fmt.Errorf("the decision is not valid JSON: %w", err)
	}
	return d, nil
}

// betweenDecisionTags returns the text inside the last pair of decision tags, or the whole answer if there is none.
func betweenDecisionTags(answer string) string {
	const open, end = "<decision>", "</decision>"
	if to := strings.LastIndex(answer, end); to >= 0 {
		if from := strings.LastIndex(answer[:to], open); from >= 0 {
			return answer[from+len(open) : to]
		}
	}
	return answer
}

// advice converts the decision for the machine, and checks that it has the fields that its action needs.
func (d decision) advice(l *loop.Loop, now time.Time) (machine.Advice, error) {
	a := machine.Advice{Action: d.Action, Reason: d.Reason}
	var err error
	switch d.Action {
	case machine.ActContinue, machine.ActResume, machine.ActAbort:
	case machine.ActPause:
		a.Until, err = d.deadline(now)
	case machine.ActJump:
		a.To = d.NextNode
		if a.To == "" {
			err = errors.New("a jump needs next_node")
		}
	case machine.ActPatch:
		a.To, a.Reset, err = d.NextNode, d.ResetVisits, d.checkPatch(l)
	case machine.ActWait:
		a.To = d.RetryNode
		a.Until, err = d.deadline(now)
		if err == nil && (a.To == "" || a.Until.IsZero()) {
			err = errors.New("a wait needs retry_node, and until or duration_ms")
		}
	default:
		err = fmt.Errorf("there is no action %q", d.Action)
	}
	return a, err
}

func (d decision) checkPatch(l *loop.Loop) error {
	switch {
	case d.Inject == nil && d.NextNode == "" && len(d.ResetVisits) == 0:
		return errors.New("a patch needs inject_prompt, reset_visits or next_node")
	case d.Inject == nil:
		return nil
	case d.Inject.Prompt == "":
		return errors.New("inject_prompt has no prompt")
	case sessionNode(l, d.Inject.Session) == nil:
		return fmt.Errorf("no node uses a session %q", d.Inject.Session)
	}
	return nil
}

// sessionNode returns the first node whose agent is launched in that session, or nil.
func sessionNode(l *loop.Loop, session string) *loop.Node {
	i := slices.IndexFunc(l.Nodes, func(n *loop.Node) bool { return n.Session == session && session != "" && !l.Agents[n.Agent].External })
	if i < 0 {
		return nil
	}
	return l.Nodes[i]
}

// deadline returns the time that the decision names, or zero if it names none.
func (d decision) deadline(now time.Time) (time.Time, error) {
	const year = 365 * 24 * 60 * 60 * 1000
	switch {
	case d.Until != "":
		until, err := time.Parse(time.RFC3339, d.Until)
		if err != nil {
			return until, fmt.Errorf("until is %q, not a time such as 2026-01-31T18:00:00Z", d.Until)
		}
		return until.UTC(), nil
	case d.DurationMS == nil || *d.DurationMS == 0 && d.Action == machine.ActPause:
		return time.Time{}, nil
	case *d.DurationMS < 0 || *d.DurationMS > year:
		return time.Time{}, errors.New("duration_ms is not between zero and a year")
	}
	return now.Add(time.Duration(*d.DurationMS) * time.Millisecond).UTC(), nil
}
