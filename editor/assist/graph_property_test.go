package assist

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
)

var (
	firstSeed  = flag.Uint64("graph-first-seed", 0, "the seed at which the property test of graph edits begins")
	graphSeeds = flag.Uint64("graph-seeds", 60, "how many random loops the property test of graph edits runs")
)

// intent is an edit with what it may do to the text.
type intent struct {
	title  string
	change Change
	err    error
	nodes  []string // the only nodes whose text may change
	// An edit that only adds may overwrite one name, and an edit that only removes may write one.
	adds, removes bool
	name          string
}

// randomEdit makes an edit in the model, and asks the document for the same. It reports false if it chose one that does
// not apply.
func randomEdit(r *rand.Rand, m *graphModel, d *Document, id string) (in intent, ok bool) {
	n, to := oneOf(r, m.nodes...), oneOf(r, m.nodes...).id
	kind := oneOf(r, d.NodeKinds()...)
	in = intent{nodes: []string{n.id}, adds: true}
	switch op := r.IntN(9); {
	case op < 4 && len(n.edges) > 0:
		return in, editEdge(r, m, d, n, &in, oneOf(r, to, to, "park"), id, kind)
	case op == 4:
		label := oneOf(r, m.labels(n)...)
		if n.index(label) >= 0 && label != "human" && label != "stdout_matches" || to == n.id || label == "human" && slices.Contains(n.edges, modelEdge{label: label, to: to}) {
			return in, false
		}
		n.edges = append(n.edges, modelEdge{label: label, to: to})
		in.title = fmt.Sprint("add the edge ", n.id, " ", label, " ", to)
		in.change, in.err = d.AddEdge(n.id, strings.Replace(label, "_matches", "_matches a: [b]", 1), to)
	case op == 5 && n.main() >= 0 && n.kind != loop.Each && n.kind != loop.Parallel && (!m.json || !n.edges[n.main()].asks):
		e := &n.edges[n.main()]
		m.add(n.id, id, kind, e.to)
		in.title, in.name, e.to = fmt.Sprint("add a ", kind, " after ", n.id), e.to, id
		in.change, in.err = d.AddNodeAfter(n.id, id, kind)
	case op == 6 && len(m.nodes) > 1:
		for _, other := range m.nodes {
			if slices.ContainsFunc(other.edges, func(e modelEdge) bool { return e.to == n.id }) || d.root.Get("nodes").Get(other.id).Get("visits_per").String() == n.id {
				in.nodes = append(in.nodes, other.id)
			}
		}
		in.title, in.adds, in.removes, in.name = "delete "+n.id, false, true, m.remove(n)
		in.change, in.err = d.DeleteNode(n.id)
	case op == 7 && m.textField(n) != "":
		n.text = oneOf(r, awkwardText(r), awkwardText(r), awkwardText(r), "")
		in.title, in.adds = fmt.Sprintf("set the text of %s to %q", n.id, n.text), false
		in.change, in.err = d.SetFields(n.id, map[string]string{m.textField(n): n.text})
	case op == 8 && m.inheritsOnError(n) && !n.routed && n.index("stdout_matches") < 0:
		n.edges = append(n.edges, modelEdge{label: "exit_non_zero", to: to})
		in.title = "redirect on_error of " + n.id
		in.change, in.err = d.Redirect(n.id, "on_error", to)
	case op == 8 && (!m.json || n.kind == loop.Prompt):
		in.title, in.nodes, in.name, m.entry = "start at "+n.id, nil, m.entry, n.id
		in.change, in.err = d.SetEntry(n.id)
	default:
		return in, false
	}
	return in, true
}

func editEdge(r *rand.Rand, m *graphModel, d *Document, n *modelNode, in *intent, to, id string, kind loop.Kind) bool {
	e := oneOf(r, n.edges...)
	i, name := slices.Index(n.edges, e), d.EdgeName(n.id, e.label, e.to)
	in.name = e.to
	switch op := r.IntN(3); {
	case op == 0 && !n.needs(e.label):
		n.edges = slices.Delete(n.edges, i, i+1)
		in.title, in.adds, in.removes, in.name = fmt.Sprint("remove ", n.id, " ", name), false, true, ""
		in.change, in.err = d.RemoveEdge(n.id, name)
	case op == 1 && (!m.json || !e.asks):
		n.edges[i].to = id
		m.add(n.id, id, kind, e.to)
		in.title = fmt.Sprint("add a ", kind, " on ", n.id, " ", name)
		in.change, in.err = d.AddNodeOnEdge(n.id, name, id, kind)
	case to == "park" && !n.mayPark(e.label) || to == n.id || slices.Contains(n.edges, modelEdge{label: e.label, to: to}):
		return false
	default:
		n.edges[i].to, n.edges[i].asks = to, e.asks && to != "park"
		in.title, in.adds = fmt.Sprint("redirect ", n.id, " ", name, " to ", to), n.edges[i].asks == e.asks
		in.change, in.err = d.Redirect(n.id, name, to)
	}
	return true
}

