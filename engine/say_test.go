package engine_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

const twoPrompts = `name: a
entry: a
nodes:
  a: { type: prompt, agent: claude, prompt: first task, max_visits: 1, next: c }
  c: { type: command, cmd: 'true', next: b }
  b: { type: prompt, agent: claude, prompt: second task }
`

// turn is what a stand-in agent does in one call.
type turn func(context.Context) (engine.Reply, error)

// takes has the agent take those turns and then answer plainly. It returns the requests that the agent gets.
func (p *play) takes(turns ...turn) *[]engine.Request {
	var requests []engine.Request
	p.opts.Agents["claude"] = func(ctx context.Context, r engine.Request) (engine.Reply, error) {
		requests = append(requests, r)
		if len(requests) > len(turns) {
			return engine.Reply{Text: "done", Session: r.Session}, nil
		}
		return turns[len(requests)-1](ctx)
	}
	return &requests
}

// hears returns a turn during which a person says something. After Now, the turn goes on until it is ended.
func (p *play) hears(m engine.Message, reply engine.Reply) turn {
	return func(ctx context.Context) (engine.Reply, error) {
		if _, err := p.Say(p.t.Context(), m); err != nil || !m.Now {
			return reply, err
		}
		<-ctx.Done()
		return reply, ctx.Err()
	}
}

// wantCalls describes each call by its session and by which of the tasks and messages its prompt holds.
func wantCalls(t *testing.T, requests []engine.Request, want ...string) {
	t.Helper()
	var got []string
	for _, r := range requests {
		held := slices.DeleteFunc([]string{"first", "second", "tabs", "spaces"}, func(word string) bool { return !strings.Contains(r.Prompt, word) })
		got = append(got, fmt.Sprintf("%s:%s", r.Session, strings.Join(held, "+")))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got the calls %q, want %q", got, want)
	}
}

func TestAMessageFollowsATurnInItsSession(t *testing.T) {
	p := newPlay(t, twoPrompts)
	calls := p.takes(p.hears(engine.Message{Text: "use tabs"}, engine.Reply{Session: "s1"}))
	s := p.reaches("a c b ok")
	wantCalls(t, *calls, ":first", "s1:tabs", ":second")
	var timeline []string
	for _, n := range s.Notices {
		if n.Kind == engine.NoticeMessage {
			timeline = append(timeline, n.Text)
		}
	}
	if want := []string{"message queued: use tabs", "message delivered to a: use tabs"}; !slices.Equal(timeline, want) || len(s.Warnings) > 0 {
		t.Errorf("got %q and the warnings %q", timeline, s.Warnings)
	}
	for _, ext := range []string{"prompt", "transcript"} {
		data, err := os.ReadFile(p.files("*-a." + ext)[0])
		must(t, err)
		if !strings.Contains(string(data), "use tabs") || ext == "prompt" && !strings.Contains(string(data), "first task") {
			t.Errorf("the %s file holds %q", ext, data)
		}
	}
}

func TestAMessageThatCannotFollowATurnGoesIntoTheNextPrompt(t *testing.T) {
	for want, reply := range map[string]engine.Reply{"ok": {}, "completed_with_failures": {Exit: 1, Session: "s1"}} {
		p := newPlay(t, twoPrompts)
		calls := p.takes(p.hears(engine.Message{Text: "use tabs"}, reply))
		p.reaches("a c b " + want)
		wantCalls(t, *calls, ":first", ":second+tabs")
	}
}

func TestAMessageThatCannotWaitEndsTheTurn(t *testing.T) {
	// Only an agent that has used tokens is known to have its prompt.
	for want, usage := range map[string]engine.Usage{"s1:spaces": {InputTokens: 5}, "s1:first+tabs+spaces": {}} {
		p := newPlay(t, twoPrompts)
		calls := p.takes(
			p.hears(engine.Message{Text: "use tabs"}, engine.Reply{Session: "s1"}),
			p.hears(engine.Message{Text: "no, spaces", Now: true}, engine.Reply{Usage: usage}))
		if s := p.reaches("a c b ok"); s.Usage != usage {
			t.Errorf("got %+v, want %+v", s.Usage, usage)
		}
		wantCalls(t, *calls, ":first", "s1:tabs", want, ":second")
	}
}

