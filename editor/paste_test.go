package editor

import (
	"reflect"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

const pasteTarget = `name: ship
nodes:
  # The first step.
  plan:
    type: prompt
    prompt: |
      Plan 日本.

      # Rules
        - be brief
    on:
      ok: test

  test: { type: command, cmd: make, next: ask }
  ask:
    type: prompt
    schema:
      required:
        - why
    prompt: >-
      Why?
  done:
    type: stop
limits:
  hours: 1
`

func parseNodes(t *testing.T, text string) map[string]map[string]any {
	t.Helper()
	var file struct{ Nodes map[string]map[string]any }
	if err := yaml.Unmarshal([]byte(text), &file); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return file.Nodes
}

// eachPoint calls do with a new buffer of pasteTarget for each place from one line to another, with LF and with CRLF.
func eachPoint(t *testing.T, first, last int, do func(*Buffer)) {
	t.Helper()
	for _, ending := range []string{"\n", "\r\n"} {
		text := strings.ReplaceAll(pasteTarget, "\n", ending)
		original := New(text, YAML)
		for at := (Point{Line: first}); at.Line <= last; at = original.Next(at) {
			b := New(text, YAML)
			b.Move(at, false)
			do(b)
			if strings.Count(b.Text(), "\n") != strings.Count(b.Text(), ending) {
				t.Fatalf("a paste at %v mixed the line endings", at)
			}
			b.Undo()
			if b.Text() != text {
				t.Fatalf("a paste at %v is undone to %q", at, b.Text())
			}
		}
	}
}

func TestANodePastedAnywhereAmongTheNodesBreaksNothing(t *testing.T) {
	want := parseNodes(t, pasteTarget)
	for _, clip := range []string{
		"new:\n  type: command\n  cmd: |-\n    a\n     b\n",
		"  # Why.\r\n  new:\r\n    type: command\r\n    cmd: \"a\\n b\"",
		"new:\n    type: command\n    cmd: |-\n      a\n       b\n  ",
		"\n        new:\n            type: command\n            cmd: \"a\\n b\"\n\n",
		"new:\n\ttype: command\n\tcmd: \"a\\n b\"\n",
		`new: { type: command, cmd: "a\n b" }`,
	} {
		eachPoint(t, 2, 22, func(b *Buffer) {
			at := b.Cursor()
			inPrompt := b.inScalar(at.Line) || opensScalar(b.Line(at.Line)) && at == b.lineEnd(at.Line)
			b.Paste(Clip{Text: clip})
			got := parseNodes(t, b.Text())
			if inPrompt {
				if len(got) != len(want) || !strings.Contains(got["plan"]["prompt"].(string)+got["ask"]["prompt"].(string), "type: command") {
					t.Fatalf("at %v the text left the prompt:\n%s", at, b.Text())
				}
				return
			}
			added := got["new"]
			delete(got, "new")
			if !reflect.DeepEqual(got, want) || len(added) != 2 || added["cmd"] != "a\n b" {
				t.Fatalf("%q at %v gives\n%s", clip, at, b.Text())
			}
		})
	}
}

func TestTextPastedAnywhereInAPromptKeepsEveryWord(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	for _, clip := range []string{"word", "one\ntwo", "    deep\nnote: # 👩‍💻\n\n- x: |\n", "\n\tfunc() {\n\t\t{{a}}\n---\n", "a\n   \n  b\n  "} {
		eachPoint(t, 6, 9, func(b *Buffer) {
			want := squeeze(b.textBetween(Point{Line: 6}, b.Cursor()) + clip + b.textBetween(b.Cursor(), b.lineEnd(9)))
			at := b.Cursor()
			b.Paste(Clip{Text: clip})
			if plan := parseNodes(t, b.Text())["plan"]; squeeze(plan["prompt"].(string)) != want || len(plan) != 3 {
				t.Fatalf("%q at %v gives\n%s", clip, at, b.Text())
			}
		})
	}
}

func TestALineThatIsCutAndPastedIsAsBefore(t *testing.T) {
	for n := range strings.Count(pasteTarget, "\n") {
		b := New(pasteTarget, YAML)
		b.Move(Point{n, 3}, false)
		header, clip := opensBlock(b.Line(n)), b.Cut()
		if !header { // The level of a complete line must follow from the text, also after other edits.
			b.Type('x')
			b.Undo()
		}
		b.Paste(clip)
		if b.Text() != pasteTarget {
			t.Errorf("line %d gives\n%s", n+1, b.Text())
		}
	}
}

func TestPasteIsIndentedToItsPlace(t *testing.T) {
	for _, c := range []struct{ before, clip, after string }{
		{"a:\n  b: 1‸\nc: 2", "x: 1\ny: 2\n", "a:\n  b: 1\n  x: 1\n  y: 2‸\nc: 2"},
		{"a:\n‸  b: 1", "x: 1\n      y:\n        z: 2", "a:\n  x: 1\n  y:\n    z: 2\n‸  b: 1"},
		{"a:\n  b:\n    c: 1\n  ‸", "x: 1\ny: 2", "a:\n  b:\n    c: 1\n  x: 1\n  y: 2‸"},
		{"a:\n  on: ‸\n  b: 1", "x: 1\ny: 2", "a:\n  on: \n    x: 1\n    y: 2‸\n  b: 1"},
		{"a:\n  - 1‸", "- 2\n- 3", "a:\n  - 1\n  - 2\n  - 3‸"},
		{"a:\n  - ‸", "x: 1\ny: 2", "a:\n  - x: 1\n    y: 2‸"},
		{"a:\n  prompt: ‸\n  b: 1", "Note: this\n  # too\n", "a:\n  prompt: |\n    Note: this\n      # too‸\n  b: 1"},
		{"a:\n  cmd: |\n    ‸\n  b: 1", "if x; then\n  y\nfi", "a:\n  cmd: |\n    if x; then\n      y\n    fi‸\n  b: 1"},
		{"a:\n  label: \"x‸\"", " one\ntwo", "a:\n  label: \"x one\n    two‸\""},
		{"p: |\n  one‸", " two\nthree", "p: |\n  one two\n  three‸"},
		{"cmd:‸", " \n   a\n b\n", "cmd: |\n  a\n  b‸"},
		{"cmd: |‸\n  c", "\n a\n b\n", "cmd: |\n  a\n  b‸\n  c"},
		{"a: «b‸", "c: d", "a: c: d‸"},
		{"«a: 1\nb: 2\n‸", "  x: 1\n\n y", "  x: 1\n\n y‸"},
		{"nodes:\n  a:\n    type: stop\n    ‸", "b:\n  type: stop", "nodes:\n  a:\n    type: stop\n  b:\n    type: stop‸"},
		{"nodes:\n  «a:\n    type: stop‸\n", "b:\n    type: if\n  c:\n    type: if", "nodes:\n  b:\n    type: if\n  c:\n    type: if‸\n"},
		{"nodes:\n  a:\n    properties:‸", "why:\n  type: string", "nodes:\n  a:\n    properties:\n      why:\n        type: string‸"},
	} {
		b := marked(c.before, YAML)
		b.Paste(Clip{Text: c.clip})
		if got := marks(b); got != c.after {
			t.Errorf("%q in %q gives %q, want %q", c.clip, c.before, got, c.after)
		}
	}
}

func TestPasteIntoAPromptFileChangesNothing(t *testing.T) {
	const clip = "  a:\n\ttype: stop  \n \n"
	b := marked("nodes:\n    ‸x", Markdown)
	b.Paste(Clip{Text: clip})
	if b.Text() != "nodes:\n    "+clip+"x" {
		t.Errorf("got %q", b.Text())
	}
}
