package engine_test

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

// The build fails once, and the graph then goes to halt.
const supervised = `
name: supervised
entry: build
sessions: { main: }
supervisor: { agent: claude, halt_nodes: [halt], max_calls: 2, await_supervisor_timeout_ms: 200, max_snapshot_log_chars: 12 }
artifacts: { plan: { file: plan.md } }
nodes:
  build:
    type: command
    cmd: test -f built || { touch built; echo lots of noise, then BOOM; exit 1; }
    on: { exit_0: sign-off, exit_non_zero: halt }
  sign-off: { type: gate, on: { approve: deploy, reject: plan } }
  plan: { type: prompt, agent: claude, session: main, writes: plan, outcomes: { ok: build } }
  deploy: { type: command, cmd: "true", terminal: true }
  halt: { type: stop }
`

func says(answers ...string) []engine.Reply {
	var replies []engine.Reply
	for _, text := range answers {
		replies = append(replies, engine.Reply{Text: text})
	}
	return replies
}

func TestTheSupervisorsDecisions(t *testing.T) {
	const jump, retried = `{"action":"jump","reason":"flaky","next_node":"build"}`, "build build sign-off gate"
	for name, c := range map[string]struct {
		answers []string
		want    string
	}{
		"last line":     {[]string{"I think so.\n" + jump + "\n\n"}, retried},
		"tags":          {[]string{"<decision>\n" + jump + "\n</decision>\nThat is all."}, retried},
		"last fence":    {[]string{"```json\n{\"action\":\"abort\"}\n```\nOr rather:\n```json\n" + jump + "\n```\n"}, retried},
		"continue":      {[]string{`{"action":"continue"}`}, "build halt ok"},
		"abort":         {[]string{`{"action":"abort","reason":"broken"}`}, "build supervisor_abort"},
		"wait":          {[]string{`{"action":"wait","duration_ms":20,"retry_node":"build"}`}, retried},
		"wait until":    {[]string{`{"action":"wait","until":"2020-01-01T00:00:00Z","retry_node":"build"}`}, retried},
		"pause, resume": {[]string{`{"action":"pause","duration_ms":1}`, `{"action":"resume"}`}, "build halt ok"},
		"max calls":     {[]string{`{"action":"pause","duration_ms":1}`}, "build supervisor_max_calls"},
		"patch":         {[]string{`{"action":"patch","inject_prompt":{"session":"main","prompt":"hi"},"next_node":"build"}`, "hello"}, retried},
		"no JSON":       {[]string{"Carry on."}, "build supervisor_abort"},
		"no action":     {[]string{`{"action":"dance"}`}, "build supervisor_abort"},
		"no node":       {[]string{`{"action":"jump","next_node":"nowhere"}`}, "build supervisor_abort"},
		"round a gate":  {[]string{`{"action":"jump","next_node":"deploy"}`}, "build supervisor_abort"},
		"wait past one": {[]string{`{"action":"wait","duration_ms":0,"retry_node":"deploy"}`}, "build supervisor_abort"},
		"as a rejecter": {[]string{`{"action":"jump","next_node":"plan"}`}, "build supervisor_abort"},
		"resets opens":  {[]string{`{"action":"patch","reset_visits":["plan"]}`}, "build supervisor_abort"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlay(t, supervised, says(c.answers...)...)
			s := p.reaches(c.want)
			if got := len(p.files("supervisor/*.json")); got != len(s.Advice) || got == 0 {
				t.Errorf("%d records for %d decisions", got, len(s.Advice))
			}
			if !strings.Contains(p.prompts[0], `"routed_to_halt"`) || !strings.Contains(p.prompts[0], "BOOM") || strings.Contains(p.prompts[0], "noise") {
				t.Errorf("the snapshot lacks the matter or the end of the output, or is not bounded:\n%s", p.prompts[0])
			}
			if name == "patch" && p.prompts[1] != "hi" {
				t.Errorf("the session got %q", p.prompts[1])
			}
		})
	}
}

func TestABadDecisionIsRecordedAsOne(t *testing.T) {
	p := newPlay(t, supervised, says(`{"action":"jump"}`)...)
	p.reaches("build supervisor_abort")
	if record, _ := os.ReadFile(p.files("supervisor/*.json")[0]); !strings.Contains(string(record), `"ok": false`) {
		t.Errorf("the record is %s", record)
	}
	p.opts.NoSupervisor = true
	p.reaches("build halt ok")
}

func TestASupervisorThatDoesNotAnswerTimesOut(t *testing.T) {
	p := newPlay(t, supervised)
	p.opts.Agents["claude"] = func(ctx context.Context, _ engine.Request) (engine.Reply, error) {
		<-ctx.Done()
		return engine.Reply{}, ctx.Err()
	}
	p.reaches("build supervisor_timeout")
}

func TestTheOtherTriggers(t *testing.T) {
	loop := func(supervisor, edges string) string {
		return "name: a\nentry: a\nsupervisor: {agent: claude" + supervisor + "}\nnodes:\n" +
			"  a: {type: command, cmd: 'false', max_visits: 2, on: {exit_0: done" + edges + "}}\n  done: {type: stop}\n"
	}
	const carryOn = `{"action":"continue"}`
	for want, c := range map[string]struct {
		text, path string
		answers    []string
	}{
		`"dead_end"`:                 {loop("", ""), "a completed_with_failures", []string{carryOn}},
		`"reason":"dead_end"`:        {loop("", ""), "a done ok", []string{`{"action":"jump","next_node":"done"}`}},
		`"reason":"max_visits"`:      {loop("", ", exit_non_zero: a"), "a a a a max_visits", []string{`{"action":"patch","reset_visits":["a"]}`, carryOn}},
		`"trigger":"suspect_visits"`: {loop(", on_suspect_visits: true, suspect_visits: 1", ", exit_non_zero: a"), "a a max_visits", []string{carryOn}},
	} {
		p := newPlay(t, c.text, says(c.answers...)...)
		p.reaches(c.path)
		if len(p.prompts) != len(c.answers) || !strings.Contains(p.prompts[0], want) {
			t.Errorf("want %d consultations about %s, got %q", len(c.answers), want, p.prompts)
		}
	}
}
