package rehearse_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopdesk/loopdesk/engine/rehearse"
)

const gated = `name: gated
entry: plan
defaults: { agent: claude, on_error: park }
questions: { file: "ask{n}.md" }
artifacts: { plan: { file: plan.md } }
nodes:
  plan: { type: prompt, writes: plan, prompt: "Plan {{input}}", outcomes: { ok: gate, unsure: { ask: plan } } }
  gate: { type: gate, freezes: [plan], show: "{{artifacts.plan}}", on: { approve: build, reject: plan } }
  build:
    type: command
    cmd: touch ran
    human: [plan]
    on_enter: { cmd: touch ran }
    on: { stdout_matches: { pattern: AGAIN, next: build }, exit_non_zero: park }
    next: done
  done: { type: stop }
`

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// findings runs text as the test file of the gated loop, and returns all that is wrong.
func findings(t *testing.T, text string) string {
	t.Helper()
	return findingsOn(t, gated, text)
}

func findingsOn(t *testing.T, loopText, text string) string {
	t.Helper()
	report := rehearse.RunFile(write(t, rehearse.TestPath(write(t, filepath.Join(t.TempDir(), "a.loop.yaml"), loopText)), text))
	found := report.Faults
	for _, c := range report.Cases {
		found = append(found, c.Failures...)
	}
	var all strings.Builder
	for _, d := range found {
		all.WriteString(d.Format(nil))
	}
	return all.String()
}

func oneCase(play, expect string) string {
	return "loop: a.loop.yaml\ncases:\n- name: é\n  play: {" + play + "}\n  expect: {" + expect + "}\n"
}

func TestAFailureSaysWhereAndWhy(t *testing.T) {
	const approved = "plan: ok, gate: approve, "
	for _, c := range []struct{ play, expect, place, why string }{
		{"plan: ok", "status: ok", "3:9", "waits for a decision at gate, and the script has none left"},
		{"plan: unsure", "status: ok", "4:10", "an answer to ask1"},
		{"plan: okay", "path: [plan, gate]", "5:25", `"okay" is not one of ok, unsure`},
		{"plan: [ok, ok]", "status: gate", "4:21", "result 2 of plan was never played"},
		{"plan: ok, gate: yes", "status: ok", "4:26", "approve or reject"},
		{"plan: ok, gate: {status: approve, exit: 1}", "status: ok", "4:26", "calls nothing"},
		{"plan: {answer: no}", "status: ok", "4:16", "no question waits"},
		{"plan: {move: done}", "status: ok", "4:16", "declares no human move"},
		{"plan: ok, gate: {status: approve, entry_problems: dirty tree}", "status: ok", "4:26", "dirty tree"},
		{approved + "build: ok", "status: ok", "4:42", "writes no document"},
		{approved + "build: {exit: 3}", "status: ok", "5:20", "build took its edge exit_non_zero, which leads to park"},
		{approved + "build: {exit: 3}", "path: [plan, gate, build, done]", "5:38", "done was not reached: the run is parked at build"},
		{approved + "build: {stdout: AGAIN}", "path: [plan, gate, build, done]", "5:38", "took its edge stdout_matches"},
		{approved + "build: {}", "path: [plan, gate, build]", "5:31", "went on to done"},
		{"plan: {status: ok, document: Steps}", "status: gate, prompts: {gate: Risks}", "5:42", `it is "Steps"`},
		{"plan: ok", "status: gate, prompts: {build: x}", "5:36", "build had no prompt"},
		{"plna: ok", "status: ok", "4:10", `no node "plna"`},
		{"plan: {exti: 1}", "status: ok", "4:17", `no key "exti"`},
		{"plan: {exit: 256}", "status: ok", "4:23", "from 0 to 255"},
		{"plan: {cost_usd: nan}", "status: ok", "4:27", "dollars"},
		{"plan: ok", "", "3:3", "expects nothing"},
	} {
		if got := findings(t, oneCase(c.play, c.expect)); !strings.Contains(got, "a.test.yaml:"+c.place+":") || !strings.Contains(got, c.why) {
			t.Errorf("%s: want %q at %s, got:\n%s", c.play, c.why, c.place, got)
		}
	}
}

func TestFilesAreReadAsPeopleSaveThem(t *testing.T) {
	crlf := strings.ReplaceAll(oneCase("plan: ok", "status: gate"), "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, text := range []string{crlf, "\ufeff" + crlf, wide} {
		if got := findings(t, text); got != "" {
			t.Errorf("%q: %s", text, got)
		}
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	bomb := "x-0: &a0 [a, a]\n"
	for i := range 40 {
		bomb += fmt.Sprintf("x-%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	cases := strings.TrimPrefix(oneCase("", "status: ok"), "loop: a.loop.yaml\n")
	for want, text := range map[string]string{
		"limit of a million values": bomb,
		"limit of 8 MiB":            strings.Repeat("#", 8<<20+1),
		"20,000 in a file":          "x-: &a {name: a, expect: {status: ok}, play: {plan: [" + strings.Repeat("ok, ", 2000) + "]}}\nloop: a.loop.yaml\ncases: [" + strings.Repeat("*a, ", 11) + "]",
		"limit of 2,000 results":    oneCase("plan: ["+strings.Repeat("unsure, {answer: a}, ", 1001)+"]", "status: ok"),
		"a loop or a preset":        "",
		"has no cases":              "loop: a.loop.yaml",
		"b.loop.yaml does not load": "loop: b.loop.yaml\n" + cases,
		`no preset "b"`:             "preset: b\n" + cases,
	} {
		if got := findings(t, text); !strings.Contains(got, want) {
			t.Errorf("want %q, got:\n%s", want, got)
		}
	}
}
