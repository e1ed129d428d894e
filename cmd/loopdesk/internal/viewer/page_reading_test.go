package viewer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func TestAddressKeepsWhatIsShown(t *testing.T) {
	p := newProject(t)
	p.run("first", brief)
	p.run("second", fanned)
	b := p.view("")
	b.await(`location.search === "?run=second"`)
	b.click("#runs [data-key=first]")
	b.await(`text("h1") === "brief"`)
	p.run("third", gated)
	b.await(`all("#runs a").length === 3`)
	b.eval("history.back()")
	b.await(`text("h1") === "fanned"`)

	b.click(".node[data-key=bad]")
	b.await(`location.search === "?run=second&node=bad&visit=3"`)
	b.click(".node[data-key=judge]")
	b.await(`text("#about h2") === "judge"`)
	b.eval("history.back()")
	b.await(`text("#about h2") === "bad" && text("#output").trim() === "oh"`)

	b.open(p.URL("second") + "&node=bad&visit=999")
	b.await(`text("#about").includes("no visit 999 of bad") && one("#content").hidden`)
}

func TestListOfRunsKeepsItsPlace(t *testing.T) {
	p := newProject(t)
	for i := range 12 {
		p.start(brief, engine.StartOptions{ID: fmt.Sprint("r", i)})
	}
	b := newBrowser(t)
	b.resize(1400, 500)
	b.open(p.URL("r0"))
	b.await(`inSight("#runs [data-key=r0]") && (window.place = one("#runs").scrollTop) > 0`)
	b.click("#runs [data-key=r2]")
	b.await(`text("#head").includes("r2") && one("#runs").scrollTop === window.place`)
}

func TestLiveRunLeavesTheReaderAlone(t *testing.T) {
	b, s := newBrowser(t), newScene(t)
	b.open(s.URL(runID))
	s.print(t, strings.Repeat("\x1b[32mearly\x1b[0m\n", 100))
	b.await(`all("#output .ansi2").length === 100`)
	b.resize(1400, 700) // A pane that shrinks has not been scrolled back.
	s.print(t, "still following\n")
	b.await(`text("#output").endsWith("still following\n")`)

	b.eval(`one("#content").scrollTop = 500; window.before = text("#output")`)
	s.print(t, strings.Repeat("later\n", 100))
	b.await(`all("#paused").length === 1`)
	b.expect(`one("#content").scrollTop === 500 && text("#output") === window.before`)
	b.click("#paused button")
	b.await(`text("#output").endsWith("later\n") && all("#paused").length === 0`)

	b.eval(`getSelection().selectAllChildren(one("#output .ansi2"))`)
	s.print(t, "latest\n")
	b.await(`all("#paused").length === 1 && getSelection().toString() === "early"`)
	b.eval(`getSelection().selectAllChildren(one("h1"))`)
	b.await(`text("#output").endsWith("latest\n")`)
	s.finish()
	b.await(`text("#head .pill") === "ok" && getSelection().toString() === "<i>repair</i>"`)
}

func TestStylesOfALongOutput(t *testing.T) {
	b, s := newBrowser(t), newScene(t)
	s.print(t, strings.Repeat("\x1b[1m\x1b[32m\x1b[41mloud\x1b[0m\n", 2100)+"\x1b[38;5;196mred\x1b[38:2::0:0:255mblue")
	b.open(s.URL(runID))
	b.await(`all("#output .ansi2.bold.ground1").length === 1999 && text("#output .own-text") === "red|blue"`)
	b.expect(`getComputedStyle(one("#output .bold")).fontWeight === "700"`)
	b.expect(`getComputedStyle(one("#output .ground1")).backgroundColor !== "rgba(0, 0, 0, 0)"`)
	b.expect(`new Set(all("#output .own-text").map((piece) => getComputedStyle(piece).color)).size === 2`)
}

// rounds visits "again" 40 times, and then waits in "hold" and in "last" until a file of that name is there.
const rounds = `name: rounds
entry: again
nodes:
  again: { type: prompt, agent: claude, prompt: hi, max_visits: 40, on_cap: hold, next: again }
  hold: { type: command, cmd: "echo holding; until test -e hold; do sleep 0.05; done", next: b }
  b: { type: command, cmd: "true", next: c }
  c: { type: command, cmd: "true", next: d }
  d: { type: command, cmd: "true", next: last }
  last: { type: command, cmd: "echo the last; sleep 600", terminal: true }
`

