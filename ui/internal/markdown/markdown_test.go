package markdown

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func golden(t *testing.T, name, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile("testdata/"+name, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if want := read(t, name); got != want {
		t.Errorf("%s differs; got:\n%s\nwant:\n%s", name, got, want)
	}
}

func read(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func textOf(rows []widget.Row) string {
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(strings.TrimRight(plain(row), " ") + "\n")
	}
	return text.String()
}

func TestRender(t *testing.T) {
	for _, width := range []int{30, 58} {
		golden(t, fmt.Sprintf("plan.%d.golden", width), textOf(Render(read(t, "plan.md"), width)))
	}
}

// randomDocument mixes Markdown's marks with words, each of which occurs once.
func randomDocument(seed int) (text string, words []string) {
	marks := rapid.SampledFrom([]string{
		"", "", "", "", "", "", "\n", "\n", "\n", "\n\n", "\r\n", " ", "\t", "    ", "# ", "> ", "- ", "1. ", "- [x] ", "```", "`", "*", "**", "~~", "---\n", "===\n",
		"[", "]", "](", ")", "![", "]: ", "\n[a]: ", "[a]", " \"", "<", ">", "<!--", "-->", "<div>", "<script>", "|", "\n|-|-|\n", "\n|-|\n", "\\", "\\|", "界", "\x1b[2J", "\xff",
	})
	for i, mark := range rapid.SliceOfN(marks, 25, 40).Example(seed) {
		if mark == "" {
			mark = fmt.Sprintf("w%dz", i)
			words = append(words, mark)
			mark = " " + mark + " "
		}
		text += mark
	}
	return text, words
}

func TestNoWordIsHiddenAndRowsFit(t *testing.T) {
	for seed := range 1000 {
		text, words := randomDocument(seed)
		shown := textOf(Render(text, 400))
		for _, word := range words {
			if !strings.Contains(shown, word) {
				t.Fatalf("%q hides %s:\n%s", text, word, shown)
			}
		}
		for _, row := range Render(text, 16) {
			if row.Width() > 16 || paint.Clean(plain(row)) != plain(row) {
				t.Fatalf("%q gives the row %q", text, plain(row))
			}
		}
		last := 0
		for _, b := range parse(text).blocks(40) {
			if b.first <= last || b.last < b.first {
				t.Fatalf("%q has a block of lines %d to %d after line %d", text, b.first, b.last, last)
			}
			last = b.last
		}
	}
}

func hostileTexts() map[string]string {
	return map[string]string{
		"line":     strings.Repeat("x", 5<<20),
		"quotes":   strings.Repeat(">", 100_000),
		"lists":    strings.Repeat("- ", 100_000),
		"links":    strings.Repeat("[a](\n", 50_000),
		"emphasis": strings.Repeat("*a _b ", 50_000),
		"table":    strings.Repeat("|a", 5000) + "\n" + strings.Repeat("|-", 5000) + strings.Repeat("\nx", 5000),
	}
}

func TestHostileTextIsShownAsWritten(t *testing.T) {
	squeeze := strings.NewReplacer(" ", "", "\n", "").Replace
	for name, text := range hostileTexts() {
		if squeeze(textOf(Render(text, 80))) != squeeze(text) {
			t.Errorf("%s is not shown as it was written", name)
		}
	}
}

func BenchmarkRender(b *testing.B) {
	texts := hostileTexts()
	texts["plans"] = strings.Repeat(read(b, "plan.md"), 50)
	texts["links within the limits"] = strings.Repeat("[a](", 2400)
	texts["emphasis within the limits"] = strings.Repeat("*a_ ", 2400)
	texts["references"] = "[a]: " + strings.Repeat("x", 400_000) + strings.Repeat("\n\n[a]", 10_000)
	for name, text := range texts {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Render(text, 80)
			}
		})
	}
}
