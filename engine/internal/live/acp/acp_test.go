package acp

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func contains(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%q lacks %q", got, want)
	}
}

func rounded(u machine.Usage) machine.Usage {
	u.CostUSD = math.Round(u.CostUSD*1e7) / 1e7
	return u
}

// find returns the index of the last line that contains text.
func find(script []string, text string) int {
	for i, line := range slices.Backward(script) {
		if strings.Contains(line, text) {
			return i
		}
	}
	return -1
}

func insertBefore(script []string, text, line string) []string {
	return slices.Insert(script, find(script, text), line)
}

func denyCommands(_ context.Context, r live.Request) live.Reply {
	return live.Reply{Allow: r.Action == live.EditFiles, Text: "use make"}
}

func TestDenialAndItsNote(t *testing.T) {
	for agent, want := range map[string]struct {
		outline string
		usage   machine.Usage
	}{
		opencode: {"tool write ok; tool bash denied; text two", machine.Usage{InputTokens: 2300, OutputTokens: 40, CostUSD: 0.0032625, Incomplete: true}},
		gemini:   {"tool write_file ok; tool run_shell_command denied; text all done; text two", machine.Usage{InputTokens: 4400, OutputTokens: 80, CostUnknown: true}},
	} {
		r := &replay{reply: denyCommands}
		out := r.run(t, agent, live.Turn{}, recording(t, agent+"-permission"))
		equal(t, out.Failure+out.Answer, "two")
		equal(t, r.outline(), want.outline)
		equal(t, rounded(out.Usage), want.usage)
		equal(t, r.spent[len(r.spent)-1].Tokens(), want.usage.Tokens())
		equal(t, fmt.Sprint(r.asked[0].Paths), "[/project/a.txt]")
		contains(t, r.asked[0].Diff, "+++ /project/a.txt\n@@ -0,0 +1 @@\n+hi\n")
		equal(t, r.asked[1].Text, "touch b.txt")
		contains(t, r.sent[len(r.sent)-1], "use make")
	}
}

func TestMessageInMidTool(t *testing.T) {
	for agent, name := range map[string]string{opencode: "opencode-mid-turn", "": "codex-steering"} {
		script := insertBefore(recording(t, name), "MARK_MID", "say turn left")
		if agent == "" {
			script = slices.Insert(script, find(script, `"session/prompt"`), `> {"id":9,"method":"session/set_mode"}`, `< {"id":9,"result":{}}`)
		}
		r := &replay{}
		out := r.run(t, agent, live.Turn{}, script)
		equal(t, out.Failure+out.Answer, "second")
		equal(t, fmt.Sprint(r.delivered), "[1]")
		contains(t, r.sent[len(r.sent)-1], "turn left")
		contains(t, r.rows[0].Output, "tick 2\ntick 3\ntick 4\n")
		equal(t, out.Usage.Tokens(), map[string]int64{opencode: 1170, "": 2240}[agent])
	}
}

func TestNowCancelsAndThenPrompts(t *testing.T) {
	for _, agent := range []string{opencode, gemini} {
		r := &replay{}
		out := r.run(t, agent, live.Turn{}, insertBefore(recording(t, agent+"-cancel"), "session/cancel", "now turn left"))
		equal(t, out.Failure+out.Answer, "after")
		contains(t, r.outline(), " stopped; text after")
		equal(t, fmt.Sprint(r.delivered), "[1]")
		equal(t, out.Usage.Incomplete, true)
	}
}

func TestEndOfContextCancelsTheTurn(t *testing.T) {
	script := insertBefore(recording(t, "gemini-cancel"), "session/cancel", "stop")
	r := &replay{}
	out := r.run(t, gemini, live.Turn{}, script[:find(script, "[[say after]]")])
	equal(t, out.Failure, errStopped.Error())
	equal(t, r.outline(), "tool run_shell_command stopped")
	equal(t, out.Usage, machine.Usage{InputTokens: 1120, Incomplete: true, CostUnknown: true})
}

func TestResume(t *testing.T) {
	for agent, id := range map[string]string{opencode: "ses_d4bcffff3ffekndNROVM2LrOZP", gemini: "77d436cc-21e4-4e5d-824b-28f8ebfd2913"} {
		script, r := recording(t, agent+"-load"), &replay{}
		turn := live.Turn{Session: machine.Session{ID: id, Total: machine.Usage{CostUSD: 0.0032625}}}
		out := r.run(t, agent, turn, script[:len(script)-2])
		equal(t, r.outline(), "text again")
		if agent == opencode {
			equal(t, rounded(out.Usage), machine.Usage{InputTokens: 1150, OutputTokens: 20, CostUSD: 0.0010875})
			equal(t, out.Session.Total.CostUSD, 0.00435)
		}
		out = new(replay).run(t, agent, turn, slices.Concat(script[:2], script[len(script)-2:]))
		equal(t, out.SessionLost, true)
	}
}

func TestLimits(t *testing.T) {
	out := new(replay).run(t, gemini, live.Turn{}, recording(t, "gemini-limit"))
	equal(t, out.Limited, true)
	equal(t, out.Session.ID, "")

	script := recording(t, "codex-limit")
	script = slices.Insert(script, find(script, `"session/prompt"`), `> {"id":9,"method":"session/set_mode"}`, `< {"id":9,"result":{}}`)
	r := &replay{}
	out = r.run(t, "", live.Turn{Level: live.Read}, script)
	contains(t, r.sent[2], `"read-only"`)
	equal(t, out.Limited, true)
	contains(t, out.Failure, "try again at 11:13 PM")
}

func TestModel(t *testing.T) {
	for agent, method := range map[string]string{opencode: "session/set_config_option", gemini: "session/set_model"} {
		r := &replay{}
		out := r.run(t, agent, live.Turn{Model: "tiny"},
			append(recording(t, agent+"-cancel")[:4], `> {"id":9,"method":"`+method+`"}`, `< {"id":9,"error":{"code":-32602,"message":"no such model"}}`))
		contains(t, r.sent[2], `"tiny"`)
		equal(t, out.Failure, "cannot choose the model tiny: no such model")
	}
}
