package loop

import (
	"slices"
	"strings"
	"testing"
)

func TestWhatBoundsACycle(t *testing.T) {
	const head = "name: a\nentry: a\ndefaults: {agent: claude}\nx-p: &p {type: prompt, prompt: p}\nx-e: &e {type: each, items: x}\nnodes:\n  z: {type: stop}\n  "
	const unbounded = ""
	for nodes, want := range map[string]string{
		"a: {<<: *e, on: {item: b, done: z}}; b: {<<: *p, visits_per: a, retry: {times: 1}, next: a}":                   "at most 10 agent calls for each item",
		"a: {<<: *e, on: {item: b, done: b}}; b: {<<: *p, visits_per: a, next: a}":                                      unbounded,
		"a: {<<: *e, on: {item: b, done: c}}; b: {<<: *p, visits_per: a, next: a}; c: {<<: *p, max_visits: 1, next: a}": "at most 6 agent calls for each item",
		"a: {<<: *e, on: {item: a, done: g}}; g: {type: gate, on: {approve: z, reject: a}}":                             "no agent calls",
		"a: {<<: *e, on: {item: a, done: b}}; b: {<<: *p, next: a, on_cap: a}":                                          unbounded,
		"a: {<<: *p, visits_per: b, next: b}; b: {<<: *p, visits_per: a, next: a}":                                      unbounded,
		"a: {<<: *p, max_visits: 2, next: b}; b: {<<: *p, max_visits: 3, visits_per: a, next: b, on_cap: a}":            "at most 11 agent calls between",
		"a: {type: parallel, branches: [b, c], max_visits: 2, next: a}; b: {<<: *p}; c: {<<: *p}":                       "at most 4 agent calls between",
	} {
		l, found := Parse("/a.loop.yaml", []byte(head+strings.ReplaceAll(nodes, "; ", "\n  ")), Options{})
		refused := slices.ContainsFunc(found, func(d Diagnostic) bool { return d.Code == codeUnboundedCycle && d.Path != nil })
		if refused != (want == unbounded) || !refused && (l == nil || !strings.HasPrefix(l.CallBound().String(), want)) {
			t.Errorf("%s: want %q, got %v", nodes, want, found)
		}
	}
}

func TestToEnterAParallelIsToEnterItsBranches(t *testing.T) {
	_, found := Parse("/a.loop.yaml", []byte(`
name: a
entry: test
defaults: { on_error: park }
require: [{ reach: done, after: test.exit_0, since: [format] }]
nodes:
  test: { type: command, cmd: t, on: { exit_0: all } }
  all: { type: parallel, branches: [format, lint], next: done }
  format: { type: command, cmd: "f {{nodes.test.stdout}}" }
  lint: { type: command, cmd: "l {{nodes.format.stdout}}" }
  done: { type: stop }
`), Options{})
	if len(found) != 2 || found[0].Code != codeBrokenRequirement || found[1].Code != codeEarlyRead {
		t.Errorf("got %v", found)
	}
}
