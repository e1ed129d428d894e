package ui

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

const workingLoop = `name: a
entry: work
nodes:
  work: { type: prompt, agent: claude, prompt: Mend it, terminal: true }
defaults: { live: false }
`

// atWorkingAgent starts a run whose agent prints nothing, and ends once the file "done" exists.
// The function that it returns adds entries to the visit's transcript.
func atWorkingAgent(t testing.TB, width, height int) (*user, func(...engine.TranscriptEntry)) {
	t.Helper()
	bin := folder(t, map[string]string{"claude": `#!/bin/sh
cat >> prompts
until [ -f done ]; do sleep 0.02; done
echo '{"type":"result","session_id":"s-7","result":"ok"}'
`})
	for _, name := range []string{"sh", "cat", "sleep"} {
		must(t, os.Symlink("/bin/"+name, filepath.Join(bin, name)))
	}
	t.Setenv("PATH", bin)
	u := sitDownWith(t, Options{Path: folder(t, map[string]string{"a.loop.yaml": workingLoop})}, width, height)
	u.presses("F5").sees("▸ Output").until("the agent", func() bool { return u.prompts() != "" })
	r, s := u.latestRun()
	return u, func(entries ...engine.TranscriptEntry) {
		file, err := os.OpenFile(strings.TrimSuffix(r.LogPath(s.Visits[0]), "log")+"transcript", os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
		must(t, err)
		for _, e := range entries {
			e.At = cmp.Or(e.At, time.Now())
			must(t, json.NewEncoder(file).Encode(e))
		}
		must(t, file.Close())
	}
}

func (u *user) prompts() string {
	text, _ := os.ReadFile(filepath.Join(u.dir, "prompts"))
	return string(text)
}

func toolCalls(count int) (entries []engine.TranscriptEntry) {
	for i := range count {
		entries = append(entries, engine.TranscriptEntry{
			ID: fmt.Sprint("call", i), Kind: engine.EntryTool, State: engine.StateOK, Tool: "Read",
			Summary: fmt.Sprintf("file%d.go", i), Output: fmt.Sprintf("first\nhidden %d.\n", i) + strings.Repeat("more of the file\n", 50),
		})
	}
	return entries
}

func TestATranscriptShowsTheTurnAsItHappens(t *testing.T) {
	u, write := atWorkingAgent(t, 160, 70)
	u.seesNo("Transcript")
	began := time.Now()
	write(
		engine.TranscriptEntry{Kind: engine.EntryText, Text: "I will **test** [red]it\x1b]0;stolen\a"},
		engine.TranscriptEntry{ID: "1", Kind: engine.EntryTool, State: engine.StateRunning, At: began, Tool: "Bash", Summary: "go test", Input: "go test -count 1"},
		engine.TranscriptEntry{Kind: "usage", Usage: engine.Usage{InputTokens: 12000, CostUSD: 0.25}},
	)
	u.sees("▸ Transcript", "● I will test [red]it␛]0;stolen", "▶ Bash go test", "12k tok $0.25", "12k tokens · $0.25")
	write(engine.TranscriptEntry{ID: "1", State: engine.StateFailed, Ended: began.Add(1500 * time.Millisecond), Output: "\x1b[31mFAIL\x1b[0m pkg\nwant 3\n"})
	u.sees("✗ Bash go test", "failed 1.5s", "└ FAIL pkg +1 line").seesNo("want 3")
	u.presses("Enter").sees("go test -count 1", "want 3").presses("Ctrl-C").sees("Copied 4 lines.").presses("Enter").seesNo("want 3")
	write(
		engine.TranscriptEntry{Kind: engine.EntryAttempt},
		engine.TranscriptEntry{ID: "1", Kind: engine.EntryTool, State: engine.StateOK, Tool: "Edit", Summary: "sum.go", Parent: "task",
			Diff: "--- a/sum.go\n+++ b/sum.go\n@@ -1 +1 @@\n-return 2\n+return 3\n"},
	)
	u.sees("New attempt").clicks("│ ✓ Edit sum.go").sees("return 2", "return 3")
	u.presses("Tab").sees("▸ Output").presses("Tab", "Tab", "Tab").sees("▸ Transcript")
}

func TestATranscriptIsFollowedScrolledSearchedAndCopied(t *testing.T) {
	u, write := atWorkingAgent(t, 80, 24)
	write(toolCalls(200)...)
	u.sees("file199.go").presses("PgUp").seesNo("file199.go")
	write(engine.TranscriptEntry{Kind: engine.EntryText, Text: "All read."})
	u.presses("Home").sees("file0.go", "End follows").presses("End").sees("All read.")
	u.presses("/").types("HIDDEN 7").sees("wrapped round").types("7.").seesUnderlined("hidden 77.")
	u.types("x").sees("no match").presses("Esc", "End").sees("All read.")
	u.presses("[", "Enter").sees("hidden 198.").presses("Ctrl-A").sees("Copied 10601 lines.")
}

func TestAMessageIsQueuedAndThenDelivered(t *testing.T) {
	u, _ := atWorkingAgent(t, 140, 42)
	u.presses("m").sees("Message to the agent").types("keep f/j").presses("Ctrl-J").types("and k").presses("Esc").sees("› keep f/j", "m Message")
	u.presses("m").types("!").presses("Enter").sees("◷ queued keep f/j and k!")
	must(t, os.WriteFile(filepath.Join(u.dir, "done"), nil, 0o600))
	u.sees("✓ delivered keep f/j").seesRunEnd(engine.StatusOK)
	if got := u.prompts(); !strings.Contains(got, "keep f/j\nand k!") {
		t.Errorf("the agent was sent %q", got)
	}
	u.types("too late").presses("Enter").sees("not sent", "› too late")
}

func TestAMessageIsSentNow(t *testing.T) {
	u, _ := atWorkingAgent(t, 140, 42)
	u.presses("m").types("stop").presses("Ctrl-T").until("the message", func() bool {
		_, s := u.latestRun()
		return len(s.Messages) == 1 && s.Messages[0].Now && s.Messages[0].Text == "stop"
	})
}

// BenchmarkOpenTranscript measures from the key that selects a visit of 10,000 tool calls to the frame with the last one.
func BenchmarkOpenTranscript(b *testing.B) {
	u, write := atWorkingAgent(b, 140, 42)
	before := liveHeap()
	write(toolCalls(10_000)...)
	u.sees("file9999.go").presses("m").types("hello").presses("Enter").sees("◷ queued").presses("Esc")
	for b.Loop() {
		b.StopTimer()
		u.presses("Down").seesNo("file9999.go")
		b.StartTimer()
		u.presses("Up").sees("file9999.go")
	}
	b.ReportMetric((float64(liveHeap())-float64(before))/1e6, "MB-kept")
}
