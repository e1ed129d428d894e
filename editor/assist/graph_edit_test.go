package assist

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
)

var update = flag.Bool("update", false, "rewrite the expected texts in testdata")

// runEdit makes the edit that a line of a transcript names. Its words are parted by commas, and a field's text is a Go
// string.
func runEdit(d *Document, line string) (Change, error) {
	verb, rest, _ := strings.Cut(line, " ")
	w := append(strings.SplitN(rest, ", ", 4), "", "", "")
	switch verb {
	case "after":
		return d.AddNodeAfter(strings.Trim(w[0], "-"), w[1], loop.Kind(w[2]))
	case "on":
		return d.AddNodeOnEdge(w[0], w[1], w[2], loop.Kind(w[3]))
	case "redirect":
		return d.Redirect(w[0], w[1], w[2])
	case "edge":
		return d.AddEdge(w[0], w[1], w[2])
	case "unedge":
		return d.RemoveEdge(w[0], w[1])
	case "delete":
		return d.DeleteNode(w[0])
	case "entry":
		return d.SetEntry(w[0])
	}
	text, err := strconv.Unquote(strings.SplitN(rest, ", ", 3)[2])
	if err != nil {
		return Change{}, err
	}
	return d.SetFields(w[0], map[string]string{w[1]: text})
}

// TestGraphEditTranscripts runs the files in testdata/graph. Each has a text, the edits, and the result: the refusals,
// the errors that the checker still finds, and the new text.
func TestGraphEditTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/graph/*.txt")
	if paths == nil {
		t.Fatal("there are no transcripts")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		given, want, _ := strings.Cut(string(data), "-- result --\n")
		text, edits, _ := strings.Cut(given, "-- edits --\n")
		file, got := map[bool]string{false: yamlPath, true: jsonPath}[strings.Contains(path, "json")], ""
		buffer := editor.New(text, editor.LanguageOf(file))
		for line := range strings.SplitSeq(strings.TrimSpace(edits), "\n") {
			c, err := runEdit(New(file, buffer.Text(), nil), line)
			if err == nil {
				err = buffer.Apply(c.Edits)
			}
			if err != nil {
				got += fmt.Sprintf("! %s: %v\n", line, err)
			} else if c.Detail != "" {
				got += fmt.Sprintf("> %s: %s\n", line, c.Detail)
			}
		}
		for _, p := range New(file, buffer.Text(), nil).problems(buffer.Text()) {
			if p.Severity == loop.Error {
				got += "? " + p.Message + "\n"
			}
		}
		got += buffer.Text()
		if *update {
			if err := os.WriteFile(path, []byte(given+"-- result --\n"+got), 0o600); err != nil {
				t.Fatal(err)
			}
		} else if got != want {
			t.Errorf("%s gave\n%s", path, got)
		}
	}
}

// TestEditsKnowEveryEdgeOfTheExamples holds the edges that the edits find against those of the compiler, and gives each
// field the text that it has.
func TestEditsKnowEveryEdgeOfTheExamples(t *testing.T) {
	for path, text := range examples(t) {
		l, _ := loop.Sketch(path, []byte(text), loop.Options{})
		d := New(path, text, nil)
		g := d.editGraph()
		for _, want := range l.Nodes {
			n, ok := g.lookUp(want.ID)
			if !ok {
				continue
			}
			for _, e := range want.Edges {
				if got := g.edge(n, d.EdgeName(n.id, e.Label, e.To)); got.to != orPark(e.To) || got.asks() != e.Ask {
					t.Errorf("%s: %s of %s leads to %q, not %q", path, e.Label, n.id, got.to, e.To)
				}
			}
			if got := len(g.edges(n)) + len(g.defaultEdges(n)); got != len(want.Edges)+len(want.Branches) {
				t.Errorf("%s: %s has %d edges, not %d", path, n.id, got, len(want.Edges))
			}
			for _, f := range g.formFields(n) {
				if was := g.fieldText(n, f); was != "" {
					again := d.editGraph()
					again.set(n.path.To(f.Name), g.fieldValue(f, was))
					if now, _ := again.lookUp(n.id); again.Err != nil || again.fieldText(now, f) != was {
						t.Errorf("%s: %s of %s went from %q to %q: %v", path, f.Name, n.id, was, again.fieldText(now, f), again.Err)
					}
				}
			}
		}
	}
}

func TestALoneCarriageReturnIsRefused(t *testing.T) {
	_, err := New(yamlPath, "# a\rb\nnodes:\n  a: { type: stop }\n", nil).SetEntry("a")
	if err == nil || !strings.Contains(err.Error(), "carriage return") {
		t.Errorf("got %v", err)
	}
}

// FuzzGraphEdits makes every edit in a text that may be cut off or broken. An edit may be refused, but its splices
// must fit the text.
func FuzzGraphEdits(f *testing.F) {
	for _, name := range []string{"styles", "anchors", "json"} {
		data, err := os.ReadFile("testdata/graph/" + name + ".txt")
		if err != nil {
			f.Fatal(err)
		}
		text, _, _ := strings.Cut(string(data), "-- edits --")
		for at := 0; at < len(text); at += len(text)/8 + 1 {
			f.Add(text[:at], name == "json", uint(at))
		}
	}
	f.Fuzz(func(t *testing.T, text string, json bool, choice uint) {
		text = strings.ToValidUTF8(text, "")
		d := New(map[bool]string{false: yamlPath, true: jsonPath}[json], text, nil)
		edits := []string{"after -, new, prompt"}
		if g := d.editGraph(); g.nodes() != nil {
			n := g.nodes()[choice%uint(len(g.nodes()))]
			_, _ = d.NodeFields(n.id)
			for _, form := range []string{"after %s, new, gate", "delete %s", "entry %s", "edge %s, human, x", "edge %s, next, x", "edge %s, stdout_matches a, x", `set %s, prompt, "a\n"`, `set %s, env, "A: b"`, `set %s, label, ""`} {
				edits = append(edits, fmt.Sprintf(form, n.id))
			}
			for _, e := range g.edges(n) {
				edits = append(edits, "unedge "+n.id+", "+e.label, "on "+n.id+", "+e.label+", new, prompt")
			}
		}
		for _, line := range edits {
			c, _ := runEdit(d, line)
			if err := editor.New(text, editor.YAML).Apply(c.Edits); err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
	})
}

func BenchmarkGraphEdit(b *testing.B) {
	for _, size := range []int{200, 2000} {
		var text strings.Builder
		text.WriteString("name: big\nentry: n0\nnodes:\n  done: { type: stop }\n  fix: { type: command, cmd: fix, next: done }\n")
		for i := range size {
			fmt.Fprintf(&text, "  n%d:\n    type: command\n    cmd: make\n    on: { exit_0: n%d, exit_non_zero: fix }\n", i, (i+1)%size)
		}
		for _, line := range []string{"after n100, new, prompt", "delete fix", "delete done"} {
			b.Run(fmt.Sprint(size, " ", line), func(b *testing.B) {
				for b.Loop() {
					if _, err := runEdit(New(yamlPath, text.String(), nil), line); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
