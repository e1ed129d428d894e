package viewer

import (
	"strconv"
	"strings"
	"testing"
)

func TestPage(t *testing.T) {
	b, s := newBrowser(t), newScene(t)
	quoted := strconv.Quote(markup)
	b.call("Page.navigate", object{"url": s.URL(runID)})
	b.await(`text("h1") === "<i>repair</i>" && text("#runs b") === "<i>repair</i>"`)
	b.await(`text(".node.active title") === "review" && all(".row").length === 5`)
	b.await(`text(".edge.taken text").split("|").sort().join() === "exit_0,exit_non_zero,next ×2"`)
	b.await(`text("#prompt") === "Review " + ` + quoted)

	s.print(t, markup+"\n10%\r99%\r\n\x1b[31mred\x1b[0m")
	b.await(`text("#output") === ` + quoted + ` + "\n99%\nred" && text("#output .ansi1") === "red"`)
	b.await(`window.ran === undefined && all("body script, body img, body i").length === 0`)

	s.print(t, strings.Repeat("flood ", 2<<20)+"last")
	b.await(`text("#output").endsWith("last") && text("#output").length <= 256 * 1024 && text("#skipped") !== ""`)

	b.eval(`all(".node[data-key=write]")[0].dispatchEvent(new Event("click"))`)
	b.await(`text(".tabs button") === "#1|#2" && text("#output") === "write is done"`)
	b.await(`text("#about").includes("1,200 tokens in, 34 out · $0.25")`)
	b.eval(`all(".row")[1].click()`)
	b.await(`text("#about .pill") === "exit 1" && text("#prompt").includes("touch tried")`)

	s.finish()
	b.await(`text("#head .pill") === "ok" && text("#runs .pill") === "ok" && all(".node.active").length === 0`)
	s.Close()
	b.await(`text("#problem").includes("has stopped") && text("h1") !== ""`)
}

func TestPageOfMissingRun(t *testing.T) {
	b, s := newBrowser(t), newScene(t)
	b.call("Page.navigate", object{"url": s.URL("<img src=x>")})
	b.await(`text("#problem").includes('no run "<img src=x>"') && all("#runs a").length === 1 && all("img").length === 0`)
}
