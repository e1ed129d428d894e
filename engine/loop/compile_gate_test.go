package loop

import (
	"reflect"
	"strings"
	"testing"
)

func TestAGateHasItsChoicesAndValues(t *testing.T) {
	l, found := parseNodes("", "a: {type: gate, ask: [why, {name: channel, choices: [beta, stable], default: beta}, {name: tag, default: ''}], "+
		"on: {improve: a, reject: a, drop: z, approve: z}}; z: {type: stop}", Options{})
	if found != nil {
		t.Fatal(found)
	}
	var labels []string
	for _, e := range l.Node("a").Edges {
		if e.Kind == OnDecision {
			labels = append(labels, e.Label+">"+e.To)
		}
	}
	if got := strings.Join(labels, " "); got != "approve>z reject>a improve>a drop>z" {
		t.Errorf("the choices are %s", got)
	}
	want := []Input{{Name: "why", Required: true}, {Name: "channel", Default: "beta", Choices: []string{"beta", "stable"}}, {Name: "tag"}}
	if got := l.Node("a").Ask; !reflect.DeepEqual(got, want) {
		t.Errorf("it asks for %+v", got)
	}
}

func TestAGatesChoicesAndValuesAreChecked(t *testing.T) {
	const usual = "on: {approve: z, reject: z"
	for fields, want := range map[string]string{
		"on: {aprove: z, reject: z}":                            `unknown field "aprove"`,
		"on: {approved: z, reject: z}":                          `unknown field "approved"`,
		"on: {approve: z, drop: z}":                             "on has no reject",
		usual + ", aprove: z}":                                  "too like approve",
		usual + ", Reject: z}":                                  "too like reject",
		usual + ", rejected: z}":                                "too like reject",
		usual + ", resume: z}":                                  "cannot be a choice",
		usual + ", on_cap: z}":                                  "cannot be a choice",
		usual + ", 'a b': z}":                                   "bad-name",
		usual + ", drop: y}":                                    "unknown-node",
		usual + ", drop: park}":                                 "cannot be park",
		usual + ", drop: }":                                     "drop has no value",
		usual + ", retest: z, reset: z}":                        "",
		usual + "}, ask: [x, {name: x}]":                        `the value "x" is declared twice`,
		usual + "}, ask: [{name: x, choices: [b], default: c}]": "not one of its choices",
	} {
		_, found := parseNodes("", "a: {type: gate, "+fields+"}; z: {type: stop}", Options{})
		wantFinding(t, fields, found, want)
	}
}

func TestAGatesValuesAreReadByNameAndAfterIt(t *testing.T) {
	const nodes = "a: {type: prompt, prompt: 'BEFORE', next: g}; g: {type: gate, ask: [channel], on: {approve: z, reject: z, replan: a}}; z: {type: prompt, prompt: 'AFTER'}"
	for _, c := range []struct{ before, after, want string }{
		{"{{nodes.g.json.channel?}}", "{{nodes.g.json.channel}} {{nodes.g.json}}", ""},
		{"{{nodes.g.json.channel}}", "p", "early-read"},
		{"p", "{{nodes.g.json.chanel}}", `g asks for no value "chanel"`},
		{"p", "{{nodes.g.json.channel.name}}", "channel is text"},
		{"p", "{{nodes.g.stdout}}", "g is a gate, and has no stdout"},
	} {
		_, found := parseNodes("", strings.NewReplacer("BEFORE", c.before, "AFTER", c.after).Replace(nodes), Options{})
		wantFinding(t, c.before+" and "+c.after, found, c.want)
	}
}

func TestEachChoiceIsAPersonsEdge(t *testing.T) {
	const nodes = "a: {<<: *p, next: g}; g: {type: gate, on: {approve: z, reject: a, replan: b, hurry: HURRY}}; b: {<<: *p, next: a}; z: {type: stop}"
	for _, c := range []struct{ require, hurry, want string }{
		{"{reach: b, after: g.replan}", "a", ""},
		{"{reach: b, after: g.replan}", "b", "g (hurry) → b"},
		{"{reach: z, after: g.approve}", "z", "g (hurry) → z"},
		{"{reach: b, after: g.replam}", "a", "unknown-edge"},
	} {
		l, found := parseNodes("require: ["+c.require+"]", strings.Replace(nodes, "HURRY", c.hurry, 1), Options{})
		wantFinding(t, c.require, found, c.want)
		if l != nil && l.CallBound().Calls != 2 {
			t.Errorf("the bound is %v", l.CallBound())
		}
	}
}
