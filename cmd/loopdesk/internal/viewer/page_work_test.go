package viewer

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

func TestCommandsAreShownWithTheirValues(t *testing.T) {
	p := newProject(t)
	p.drive(p.start(`name: quoted
entry: a
nodes:
  a:
    type: command
    terminal: true
    cmd: |-
      echo {{input}} "in {{input}}" 'in {{input}}'
`, engine.StartOptions{ID: "a", Input: "it's ${_loopdesk_1}"}))
	want := `echo 'it'\''s ${_loopdesk_1}' "in it's ${_loopdesk_1}" 'in it'\''s ${_loopdesk_1}'`
	p.view("a").await(`text("#prompt") === ` + strconv.Quote(want))
}

// replay has a stand-in program of that name print a recording of the real one.
func (p *project) replay(agent, recording string) {
	p.t.Helper()
	path, err := filepath.Abs("../../../../engine/internal/agent/testdata/" + recording)
	must(p.t, err)
	p.write("bin/"+agent, "#!/bin/sh\ncat >/dev/null\ncat '"+path+"'\n")
	p.t.Setenv("PATH", filepath.Join(p.dir, "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestPageOfTranscriptsAndSpend(t *testing.T) {
	p, b := newProject(t), newBrowser(t)
	p.replay("claude", "claude-write-no-flags.stdout")
	p.replay("codex", "codex-shell-fails.stdout")
	p.run("a", `name: two
entry: write
nodes:
  write: { type: prompt, agent: claude, prompt: hi, next: check }
  check: { type: prompt, agent: codex, prompt: hi, terminal: true }
`)
	b.open(p.URL("a"))
	b.await(`text("#head").includes("4,500 tokens in, 80 out · ≥ $0.0025") && text("#facts").includes("2,200 tokens in, 40 out · cost unknown")`)
	b.click("#views [data-key=transcript]")
	b.await(`text(".entry.tool summary").includes("exit 3") && text(".entry.text").trim() === "It failed"`)
	b.click(".entry.tool summary")
	b.await(`one(".entry.tool").open && text(".entry.tool pre").includes("oops\n")`)
	b.click(".node[data-key=write]")
	b.await(`text(".entry.tool summary").includes("denied") && text("#facts").includes("$0.0025")`)
}

func TestLiveTranscript(t *testing.T) {
	b, s := newBrowser(t), newScene(t)
	file, err := os.OpenFile(s.run.Path("5-review.transcript"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	must(t, err)
	defer func() { _ = file.Close() }()
	add := func(entry engine.TranscriptEntry) {
		entry.At = time.Now()
		must(t, json.NewEncoder(file).Encode(entry))
	}
	for range transcriptRows {
		add(engine.TranscriptEntry{Kind: engine.EntryText, Text: markup})
	}
	add(engine.TranscriptEntry{ID: "t", Kind: engine.EntryTool, Tool: markup, Summary: markup, Input: markup, State: engine.StateRunning})
	b.open(s.URL(runID) + "&view=transcript")
	b.await(`all(".entry").length === 200 && inSight(".entry.tool .active")`)
	b.click(".entry.tool summary")
	add(engine.TranscriptEntry{ID: "t", Output: "all green", State: engine.StateOK})
	b.await(`text(".entry.tool[open]:has(.good) pre").endsWith("all green")`)
	b.click("#content .gap")
	b.await(`all(".entry").length > 200 && window.ran === undefined && all("body script, body img").length === 0`)
}

const editing = `name: editing
entry: first
nodes:
  first: { type: prompt, agent: claude, prompt: "<b>one</b>", next: second }
  second: { type: prompt, agent: claude, prompt: "-- two", terminal: true }
`

// newEditedProject returns a repository in which the agent writes its prompt to a file that is named after its node.
func newEditedProject(t *testing.T) *project {
	t.Helper()
	p := newProject(t)
	p.write("a.loop.yaml", editing)
	p.write("first file.txt", "old\n")
	p.commitAll()
	p.agentDoes(func(req engine.Request) engine.Reply {
		must(t, os.WriteFile(filepath.Join(req.Dir, req.Node+" file.txt"), []byte(req.Prompt+"\n"), 0o600))
		return engine.Reply{}
	})
	return p
}

func TestPageOfChanges(t *testing.T) {
	p := newEditedProject(t)
	p.drive(p.start(editing, engine.StartOptions{ID: "a", Worktree: true}))
	b := p.view("a")
	b.click("#views [data-key=changes]")
	b.await(`text(".file code") === "second file.txt" && text(".added") === "+-- two\n"`)
	b.click(".node[data-key=first]")
	b.await(`text(".file summary") === "first file.txt +1 −1" && text(".removed, .added") === "-old\n|+<b>one</b>\n"`)
	b.click("#views [data-key=run-changes]")
	b.await(`text("#tally") === "2 files changed +2 −1" && text(".file code") === "first file.txt|second file.txt"`)
}

func TestPageOfAFork(t *testing.T) {
	p := newEditedProject(t)
	r := p.start(editing, engine.StartOptions{ID: "a"})
	s := p.drive(r)
	fork, err := r.Fork(t.Context(), s.Loop, s.Visit(2), engine.ForkOptions{ID: "b"})
	must(t, err)
	p.drive(fork)
	b := p.view("b")
	b.await(`text("#head").includes("fork of a") && text("#waterfall").includes("forked from a") && all(".row").length === 2`)
	b.click(".row")
	b.await(`text("#prompt") === "<b>one</b>"`)
	b.click("#head a")
	b.await(`location.search === "?run=a"`)
}
