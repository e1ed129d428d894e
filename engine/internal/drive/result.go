package drive

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/budget"
	"github.com/loopdesk/loopdesk/engine/internal/call"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/supervisor"
)

// supervisorCall is used in place of a visit's index for a consultation of the supervisor.
const supervisorCall = 0

// callResult is what a call or a consultation returned.
type callResult struct {
	visit   int
	result  call.Result
	outcome supervisor.Outcome
	cut     budget.Cut // why a budget ended the call, if one did
	err     error

	interrupted bool // the driver ended the call for a message
}

// events returns the events that the result leads to.
func (r *callResult) events(m *ledger.Move, folder store.Folder) ([]machine.Event, error) {
	if r.visit == supervisorCall {
		return r.adviceEvents(m)
	}
	v := m.State.Visit(r.visit)
	switch {
	case r.err != nil:
		return nil, fmt.Errorf("%s could not run: %w", v.Node, r.err)
	case r.result.Cancelled || m.State.End != nil || r.result.Limit != nil && m.MustCancel(v):
		return r.spendEvents(), nil
	case r.result.Limit != nil:
		limit := r.result.Limit
		wait := machine.Wait{Until: limit.Until, Cause: machine.WaitRateLimit, Reason: limit.Text}
		return append(r.warnings(), m.FallBack(r.visit, r.result.Call, wait, limit.MaxRetries, m.At)...), writeLimitFile(folder, v, limit, m.At)
	}
	if again := callAgain(m, r.visit, r.result.Call); again != nil {
		return append(r.warnings(), again...), nil
	}
	events, err := m.Close(r.visit, &r.result.Call)
	return append(r.warnings(), events...), err
}

// callAgain returns the events that keep a visit open after a finished call, for a retry or for messages. It returns none otherwise.
func callAgain(m *ledger.Move, visit int, finished machine.Call) []machine.Event {
	if finished.Exit == 0 {
		return m.FollowUp(visit, finished)
	}
	return m.Retry(visit, finished, m.At)
}

// keepConversation has the visit's next call go on with this one's conversation, if a message waits for it.
func (r *callResult) keepConversation(s *machine.State) {
	if r.result.Resume == nil || r.visit == supervisorCall {
		return
	}
	v := s.Visit(r.visit)
	succeeded := r.result.Exit == 0 && !r.result.Cancelled && r.result.Limit == nil
	if len(machine.Queued(s, v)) > 0 && (succeeded || r.result.Cancelled && r.interrupted) {
		r.result.Conversation = r.result.Resume
	}
}

func (r *callResult) adviceEvents(m *ledger.Move) ([]machine.Event, error) {
	if r.err != nil {
		return nil, fmt.Errorf("the supervisor could not run: %w", r.err)
	}
	if r.outcome.Advice == nil || m.State.Phase() != machine.Consulting || m.Loop.Supervisor == nil {
		return r.spendEvents(), nil
	}
	events, err := m.Advise(*r.outcome.Advice, m.At)
	return append(r.spendEvents(), events...), err
}

// spendEvents returns the events that record the call and its cost, but do not close the visit or move the run.
func (r *callResult) spendEvents() []machine.Event {
	events := r.warnings()
	for _, spent := range r.outcome.Calls {
		events = append(events, machine.Event{Spent: &spent})
	}
	if r.visit == supervisorCall || r.err != nil && r.result.Usage == (machine.Usage{}) {
		return events
	}
	finished := r.err == nil && !r.result.Cancelled && r.result.Limit == nil
	// An agent that was interrupted before the model had its prompt gets all of that again.
	followUp := r.interrupted && r.result.Cancelled && r.result.Heard && r.result.Conversation != nil
	return append(events, machine.Event{Tried: &machine.Tried{Visit: r.visit, Call: r.result.Call, Finished: finished, FollowUp: followUp}})
}

func (r *callResult) warnings() []machine.Event {
	var events []machine.Event
	for _, w := range r.result.Warnings {
		events = append(events, machine.Event{Warned: w})
	}
	return events
}

// writeLimitFile writes the file in rate-limits/.
func writeLimitFile(folder store.Folder, v *machine.Visit, limit *call.Limit, at time.Time) error {
	data, err := json.MarshalIndent(struct {
		Node       string    `json:"node_id"`
		Agent      string    `json:"agent"`
		Pattern    string    `json:"pattern"`
		Text       string    `json:"text"`
		DetectedAt time.Time `json:"detected_at"`
		ResetAt    time.Time `json:"reset_at"`
		WaitMS     int64     `json:"wait_ms"`
		Attempt    int       `json:"attempt"`
	}{v.Node, v.Agent, limit.Pattern, limit.Text, at, limit.Until, limit.Until.Sub(at).Milliseconds(), v.Limits + 1}, "", "  ")
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%d-%s-%s.json", v.Index, store.Timestamp(at), store.FileName(v.Node))
	return store.Write(folder.Path("rate-limits", name), append(data, '\n'))
}
