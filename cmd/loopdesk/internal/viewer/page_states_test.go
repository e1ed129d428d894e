package viewer

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

const gated = `name: gated
entry: build
nodes:
  build: { type: command, cmd: sleep 0.05; echo built, next: ship }
  ship: { type: gate, label: "Ship <b>it</b>?", on: { approve: deploy, reject: build } }
  deploy: { type: command, cmd: sleep 0.05, terminal: true }
`

const asking = `name: asking
entry: plan
artifacts: { plan: { file: plan.md } }
questions: { file: "Q-{n}.md" }
nodes:
  plan: { type: prompt, agent: claude, writes: plan, outcomes: { ok: done, asks: { ask: plan } } }
  done: { type: stop }
`

const parking = `name: parking
entry: both
nodes:
  both: { type: parallel, branches: [bad, slow], fail_fast: true, on: { exit_0: done, exit_non_zero: park } }
  bad: { type: command, cmd: echo oh; exit 3 }
  slow: { type: command, cmd: sleep 600 }
  done: { type: stop }
`

const brief = "name: brief\nentry: a\nnodes:\n  a: { type: command, cmd: echo hi, terminal: true }\n"

func TestPageSaysWhatARunWaitsFor(t *testing.T) {
	p := newProject(t)
	p.run("gate", gated)
	p.run("park", parking)
	p.drive(p.start(brief, engine.StartOptions{ID: "pause", Paused: true}))
	p.agentDoes(func(req engine.Request) engine.Reply {
		must(t, os.WriteFile(req.Document, []byte("---\nstatus: asks\n---\n"), 0o600))
		must(t, os.WriteFile(filepath.Join(filepath.Dir(req.Document), "Q-1.md"), []byte("Which colour?\n\nA. Red\nB. Blue\n"), 0o600))
		return engine.Reply{}
	})
	p.run("question", asking)

	b := p.view("gate")
	b.await(`text("#needs").includes("Ship <b>it</b>?") && text("#needs code").includes("loopdesk") && text("#reason").includes("Next: decide")`)
	b.await(`text("#output").trim() === "built"`)
	b.click(".node[data-key=ship]")
	b.awaitRequests("/api/runs/gate")
	b.expect(`one("#input").hidden && one("#content").hidden && asked("/visits/").length === 0`)

	b.click("#runs [data-key=park]")
	b.await(`text("#head .pill") === "parked" && text("#reason").includes("Next: mend") && all("#needs code").length > 0`)
	b.await(`text("#about h2") === "bad" && text("#output").trim() === "oh"`)

	b.click("#runs [data-key=pause]")
	b.await(`text("#head .pill") === "paused" && text("#reason").includes("Next: continue")`)

	b.click("#runs [data-key=question]")
	b.await(`text("#needs").includes("Which colour?") && text("#reason").includes("Next: answer")`)
}

func TestPageInManyWindows(t *testing.T) {
	p := newProject(t)
	r := p.run("gate", gated)
	var windows []*browser
	for range 3 { // With two connections each, they would use up the six that a browser has.
		b := p.view("gate")
		b.await(`!document.hidden && text("#head .pill") === "gate" && text("#output").trim() === "built"`)
		windows = append(windows, b)
	}
	_, err := r.Abort(t.Context())
	must(t, err)
	for _, b := range windows {
		b.await(`text("#head .pill") === "aborted"`)
	}
}

func TestPageOfARunThatWasStoppedOrKilled(t *testing.T) {
	p := newProject(t)
	r := p.start("name: slow\nentry: a\nnodes:\n  a: { type: command, cmd: echo begun; sleep 600, terminal: true }\n", engine.StartOptions{ID: "a"})
	interrupt := p.driveInBackground(r)
	b := p.view("a")
	b.await(`text("#head .pill") === "running" && text("#output").trim() === "begun"`)

	// A copy of a run under way is what a kill leaves: an open visit and no driver.
	must(t, os.CopyFS(filepath.Join(filepath.Dir(r.Dir()), "killed"), os.DirFS(r.Dir())))
	interrupt()
	b.await(`text("#head .pill") === "interrupted" && text("#needs code").includes("resume") && /\d(ms|s) /.test(text("#facts"))`)
	b.click("#runs [data-key=killed]")
	b.await(`text("#reason").includes("went away") && text("#facts").includes("time unknown") && !/\dms/.test(text(".row, #head"))`)
}

