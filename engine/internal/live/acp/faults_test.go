package acp

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/live"
)

const (
	prompted  = `> {"id":3,"method":"session/prompt"}`
	turnEnds  = `< {"id":3,"result":{"stopReason":"end_turn"}}`
	cancelled = `> {"id":0,"result":{"outcome":{"outcome":"cancelled"}}}`
	once      = `{"optionId":"y","name":"","kind":"allow_once"},{"optionId":"n","name":"","kind":"reject_once"}`
)

// afterPrompt returns the script of an agent that takes the prompt and then goes through lines.
func afterPrompt(lines ...string) []string {
	return append([]string{
		`> {"id":1,"method":"initialize"}`, `< {"id":1,"result":{"protocolVersion":1}}`,
		`> {"id":2,"method":"session/new"}`, `< {"id":2,"result":{"sessionId":"s"}}`, prompted,
	}, lines...)
}

func update(kind, fields string) string {
	return `< {"method":"session/update","params":{"sessionId":"s","update":{"sessionUpdate":"` + kind + `",` + fields + `}}}`
}

func says(text string) string {
	return update("agent_message_chunk", `"content":{"type":"text","text":"`+text+`"}`)
}

func asks(options string) string {
	return `< {"id":0,"method":"session/request_permission","params":{"sessionId":"s","toolCall":{"toolCallId":"t","kind":"execute","title":"make"},"options":[` + options + `]}}`
}

func TestFaults(t *testing.T) {
	for want, line := range map[string]string{
		"ended before":     "exit",
		"more than 64 MB":  "< " + strings.Repeat("x", 70<<20),
		"more than 10 MB":  `< {"id":3,"result":"` + strings.Repeat("x", 11<<20) + `"}`,
		"broke the":        `< {"id":3,"error":"oops"}`,
		"Parse error":      `< {"id":null,"error":{"code":-32700,"message":"Parse error"}}`,
		"refused to go on": `< {"id":3,"result":{"stopReason":"refusal"}}`,
		"cancelled its":    `< {"id":3,"result":{"stopReason":"cancelled"}}`,
	} {
		contains(t, new(replay).run(t, "", live.Turn{}, afterPrompt(line)).Failure, want)
	}
}

func TestAgentThatNeverReads(t *testing.T) {
	_, stdin := io.Pipe()
	defer func() { _ = stdin.Close() }()
	out := Protocol{}.Converse(t.Context(), stdin, strings.NewReader(""), live.Turn{}, &replay{})
	equal(t, out.Failure, errEnded.Error())
}

func TestBurstOfUpdatesBeforeExit(t *testing.T) {
	out := new(replay).run(t, "", live.Turn{}, afterPrompt(append(slices.Repeat([]string{says("a")}, 3000), turnEnds, "exit")...))
	equal(t, out.Failure+out.Answer, strings.Repeat("a", 3000))
}

func TestKindsOfRow(t *testing.T) {
	r := &replay{}
	out := r.run(t, "", live.Turn{}, afterPrompt(
		"< starting up",
		`< {"id":7,"method":"terminal/create"}`, `> {"id":7,"error":{"code":-32601}}`,
		update("something_new", `"a":1`),
		update("agent_thought_chunk", `"content":{"type":"text","text":"hm"}`),
		update("plan", `"entries":[{"content":"a","priority":"low","status":"completed"},{"content":"b","priority":"low","status":"pending"}]`),
		says("looking"),
		update("tool_call", `"toolCallId":"t","title":"make","kind":"execute","status":"completed","rawOutput":{"metadata":{"exit":2}},"_meta":{"claudeCode":{"parentToolUseId":"p"}}`),
		says("done"), turnEnds))
	equal(t, out.Failure+out.Answer, "done")
	equal(t, r.outline(), "notice starting up; notice The agent's request terminal/create is not supported, and was refused.; "+
		"thought hm; plan - [x] a - [ ] b; text looking; tool execute failed; text done")
	equal(t, r.rows[5].Parent, "p")
}

func TestAlwaysIsNeverChosen(t *testing.T) {
	r := &replay{}
	r.run(t, "", live.Turn{}, afterPrompt(
		asks(`{"optionId":"y","name":"","kind":"allow_always"},{"optionId":"n","name":"","kind":"reject_always"}`), cancelled, says("ok"), turnEnds))
	contains(t, r.outline(), "tool execute denied")
}

func TestMessageWaitsForTheNextRequestOrTheEnd(t *testing.T) {
	r := &replay{}
	out := r.run(t, gemini, live.Turn{}, afterPrompt(
		says("a"), "say one", asks(once), `> {"method":"session/cancel"}`, cancelled, `< {"id":3,"result":{"stopReason":"cancelled"}}`,
		prompted, says("b"), "say two", turnEnds,
		prompted, says("c"), turnEnds))
	equal(t, out.Failure+out.Answer, "c")
	equal(t, fmt.Sprint(r.delivered, len(r.asked)), "[1 2] 0")
}

func TestInterruptVoidsARequest(t *testing.T) {
	r := &replay{}
	r.reply = func(ctx context.Context, _ live.Request) live.Reply {
		r.messages <- live.Message{ID: 1, Text: "no", Now: true}
		<-ctx.Done()
		return live.Reply{Allow: true}
	}
	out := r.run(t, "", live.Turn{}, afterPrompt(asks(once), `> {"method":"session/cancel"}`, cancelled, turnEnds, prompted, "exit"))
	equal(t, out.Failure, errEnded.Error())
	equal(t, len(r.delivered), 0)
}

func TestEndlessDenialsFail(t *testing.T) {
	denied := []string{prompted, asks(once), `> {"id":0,"result":{"outcome":{"outcome":"selected","optionId":"n"}}}`, turnEnds}
	r := &replay{reply: denyCommands}
	out := r.run(t, "", live.Turn{Level: live.Read}, afterPrompt(slices.Repeat(denied, maxNudges+1)[1:]...))
	contains(t, out.Failure, "keeps asking")
}

func TestGeminisDescriptionIsNoOutput(t *testing.T) {
	step := func(kind, status, text string) string {
		return update(kind, `"toolCallId":"t","title":"echo hi","status":"`+status+`","content":[{"type":"content","content":{"type":"text","text":"`+text+`"}}]`)
	}
	r := &replay{}
	r.run(t, gemini, live.Turn{}, afterPrompt(
		step("tool_call", "in_progress", "[current working directory /project]"), step("tool_call_update", "completed", "hi"), turnEnds))
	equal(t, r.rows[0].Output, "hi")
}

func TestOpencodesPlanAndOutsideFile(t *testing.T) {
	r := &replay{}
	r.run(t, opencode, live.Turn{}, afterPrompt(
		update("tool_call", `"toolCallId":"p","title":"todowrite","status":"completed","rawInput":{"todos":[{"content":"a","status":"pending"}]}`),
		update("tool_call", `"toolCallId":"t","title":"write","kind":"edit"`),
		`< {"id":0,"method":"session/request_permission","params":{"sessionId":"s","options":[`+once+`],"toolCall":{"toolCallId":"t","kind":"other",`+
			`"title":"/run","locations":[{"path":"/run/a.md"},{"path":"/run"}],"rawInput":{"filepath":"/run/a.md","parentDir":"/run"}}}}`,
		`> {"id":0,"result":{"outcome":{"outcome":"selected","optionId":"y"}}}`, turnEnds))
	contains(t, r.outline(), "plan - [ ] a")
	equal(t, r.rows[1].Summary, "")
	equal(t, fmt.Sprint(r.asked[0].Action, r.asked[0].Paths), "edit[/run/a.md]")
}
