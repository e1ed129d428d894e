package viewer

import (
	"strconv"
	"strings"
	"testing"
)

func TestPage(t *testing.T) {
	b, s := newBrowser(t), newScene(t)
	quoted := strconv.Quote(markup)
	b.open(s.URL(runID))
	b.await(`text("h1") === "<i>repair</i>" && text("#runs b") === "<i>repair</i>"`)
	b.await(`text(".node.active title") === "review" && all(".row").length === 5`)
	b.await(`text(".edge.taken text").split("|").sort().join() === "exit_0,exit_non_zero,next ×2"`)
	b.await(`text("#prompt") === "Review " + ` + quoted)

	s.print(t, markup+"\n10%\r99%\r\n\x1b[31mred\x1b[0m")
	b.await(`text("#output") === ` + quoted + ` + "\n99%\nred" && text("#output .ansi1") === "red"`)
	b.await(`window.ran === undefined && all("body script, body img, body i").length === 0`)

	s.print(t, strings.Repeat("flood ", 2<<20)+"last")
	b.await(`text("#output").endsWith("last") && text("#output").length <= 256 * 1024 && all("#skipped").length === 1`)

	b.click(".node[data-key=write]")
	b.await(`text("#tabs button") === "#1|#2" && text("#output") === "write is done"`)
	b.await(`text("#about").includes("1,200 tokens in, 34 out · $0.25")`)
	b.eval(`all(".row")[1].click()`)
	b.await(`text("#about .pill") === "exit 1" && text("#prompt").includes("touch tried")`)

	s.finish()
	b.await(`text("#head .pill") === "ok" && text("#runs .pill") === "ok" && all(".node.active").length === 0`)
	s.Close()
	b.await(`text("#problem").includes("has stopped") && text("h1") !== ""`)
	b.click(".node[data-key=review]")
	b.await(`text("#content").includes("has stopped") && text("#prompt").includes("has stopped")`)
}

const fanned = `name: fanned
entry: deps
nodes:
  deps: { type: each, items: ["<i>a</i>"], on: { item: both, done: judge } }
  both: { type: parallel, branches: [bad, slow], fail_fast: true, on: { default: deps } }
  bad: { type: command, cmd: echo oh; exit 3 }
  slow: { type: command, cmd: sleep 600 }
  judge: { type: command, cmd: "echo '{\"v\": \"poor\"}'", route: v, outcomes: { poor: lost } }
  lost: { type: stop, status: failed }
`

func TestPageOfListsAndBranches(t *testing.T) {
	b := viewRun(t, fanned)
	b.await(`text(".item") === "≡ 1/1 <i>a</i>" && text(".inset2") === "bad|slow" && all(".edge.branch").length === 2`)
	b.await(`text(".row .result").includes("exit 3|cancelled|done|poor") && text(".node.bad title") === "both|bad|lost"`)
	b.await(`text(".row .result").endsWith("|failed") && text("#about h2") === "judge"`)
	b.eval(`all(".row")[1].click()`)
	b.await(`text("#prompt").includes("exit 3") && text("#output").trim() === "oh"`)
}

const judged = `name: judged
entry: all
finally: tidy
outputs: { score: "<i>{{nodes.score.json.n}}</i> of 10" }
nodes:
  tidy: { type: command, cmd: "echo swept after {{status}}" }
  all: { type: parallel, branches: [docs, fast, slow], enough: 1, next: score }
  docs: { type: command, cmd: ls, when: run_id == "docs" }
  fast: { type: command, cmd: "true" }
  slow: { type: command, cmd: sleep 600 }
  score:
    type: command
    cmd: |
      test -e tried && echo '{"n": 9}' || { touch tried; echo '{}'; }
    schema: { type: object, required: [n], properties: { n: { type: integer } } }
    max_visits: 3
    next: good
  good: { type: if, test: nodes.score.json.n >= 8, then: done, else: lost }
  done: { type: stop }
  lost: { type: stop, status: failed }
`

func TestPageOfConditionsAndAnEnding(t *testing.T) {
	b := viewRun(t, judged)
	b.await(`text(".row .result").includes("skipped|exit 0|cancelled|missed schema|exit 0|then")`)
	b.await(`text(".output") === "= score <i>9</i> of 10" && text("#output").trim() === "swept after ok"`)
	b.await(`all(".node").every((node) => node.getBoundingClientRect().top <= all(".node[data-key=tidy]")[0].getBoundingClientRect().top)`)
	b.click(".node[data-key=good]")
	b.await(`text(".condition") === "test: nodes.score.json.n >= 8"`)
}

func TestPageOfMissingRun(t *testing.T) {
	b, s := newBrowser(t), newScene(t)
	b.open(s.URL("<img src=x>"))
	b.await(`text("#problem").includes('no run "<img src=x>"') && all("#runs a").length === 1 && all("img").length === 0`)
}

// Any kinds of node and any edges are drawn: cycles, edges to the node itself, nodes that no edge reaches.
func TestGraphOfAnyShape(t *testing.T) {
	b, s := newBrowser(t), newScene(t)
	b.open(s.URL(runID))
	b.await(`all(".node").length === 4`)
	b.eval(`import("/page/graph.js").then(({ drawGraph }) => {
		let seed = 1;
		const pick = (n) => (seed = seed * 48271 % 2147483647) % n;
		const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
		for (let size = 1; size <= 30; size++) {
			const nodes = Array.from({ length: size }, (_, i) => ({ id: "n" + i, kind: "other", tone: "active" }));
			const edges = Array.from({ length: pick(2 * size) }, () => ({ from: "n" + pick(size), to: "n" + pick(size), label: "on", taken: pick(3) }));
			drawGraph({ entry: "n0", nodes, edges }, "n0");
			const boxes = all(".node.active rect").map((rect) => rect.getBoundingClientRect());
			if (boxes.length !== size || boxes.some((a) => boxes.some((b) => a !== b && overlap(a, b)))) return "bad boxes at size " + size;
			if (all(".edge path").some((path) => !(path.getTotalLength() > 0))) return "bad edge at size " + size;
		}
		return "fine";
	}).catch(String).then((verdict) => { window.verdict = verdict; })`)
	b.await(`window.verdict !== undefined`)
	if verdict := b.eval("window.verdict"); verdict != `"fine"` {
		t.Error(verdict)
	}
}
