package drive

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/call"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/supervisor"
)

// consulting stands for the supervisor where a visit's index would.
const consulting = 0

// ending is a call or a consultation that has returned.
type ending struct {
	visit   int
	result  call.Result
	outcome supervisor.Outcome
	err     error
}

// judge returns the events that the ending leads to.
func (e *ending) judge(m *ledger.Move, folder store.Folder) ([]machine.Event, error) {
	if e.visit == consulting {
		return e.advise(m)
	}
	v := m.State.Visit(e.visit)
	switch {
	case e.err != nil:
		return nil, fmt.Errorf("%s could not run: %w", v.Node, e.err)
	case e.result.Cancelled || m.State.End != nil || e.result.Limit != nil && m.Doomed(v):
		return e.unjudged(), nil
	case e.result.Limit != nil:
		limit := e.result.Limit
		wait := machine.Wait{Until: limit.Until, Cause: machine.WaitRateLimit, Reason: limit.Text}
		return append(e.warnings(), m.Limited(e.visit, e.result.Call, wait, limit.MaxRetries)...), recordLimit(folder, v, limit, m.At)
	}
	if again := m.Retry(e.visit, e.result.Call, m.At); again != nil {
		return append(e.warnings(), again...), nil
	}
	events, err := m.Close(e.visit, &e.result.Call)
	return append(e.warnings(), events...), err
}

func (e *ending) advise(m *ledger.Move) ([]machine.Event, error) {
	if e.err != nil {
		return nil, fmt.Errorf("the supervisor could not run: %w", e.err)
	}
	if e.outcome.Advice == nil || m.State.Phase() != machine.Consulting || m.Loop.Supervisor == nil {
		return e.unjudged(), nil
	}
	events, err := m.Advise(*e.outcome.Advice, m.At)
	return append(e.unjudged(), events...), err
}

// unjudged returns the events that record what was spent, and leave the run where it is.
func (e *ending) unjudged() []machine.Event {
	events := e.warnings()
	for _, spent := range e.outcome.Calls {
		events = append(events, machine.Event{Spent: &spent})
	}
	if e.visit == consulting || e.err != nil && e.result.Usage == (machine.Usage{}) {
		return events
	}
	finished := e.err == nil && !e.result.Cancelled && e.result.Limit == nil
	return append(events, machine.Event{Tried: &machine.Tried{Visit: e.visit, Call: e.result.Call, Finished: finished}})
}

func (e *ending) warnings() []machine.Event {
	var events []machine.Event
	for _, w := range e.result.Warnings {
		events = append(events, machine.Event{Warned: w})
	}
	return events
}

// recordLimit writes the file in rate-limits/.
func recordLimit(folder store.Folder, v *machine.Visit, limit *call.Limit, at time.Time) error {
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
