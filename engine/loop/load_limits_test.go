package loop

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
)

func TestInputPastALimitIsRefused(t *testing.T) {
	var many strings.Builder
	many.WriteString("name: a\nentry: n0\nnodes:\n")
	for i := range maxNodes + 1 {
		fmt.Fprintf(&many, "  n%d: {type: stop}\n", i)
	}
	for limit, text := range map[string]string{"8 MiB": strings.Repeat("#", maxFileSize+1), "20,000": many.String()} {
		_, found := Parse("a.loop.yaml", []byte(text), Options{})
		if len(found) != 1 || found[0].Code != codeTooLarge || !strings.Contains(found[0].Message, limit) {
			t.Errorf("past %s: got %v", limit, found)
		}
	}
}

func TestAPromptFileIsASourceAndItsValuesAreBounded(t *testing.T) {
	read := func(path string) ([]byte, error) {
		if path != "/loops/ask.md" {
			return nil, fs.ErrNotExist
		}
		return []byte("\uFEFFDo {{input}}\r\n"), nil
	}
	text := "name: a\nentry: a\nnodes:\n  a: {type: prompt, agent: claude, prompt_file: ask.md, terminal: true}\n"
	l, found := Parse("/loops/a.loop.yaml", []byte(text), Options{ReadFile: read, Stored: true})
	if l == nil || len(l.Sources) != 2 {
		t.Fatalf("got %v, %v", l, found)
	}
	render := func(value string) (string, error) {
		return l.Node("a").Text.Render(func(*Ref) (string, error) { return value, nil })
	}
	if got, err := render("{{run_id}}"); got != "Do {{run_id}}\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := render(strings.Repeat("x", maxRendered)); err == nil || !strings.Contains(err.Error(), "16 MiB") {
		t.Errorf("a prompt past the limit gave %v", err)
	}
}
