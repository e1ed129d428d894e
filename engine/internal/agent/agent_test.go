package agent

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// standIn returns a call of a script that has the name of a CLI. In it, `replay CASE` prints a recording.
func standIn(t *testing.T, program, declaration, script string) Call {
	t.Helper()
	dir := t.TempDir()
	recordings, err := filepath.Abs("testdata/" + program)
	must(t, err)
	bin := filepath.Join(dir, program)
	must(t, os.WriteFile(bin, fmt.Appendf(nil, "#!/bin/sh\necho \"$*\" >>args; cat >stdin\n"+
		"replay() { cat %[1]q-$1.stdout 2>&-; cat %[1]q-$1.stderr >&2 2>&-; :; }\n%s\n", recordings, script), 0o700))
	text := fmt.Sprintf("name: a\nentry: a\nagents: {it: {bin: %q%s}}\nnodes: {a: {type: stop}}\n", bin, declaration)
	l, found := loop.Parse("a.loop.yaml", []byte(text), loop.Options{})
	if l == nil {
		t.Fatal(found)
	}
	c := Call{Agent: l.Agents["it"], Prompt: "hi", RunDir: "/run", RawPath: dir + "/raw", Grace: time.Minute, Log: &strings.Builder{}}
	c.Spec = proc.Spec{Dir: dir, Env: []string{"PATH=/usr/bin:/bin"}, Tag: store.Sum([]byte(dir))}
	for name, file := range map[string]**os.File{"stdout": &c.Stdout, "stderr": &c.Stderr} {
		*file, err = store.Open(filepath.Join(dir, name), os.O_TRUNC)
		must(t, err)
		t.Cleanup(func() { must(t, (*file).Close()) })
	}
	return c
}

func file(c Call, name string) string {
	data, _ := os.ReadFile(filepath.Join(c.Spec.Dir, name))
	return string(data)
}

// outcome runs a call and returns all that it came to in one text.
func outcome(t *testing.T, c Call) string {
	t.Helper()
	r, err := Run(t.Context(), c)
	must(t, err)
	return fmt.Sprintf("exit=%d answer=%.40q tokens=%d+%d cost=%.5f unknown=%v limited=%v reset=%d session=%q warnings=%q failure=%q\nargs=%s\nlog=%.2000s",
		r.Exit, file(c, "stdout"), r.Usage.InputTokens, r.Usage.OutputTokens, r.Usage.CostUSD, r.Usage.CostUnknown,
		r.Limited, max(r.ResetAt.Unix(), 0), r.Session.ID, r.Warnings, r.Failure, file(c, "args"), c.Log)
}

func wants(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("want %s in:\n%s", part, got)
		}
	}
}

func TestRecordings(t *testing.T) {
	for name, want := range map[string][]string{
		"claude new 0":                  {"exit=0", "tokens=1150+20 cost=0.00125 unknown=false", "--permission-mode acceptEdits --allowedTools Bash"},
		"claude resume-again 0":         {`answer="Third answer" tokens=1150+20 cost=0.00125`, `session="48258b1e-`},
		"claude write-no-flags 0":       {"denied the use of Write; raise its permissions", "→ Write /home/user/project/hello.txt\n  ✗ Write denied: Claude requested permissions to write to /home/user/project/hello.txt, but you haven't granted it yet.\nWrote it\n"},
		"claude limit-five-hour 1":      {"limited=true reset=1798221600", "hit your 5-hour limit"},
		"claude subscription-ok 0":      {"exit=0", "limited=false"},
		"claude sigint 0":               {"exit=1"},
		"claude bad-key 1":              {"limited=false", "Invalid API key"},
		"claude background-task-ends 0": {"exit=0", "cost=0.00375"},
		"codex limit 1":                 {"exit=1", "hit your usage limit"},
		"codex 429-then-ok 0":           {"exit=0", "tokens=1100+20 cost=0.00000 unknown=true"},
		"opencode shell-no-flags 0":     {`exit=0 answer="Ran it" tokens=2300+40 cost=0.00217`, "→ bash echo hi", `session="ses_`},
		"opencode 429 1":                {"limited=true"},
		"opencode write-ask 0":          {"exit=1", "denied the use of write"},
		"gemini shell-yolo 0":           {`exit=0 answer="Ran it" tokens=2200+40`}, // and not the echo of the prompt
		"gemini limit 173":              {"exit=173", `session=""`, "exhausted your daily quota"},
	} {
		t.Run(name, func(t *testing.T) {
			words := strings.Fields(name)
			wants(t, outcome(t, standIn(t, words[0], "", "replay "+words[1]+"; exit "+words[2])), want...)
		})
	}
}

