package engine_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func (p *play) decidesWithNote(gate string, approve bool, note string) {
	p.t.Helper()
	_, err := p.Decide(p.t.Context(), engine.Decision{Gate: gate, Approve: approve, Note: note})
	must(p.t, err)
}

// heard wants the words to be in each prompt so far that many times.
func (p *play) heard(words string, times ...int) {
	p.t.Helper()
	if len(p.prompts) != len(times) {
		p.t.Fatalf("got the prompts %q, want %d", p.prompts, len(times))
	}
	for i, prompt := range p.prompts {
		if got := strings.Count(prompt, words); got != times[i] {
			p.t.Errorf("prompt %d has %q %d times, want %d:\n%s", i+1, words, got, times[i], prompt)
		}
	}
}

// newNotesPlay starts a run whose agent asks a question if its prompt begins with "Ask", and otherwise reports ok.
func newNotesPlay(t *testing.T, nodes string) *play {
	t.Helper()
	p := newPlay(t, `
name: notes
entry: start
defaults: { agent: claude, on_error: park }
agents: { outside: { external: true } }
artifacts: { plan: { file: plan.md }, doubts: { file: doubts.md } }
questions: { file: "Q-{n}.md" }
nodes:
  last: { type: prompt, prompt: Last., next: done }
  done: { type: stop }
`+nodes)
	var mu sync.Mutex
	p.opts.Agents["claude"] = func(_ context.Context, r engine.Request) (engine.Reply, error) {
		mu.Lock()
		defer mu.Unlock()
		p.prompts = append(p.prompts, r.Prompt)
		status := "ok"
		if strings.HasPrefix(r.Prompt, "Ask") {
			status = "ask"
			put(t, p.Run, "Q-1.md", "Which?\n")
		}
		if r.Document != "" {
			put(t, p.Run, filepath.Base(r.Document), "---\nstatus: "+status+"\n---\n")
		}
		return engine.Reply{Text: `{"verdict": "ok"}`}, nil
	}
	return p
}

func TestEveryFormOfPromptGetsEachNoteAndAnswerOnce(t *testing.T) {
	for _, form := range []string{"next: last", "route: verdict, outcomes: { ok: last }", "writes: plan, outcomes: { ok: last }"} {
		for _, prompt := range []string{"Mend.", "Mend {{note}}", "Mend {{answers}}", "{{note}} {{answers}}", "Mend {{dispatch}}"} {
			if strings.Contains(prompt, "dispatch") && !strings.Contains(form, "writes") {
				continue
			}
			p := newNotesPlay(t, `
  start: { type: prompt, prompt: Ask., writes: doubts, outcomes: { ask: { ask: pass } } }
  pass: { type: command, cmd: "true", next: one }
  one: { type: gate, on: { approve: done, reject: echo } }
  echo: { type: command, cmd: "printf %s {{note}} > note", next: two }
  two: { type: gate, on: { approve: three, reject: done } }
  three: { type: gate, on: { approve: fix, reject: done } }
  fix: { type: prompt, prompt: "`+prompt+`", `+form+` }
`)
			p.reaches("start questions")
			_, err := p.Answer(t.Context(), engine.Answer{ID: "Q-1", Text: "ANSWER"})
			must(t, err)
			p.reaches("start pass one gate")
			p.decidesWithNote("one", false, "FIRST")
			p.reaches("start pass one echo two gate")
			p.decidesWithNote("two", true, "SECOND")
			p.decidesWithNote("three", true, "")
			p.reaches("start pass one echo two three fix last done ok")
			for _, words := range []string{"ANSWER", "FIRST", "SECOND"} {
				p.heard(words, 0, 1, 0)
			}
			if note, _ := os.ReadFile(filepath.Join(p.dir, "note")); string(note) != "FIRST" {
				t.Errorf("the command got %q", note)
			}
		}
	}
}

func (p *play) isInterruptedInACall() {
	p.t.Helper()
	agent := p.opts.Agents["claude"]
	ctx, interrupt := context.WithCancel(p.t.Context())
	p.opts.Agents["claude"] = func(ctx context.Context, _ engine.Request) (engine.Reply, error) {
		interrupt()
		<-ctx.Done()
		return engine.Reply{}, ctx.Err()
	}
	if _, err := p.Drive(ctx, p.opts); !errors.Is(err, context.Canceled) {
		p.t.Fatal(err)
	}
	p.opts.Agents["claude"] = agent
}

const rejectedToFix = `
  start: { type: gate, on: { approve: done, reject: fix } }
  fix: { type: prompt, prompt: Mend., next: last }
`

