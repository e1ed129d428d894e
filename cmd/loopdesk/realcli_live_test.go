//go:build realcli

package main

import (
	"fmt"
	"math"
	"os"
	"strings"
	"syscall"
	"testing"
)

// heldTool is a directive for a command that runs until a second after the test lets it go. It keeps a lock
// for as long as it lives, since its process id means nothing outside Codex's sandbox.
const heldTool = `[[run flock tool.lock sh -c 'touch started; for i in $(seq 1200); do test -e release && break; sleep 0.1; done; sleep 1; echo ended >>tool.txt']]`

// promptLoop returns a loop of two prompts in one session. The settings are more defaults.
func (c *realCLI) promptLoop(settings, first string) string {
	return fmt.Sprintf(`name: real
entry: first
defaults: { agent: %s, %s }
sessions: { main: }
nodes:
  first: { type: prompt, session: main, prompt: %q, next: second }
  second: { type: prompt, session: main, prompt: "MARK_SECOND [[say Two]]", next: done }
  done: { type: stop }
`, c.name, settings, "MARK_FIRST "+first)
}

// startHeldTool begins a run, and returns once the agent's tool is running.
func (c *realCLI) startHeldTool(settings string) *realDriver {
	c.Helper()
	d := c.start(c.promptLoop(settings, heldTool+" [[say One]]"))
	c.await(d, "the tool started", func() bool {
		_, err := os.Stat(c.dir + "/started")
		return err == nil
	})
	return d
}

func (c *realCLI) toolIsRunning() bool {
	lock, err := os.Open(c.dir + "/tool.lock")
	c.must(err)
	defer func() { c.must(lock.Close()) }()
	return syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil
}

// inBothModes runs a case with each CLI, live and one-way.
func inBothModes(t *testing.T, test func(c *realCLI, settings string)) {
	for _, mode := range [][2]string{{"live", "live: true"}, {"oneway", "live: false"}} {
		t.Run(mode[0], func(t *testing.T) { withEachCLI(t, func(c *realCLI) { test(c, mode[1]) }) })
	}
}

// wantSteered checks that the first visit got the message and answered it, in the conversation that the second went on with.
func (c *realCLI) wantSteered(d *realDriver) {
	c.Helper()
	s := c.finish(d)
	if len(s.Messages) != 1 || s.Messages[0].DeliveredTo != 1 {
		c.Errorf("the messages are %+v, want one delivered to visit 1", s.Messages)
	}
	c.wantHeard("MARK_FIRST", "MARK_MESSAGE", "MARK_SECOND")
	requests := c.model.Requests()
	if n := strings.Count(requests[len(requests)-1].Body, "MARK_MESSAGE"); n != 1 {
		c.Errorf("the conversation holds the message %d times", n)
	}
	if logs := c.loopdesk("logs", realRunID, "--json"); !strings.Contains(logs, "MARK_MESSAGE") {
		c.Errorf("the transcript lacks the message:\n%s", logs)
	}
}

func TestRealCLIsTakeAMessageInMidTool(t *testing.T) {
	inBothModes(t, func(c *realCLI, settings string) {
		d := c.startHeldTool(settings)
		c.loopdesk("say", realRunID, "MARK_MESSAGE")
		c.write(c.dir+"/release", "")
		c.wantSteered(d)
		// Gemini CLI takes a message only between turns.
		if settings == "live: true" && c.name != "gemini" && !strings.Contains(c.model.Requests()[1].Body, "MARK_MESSAGE") {
			c.Error("the message was not in the first model call after the tool")
		}
		if got := c.file("tool.txt"); got != "ended" {
			c.Errorf("the tool wrote %q, want it to end once", got)
		}
	})
}

func TestRealCLIsAreInterruptedByAMessage(t *testing.T) {
	inBothModes(t, func(c *realCLI, settings string) {
		d := c.startHeldTool(settings)
		if !c.toolIsRunning() {
			c.Fatal("the tool does not hold its lock")
		}
		c.loopdesk("say", realRunID, "MARK_MESSAGE [[slow 1s]] [[say Steered]]", "--now")
		c.await(d, "the message reached the model", func() bool {
			requests := c.model.Requests()
			return strings.Contains(requests[len(requests)-1].Body, "MARK_MESSAGE")
		})
		if requests := c.model.Requests(); strings.Contains(requests[len(requests)-1].Prompt, "MARK_FIRST") {
			c.Fatal("the prompt was given again, where the message alone should follow it")
		}
		if c.toolIsRunning() {
			c.Error("the tool still runs while the model answers the message")
		}
		c.wantSteered(d)
		if got := c.runFile("1-first.stdout"); got != "Steered" || c.file("tool.txt") != "" {
			c.Errorf("the answer is %q and the tool wrote %q, want Steered and nothing", got, c.file("tool.txt"))
		}
	})
}

