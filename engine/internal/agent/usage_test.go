package agent

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// printing returns a script that prints those events.
func printing(events ...string) string { return "cat <<'END'\n" + strings.Join(events, "\n") + "\nEND" }

func TestAllThatWasUsedIsCountedOrMarked(t *testing.T) {
	const models = `{"opus":{"inputTokens":1000,"outputTokens":100,"costUSD":0.25},"haiku":{"inputTokens":8000,"outputTokens":900,"costUSD":0.75}}`
	const result = `{"type":"result","total_cost_usd":1,"usage":{"input_tokens":1000,"output_tokens":100},"modelUsage":` + models
	const message = `{"type":"assistant","message":{"id":"m","usage":{"input_tokens":5,"cache_read_input_tokens":5,"output_tokens":1}}}`
	for name, c := range map[string]struct {
		events []string
		before machine.Usage
		want   string
	}{
		"claude subagent":             {events: []string{message, result + `,"model_usage_since_last_result":` + models + `}`}, want: "10000 tokens, $1.00"},
		"claude total of the process": {[]string{result + `}`}, machine.Usage{InputTokens: 9000, OutputTokens: 1000, CostUSD: 1}, "10000 tokens, $1.00"},
		"claude total of the session": {[]string{result + `}`}, machine.Usage{InputTokens: 8000, OutputTokens: 900, CostUSD: 0.75}, "1100 tokens, $0.25"},
		"claude total of either":      {[]string{result + `}`}, machine.Usage{InputTokens: 900, OutputTokens: 100, CostUSD: 0.5}, "at least 9000 tokens, at least $0.50"},
		"claude no result":            {events: []string{message, message}, want: "at least 11 tokens, cost unknown"},
		"gemini thinking":             {events: []string{`{"type":"result","status":"success","stats":{"total_tokens":311,"input_tokens":10,"output_tokens":1}}`}, want: "311 tokens, cost unknown"},
		"gemini no result":            {events: []string{`{"type":"tool_use"}`}, want: "at least 0 tokens, cost unknown"},
		"codex failed turn":           {events: []string{`{"type":"item.completed","item":{"type":"reasoning"}}`, `{"type":"turn.failed"}`}, want: "at least 0 tokens, cost unknown"},
		"codex subagent":              {events: []string{`{"type":"item.completed","item":{"type":"collab_tool_call"}}`, `{"type":"turn.completed","usage":{"input_tokens":7}}`}, want: "at least 7 tokens, cost unknown"},
		"opencode task":               {events: []string{`{"type":"tool_use","part":{"tool":"task"}}`, `{"type":"step_finish","part":{"reason":"stop","cost":1,"tokens":{"input":7}}}`}, want: "at least 7 tokens, at least $1.00"},
	} {
		t.Run(name, func(t *testing.T) {
			call := standIn(t, strings.Fields(name)[0], "", printing(c.events...))
			call.Session.Total = c.before
			r, err := Run(t.Context(), call)
			must(t, err)
			if got := r.Usage.TokensText() + ", " + r.Usage.Cost(); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestGeminisErrorEventsAreShown(t *testing.T) {
	for event, want := range map[string][]string{
		`"warning","message":"Loop detected, stopping execution"`: {"exit=1", "✗ Loop detected"},
		`"error","message":"Maximum session turns exceeded"`:      {"exit=1", `failure="Maximum session turns`},
		`"warning","message":"Agent execution blocked: no"`:       {"exit=0", `warnings=["Gemini CLI: Agent execution blocked: no"]`},
	} {
		wants(t, outcome(t, standIn(t, "gemini", "", printing(`{"type":"error","severity":`+event+`}`, `{"type":"result","status":"success"}`))), want...)
	}
}

func TestGeminiReadsCopiesOfTheRunsFiles(t *testing.T) {
	c := standIn(t, "gemini", "", `cat "$(sed -n 's/^See \(.*\)\. And.*/\1/p' stdin)" >seen`)
	c.Permissions, c.RunDir, c.Document = "read", t.TempDir(), "review.md"
	for _, name := range []string{"the change.diff", "review.md"} {
		must(t, os.WriteFile(filepath.Join(c.RunDir, name), []byte("text of "+name), 0o600))
	}
	rest := fmt.Sprintf(". And write %[1]s/review.md, not %[1]s/review.md.old or %[1]s/../x.", c.RunDir)
	c.Prompt = "See " + c.RunDir + "/the change.diff" + rest
	wants(t, outcome(t, c), "--approval-mode default")
	named, restKept := strings.CutSuffix(strings.TrimPrefix(file(c, "stdin"), "See "), rest)
	if _, err := os.Stat(named); err == nil || !restKept || file(c, "seen") != "text of the change.diff" {
		t.Errorf("it was asked %q and saw %q; the copy must be gone, and gives %v", file(c, "stdin"), file(c, "seen"), err)
	}
}

func TestOpenCodeAtReadEditsOnlyTheRunFolder(t *testing.T) {
	c := Call{Permissions: "read", RunDir: "/p/.loopdesk/runs/a"}
	c.Spec.Dir = "/p/sub"
	wants(t, opencodeEnv(c)[0], `{"*":"deny",".loopdesk/runs/a/*":"allow","*/.loopdesk/runs/a/*":"allow"}`)
}

type panickingLog struct{}

func (panickingLog) Write([]byte) (int, error) { panic("broken") }

func TestAPanicWhileFollowingEndsTheCall(t *testing.T) {
	c := standIn(t, "mine", ", prompt_via: stdin", "echo a; sleep 300")
	c.Log = panickingLog{}
	_, err := Run(t.Context(), c)
	wants(t, fmt.Sprint(err), "panic: broken")
}