func TestANoteOutlivesACallThatFailsOrIsInterrupted(t *testing.T) {
	p := newNotesPlay(t, rejectedToFix)
	p.decidesWithNote("start", false, "FIRST")
	works := p.opts.Agents["claude"]
	p.opts.Agents["claude"] = func(context.Context, engine.Request) (engine.Reply, error) { return engine.Reply{Exit: 1}, nil }
	p.reaches("start fix parked")
	_, err := p.Transition(t.Context(), "fix", "SECOND")
	must(t, err)
	p.isInterruptedInACall()
	p.opts.Agents["claude"] = works
	p.reaches("start fix fix last done ok")
	p.heard("FIRST", 1, 0)
	p.heard("SECOND", 1, 0)
}

func TestAVisitThatStayedOpenGetsTheNoteOfItsResume(t *testing.T) {
	p := newNotesPlay(t, rejectedToFix)
	git(t, p.dir, "init", "-q", "-b", "main")
	git(t, p.dir, "config", "user.name", "a")
	git(t, p.dir, "config", "user.email", "a@example.com")
	git(t, p.dir, "commit", "-qm", "first", "--allow-empty")
	var err error
	p.Run, err = engine.Start(t.Context(), compile(t, p.dir, `
name: open
entry: fix
defaults: { agent: claude, on_error: park }
nodes:
  fix: { type: prompt, prompt: Mend., next: last }
  last: { type: prompt, prompt: Last., next: keep }
  keep: { type: commit, message: Done, next: done }
  done: { type: stop }
`), engine.StartOptions{WorkDir: p.dir})
	must(t, err)
	p.isInterruptedInACall()
	git(t, p.dir, "switch", "-qc", "other")
	p.reaches("fix parked")
	git(t, p.dir, "switch", "-q", "main")
	_, err = p.Transition(t.Context(), "fix", "FIRST")
	must(t, err)
	p.reaches("fix last keep done ok")
	p.heard("FIRST", 1, 0)
}

func TestAnEditedPromptGetsTheNoteOnce(t *testing.T) {
	for _, keep := range []bool{true, false} {
		p := newNotesPlay(t, rejectedToFix)
		_, err := p.Break(t.Context(), "fix")
		must(t, err)
		p.decidesWithNote("start", false, "FIRST")
		s := p.reaches("start paused")
		text, err := p.Preview(t.Context(), s)
		must(t, err)
		if !keep {
			text = ""
		}
		_, err = p.Edit(t.Context(), s, "EDITED "+text)
		must(t, err)
		_, err = p.Continue(t.Context())
		must(t, err)
		p.reaches("start fix last done ok")
		p.heard("EDITED", 1, 0)
		p.heard("FIRST", 1, 0)
	}
}

func TestEveryBranchGetsTheNote(t *testing.T) {
	p := newNotesPlay(t, `
  start: { type: gate, on: { approve: done, reject: both } }
  both: { type: parallel, branches: [a, b], max: 1, next: last }
  a: { type: prompt, prompt: A. }
  b: { type: prompt, prompt: B. }
`)
	p.decidesWithNote("start", false, "FIRST")
	p.reaches("start both a b last done ok")
	p.heard("FIRST", 1, 1, 0)
}

func TestThisItemReadsNoEarlierItemsVisit(t *testing.T) {
	p := newPlay(t, `
name: items
entry: apps
defaults: { agent: claude, on_error: park }
nodes:
  apps: { type: each, items: [x], on: { item: name, done: done } }
  name: { type: command, cmd: echo outer, next: tasks }
  tasks: { type: each, items: [one, two], on: { item: test, done: apps } }
  test: { type: command, cmd: "test {{nodes.tasks.item}} = one", on: { exit_0: review, exit_non_zero: fix } }
  review: { type: command, cmd: echo seen, next: fix }
  fix: { type: prompt, prompt: "{{nodes.name.this_item.stdout}} <{{nodes.review.this_item.stdout?}}> {{nodes.review.stdout?}}", next: tasks }
  done: { type: stop }
`, engine.Reply{})
	p.reaches("apps name tasks test review fix tasks test fix tasks apps done ok")
	p.heard("outer <seen> seen", 1, 0)
	p.heard("outer <> seen", 0, 1)
}

func TestALabelIsRenderedAndKeepsAPlaceholderWithoutAValue(t *testing.T) {
	p := newPlay(t, `
name: label
entry: count
nodes:
  count: { type: command, cmd: echo 42, next: ship }
  ship: { type: gate, label: "Ship {{nodes.count.stdout}} {{nodes.count.json.x}}?", on: { approve: done, reject: count } }
  done: { type: stop }
`)
	needs, err := p.Needs(t.Context(), p.reaches("count ship gate"))
	must(t, err)
	if want := "Ship 42 {{nodes.count.json.x}}?"; needs[0].Text != want {
		t.Errorf("got %q, want %q", needs[0].Text, want)
	}
}