func TestRealCLIsWaitForPermission(t *testing.T) {
	withEachCLI(t, func(c *realCLI) {
		d := c.start(c.promptLoop("permissions: ask", "[[run echo yes >allowed.txt]] [[run echo no >denied.txt]] [[say One]]"))
		c.awaitNeed(d, "permission", "allowed.txt")
		if c.file("allowed.txt") != "" {
			c.Error("the command ran before it was allowed")
		}
		c.loopdesk("reply", realRunID, "--allow")
		c.awaitNeed(d, "permission", "denied.txt")
		c.loopdesk("reply", realRunID, "--deny", "--note", "MARK_NOTE")
		c.finish(d)
		if allowed, denied := c.file("allowed.txt"), c.file("denied.txt"); allowed != "yes" || denied != "" {
			c.Errorf("the allowed command wrote %q and the denied one %q", allowed, denied)
		}
		c.wantHeard("MARK_FIRST", "MARK_NOTE")
	})
}

// Codex asks only in its plan mode, and ACP has no questions.
func TestRealCLIsAskAQuestion(t *testing.T) {
	const question = `[[tool AskUserQuestion {"questions":[{"question":"Which database?","header":"DB","multiSelect":false,` +
		`"options":[{"label":"Postgres","description":"server"},{"label":"SQLite","description":"file"}]}]}]]`
	withEachCLI(t, func(c *realCLI) {
		d := c.start(c.promptLoop("can_ask: true", question+" [[say One]]"))
		c.awaitNeed(d, "question", "Which database?")
		c.loopdesk("reply", realRunID, "--answer", "MARK_ANSWER")
		c.finish(d)
		c.wantHeard("MARK_FIRST", "MARK_ANSWER")
	}, "claude")
}

func TestRealCLIsResumeAfterAKill(t *testing.T) {
	withEachCLI(t, func(c *realCLI) {
		d := c.startHeldTool("live: true")
		c.await(d, "the session was journaled", func() bool { return c.snapshot().Sessions["main"].ID != "" })
		session := c.snapshot().Sessions["main"].ID
		c.loopdesk("say", realRunID, "MARK_MESSAGE")
		c.must(d.process.Kill())
		<-d.done
		calls := len(c.model.Requests())
		d = c.drive("resume", realRunID)
		c.await(d, "the resumed run called the model", func() bool { return len(c.model.Requests()) > calls })
		c.write(c.dir+"/release", "")
		if got := c.finish(d).Sessions["main"].ID; got != session {
			c.Errorf("the session is %s, want %s", got, session)
		}
		c.wantHeard("MARK_FIRST", "MARK_MESSAGE", "MARK_SECOND")
		if got := c.file("tool.txt"); got != "ended" || c.toolIsRunning() {
			c.Errorf("the tools wrote %q, want only the repeated one to end", got)
		}
	})
}

func TestRealCLIsComeOutTheSameLiveAndOneWay(t *testing.T) {
	withEachCLI(t, func(live *realCLI) {
		oneWay := newRealCLI(live.T, live.name)
		if got, want := live.outcome("live: true"), oneWay.outcome("live: false"); got != want {
			live.Errorf("live:\n%s\none-way:\n%s", got, want)
		}
	})
}

// outcome runs two prompts, and describes what each used.
func (c *realCLI) outcome(settings string) string {
	s := c.finish(c.start(c.promptLoop(settings, "[[run echo ran >shell.txt]] [[say One]]")))
	if got := fmt.Sprint(c.runFile("1-first.stdout"), " ", c.runFile("2-second.stdout"), " ", c.file("shell.txt")); got != "One Two ran" {
		c.Errorf("with %s the answers and the file are %q", settings, got)
	}
	c.wantHeard("MARK_FIRST", "MARK_SECOND")
	var lines []string
	for _, node := range []string{"first", "second"} {
		used := s.Latest(node).Usage
		if used.Tokens() == 0 {
			c.Errorf("with %s, %s has no tokens", settings, node)
		}
		// Live, OpenCode gives the tokens of its last model call alone, which must show as incomplete.
		if c.name == "opencode" && node == "first" {
			if used.Incomplete != (settings == "live: true") {
				c.Errorf("with %s the usage is %+v", settings, used)
			}
			used.InputTokens, used.OutputTokens, used.Incomplete = 0, 0, false
		}
		used.CostUSD = math.Round(used.CostUSD*1e8) / 1e8
		lines = append(lines, fmt.Sprintf("%s: %+v", node, used))
	}
	return strings.Join(lines, "\n")
}
