package ui

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
)

// pastes sends a bracketed paste.
func (u *user) pastes(text string) *user {
	u.t.Helper()
	u.send(tcell.NewEventPaste(true))
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			u.presses("Enter")
		}
		u.types(line)
	}
	u.send(tcell.NewEventPaste(false))
	return u
}

func (u *user) goesToLine(place string) *user {
	u.t.Helper()
	return u.presses("Ctrl-G").sees("line:column").types(place).presses("Enter").seesNo("line:column")
}

func TestLinesAreDuplicatedMovedAndCut(t *testing.T) {
	u := sitDownToEdit(t, "one\r\n    日本\r\nthree\r\n").opensBrief()
	u.presses("Alt-y", "Alt-Down", "Ctrl-S").findsOnDisk("brief.md", "one\r\n    日本\r\none\r\nthree\r\n")
	u.presses("Ctrl-X", "Up", "Home", "Backspace", "Ctrl-V", "Ctrl-S").findsOnDisk("brief.md", "one\r\none\r\n  日本\r\nthree\r\n")
}

func TestAPastedNodeJoinsTheOthers(t *testing.T) {
	u := sitDownToEdit(t, "Hello\n").goesToLine("8:7").pastes("lint:\n  type: command\n  cmd: make lint\n  next: done\n")
	want := strings.Replace(briefed, "  done:", "  lint:\n    type: command\n    cmd: make lint\n    next: done\n  done:", 1)
	u.presses("Ctrl-S").findsOnDisk("a.loop.yaml", want).presses("Ctrl-Z", "Ctrl-S").findsOnDisk("a.loop.yaml", briefed)
}

func TestFindAndReplaceWithARegularExpression(t *testing.T) {
	u := sitDownToEdit(t, "a=1\n日=22\n").opensBrief().presses("Ctrl-R", "Alt-r").sees("Alt-r Regex")
	u.types("(.").sees("bad pattern", "missing closing ): (.").types(`)=(\d+)`).sees("1 of 2").seesNo("missing closing")
	u.presses("Tab").types("$3").sees("the pattern has no group 3").presses("Alt-a", "Enter", "Backspace").types("2:$1")
	u.presses("Enter").sees("1:a", "1 of 1").presses("Alt-a").sees("22:日", "replaced 1")
	u.presses("Tab").types("$").sees("of 2").presses("Alt-l").sees("2 cursors").types(";")
	u.presses("Ctrl-S").findsOnDisk("brief.md", "1:a;\n22:日;\n")
}

func TestSeveralCursors(t *testing.T) {
	u := sitDownToEdit(t, "cat one\ncat two\nscatter cat\n").opensBrief()
	u.presses("Ctrl-D", "Ctrl-D").sees("2 cursors").presses("Alt-l").sees("3 cursors").types("dog")
	u.presses("Ctrl-S").findsOnDisk("brief.md", "dog one\ndog two\nscatter dog\n")
	u.presses("Ctrl-Z").sees("cat one", "scatter cat", "3 cursors").presses("Esc").seesNo("3 cursors").sees("▸brief.md")
	u.presses("Ctrl-Home", "Ctrl-Down", "Down", "End").sees("2 cursors")
	x, y := u.sees("cat one").placeOf("cat one")
	u.send(tcell.NewEventMouse(x+3, y, tcell.Button1, tcell.ModAlt))
	u.send(tcell.NewEventMouse(x+3, y, tcell.ButtonNone, tcell.ModAlt))
	u.sees("3 cursors").presses("Backspace").pastes("1\n2\n3").presses("Ctrl-S").findsOnDisk("brief.md", "ca1 one\ncat tw2\nscatter ca3\n")
}

func TestSeveralCursorsInALoopOpenNoCompletion(t *testing.T) {
	u := sitDownToEdit(t, "Hello\n").goesToLine("10:12").presses("Alt-l").sees("2 cursors").types("a").presses("Tab", "Ctrl-S")
	u.findsOnDisk("a.loop.yaml", strings.ReplaceAll(briefed, "done", "a  "))
}

func TestAPromptInALoopWraps(t *testing.T) {
	long := strings.Replace(briefed, "prompt_file: brief.md", "prompt: "+strings.Repeat("word ", 60)+"finis", 1)
	sitDownAgain(t, folder(t, map[string]string{"a.loop.yaml": long})).sees("finis").presses("Alt-z").seesNo("finis")
}

// BenchmarkTargetKeyToFrameWithManyCursors types, erases and moves at 25 keys a second, with a cursor in each of 200 nodes.
func BenchmarkTargetKeyToFrameWithManyCursors(b *testing.B) {
	u := sitDown(b, folder(b, map[string]string{"a.loop.yaml": longLoop(2000, "true")})).sees("□ ")
	u.goesToLine("11:26").presses("Alt-l").sees("200 cursors").presses("End").sees(" 11:30 ")
	keys := []struct {
		name         string
		line, column int
	}{{"x", 11, 31}, {"Enter", 12, 7}, {"Backspace", 12, 5}, {"Ctrl-Z", 12, 7}, {"Ctrl-Z", 11, 31}, {"Backspace", 11, 30}, {"Down", 12, 18}, {"Up", 11, 30}}
	var times []time.Duration
	pace := time.NewTicker(40 * time.Millisecond)
	defer pace.Stop()
	for range 60 {
		for _, key := range keys {
			<-pace.C
			times = append(times, u.took(func() { u.presses(key.name) }, having(fmt.Sprintf(" %d:%d · 200 cursors", key.line, key.column))))
		}
	}
	b.ReportMetric(percentile(times, 50), "median-ms")
	b.ReportMetric(percentile(times, 99), "p99-ms")
}
