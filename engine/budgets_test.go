package engine_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

// The stand-in for Claude Code saves its arguments. Its script can print the events of a turn with these functions.
const claudeStandIn = `#!/bin/sh
prompt=$(sed -n 1p); echo "$prompt $*" >>calls
echo '{"type":"system","subtype":"init","session_id":"s-'$prompt'"}'
say() { echo '{"type":"assistant","message":{"id":"'$1'","usage":{"input_tokens":'$2'}}}'; }
end() { echo '{"type":"result","subtype":"'$1'","is_error":'$2',"result":"done","total_cost_usd":'$3',"usage":{"input_tokens":1}}'; }
`

// playScript starts a run whose agent "it" is the stand-in, and returns the text of its loop.
func playScript(t *testing.T, script, text string) (*play, string) {
	t.Helper()
	bin := filepath.Join(t.TempDir(), "claude")
	must(t, os.WriteFile(bin, []byte(claudeStandIn+script), 0o700))
	text = fmt.Sprintf("name: a\nentry: a\nsessions: { s: }\ndefaults: { agent: it }\nagents: { it: { bin: %q } }\n%s", bin, text)
	return newPlay(t, text), text
}

// calls returns each call's prompt and the arguments that follow the usual ones.
func (p *play) calls() []string {
	data, _ := os.ReadFile(filepath.Join(p.dir, "calls"))
	var calls []string
	for line := range strings.Lines(string(data)) {
		_, more, _ := strings.Cut(line, p.Dir())
		calls = append(calls, strings.Fields(line)[0]+strings.TrimRight(more, "\n"))
	}
	return calls
}

func (p *play) wantsCalls(want ...string) {
	p.t.Helper()
	if got := p.calls(); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		p.t.Errorf("the calls are %q, want %q", got, want)
	}
}

// raise adopts the loop with another limit, and resumes the run.
func (p *play) raise(text, from, to string) {
	p.t.Helper()
	s, err := p.Adopt(p.t.Context(), compile(p.t, p.dir, strings.Replace(text, from, to, 1)))
	must(p.t, err)
	_, err = p.Transition(p.t.Context(), s.At, "raised")
	must(p.t, err)
}

func TestNoCallFollowsTheOneThatUsedUpTheBudget(t *testing.T) {
	const head = "name: a\nentry: a\nlimits: { cost_usd: 1 }\ndefaults: { agent: claude }\n"
	const watched = "supervisor: { agent: claude, halt_nodes: [halt] }\nsessions: { s: }\nnodes:\n" +
		"  a: { type: command, cmd: exit 1, on: { exit_0: b, exit_non_zero: halt } }\n" +
		"  b: { type: prompt, session: s, prompt: hi, terminal: true }\n  halt: { type: command, cmd: exit 1, terminal: true }\n"
	for name, c := range map[string]struct {
		loop, path string
		reply      engine.Reply
	}{
		"retry":      {"nodes: { a: { type: prompt, prompt: hi, retry: { times: 9, delay: 1h }, terminal: true } }", "a parked", engine.Reply{Exit: 1}},
		"rate limit": {"nodes: { a: { type: prompt, prompt: hi, terminal: true } }", "a parked", engine.Reply{Exit: 1, Text: "429 Too Many Requests"}},
		"branch": {"nodes:\n  a: { type: parallel, branches: [b, c], max: 1, next: z }\n  b: { type: prompt, prompt: hi }\n  c: { type: prompt, prompt: hi }\n  z: { type: stop }",
			"a b parked", engine.Reply{}},
		"supervisor again":    {watched, "a parked", engine.Reply{Text: `{"action":"pause","duration_ms":1}`}},
		"supervisor's prompt": {watched, "a parked", engine.Reply{Text: `{"action":"patch","inject_prompt":{"session":"s","prompt":"hi"}}`}},
	} {
		t.Run(name, func(t *testing.T) {
			c.reply.Usage.CostUSD = 2
			p := newPlay(t, head+c.loop, c.reply)
			s := p.reaches(c.path)
			_, err := p.Transition(t.Context(), s.At, "try again")
			must(t, err)
			s, err = p.Drive(t.Context(), p.opts)
			must(t, err)
			if len(p.prompts) != 1 || s.Usage.CostUSD != 2 || s.Park == nil || s.Park.Cause != engine.ByBudget {
				t.Errorf("%d calls spent %v, and the park is %+v", len(p.prompts), s.Usage, s.Park)
			}
		})
	}
}

func TestATurnIsEndedAtTheBudgetAndGoesOnOnceItIsRaised(t *testing.T) {
	p, text := playScript(t, `case "$*" in *--resume*) end success false 0;; *) say m1 60; say m1 60; say m2 60; exec sleep 300;; esac`,
		"limits: { tokens: 100 }\nnodes: { a: { type: prompt, prompt: a, terminal: true } }")
	if s := p.reaches("a parked"); s.Park.Reason != "the run has used at least 120 tokens, and limits.tokens is 100" {
		t.Error(s.Park.Reason)
	}
	p.raise(text, "tokens: 100", "tokens: 200")
	p.reaches("a ok")
	p.wantsCalls("a", "a --resume s-a")
	if raws := p.files("1-a*.raw"); len(raws) != 2 {
		t.Errorf("the streams are %q", raws)
	}
}