func TestPageOfAnUnreadableRun(t *testing.T) {
	p := newProject(t)
	p.run("good", brief)
	p.write(engine.DefaultRunsDir+"/bad/events.ndjson", "junk\nmore junk\n")
	b := p.view("")
	b.await(`text("#runs .pill") === "ok|unreadable" && text("h1") === "brief"`)
	b.click("#runs [data-key=bad]")
	b.await(`text("#problem") !== "" && one("#panes").hidden && text("h1") === ""`)
	b.click("#runs [data-key=good]")
	b.await(`one("#problem").hidden && text("#output").trim() === "hi"`)
}

func TestPageOfALimitWaitAndASupervisor(t *testing.T) {
	p := newProject(t)
	p.agentSays(
		engine.Reply{Exit: 1, Text: "429 Too Many Requests"},
		engine.Reply{Exit: 1, Text: "broken"},
		engine.Reply{Text: `{"action":"jump","reason":"it is <b>flaky</b>","next_node":"done"}`},
	)
	r := p.start(`name: watched
entry: a
rate_limit: { default_wait_minutes: 90 }
supervisor: { agent: claude }
nodes:
  a: { type: prompt, agent: claude, prompt: hi, on: { exit_0: done } }
  done: { type: stop }
`, engine.StartOptions{ID: "a"})
	p.driveInBackground(r)
	b := p.view("a")
	b.await(`text("#about .pill").startsWith("retry in 1h") && text(".notice.wait").includes("429") && text("#reason").includes("Waiting until")`)
	_, err := r.Wake(t.Context())
	must(t, err)
	b.await(`text(".notice.supervisor").includes("it is <b>flaky</b>") && text(".edge.taken text").includes("supervisor")`)
}

func TestPageOfChildren(t *testing.T) {
	p := newProject(t)
	p.write("part.loop.yaml", `name: part
entry: work
inputs: { required: [word] }
nodes:
  work: { type: command, cmd: "echo {{inputs.word}}; test {{inputs.word}} != two", terminal: true }
`)
	p.run("top", `name: top
entry: many
nodes:
  many: { type: subloop, loop: part.loop.yaml, items: [one, two, three], with: { word: "{{nodes.many.item}}" }, terminal: true }
`)
	b := p.view("")
	b.await(`text("#children .pill") === "ok|failed|ok" && text(".row.child .result") === "ok|failed|ok" && all("#runs .child").length === 3`)
	b.await(`text("#failures h2") === "1 of 3 items failed"`)
	b.click("#failures button")
	b.await(`text("h1") === "part" && text("#output").trim() === "two" && text("#head a") === "top"`)
	b.click("#head a")
	b.await(`text("h1") === "top"`)
}

func TestPageLeadsToFailedItems(t *testing.T) {
	p := newProject(t)
	items := make([]string, 260)
	for i := range items {
		items[i] = strconv.Itoa(i + 1)
	}
	seen := map[string]bool{}
	p.agentDoes(func(req engine.Request) engine.Reply {
		isRetry := seen[req.Prompt]
		seen[req.Prompt] = true
		if req.Prompt == "2" || req.Prompt == "3" || req.Prompt == "200" || req.Prompt == "4" && !isRetry {
			return engine.Reply{Exit: 1, Text: "no luck with " + req.Prompt}
		}
		return engine.Reply{}
	})
	p.run("list", fmt.Sprintf(`name: list
entry: each
nodes:
  each: { type: each, items: [%s], on: { item: work, done: done } }
  work: { type: prompt, agent: claude, prompt: "{{nodes.each.item}}", max_visits: 2, visits_per: each, on_cap: each, on: { exit_0: each, exit_non_zero: work } }
  done: { type: stop }
`, strings.Join(items, ", ")))
	b := p.view("list")
	b.await(`text("#failures h2") === "3 of 260 items failed" && text(".node[data-key=work] .caption").endsWith("7 failed")`)
	b.await(`all(".row.bad").length === 7 && all("#waterfall .gap").length > 0 && text("#about h2") === "work"`)
	b.click("#failures button")
	b.await(`text("#output").trim() === "no luck with 2" && inSight(".row[aria-pressed=true]") && inSight("#tabs [aria-pressed=true]")`)
	b.expect(`getComputedStyle(one("#tabs .bad"), "::before").content.includes("✗")`)
	b.click("#only-failures")
	b.await(`all(".row").length === 7`)

	b.open(p.URL("list") + "&node=work&visit=23")
	b.await(`inSight(".row[data-key='23']") && inSight("#tabs [data-key='23']")`)
	b.click("#waterfall .gap")
	b.await(`all("#waterfall .gap").length === 0`)
}
