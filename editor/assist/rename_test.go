package assist

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// compiled describes a loop's graph, with one symbol under a new name.
func compiled(t *testing.T, path string, files map[string]string, old symbol, name string) string {
	t.Helper()
	l, found := loop.Parse(path, []byte(files[path]), loop.Options{Unsaved: files})
	if l == nil {
		t.Fatalf("%v in:\n%s", found, files[path])
	}
	as := func(noun string, names ...string) (out []string) {
		for _, have := range names {
			if (symbol{noun, have}) == old {
				have = name
			}
			out = append(out, have)
		}
		return out
	}
	lines := []string{fmt.Sprint(as(node, l.Entry), as("session", l.Sessions...))}
	for _, in := range l.Inputs {
		lines = append(lines, fmt.Sprint(as(input, in.Name), in.Required))
	}
	for _, r := range l.Require {
		lines = append(lines, fmt.Sprint(as(node, r.Reach, r.After), r.Edge, as(node, r.Since...)))
	}
	for _, n := range l.Nodes {
		lines = append(lines, fmt.Sprint(as(node, n.ID), n.Kind, as(agent, n.Agent), as("session", n.Session), as("artifact", n.Writes), as("artifact", n.Freezes...), n.MaxVisits))
		for _, e := range n.Edges {
			lines = append(lines, fmt.Sprint(e.Label, e.Ask, as(node, e.To)))
		}
		for _, text := range []*loop.Template{n.Text, n.Show, n.Cwd} {
			for i := 0; text != nil && i < len(text.Parts); i++ {
				if p := text.Parts[i]; p.Ref != nil && len(p.Ref.Path) > 1 {
					lines = append(lines, fmt.Sprint(p.Ref.Path[0], as(sections()[p.Ref.Path[0]], p.Ref.Path[1]), p.Ref.Path[2:]))
				} else {
					lines = append(lines, p.Text)
				}
			}
		}
	}
	return strings.Join(lines, "\n")
}

// renameAll renames each symbol in turn, and counts those that were not refused.
func renameAll(t *testing.T, path string, files map[string]string) (done, refused int) {
	name := "né-w"
	if strings.HasSuffix(path, ".json") {
		name = "ne-w" // Names in the JSON dialect are ASCII.
	}
	t.Helper()
	d, seen := New(path, files[path], files), map[symbol]bool{}
	for _, m := range d.names {
		if !m.declares || seen[m.symbol] {
			continue
		}
		seen[m.symbol] = true
		edits, err := d.Rename(d.pos(m.start), name)
		if err != nil {
			refused++
			if strings.Contains(err.Error(), "would break") {
				t.Errorf("%v: %v in:\n%s", m.symbol, err, d.text)
			}
			continue
		}
		after := maps.Clone(files)
		for file, list := range edits {
			s, _ := d.readFile(file)
			after[file] = s.applyEdits(list)
		}
		if want, got := compiled(t, path, files, m.symbol, name), compiled(t, path, after, symbol{}, ""); got != want {
			t.Errorf("renaming %v in %s gives\n%s\nwant\n%s", m.symbol, path, got, want)
		}
		done++
	}
	return done, refused
}

func TestARenameKeepsTheGraphOfEveryExample(t *testing.T) {
	for path, text := range examples(t) {
		if done, _ := renameAll(t, path, map[string]string{path: text}); done == 0 {
			t.Errorf("nothing in %s could be renamed", path)
		}
	}
}

func TestARenameKeepsTheGraphOfRandomLoops(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"a", "a-b", "next", "é", "nodes"} // Every noun has the same ones.
	pick := func() string { return names[random.IntN(len(names))] }
	written := func() string { return fmt.Sprintf([]string{"%s", `"%s"`, "'%s'"}[random.IntN(3)], pick()) }
	prose := func() string {
		return fmt.Sprintf("%s {{nodes.%s.stdout?}} {{ inputs.%s }} nodes.%s", pick(), pick(), pick(), pick())
	}
	for range 25 {
		text := fmt.Sprintf("x-base: &base { type: prompt, agent: claude, next: %s }\nname: a\nentry: a\ninputs:\n  required: [%s]\nsessions: { %s: {} }\nnodes:\n",
			written(), strings.Join(names, ", "), strings.Join(names, ": {}, "))
		for _, name := range names {
			text += "  " + name + ":" + []string{
				fmt.Sprintf(" { type: command, cmd: \"echo %s\", on: { exit_0: %s } } # %s\n", prose(), written(), pick()),
				fmt.Sprintf("\n    <<: *base\n    session: %s\n    prompt: |\n      next: %s\n", written(), prose()),
				fmt.Sprintf("\n    <<: *base\n    prompt_file: p.md\n    human:\n    - %s\n", written()),
				fmt.Sprintf("\n    type: command\n    cmd: echo\n      %s\n    next:\n      %s\n", prose(), written()),
			}[random.IntN(4)]
		}
		if random.IntN(2) == 0 {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		if done, refused := renameAll(t, yamlPath, map[string]string{yamlPath: text, "/loops/p.md": prose()}); refused > 0 || done != 3*len(names) {
			t.Errorf("%d renamed and %d refused in:\n%s", done, refused, text)
		}
	}
}

func TestRenameReachesIntoABrokenLine(t *testing.T) {
	text, pos := marked(head + "  a: { type: command, next: do‸ne\n  b: { type: stop, human: [done] }\n")
	d := New(yamlPath, text, nil)
	edits, err := d.Rename(pos, "end")
	if want := strings.ReplaceAll(text, "done", "end"); err != nil || d.applyEdits(edits[yamlPath]) != want {
		t.Error(err, d.applyEdits(edits[yamlPath]))
	}
}

func TestRenameRefusals(t *testing.T) {
	const template = "templates:\n  t:\n    params: [n, to]\n    nodes:\n      m-{{n}}: { type: command, cmd: \"echo {{to}}\", next: \"{{to}}\" }\ninstances:\n  - { template: t, vars: { n: 1, to: done } }\n"
	for _, c := range []struct{ text, name, want string }{
		{head + "  ‸a: { type: stop }", "done", "taken"},
		{head + "  ‸a: { type: stop }", "park", "built in"},
		{head + "  ‸a: { type: stop }", "a.b", "only letters"},
		{head + "defaults: { agent: ‸claude }", "b", "built in"},
		{template + head + "  a: { type: stop, human: [‸m-1] }", "b", "a template makes"},
		{template + head + "  a: { type: stop, human: [‸done] }", "b", "also used for other things"},
		{head + "preflight: ./h.mts#f\ndefaults: {}\nrequire: []\nagents: { a: { env: { A: \"{{inputs.‸subject}}\" } } }", "b", "h.mts reads it"},
	} {
		text, pos := marked(c.text)
		_, err := New(yamlPath, text, map[string]string{"/loops/h.mts": "export const f = c => c.inputs.subject"}).Rename(pos, c.name)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}
