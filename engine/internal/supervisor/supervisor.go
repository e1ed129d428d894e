// Package supervisor consults a loop's supervisor: it shows the agent a
// bounded snapshot of the run, reads its decision and keeps a record of both.
package supervisor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/call"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// maxAnswerBytes is how much is read from the end of an answer.
const maxAnswerBytes = 1 << 20

// Consultation is one check by the supervisor.
type Consultation struct {
	Folder store.Folder
	Loop   *loop.Loop
	State  *machine.State // a copy of the state, in which Consult is set
	Agents map[string]call.Agent
	Watch  call.Watch
	Emit   func(event, text string) // sends an event to the loop's observers
}

// Outcome is the result of a consultation. Advice is nil if it was cancelled or failed.
type Outcome struct {
	Advice *machine.Advice
	Calls  []machine.Call
}

// record is the JSON file that a consultation leaves in the run's supervisor folder.
type record struct {
	Index     int       `json:"index"`
	Trigger   string    `json:"trigger"`
	StartedAt time.Time `json:"started_at"`
	EndedAt   time.Time `json:"ended_at"`
	Snapshot  snapshot  `json:"snapshot"`
	Answer    string    `json:"stdout"`
	ExitCode  int       `json:"exit_code"`
	Parse     struct {
		OK       bool      `json:"ok"`
		Error    string    `json:"error,omitempty"`
		Decision *decision `json:"decision,omitempty"`
	} `json:"parse_result"`
}

// Run makes the consultation. A bad decision becomes an abort, so that the run never hangs on one.
func (c Consultation) Run(ctx context.Context) (Outcome, error) {
	r := record{Index: len(c.State.Advice) + 1, Trigger: c.State.Consult.Trigger, StartedAt: time.Now().UTC()}
	r.Snapshot = takeSnapshot(c.Folder, c.Loop, c.State)
	base := c.Folder.Path("supervisor", fmt.Sprintf("%d-%s-%s", r.Index, store.Timestamp(r.StartedAt), r.Trigger))
	text, err := prompt(c.Loop.Supervisor, r.Snapshot)
	if err != nil {
		return Outcome{}, err
	}
	c.Emit("supervisor_check_start", "the supervisor looks at "+c.State.Consult.Node)
	var out Outcome
	result, err := c.call(ctx, &out, base, text, &loop.Node{Agent: c.Loop.Supervisor.Agent, Timeout: c.Loop.Supervisor.Timeout})
	if err != nil || result.Cancelled {
		return out, err
	}
	answer, err := store.Tail(base+".stdout", maxAnswerBytes)
	if err != nil {
		return out, err
	}
	r.Answer, r.ExitCode, r.EndedAt = string(answer), result.Exit, time.Now().UTC()
	advice := c.adviceFromAnswer(&r, result.TimedOut)
	data, err := json.MarshalIndent(r, "", "  ")
	err = errors.Join(err, store.Write(base+".json", append(data, '\n')))
	if err != nil {
		return out, err
	}
	if d := r.Parse.Decision; r.Parse.OK && d.Action == machine.ActPatch && d.Inject != nil {
		if cancelled, err := c.inject(ctx, &out, base+"-inject", *d.Inject); cancelled || err != nil {
			return out, err
		}
	}
	out.Advice = &advice
	return out, nil
}

// adviceFromAnswer turns the answer into advice, and stores the parsed decision or its error in the record.
func (c Consultation) adviceFromAnswer(r *record, timedOut bool) machine.Advice {
	var advice machine.Advice
	d, err := parse(r.Answer)
	switch {
	case timedOut:
		err = fmt.Errorf("it did not answer within %s", c.Loop.Supervisor.Timeout)
	case r.ExitCode != 0:
		err = fmt.Errorf("its agent exited %d", r.ExitCode)
	case err == nil:
		r.Parse.Decision = &d
		advice, err = d.advice(c.Loop, r.EndedAt)
	}
	if objection := (machine.Machine{Loop: c.Loop, State: c.State}).Objection(advice); err == nil && objection != "" {
		err = errors.New(objection)
	}
	r.Parse.OK = err == nil
	if r.Parse.OK {
		return advice
	}
	r.Parse.Error = err.Error()
	return machine.Advice{Action: machine.ActAbort, Reason: "the supervisor gave no usable decision: " + err.Error(), TimedOut: timedOut}
}

// inject sends a prompt to a session, with the settings of a node that uses it. The agent's answer does not affect routing.
func (c Consultation) inject(ctx context.Context, out *Outcome, base string, in injection) (cancelled bool, err error) {
	n := sessionNode(c.Loop, in.Session)
	c.Emit("supervisor_inject_start", "the supervisor writes to the session "+in.Session)
	result, err := c.call(ctx, out, base, in.Prompt, &loop.Node{
		Agent: n.Agent, Session: n.Session, Model: n.Model, Permissions: n.Permissions, Timeout: n.Timeout, IdleTimeout: n.IdleTimeout,
	})
	c.Emit("supervisor_inject_end", fmt.Sprintf("the session %s answered with exit %d", in.Session, result.Exit))
	return result.Cancelled, err
}

func (c Consultation) call(ctx context.Context, out *Outcome, base, text string, settings *loop.Node) (call.Result, error) {
	plan, err := call.PrepareWithoutVisit(c.Folder, c.Loop, c.State, settings, base, text, c.Agents)
	if err != nil {
		return call.Result{}, err
	}
	select {
	case <-ctx.Done(): // An earlier call may have used up a budget.
		return call.Result{Cancelled: true}, nil
	default:
	}
	plan.Watch(c.Watch)
	result, err := plan.Run(ctx)
	result.Conversation = nil // A consultation that is cut short starts afresh.
	out.Calls = append(out.Calls, result.Call)
	return result, err
}