func TestBranchesShareTheCostThatIsLeft(t *testing.T) {
	p, text := playScript(t, `case "$prompt $*" in b*) end success false 0.25;; *" 0.5") end error_max_budget_usd true 0.5;;
		*" 0.25") end error_max_budget_usd true 0.25;; *) end success false 0.5;; esac`,
		"limits: { cost_usd: 1 }\nnodes:\n  a: { type: parallel, branches: [b, c], next: z }\n"+
			"  b: { type: prompt, prompt: b }\n  c: { type: prompt, prompt: c }\n  z: { type: stop }")
	p.reaches("a b c parked")
	p.raise(text, "cost_usd: 1", "cost_usd: 3")
	if s := p.reaches("a b c z ok"); s.Usage.CostUSD != 1.5 {
		t.Errorf("it spent %v", s.Usage)
	}
	p.wantsCalls("b --max-budget-usd 0.5", "c --max-budget-usd 0.5", "c --resume s-c --max-budget-usd 0.25", "c --resume s-c --max-budget-usd 2")
}

func TestAnAgentThatStopsShortOfItsShareIsNotCalledAgain(t *testing.T) {
	p, _ := playScript(t, "end error_max_budget_usd true 0", "limits: { cost_usd: 1 }\nnodes: { a: { type: prompt, prompt: a, terminal: true } }")
	p.reaches("a parked")
	p.wantsCalls("a --max-budget-usd 1")
}

func TestTheDurationEndsATurnThatIsUnderWay(t *testing.T) {
	p, _ := playScript(t, "exec sleep 300", "limits: { duration: 50ms }\nnodes: { a: { type: prompt, prompt: a, terminal: true } }")
	if s := p.reaches("a parked"); s.Visits[0].Calls != 1 || s.Park.Cause != engine.ByBudget {
		t.Errorf("%d calls, and the park is %+v", s.Visits[0].Calls, s.Park)
	}
}

func TestALastCallPastTheBudgetIsAWarning(t *testing.T) {
	for cost, want := range map[float64]string{1: "", 20: "the last call went past the budget: the run has spent $20.00, and limits.cost_usd is 1"} {
		p := newPlay(t, "name: a\nentry: a\nlimits: { cost_usd: 1 }\nnodes: { a: { type: prompt, agent: claude, prompt: a, terminal: true } }",
			engine.Reply{Usage: engine.Usage{CostUSD: cost}})
		if got := strings.Join(p.reaches("a ok").Warnings, "\n"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestACallThatIsStoppedStillReportsItsCost(t *testing.T) {
	p, _ := playScript(t, `trap 'end error_during_execution true 0.5; exit 0' INT; say m 70; while :; do sleep 0.01; done`,
		"limits: { tokens: 50 }\nnodes: { a: { type: prompt, prompt: a, terminal: true } }")
	if s := p.reaches("a parked"); s.Usage != (engine.Usage{InputTokens: 70, CostUSD: 0.5}) {
		t.Errorf("it spent %+v", s.Usage)
	}
}

// copyOnceItHasASession drives the run until its session is in the journal and its agent has made the
// file "said". It returns a copy of the run from that moment, which is what a killed driver leaves.
func (p *play) copyOnceItHasASession() *engine.Run {
	p.t.Helper()
	ctx, interrupt := context.WithCancel(p.t.Context())
	dir := filepath.Join(filepath.Dir(p.Dir()), "killed")
	go func() {
		defer interrupt()
		for s, err := range p.Follow(ctx) {
			if err == nil && s.Sessions["s"].ID != "" && len(p.files("said")) > 0 {
				if err := os.CopyFS(dir, os.DirFS(p.Dir())); err != nil {
					p.t.Error(err)
				}
				return
			}
		}
	}()
	_, err := p.Drive(ctx, p.opts)
	refused(p.t, err, "canceled")
	r, err := engine.Open(dir, "")
	must(p.t, err)
	return r
}

func TestWhatAKilledDriverSpentIsCountedOnce(t *testing.T) {
	const script = `case "$*" in *--resume*) end success false 1;; *) say m 70; touch "$LOOP_RUN_DIR/said"; exec sleep 300;; esac`
	const text = "nodes: { a: { type: prompt, session: s, new_session: true, prompt: a, terminal: true } }"
	p, _ := playScript(t, script, text)
	p.Run = p.copyOnceItHasASession()
	s, err := p.Interrupt(t.Context())
	must(t, err)
	if got := s.Usage.TokensText(); got != "at least 70 tokens" {
		t.Error(got)
	}
	if s := p.reaches("a ok"); s.Usage.Tokens() != 71 || s.Usage.Cost() != "at least $1.00" {
		t.Errorf("it spent %+v", s.Usage)
	}

	p, _ = playScript(t, script, text)
	p.Run = p.copyOnceItHasASession()
	if s := p.reaches("a ok"); s.Usage.Tokens() != 71 || len(p.files("1-a*.raw")) != 2 || p.calls()[1] != "a --resume s-a" {
		t.Errorf("it spent %+v in the calls %q", s.Usage, p.calls())
	}
}

func TestATurnThatEndedUnderAKilledDriverIsNotPaidAgain(t *testing.T) {
	p, _ := playScript(t, `until grep -q s-a "$LOOP_RUN_DIR/events.ndjson"; do sleep 0.01; done; end success false 1; touch "$LOOP_RUN_DIR/said"; exec sleep 300`,
		"nodes: { a: { type: prompt, session: s, prompt: a, on: { stdout_matches: { pattern: done, next: z }, default: park } }, z: { type: stop } }")
	p.Run = p.copyOnceItHasASession()
	if s := p.reaches("a z ok"); s.Usage.Cost() != "$1.00" || len(p.calls()) != 1 {
		t.Errorf("it spent %+v in the calls %q", s.Usage, p.calls())
	}
}
