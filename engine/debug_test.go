package engine_test

import (
	"context"
	"os"
	"slices"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

const twice = `
name: twice
entry: say
nodes:
  say: { type: prompt, agent: claude, prompt: "Visit {{visit}}", max_visits: 2, on_cap: done, on: { default: say } }
  done: { type: stop }
`

func TestAnEditHoldsForOneVisit(t *testing.T) {
	p, ctx := newPlay(t, twice, engine.Reply{Session: "abc"}), t.Context()
	_, err := p.Break(ctx, "say")
	must(t, err)
	first := p.reaches("paused")
	if text, err := p.Preview(ctx, first); text != "Visit 1" {
		t.Errorf("the preview is %q, %v", text, err)
	}
	_, err = p.Edit(ctx, first, "Mine {{visit}}")
	must(t, err)
	_, err = p.Continue(ctx)
	must(t, err)
	s := p.reaches("say paused")
	_, err = p.Edit(ctx, first, "Late")
	refused(t, err, "too late")
	if c, err := p.Converse(ctx, s.Visit(1)); !slices.Equal(c.Argv, []string{"claude", "--resume", "abc"}) {
		t.Errorf("the session opens with %q, %v", c.Argv, err)
	}
	_, err = p.Continue(ctx)
	must(t, err)
	p.reaches("say say done ok")
	if !slices.Equal(p.prompts, []string{"Mine {{visit}}", "Visit 2"}) {
		t.Errorf("the prompts were %q", p.prompts)
	}
}

func TestADriverThatLeavesFinishesItsCallAndStartsNoOther(t *testing.T) {
	p, leave, calls := newPlay(t, twice), make(chan struct{}), 0
	p.opts.Leave = leave
	p.opts.Agents["claude"] = func(context.Context, engine.Request) (engine.Reply, error) {
		calls++
		if calls == 1 {
			close(leave)
		}
		return engine.Reply{}, nil
	}
	p.reaches("say say running")
	if calls != 1 {
		t.Errorf("%d calls", calls)
	}
	refused(t, p.Delete(t.Context()), "has not ended")
	p.opts.Leave = nil
	p.reaches("say say done ok")
	if calls != 2 {
		t.Errorf("%d calls", calls)
	}
	must(t, p.Delete(t.Context()))
	if _, err := os.Stat(p.Dir()); err == nil {
		t.Error("the folder is still there")
	}
}
