package ui

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode"

	"github.com/loopdesk/loopdesk/engine"
)

func TestOutputIsScrolledSearchedAndCopied(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": `name: a
entry: a
nodes:
  a: { type: command, cmd: "seq -f 'row %g.' 500", terminal: true }
`}))
	u.presses("F5").sees("ended ok", "row 500.", "exit 0").presses("Shift-Up").seesNo("row 500.").sees("row 499.")
	u.presses("/").types("ROW 25").sees("row 26.", "wrapped round").seesUnderlined("row 25")
	u.presses("Enter").sees("row 251.").presses("Up").sees("row 26.")
	u.types("f").sees("no match").presses("Esc").seesNo("no match")
	u.presses("Ctrl-A").sees("Copied 500 lines.")
	if got := string(u.screen.GetClipboardData()); !strings.HasPrefix(got, "row 1.\nrow 2.\n") || !strings.HasSuffix(got, "row 500.\n") {
		t.Errorf("the terminal's clipboard holds %q", got)
	}
	u.presses("Tab").sees("▸ Prompt").seesNo("row 26.").presses("Alt-1", "Ctrl-V").sees("row 500.")
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestAFloodOfHostileOutputLeavesTheIDEWhole(t *testing.T) {
	noise := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	dir := folder(t, map[string]string{"noise": string(noise), "a.loop.yaml": `name: a
entry: a
nodes:
  a: { type: command, cmd: sh flood, terminal: true }
`, "flood": `await() { until [ -f "$1" ]; do sleep 0.02; done; }
echo first words
yes 'a line of the flood, as long as a line of a build log often is, or thereabouts' | head -c 64000000
head -c 70000000 /dev/zero | tr '\0' x
printf 'nee\033[1mdle\033[0m'
await noisy
echo; cat noise
printf '\n\033[0m\033]0;stolen title\007\033]52;c;c3RvbGVu\007\033[?1049l\033[2J\033c[red]kept[-] \344\270'
await whole
printf '\226界\n'
`})
	u := sitDown(t, dir)
	before := liveHeap()
	flat := func() {
		t.Helper()
		if now := liveHeap(); now > before+24<<20 {
			t.Errorf("the heap grew from %d to %d bytes", before, now)
		}
	}
	u.presses("F5").sees("▸ Output").presses("F1").sees("Open what needs you").presses("Esc").sees("xneedle")
	flat()
	must(t, os.WriteFile(filepath.Join(dir, "noisy"), nil, 0o600))
	u.sees("[red]kept[-]")
	must(t, os.WriteFile(filepath.Join(dir, "whole"), nil, 0o600))
	u.sees("[red]kept[-] 世界").seesRunEnd(engine.StatusOK)

	text, _ := u.screen.frame()
	if strings.Contains(text, "stolen") || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
		t.Errorf("an escape reached the screen: %q", text)
	}
	u.presses("/").types("xneedle").seesUnderlined("xneedle")
	flat()
	u.presses("Esc", "Home").sees("first words").presses("Ctrl-A").sees("more than 1 MiB")
	flat()
	if title, copied := u.screen.GetTitle(), u.screen.GetClipboardData(); strings.Contains(title, "stolen") || len(copied) > 0 {
		t.Errorf("the output set the title %q or the clipboard %q", title, copied)
	}
}
