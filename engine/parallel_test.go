package engine_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

// fanned has the branches a, b and c, with those commands. `await X` waits for the file X.
func fanned(settings string, commands ...string) string {
	text := `
name: fanned
entry: all
defaults: { timeout: 1m }
nodes:
  all: { type: parallel, branches: [a, b, c], on: { exit_0: ok, exit_non_zero: bad }` + settings + ` }
  ok: { type: stop }
  bad: { type: prompt, agent: claude, prompt: "{{nodes.all.exit_code}} {{nodes.a.stdout}} {{nodes.b.exit_code}} {{nodes.c.stdout}}." }
`
	for i, command := range commands {
		text += "  " + "abc"[i:i+1] + `: { type: command, cmd: "await() { until test -f $1; do sleep 0.01; done; }; ` + command + "\" }\n"
	}
	return text
}

func TestBranchesOverlap(t *testing.T) {
	newPlay(t, fanned("", "touch a; await b; await c", "touch b; await a; await c", "touch c; await a; await b")).reaches("all a b c ok ok")
}

func TestMaxHoldsABranchBackUntilAnotherHasEnded(t *testing.T) {
	newPlay(t, fanned(", max: 2", "await c", "touch b; await b; touch b-ended", "test -f b-ended && touch c")).reaches("all a b c ok ok")
}

func TestAFailureLetsTheOthersFinishUnlessFailFast(t *testing.T) {
	p := newPlay(t, fanned("", "await b; echo one", "touch b; exit 3", "await b; echo three"), engine.Reply{})
	p.reaches("all a b c bad ok")
	if p.prompts[0] != "3 one 3 three." {
		t.Errorf("the prompt is %q", p.prompts[0])
	}
	p = newPlay(t, fanned(", max: 2, fail_fast: true", "echo one; touch a; await never", "await a; exit 3", "echo three"), engine.Reply{})
	s := p.reaches("all a b c bad ok")
	if p.prompts[0] != "3 one 3 ." || s.Latest("a").Outcome != engine.Cancelled || s.Latest("a").TimedOut || s.Latest("c").Outcome != engine.Cancelled {
		t.Errorf("the prompt is %q, after %+v", p.prompts[0], s.Latest("a"))
	}
}

func TestOnlyUnfinishedBranchesRunAgain(t *testing.T) {
	p := newPlay(t, fanned("", "echo a >>ran", "await go; echo b >>ran", "echo c >>ran"))
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		for s, err := range p.Follow(ctx) {
			if err != nil || s.State.Finished("a") != nil && s.State.Finished("c") != nil {
				return
			}
		}
	}()
	_, _ = p.Drive(ctx, p.opts)
	must(t, os.WriteFile(filepath.Join(p.dir, "go"), nil, 0o600))
	s := p.reaches("all a b c ok ok")
	if ran, _ := os.ReadFile(filepath.Join(p.dir, "ran")); len(strings.Fields(string(ran))) != 3 {
		t.Errorf("these ran: %q", ran)
	}
	fork, err := p.Fork(t.Context(), s.Loop, s.Latest("b"), engine.ForkOptions{})
	must(t, err)
	p.Run = fork
	p.reaches("all a b c ok ok")
}

func TestARateLimitHoldsUpOnlyItsOwnBranch(t *testing.T) {
	p := newPlay(t, `
name: limited
entry: all
agents: { claude: { rate_limit: { patterns: [{ regex: slow down }], default_wait_minutes: 0.0001 } } }
nodes:
  all: { type: parallel, branches: [ask, run] }
  ask: { type: prompt, agent: claude, prompt: Go }
  run: { type: command, cmd: "true" }
`, engine.Reply{Exit: 1, Text: "slow down"}, engine.Reply{})
	if s := p.reaches("all ask run ok"); s.Latest("ask").Calls != 2 || s.Latest("run").Calls != 1 {
		t.Errorf("ask: %+v, run: %+v", s.Latest("ask"), s.Latest("run"))
	}
}

func TestABranchOutOfRetriesEndsNoOtherThatIsAtWork(t *testing.T) {
	p := newPlay(t, `
name: limited
entry: all
agents: { claude: { rate_limit: { patterns: [{ regex: slow down }], default_wait_minutes: 0.0001, max_consecutive_retries: 1 } } }
nodes:
  all: { type: parallel, branches: [ask, run] }
  ask: { type: prompt, agent: claude, prompt: Go }
  run: { type: command, cmd: "until test -f go; do sleep 0.01; done", timeout: 1m }
`)
	calls := 0
	p.opts.Agents["claude"] = func(context.Context, engine.Request) (reply engine.Reply, err error) {
		calls++
		if calls == 3 {
			err = os.WriteFile(filepath.Join(p.dir, "go"), nil, 0o600)
		}
		return engine.Reply{Exit: 1, Text: "slow down"}, err
	}
	if s := p.reaches("all ask run rate_limit_exhausted"); s.State.Finished("run") == nil {
		t.Errorf("run: %+v", s.Latest("run"))
	}
}

func TestNoBranchStartsBesideOneThatCannot(t *testing.T) {
	p := newPlay(t, `
name: unready
entry: all
nodes:
  all: { type: parallel, branches: [ask, run] }
  ask: { type: prompt, agent: claude, prompt: Go }
  run: { type: command, cmd: "echo {{env.LOOPDESK_NEVER_SET}}" }
`, engine.Reply{})
	p.reaches("all ask run error")
	if len(p.prompts) > 0 {
		t.Errorf("the prompts were %q", p.prompts)
	}
}

func TestAFailureThatIsJudgedAfterAResumeCountsOnce(t *testing.T) {
	p := newPlay(t, `
name: retried
entry: try
nodes:
  try: { type: prompt, agent: claude, prompt: Go, retry: { times: 1, delay: 1ms } }
`, engine.Reply{})
	succeed := p.opts.Agents["claude"]
	p.opts.Agents["claude"] = func(context.Context, engine.Request) (engine.Reply, error) {
		_, err := p.Interrupt(t.Context())
		return engine.Reply{Exit: 1}, err
	}
	p.reaches("try aborted")
	p.opts.Agents["claude"] = succeed
	if v := p.reaches("try ok").Visit(1); v.Calls != 2 || v.Retries != 1 {
		t.Errorf("got %+v", v)
	}
}

func TestThePathsOfABranchThatNeverStartedCanBeRead(t *testing.T) {
	newPlay(t, `
name: cancelled
entry: all
nodes:
  all: { type: parallel, branches: [a, b], max: 1, fail_fast: true, on: { default: read } }
  a: { type: command, cmd: "false" }
  b: { type: command, cmd: "true" }
  read: { type: command, cmd: "cat {{nodes.b.log_path}} {{nodes.b.stdout_path}} {{nodes.b.stderr_path}}" }
`).reaches("all a b read ok")
}
