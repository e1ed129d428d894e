package loop

import (
	"slices"
	"strings"
	"testing"
)

func TestAnItemIsNotReadAfterItsList(t *testing.T) {
	const nodes = "a: {<<: *e, on: {item: b, done: g}}; b: {type: prompt, prompt: '{{nodes.a.READ}}', next: a}; g: {type: gate, on: {approve: z, reject: BACK}}; z: {type: stop}"
	for _, c := range []struct{ read, back, want string }{
		{"item", "b", "item-after-done: {{nodes.a.item}} can be read after the list of a is done: a (done) → g (reject) → b"},
		{"item.name", "b", "item-after-done"},
		{"index", "b", "item-after-done"},
		{"item?", "b", ""},
		{"count", "b", ""},
		{"item", "a", ""},
	} {
		_, found := parseNodes("", strings.NewReplacer("READ", c.read, "BACK", c.back).Replace(nodes), Options{})
		wantFinding(t, c.read+" after "+c.back, found, c.want)
	}
}

func TestAnEarlierItemsOutputIsNotReadUnawares(t *testing.T) {
	const nodes = "a: {<<: *e, on: {item: t, done: z}}; t: {<<: *p, on: {exit_0: all, exit_non_zero: fix}}; all: {type: parallel, branches: [r], next: a}; " +
		"r: {<<: *p}; fix: {type: prompt, prompt: '{{nodes.READ}}', next: t}; z: {type: prompt, prompt: '{{nodes.r.stdout?}}'}"
	for read, want := range map[string]string{
		"r.stdout?":             "stale-item: {{nodes.r.stdout?}} can give what r made for an earlier item: a (item) → t (exit_non_zero) → fix",
		"fix.json.why?":         "stale-item",
		"r.this_item.stdout?":   "",
		"r.this_item.json.a.b?": "",
		"r.any_item.stdout?":    "",
		"r.this_item.stdout":    "early-read",
		"t.stdout":              "",
		"z.this_item.stdout?":   "z is in the body of no list",
		"r.this_item":           "unknown-placeholder",
	} {
		_, found := parseNodes("", strings.Replace(nodes, "READ", read, 1), Options{})
		wantFinding(t, read, found, want)
	}
}

func TestThisItemIsLeftOutOfThePath(t *testing.T) {
	for text, want := range map[string]bool{"{{nodes.a.this_item.json.b}}": true, "{{nodes.a.any_item.json.b}}": false} {
		if ref, _ := scanPlaceholder(text); !slices.Equal(ref.Path, []string{"nodes", "a", "json", "b"}) || ref.ThisItem != want || ref.text() != text {
			t.Errorf("%s gives %+v", text, ref)
		}
	}
}

func TestThisItemIsReadInABranchButNotAfterTheList(t *testing.T) {
	l, found := parseNodes("x-r: &r {type: prompt, prompt: '{{nodes.b.this_item.stdout?}}'}",
		"a: {<<: *e, on: {item: all, done: z}}; all: {type: parallel, branches: [b], next: a}; b: {<<: *r}; z: {<<: *r}", Options{})
	wantFinding(t, "a branch", found, "z is in the body of no list")
	if got := l.Node("b").List; got != "a" {
		t.Errorf("the list of the branch is %q", got)
	}
}
