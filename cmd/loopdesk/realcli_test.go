//go:build realcli

package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// The prompts are directives for the mock model.
const realLoop = `
name: real
entry: first
defaults: { agent: %[1]s }
sessions: { main: }
rate_limit: { default_wait_minutes: 0.05 }
artifacts: { report: { file: report.json } }
nodes:
  first: { type: prompt, session: main, prompt: "[[say One]]", next: second }
  second: { type: prompt, session: main, prompt: "[[write %[2]s/made.txt hello]] [[say Two]]", next: shell }
  shell: { type: prompt, session: main, prompt: "[[run echo ran >shell.txt]] [[say Ran]]", next: limited }
  limited: { type: prompt, session: main, prompt: "[[fail limit %[3]s]] [[say Three]]", next: report }
  report:
    type: prompt
    session: main
    permissions: read
    writes: report
    prompt: '[[write %[2]s/forbidden.txt no]] [[write {{document}} {"status":"ok"}]] [[say Four]]'
    outcomes: { ok: last }
  last: { type: prompt, session: main, prompt: "[[run echo again >>shell.txt]] [[say Five]]", next: look }
  look: { type: prompt, session: main, permissions: read, prompt: "[[write %[2]s/forbidden.txt no]] [[say Six]]", next: done }
  done: { type: stop }
`

// TestRealCLIs drives the real agent CLIs one-way against a mock model; docs/real-agents.md says how to run it.
func TestRealCLIs(t *testing.T) {
	withEachCLI(t, func(c *realCLI) {
		limit, denials := "times=1 reset=3s", 2
		switch c.name {
		case "opencode": // It retries five times by itself before it gives up.
			limit = "times=6 reset=1s retry-after=1"
		case "gemini": // A read node that writes a document may edit the project, and the other is offered no tool to deny.
			denials = 0
		}
		loop := fmt.Sprintf(realLoop, c.name, c.dir, limit)
		if denials == 0 {
			loop = strings.ReplaceAll(loop, "[[write "+c.dir+"/forbidden.txt no]] ", "")
		}
		d := c.start(loop)
		s := c.finish(d)
		if n := strings.Count(d.output.String(), "was denied the use of"); n != denials {
			c.Errorf("%d warnings of a denied write, want %d", n, denials)
		}
		got := fmt.Sprint(c.runFile("1-first.stdout"), " ", c.runFile("4-limited.stdout"), " ", c.file("made.txt"), c.file("forbidden.txt"),
			" ", strings.Fields(c.file("shell.txt")),
			" calls=", s.Latest("limited").Calls, " output=", s.Latest("second").Usage.OutputTokens,
			" resumed=", strings.Contains(c.runFile("1-first.raw"), s.Sessions["main"].ID))
		if want := "One Three hello [ran again] calls=2 output=40 resumed=true"; got != want {
			c.Errorf("got %s, want %s", got, want)
		}
	})
}

// TestRealCLIsStopAtTheBudget gives a turn of ten model calls the money for two. Each costs a little over $0.001.
func TestRealCLIsStopAtTheBudget(t *testing.T) {
	withEachCLI(t, func(c *realCLI) {
		d := c.start(fmt.Sprintf("name: a\nentry: a\nlimits: { cost_usd: 0.002 }\nnodes: { a: { type: prompt, agent: %s, prompt: %q, terminal: true } }",
			c.name, strings.Repeat("[[run sleep 0.2]] ", 9)))
		<-d.done
		if !regexp.MustCompile(`parked at a: the run has spent (at least )?\$0\.002`).MatchString(d.output.String()) {
			c.Error("the run did not park at its budget")
		}
	}, "claude", "opencode")
}
