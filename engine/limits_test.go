package engine_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

const limited = `
name: limited
entry: a
rate_limit: { default_wait_minutes: 0.0001, max_consecutive_retries: 2 }
nodes:
  a: { type: prompt, agent: claude, prompt: hi, max_visits: 1, terminal: true }
`

func TestARateLimitIsWaitedOutAndUsesNoVisit(t *testing.T) {
	limit := engine.Reply{Exit: 1, Text: "429 Too Many Requests"}
	p := newPlay(t, limited, limit, limit, limit, limit, engine.Reply{Text: "Mind the 429 Too Many Requests case."})
	p.reaches("a rate_limit_exhausted")
	if len(p.prompts) != 3 {
		t.Errorf("%d calls before giving up, want one and two retries", len(p.prompts))
	}
	if s := p.reaches("a ok"); s.Visits[0].Calls != 5 || len(p.files("rate-limits/1-*-a.json")) != 4 {
		t.Errorf("%d calls and the records %q", s.Visits[0].Calls, p.files("rate-limits/*"))
	}
}

func TestADeadlineOutlivesARestartAndCanBeCutShort(t *testing.T) {
	p := newPlay(t, strings.Replace(limited, "0.0001", "60", 1), engine.Reply{Exit: 1, Text: "429 Too Many Requests"}, engine.Reply{})
	whenWaiting := func(then func()) {
		for s, err := range p.Follow(t.Context()) {
			if err == nil && s.Driven && len(s.Waits()) > 0 {
				then()
				return
			}
		}
	}
	ctx, interrupt := context.WithCancel(t.Context())
	go whenWaiting(interrupt)
	if _, err := p.Drive(ctx, p.opts); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	go whenWaiting(func() {
		if _, err := p.Wake(t.Context()); err != nil {
			t.Error(err)
		}
	})
	if s := p.reaches("a ok"); s.Notices[len(s.Notices)-1].Text != "the wait was cut short" {
		t.Errorf("the notices are %+v", s.Notices)
	}
}

const spender = `
name: spender
entry: a
limits: { cost_usd: 1 }
nodes:
  a: { type: prompt, agent: claude, prompt: hi, next: b }
  b: { type: prompt, agent: claude, prompt: hi, next: ask }
  ask: { type: gate, on: { approve: c, reject: a } }
  c: { type: prompt, agent: claude, prompt: hi, terminal: true }
`

func TestABudgetHoldsAcrossARestartUntilItIsRaised(t *testing.T) {
	for limit, raised := range map[string]string{"cost_usd: 1": "cost_usd: 2", "tokens: 100": "tokens: 200"} {
		text := strings.Replace(spender, "cost_usd: 1", limit, 1)
		p := newPlay(t, text, engine.Reply{Usage: engine.Usage{CostUSD: 0.6, InputTokens: 60}})
		p.reaches("a b ask gate")
		var err error
		p.Run, err = engine.Open(p.Dir(), "")
		must(t, err)
		_, err = p.Decide(t.Context(), engine.Decision{Gate: "ask", Approve: true})
		must(t, err)
		p.reaches("a b ask parked")
		_, err = p.Transition(t.Context(), "c", "go on")
		must(t, err)
		p.reaches("a b ask parked")
		_, err = p.Adopt(t.Context(), compile(t, p.dir, strings.Replace(text, limit, raised, 1)))
		must(t, err)
		_, err = p.Transition(t.Context(), "c", "raised")
		must(t, err)
		p.reaches("a b ask c ok")
	}
}

func TestTimeInNodesIsABudgetAndSilenceATimeout(t *testing.T) {
	p := newPlay(t, `
name: a
entry: a
limits: { duration: 10ms }
nodes:
  a: { type: command, cmd: echo hi; sleep 300, idle_timeout: 50ms, on: { exit_non_zero: b, exit_0: b } }
  b: { type: command, cmd: "true", terminal: true }
`)
	if s := p.reaches("a parked"); *s.Visits[0].Exit != 124 || s.Park.Cause != engine.ByBudget {
		t.Errorf("exit %d, parked by %s", *s.Visits[0].Exit, s.Park.Cause)
	}
}

func TestAdoptPassesNoGate(t *testing.T) {
	p := newPlay(t, spender, engine.Reply{Usage: engine.Usage{CostUSD: 1}})
	p.reaches("a parked")
	for want, edit := range map[string][]string{
		"a gate would be passed": {"prompt: hi, next: b", "prompt: hi, next: ask", "next: ask }\n  ask", "next: c }\n  ask", "approve: c", "approve: b"},
		"no longer has":          {"next: b", "next: d", "  b:", "  d:"},
		`this one is "other"`:    {"spender", "other"},
	} {
		_, err := p.Adopt(t.Context(), compile(t, p.dir, strings.NewReplacer(edit...).Replace(spender)))
		refused(t, err, want)
	}
}
