package loop

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// smallLoop returns a loop of a few nodes and one requirement.
func smallLoop(r *rand.Rand) string {
	size := 2 + r.IntN(4)
	node := func() string { return fmt.Sprint("n", r.IntN(size)) }
	target := func() string { return []string{node(), node(), node(), "park"}[r.IntN(4)] }
	maybe := func(text string) string { return []string{text, "", ""}[r.IntN(3)] }
	text, edges := "name: a\nentry: n0\nnodes:\n", []string{}
	for i := range size {
		if r.IntN(4) == 0 {
			text += fmt.Sprintf("  n%d: {type: gate, on: {approve: %s, reject: %s}}\n", i, node(), node())
			edges = append(edges, fmt.Sprintf("n%d.approve", i))
			continue
		}
		text += fmt.Sprintf("  n%d: {type: command, cmd: c, on: {exit_0: %s, exit_non_zero: %s}%s%s}\n",
			i, target(), target(), maybe(", human: ["+node()+"]"), maybe(fmt.Sprintf(", on_cap: %s", []string{"park", "end"}[r.IntN(2)])))
		edges = append(edges, fmt.Sprintf("n%d.exit_0", i))
	}
	return text + fmt.Sprintf("  end: {type: stop}\nrequire: [{reach: %s, after: %s, since: [%s]}]\n",
		[]string{node(), node(), "end"}[r.IntN(3)], edges[r.IntN(size)], maybe(node()))
}

// holds reads a requirement off a path that has just entered a node, in the words of its definition.
func holds(r Requirement, path []Step) bool {
	if path[len(path)-1].To != r.Reach {
		return true
	}
	for i, s := range slices.Backward(path) {
		if i < len(path)-1 && slices.Contains(r.Since, s.To) {
			return false
		}
		if s.From == r.After && s.Edge != resume {
			return s.Edge == r.Edge
		}
	}
	return false
}

// shortestBreach tries every path of up to that many more steps, and returns the length of the shortest that breaks r.
func shortestBreach(l *Loop, r Requirement, path []Step, more int) int {
	const none = 99
	last := path[len(path)-1]
	if !holds(r, path) {
		return len(path) - 1
	}
	var next []Step
	at := last.To
	if at == "" {
		at, next = last.From, []Step{{last.From, resume, last.From}}
	}
	for _, e := range l.Node(at).Edges {
		if e.Kind == OnHuman || last.To != "" && (e.Kind != OnCap || e.To != "") {
			next = append(next, Step{at, e.Label, e.To})
		}
	}
	least := none
	for _, s := range next {
		if more > 0 {
			least = min(least, shortestBreach(l, r, append(path, s), more-1))
		}
	}
	return least
}

func TestTheProofAgreesWithASearchOfAllPaths(t *testing.T) {
	const depth = 9
	verdicts := map[bool]int{}
	for seed := range uint64(600) {
		text := smallLoop(rand.New(rand.NewPCG(seed, 5)))
		l, found := Parse("/a.loop.yaml", []byte(text), Options{Draft: true})
		if l == nil {
			t.Fatalf("%s%v", text, found)
		}
		i := slices.IndexFunc(found, func(d Diagnostic) bool { return d.Code == codeBrokenRequirement })
		start := []Step{{To: l.Entry}}
		want := shortestBreach(l, l.Require[0], start, depth)
		verdicts[i >= 0]++
		if i < 0 && want <= depth || i >= 0 && (len(found[i].Path) != want || holds(l.Require[0], append(start, found[i].Path...))) {
			t.Fatalf("seed %d: the shortest breach has %d steps, and the checker says %v\n%s", seed, want, found, text)
		}
	}
	if verdicts[true] < 50 || verdicts[false] < 50 {
		t.Errorf("broken and proved: %v", verdicts)
	}
}

func TestCallBound(t *testing.T) {
	const head = "name: a\nentry: a\ndefaults: {agent: claude}\nx-p: &p {type: prompt, prompt: p}\nnodes:\n"
	for nodes, want := range map[string]int{
		"a: {type: stop}":                   0,
		"a: {<<: *p, next: b}; b: {<<: *p}": 2,
		"a: {<<: *p, on: {exit_0: b, default: c}}; b: {<<: *p}; c: {<<: *p}":                                      2,
		"a: {<<: *p, next: t}; t: {type: command, cmd: t, on: {default: f}}; f: {<<: *p, max_visits: 3, next: t}": 4,
		"a: {<<: *p, next: g}; g: {type: gate, on: {approve: b, reject: a}}; b: {<<: *p, next: b}":                5,
	} {
		l, found := Parse("/a.loop.yaml", []byte(head+"  "+strings.ReplaceAll(nodes, "; ", "\n  ")), Options{})
		if l == nil || l.CallBound().Calls != want {
			t.Errorf("%s: want %d, got %v", nodes, want, found)
		}
	}
}
