package syntax

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// marked writes each coloured span as «role text».
func marked(rows []widget.Row) string {
	var text strings.Builder
	for _, row := range rows {
		for _, span := range row {
			if span.Role == themes.Text {
				text.WriteString(span.Text)
			} else {
				text.WriteString("«" + string(span.Role) + " " + span.Text + "»")
			}
		}
		text.WriteString("\n")
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func TestLanguages(t *testing.T) {
	long := strings.Repeat("if ", maxLineBytes)
	for _, c := range [][3]string{
		{"a/b.go", "if f(\"//\") { /* a\nb */ 1", "«keyword if» «key f»(«string \"//\"») { «comment /* a»\n«comment b */» «number 1»"},
		{"go", long + "\nif", long + "\n«keyword if»"},
		{"x.TSX", "const a = `b`", "«keyword const» a = «string `b`»"},
		{"py", "def f(): return f'a' # b", "«keyword def» «key f»(): «keyword return» «string f'a'» «comment # b»"},
		{"x.rs", `&'a 'b' '\''`, `&«placeholder 'a» «string 'b'» «string '\''»`},
		{"sh", "echo $# a#b # c", "echo «placeholder $#» a#b «comment # c»"},
		{"sql", "SELECT a -- b", "«keyword SELECT» a «comment -- b»"},
		{"json", `{"a": "b"}`, `{«key "a"»: «string "b"»}`},
		{"yaml", "a-b: it's {{x}}'s", "«key a-b»: it's «placeholder {{x}}»'s"},
		{"Dockerfile.dev", "FROM a", "«keyword FROM» a"},
		{"sub/Makefile", "all: $(A)", "«key all»: «placeholder $(A)»"},
		{"x.html", `<a b="c">`, `«key <a» «placeholder b»=«string "c"»«key >»`},
		{"go.sum", "if 1", "if 1"},
	} {
		if got := marked(Lines(c[0], strings.Split(c[1], "\n"))); got != c[2] {
			t.Errorf("%s:\n got %s\nwant %s", c[0], got, c[2])
		}
	}
}

func TestEveryGrammarKeepsEveryByte(t *testing.T) {
	piece := rapid.SampledFrom([]string{"\"", "'", "`", "/*", "#", "\\", "\xff", "\r", "\t", "界", "if", " ", "1", "a:", "$", "<"})
	for _, l := range languages() {
		name := strings.Fields(l.names)[0]
		if rolesOf(lexerFor(name), "a") == nil {
			t.Fatalf("the grammar of %s does not compile", name)
		}
		for seed := range 30 {
			var lines []string
			for _, pieces := range rapid.SliceOf(rapid.SliceOf(piece)).Example(seed) {
				lines = append(lines, strings.Join(pieces, ""))
			}
			got := make([]string, len(lines))
			for i, row := range Lines(name, lines) {
				for _, span := range row {
					got[i] += span.Text
				}
			}
			if !slices.Equal(got, lines) {
				t.Fatalf("%s: got %q, want %q", name, got, lines)
			}
		}
	}
}

func BenchmarkThousandLines(b *testing.B) {
	lines := slices.Repeat([]string{`	if err := run(ctx, "name", 12); err != nil { // why`}, 1000)
	for b.Loop() {
		Lines("go", lines)
	}
}