// isSubsequence reports whether whole has all the bytes of part in order, other than those of a name.
func isSubsequence(part, whole, name string) bool {
	for _, c := range []byte(strings.ReplaceAll(part, name, "")) {
		i := strings.IndexByte(whole, c)
		if i < 0 {
			return false
		}
		whole = whole[i+1:]
	}
	return true
}

var (
	commentPattern = regexp.MustCompile(`# (free \d+, \{|own \d+\.)`)
	entryPattern   = regexp.MustCompile(`entry:.*`)
)

// strayChange says what an edit has changed that it should have left, or returns "".
func strayChange(in intent, old *loop.Loop, before, after string) string {
	was, now := newSource("", before), newSource("", after)
	elsewhere := was.text
	for _, n := range old.Nodes {
		start, end := was.offset(n.Body.Start), was.offset(n.Body.End)
		// The rest of a node's last line is its own, as are the comments indented below it.
		rest := regexp.MustCompile(`^.*(\n+` + was.indentAt(start) + ` +#.*)*`).FindString(was.text[end:])
		if slices.Contains(in.nodes, n.ID) {
			elsewhere = strings.Replace(elsewhere, was.text[start:end+len(rest)], "", 1)
		} else if !strings.Contains(now.text, was.text[start:end]) {
			return "the text of " + n.ID
		}
	}
	mayLoseComments := in.removes || !in.adds && !strings.HasPrefix(in.title, "set") || strings.HasSuffix(in.title, `""`)
	for _, comment := range commentPattern.FindAllString(was.text, -1) {
		// A comment at the end of a line goes with that line, which may be that of a setting that named a deleted node.
		mustStay := !mayLoseComments || strings.Contains(elsewhere, comment) && !strings.Contains(entryPattern.FindString(was.text), comment)
		if mustStay && !strings.Contains(after, comment) {
			return "the comment " + comment
		}
	}
	switch {
	case strings.Contains(before, "\r\n") && strings.Count(after, "\n") != strings.Count(after, "\r\n"):
		return "a line ending"
	case in.adds && !isSubsequence(before, after, in.name):
		return "more than one name"
	case in.removes && !isSubsequence(after, before, in.name):
		return "more than it removed"
	}
	return ""
}

func TestGraphEditsGiveTheIntendedGraph(t *testing.T) {
	edits := 0
	for seed := *firstSeed; seed < *firstSeed+*graphSeeds; seed++ {
		r := rand.New(rand.NewPCG(seed, 19))
		w := &loopWriter{Rand: r, json: seed%4 == 0, unit: oneOf(r, "  ", "    ")}
		m, path := w.graph(), map[bool]string{false: yamlPath, true: jsonPath}[w.json]
		buffer := editor.New(w.write(m), editor.LanguageOf(path))
		history := []string{buffer.Text()}
		compiled, _ := loop.Sketch(path, []byte(buffer.Text()), loop.Options{})
		for step := range 15 {
			before, old := buffer.Text(), compiled
			in, ok := randomEdit(r, m, New(path, before, nil), fmt.Sprintf("new%dx", step))
			if !ok {
				continue
			}
			if in.err == nil {
				in.err = buffer.Apply(in.change.Edits)
			}
			after := buffer.Text()
			fail := func(problem any) {
				t.Helper()
				t.Fatalf("seed %d: %s: %v\n%s\n--- became ---\n%s", seed, in.title, problem, before, after)
			}
			compiled, _ = loop.Sketch(path, []byte(after), loop.Options{})
			if in.err != nil || compiled == nil {
				fail(in.err)
			}
			if got, want := describeCompiled(compiled, m.json), m.describe(); !slices.Equal(got, want) {
				fail(fmt.Sprintf("the graph has %q, and lacks %q", without(got, want), without(want, got)))
			}
			if stray := strayChange(in, old, before, after); stray != "" {
				fail("it changed " + stray)
			}
			if after != before {
				history = append(history, after)
			}
			edits++
		}
		for i, want := range slices.Backward(history) {
			if buffer.Text() != want {
				t.Fatalf("seed %d: undoing to step %d gave\n%s\n--- and not ---\n%s", seed, i, buffer.Text(), want)
			}
			buffer.Undo()
		}
	}
	t.Logf("%d edits", edits)
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}