func TestARepeatedPromptCarriesItsMessages(t *testing.T) {
	p := newPlay(t, twoPrompts)
	calls := p.takes(func(ctx context.Context) (engine.Reply, error) {
		if _, err := p.Interrupt(t.Context()); err != nil {
			return engine.Reply{}, err
		}
		<-ctx.Done()
		return engine.Reply{Usage: engine.Usage{InputTokens: 1}}, ctx.Err()
	})
	_, err := p.Say(t.Context(), engine.Message{Text: "use tabs"})
	must(t, err)
	p.reaches("a aborted")
	_, err = p.Say(t.Context(), engine.Message{Text: "use spaces", Node: "b", Now: true})
	must(t, err)
	p.reaches("a c b ok")
	wantCalls(t, *calls, ":first+tabs", ":first+tabs", ":second+spaces")
}

func TestAFollowUpIsHeldToTheBudget(t *testing.T) {
	p := newPlay(t, twoPrompts+"limits: { cost_usd: 1 }\n")
	calls := p.takes(p.hears(engine.Message{Text: "use tabs"}, engine.Reply{Session: "s1", Usage: engine.Usage{CostUSD: 1}}))
	p.reaches("a parked")
	wantCalls(t, *calls, ":first")
}

func TestARunThatEndsQuotesAnUndeliveredMessage(t *testing.T) {
	p := newPlay(t, twoPrompts)
	p.takes(func(context.Context) (engine.Reply, error) { return engine.Reply{}, nil },
		p.hears(engine.Message{Text: "use tabs", Node: "a"}, engine.Reply{Session: "s1"}))
	if s := p.reaches("a c b ok"); !slices.Equal(s.Warnings, []string{"the run ended, and this message was never delivered: use tabs"}) {
		t.Errorf("got %q", s.Warnings)
	}
	_, err := p.Say(t.Context(), engine.Message{Text: "late"})
	refused(t, err, "the run has ended")
}

func TestSayRefuses(t *testing.T) {
	p := newPlay(t, twoPrompts)
	for want, m := range map[string]engine.Message{
		"is empty": {Text: " \n"}, "NUL": {Text: "a\x00"}, `no node "x"; these can get a message: a, b`: {Text: "hi", Node: "x"}, "not a prompt node": {Text: "hi", Node: "c"},
	} {
		_, err := p.Say(t.Context(), m)
		refused(t, err, want)
	}
	s, err := p.Snapshot()
	must(t, err)
	t.Setenv("LOOP_RUN_ID", s.ID)
	_, err = p.Say(t.Context(), engine.Message{Text: "hi"})
	refused(t, err, "own nodes")
	_, err = p.Reply(t.Context(), engine.RequestReply{Allow: true})
	refused(t, err, "own nodes")
}

func TestAMessageAmongBranchesNeedsItsNode(t *testing.T) {
	p := newPlay(t, `name: a
entry: p
nodes:
  p: { type: parallel, branches: [a, b] }
  a: { type: prompt, agent: claude, prompt: first task }
  b: { type: prompt, agent: claude, prompt: second task }
`)
	said := make(chan struct{})
	p.opts.Agents["claude"] = func(ctx context.Context, r engine.Request) (engine.Reply, error) {
		if r.Node == "b" {
			<-said
			return engine.Reply{Session: "s2"}, nil
		}
		defer close(said)
		_, err := p.Say(ctx, engine.Message{Text: "use tabs"})
		refused(t, err, "name the node that is to get the message: a, b")
		_, err = p.Say(ctx, engine.Message{Text: "use tabs", Node: "b"})
		return engine.Reply{Session: "s1"}, err
	}
	if s := p.reaches("p a b ok"); s.Messages[0].DeliveredTo != 3 || s.Visit(3).Calls != 2 {
		t.Errorf("got %+v", s.Messages)
	}
}
