package loop

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

func noFiles(string) ([]byte, error) { return nil, fs.ErrNotExist }

// FuzzLoad wants a sound loop or an error, and spans that are in order.
func FuzzLoad(f *testing.F) {
	own, _ := filepath.Glob("testdata/*.loop.*")
	shipped, _ := filepath.Glob("../../examples/*.loop.*")
	for _, path := range append(own, shipped...) {
		text, _ := os.ReadFile(path)
		f.Add(text, strings.HasSuffix(path, ".json"))
	}
	f.Fuzz(func(t *testing.T, text []byte, json bool) {
		l, found := Parse(map[bool]string{false: "/a.loop.yaml", true: "/a.loop.json"}[json], text, Options{ReadFile: noFiles})
		if slices.ContainsFunc(found, func(d Diagnostic) bool { return d.Severity == Error }) == (l != nil) {
			t.Fatalf("a loop: %v; findings: %v", l != nil, found)
		}
		for _, d := range found {
			from, to := d.Span.Start, d.Span.End
			if from.Line < 1 || from.Col < 1 || to.Line < from.Line || to.Line == from.Line && to.Col < from.Col || d.Format(text) == "" {
				t.Errorf("%+v", d)
			}
		}
		if l != nil && (l.Node(l.Entry) == nil || l.CallBound().Calls < 0) {
			t.Errorf("the entry is %q, the bound %v", l.Entry, l.CallBound())
		}
	})
}

// FuzzPlaceholders wants any text, with its braces escaped, to come out as it went in, around a value that is not rendered again.
func FuzzPlaceholders(f *testing.F) {
	for _, text := range []string{"", "{{input}}", "{{{input}}}", "{{.State.Pid}}", "{ {{ a.b? }} }", "{{'{{'}}", "}}{", "\ue000{{é}}"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if ref, length := scanPlaceholder(text); ref != nil && (length > len(text) || !strings.HasSuffix(text[:length], "}}") || !strings.Contains(text[:length], ref.Name())) {
			t.Errorf("%q begins with %+v, of length %d", text, ref, length)
		}
		text = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\n' {
				return -1
			}
			return r
		}, text)
		prompt := strconv.Quote(strings.ReplaceAll(text, "{{", escapedBraces) + " {{input}}")
		l, found := Parse("/a.loop.yaml", []byte("name: a\nentry: a\nnodes:\n  a: {type: prompt, agent: claude, prompt: "+prompt+"}"), Options{})
		if l == nil {
			t.Fatalf("%s: %v", prompt, found)
		}
		if got, _ := l.Nodes[0].Text.Render(func(*Ref) (string, error) { return text, nil }); got != text+" "+text {
			t.Errorf("%s gives %q", prompt, got)
		}
	})
}