func TestRunningTotalsBecomeTheCallsShare(t *testing.T) {
	c := standIn(t, "codex", "", "replay resume")
	first, err := Run(t.Context(), c)
	must(t, err)
	c.Session = machine.Session{ID: first.Session.ID, Total: machine.Usage{InputTokens: 1100, OutputTokens: 20}}
	wants(t, outcome(t, c), "tokens=1100+20", "resume "+first.Session.ID+" -")

	c = standIn(t, "claude", "", "replay resume-again | sed s/model_usage_since/no_/")
	c.Session = machine.Session{ID: "old", Total: machine.Usage{CostUSD: 0.0025}}
	wants(t, outcome(t, c), "cost=0.00125")
	c = standIn(t, "claude", "", "replay resume-then-limit; exit 1")
	c.Session = machine.Session{ID: "old", Total: machine.Usage{CostUSD: 0.00125}}
	wants(t, outcome(t, c), "cost=0.00000")
}

func TestAForgottenSessionIsStartedAfreshOnce(t *testing.T) {
	c := standIn(t, "claude", "", `case "$*" in *--resume*) replay resume-unknown; exit 1;; esac; replay new`)
	c.Session.ID = "gone"
	wants(t, outcome(t, c), "exit=0", "a new session was started")
	c = standIn(t, "codex", "", "replay resume-malformed")
	c.Session.ID = "gone"
	wants(t, outcome(t, c), "exit=0", "a new session was started")
	if strings.Count(file(c, "args"), "\n") != 1 {
		t.Error("a call that succeeded was made again")
	}
}

func TestAProgramThatDoesNotExit(t *testing.T) {
	c := standIn(t, "claude", "", "replay new; sleep 300")
	c.Grace = time.Millisecond
	wants(t, outcome(t, c), "exit=0")
	c = standIn(t, "claude", "", "replay new | head -n 1; sleep 300")
	c.IdleTimeout = 50 * time.Millisecond
	wants(t, outcome(t, c), "exit=124")
	c = standIn(t, "opencode", "", "replay limit; sleep 300")
	c.Grace = time.Millisecond
	wants(t, outcome(t, c), "exit=1 ", "account's rate limit")
}

func TestALimitWarningIsNoLimit(t *testing.T) {
	c := standIn(t, "claude", "", `replay subscription-ok | sed 's/"status":"allowed"/"status":"allowed_warning"/'`)
	wants(t, outcome(t, c), "exit=0", "limited=false")
}

func TestLargePromptsAndLines(t *testing.T) {
	c := standIn(t, "claude", `, new_session_args: [-p, "{{prompt}}"]`,
		`printf '{"type":"result","result":"'; head -c 70000000 /dev/zero | tr '\0' x; echo '"}'`)
	c.Prompt = strings.Repeat("p", 2<<20)
	wants(t, outcome(t, c), "exit=0", "args=-p --output-format stream-json --verbose\n")
	if file(c, "stdin") != c.Prompt || len(file(c, "stdout")) != 70_000_000 {
		t.Error("the prompt or the answer did not arrive whole")
	}
	c = standIn(t, "mine", `, new_session_args: ["{{prompt}}"]`, "")
	c.Prompt = strings.Repeat("p", 2<<20)
	_, err := Run(t.Context(), c)
	wants(t, fmt.Sprint(err), "prompt_via: stdin")
}
