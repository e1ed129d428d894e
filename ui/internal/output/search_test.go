package output

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

func TestSeekingVisitsEveryMatchInBothDirections(t *testing.T) {
	forms := []string{"néedle", "NÉEDLE", "né\x1b[1;31med\x1b[0mle", "n\x1b]0;t\aéedle"}
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 1))
		var text strings.Builder
		count := 1 + random.IntN(8)
		for range count {
			text.WriteString(strings.Repeat("a short line\n", random.IntN(3)*900))
			text.WriteString("néedle\rwritten over\n\x1b]0;néedle\a\nnée\ndle\n")
			if random.IntN(2) == 0 { // across the cut in a long line
				text.WriteString(strings.Repeat("x", 3*blockSize-text.Len()%blockSize-random.IntN(7)))
			}
			text.WriteString(forms[random.IntN(len(forms))] + strings.Repeat("y", random.IntN(2)*2*blockSize) + "\n")
		}
		s := searcher{log: newLog(strings.NewReader(text.String()), int64(text.Len())), query: appendLower(nil, "Néedle")}
		var forward, backward []textPos
		for at, how := s.find(t.Context(), textPos{}, false); how == Found; at, how = s.find(t.Context(), textPos{at.offset, at.index + 1}, false) {
			forward = append(forward, at)
		}
		for at, how := s.find(t.Context(), textPos{}, true); how == Found || how == Wrapped && backward == nil; at, how = s.find(t.Context(), at, true) {
			backward = append(backward, at)
		}
		slices.Reverse(backward)
		if len(forward) != count || !slices.Equal(forward, backward) {
			t.Errorf("seed %d: want %d matches, got %v forward and %v backward", seed, count, forward, backward)
		}
	}
}

func TestACancelledSearchReadsNoFurther(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := searcher{log: newLog(&endless{pattern: "a line\n"}, 1<<50), query: []byte("absent")}
	if _, how := s.find(ctx, textPos{}, false); how != NotFound {
		t.Errorf("the outcome is %v", how)
	}
}

func (p *pane) marked() (text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range slices.Concat(p.shown.rows...) {
		text += []string{"", c.text, strings.ToUpper(c.text)}[c.match]
	}
	return text
}

func TestFindShowsAndMarksMatches(t *testing.T) {
	const hint = "             ↓ End"
	p := open(t)
	p.write("1\n2\nf\x1b[31mox fox\n3\n4\n5\na fox\n6\n7\n8\n9\n")
	p.shows("7|8|9")
	p.Find("FOX")
	p.shows("2|fox fox|3" + hint)
	if got := p.marked(); got != "FOXfox" || p.Outcome() != Wrapped {
		t.Errorf("marked %q with outcome %v", got, p.Outcome())
	}
	p.NextMatch(true)
	p.shows("5|a fox|6" + hint)
	p.NextMatch(false)
	p.shows("2|fox fox|3" + hint)
}

func TestCopy(t *testing.T) {
	p := open(t)
	copies := func(e Excerpt, want string) {
		t.Helper()
		if got, err := e.Text(t.Context()); got != want || err != nil {
			t.Errorf("copied %q, %v; want %q", got, err, want)
		}
	}
	mouse := func(action tview.MouseAction, x, y int) {
		p.MouseHandler()(action, tcell.NewEventMouse(x, y, tcell.Button1, 0), func(tview.Primitive) {})
	}
	p.write("1%\r9%\xff\n\n\x1b[32m世界\x1b[0m\tb\x1b]52;c;eA==\a\na line that is wrapped\n")
	p.shows("世界    b|a line that is|wrapped")
	copies(p.All(), "9%�\n\n世界\tb\na line that is wrapped\n")
	copies(p.SelectedOrVisible(), "世界\tb\na line that is wrapped")
	mouse(tview.MouseLeftDown, 3, 2)
	mouse(tview.MouseMove, 3, 0)
	mouse(tview.MouseLeftUp, 3, 0)
	p.write("more\n")
	p.shows("a line that is|wrapped|more")
	copies(p.SelectedOrVisible(), "界\tb\na line that is wrap")
	p.write(strings.Repeat("z", maxCopyBytes))
	if _, err := p.All().Text(t.Context()); !strings.Contains(fmt.Sprint(err), "more than 1 MiB") {
		t.Errorf("a copy past the limit gave %v", err)
	}
}

func BenchmarkSearch(b *testing.B) {
	const size = 64 << 20
	b.SetBytes(size)
	text := strings.Repeat("\x1b[32mok\x1b[0m a line of a test that has passed, and what it took\n", size/50)
	for b.Loop() {
		(&searcher{log: newLog(strings.NewReader(text), size), query: []byte("absent")}).find(b.Context(), textPos{}, false)
	}
}
