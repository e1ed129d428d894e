package loop_test

import (
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestBoundCountsCallsThroughIfsAndSchemas(t *testing.T) {
	for nodes, want := range map[string]int{
		`a: {type: prompt, prompt: p, max_visits: 7, next: b}, b: {type: if, test: "true", then: a, else: park}`:                    7,
		`a: {type: if, test: "true", then: b, else: c}, b: {type: prompt, prompt: p}, c: {type: prompt, prompt: p}`:                 1,
		`a: {type: prompt, prompt: p, max_visits: 4, schema: {type: object}}`:                                                       4,
		`a: {type: parallel, branches: [b, c]}, b: {type: prompt, prompt: p, schema: {type: object}}, c: {type: prompt, prompt: p}`: 4,
	} {
		l, found := loop.Parse("/a.loop.yaml", []byte("name: a\nentry: a\ndefaults: {agent: claude}\nnodes: {"+nodes+"}"), loop.Options{})
		if l == nil {
			t.Fatalf("%s: %s", nodes, found[0].Message)
		}
		if got := l.CallBound().Calls; got != want {
			t.Errorf("%s: the bound is %d, want %d", nodes, got, want)
		}
	}
}