func viewRounds(t *testing.T, width, height int) (*project, *browser) {
	t.Helper()
	p, b := newProject(t), newBrowser(t)
	p.agentSays(engine.Reply{Text: "once more"})
	p.driveInBackground(p.start(rounds, engine.StartOptions{ID: "a"}))
	b.resize(width, height)
	b.open(p.URL("a"))
	b.await(`text("#output").trim() === "holding"`)
	return p, b
}

func TestTabsAndKeys(t *testing.T) {
	p, b := viewRounds(t, 1400, 600)
	b.eval(`one(".node[data-key=again]").focus(); window.place = one("#graph").scrollTop`)
	b.press(" ")
	b.await(`text("#output").trim() === "once more"`)
	b.expect(`one("#graph").scrollTop === window.place && scrollY === 0`)
	b.press("ArrowDown")
	b.expect(`document.activeElement.dataset.key === "hold"`)
	for presses := 0; b.eval(`document.activeElement.id`) != `"content"`; presses++ {
		if presses == 6 {
			t.Fatal("the output is more than six presses of Tab from a node")
		}
		b.press("Tab")
	}

	b.expect(`one("#tabs").scrollLeft > 100`)
	b.eval(`one("#tabs").scrollLeft = 50`)
	p.write("hold", "")
	b.await(`text(".node.active title") === "last"`)
	b.expect(`one("#tabs").scrollLeft === 50 && document.activeElement.id === "content"`)
}

func TestNarrowWindow(t *testing.T) {
	p, b := viewRounds(t, 390, 844)
	b.eval(`one("#detail").scrollIntoView(); window.place = box("#detail").top`)
	p.write("hold", "")
	b.await(`text("#output").trim() === "the last"`)
	b.expect(`Math.abs(box("#detail").top - window.place) < 2 && document.documentElement.scrollWidth <= 390`)
	b.eval("scrollTo(0, 0)")
	b.click(".node[data-key=hold]")
	b.await(`text("#output").trim() === "holding" && inSight("#output")`)
}

func TestZoomAndDownload(t *testing.T) {
	p := newProject(t)
	p.run("a", gated)
	b := p.view("a")
	b.await(`one("#whole-log").download === "a-1-build.log" && (window.width = box("svg").width) > 0`)
	b.click("[aria-label='Zoom into the graph']")
	b.await(`Math.abs(box("svg").width / window.width - 1.25) < 0.01`)
	b.eval(`window.width = parseFloat(one(".bar").style.width)`)
	b.click("[aria-label='Zoom into the waterfall']")
	b.await(`parseFloat(one(".bar").style.width) > 1.9 * window.width`)
}

func TestANightAtAGateDoesNotFlattenTheWaterfall(t *testing.T) {
	b := viewRun(t, brief)
	b.await(`text("#output").trim() === "hi"`)
	b.eval(`import("/page/waterfall.js").then(({ drawWaterfall }) => {
		const at = (minutes) => new Date(minutes * 60000).toISOString();
		const visit = (index, from, to, launches) => ({ index, node: "n", tone: "good", started: at(from), ended: at(to), launches, usage: {} });
		const visits = [visit(1, 0, 1, true), visit(2, 1, 601, false), visit(3, 601, 603, true)];
		drawWaterfall({ nodes: [], notices: [], visits });
		window.widths = all(".bar").map((bar) => parseFloat(bar.style.width));
	})`)
	b.await(`widths[0] > 25 && widths[1] < 20 && Math.abs(widths[2] - 2 * widths[0]) < 0.1`)
}

// lowestContrast gives the lowest contrast between a pill's text and its background, by the formula of WCAG 2.
const lowestContrast = `
const canvas = new OffscreenCanvas(1, 1).getContext("2d");
const luminance = (colour) => {
	canvas.fillStyle = colour;
	canvas.fillRect(0, 0, 1, 1);
	const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
	const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((c) => linear(c / 255));
	return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
};
Math.min(...["good", "bad", "active", "waiting", "stopped"].map((tone) => {
	one("#facts").className = tone;
	const { color, backgroundColor } = getComputedStyle(one("#facts .pill"));
	const ratio = luminance(color) / luminance(backgroundColor);
	return Math.max(ratio, 1 / ratio);
}))`

func TestPillsCanBeRead(t *testing.T) {
	b := viewRun(t, brief)
	b.await(`all("#facts .pill").length === 1`)
	for _, scheme := range []string{"light", "dark"} {
		b.call("Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": scheme}}})
		b.expect(lowestContrast + " >= 4.5")
	}
}
