package machine_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

func pick[T comparable](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// randomLoop returns the text of a loop with every kind of node and edge. Some have entry checks, retries and a supervisor.
func randomLoop(r *rand.Rand) string {
	kinds := []string{"writer"}
	for range 2 + r.IntN(6) {
		kinds = append(kinds, pick(r, "writer", "writer", "command", "command", "gate", "gate", "stop", "each", "parallel", "routed", "if"))
	}
	node := func() string { return fmt.Sprintf("n%d", r.IntN(len(kinds))) }
	target := func() string { return pick(r, node(), node(), node(), node(), "park") }
	maybe := func(field string) string { return pick(r, "", ", "+field) }
	test := func() string { return pick(r, "true", "true", "false") }
	retry := func() string { return maybe(fmt.Sprintf("retry: {times: %d, delay: 5s}", 1+r.IntN(2))) }

	var artifacts, nodes, unfrozen []string
	for i, kind := range kinds {
		var fields string
		switch kind {
		case "writer":
			artifacts = append(artifacts, fmt.Sprintf("a%d: {file: a%d.md}", i, i))
			unfrozen = append(unfrozen, fmt.Sprintf("a%d", i))
			fields = fmt.Sprintf("type: prompt, agent: %s, prompt: p, writes: a%d, outcomes: {ok: %s, bad: %s, asks: {ask: n%d}}%s",
				pick(r, "outside", "claude"), i, node(), target(), i, maybe("human: ["+node()+"]"))
		case "command":
			fields = fmt.Sprintf("type: command, cmd: c, max_visits: %d%s%s%s", 1+r.IntN(3),
				pick(r, ", terminal: true", ", on: {exit_0: "+target()+"}", ", next: "+target(), ", on: {exit_0: "+target()+", exit_non_zero: "+target()+"}",
					", next: "+node()+", on: {stdout_matches: {pattern: x, next: "+target()+"}}"),
				maybe("on_cap: "+pick(r, "park", "n0")), maybe("human: ["+node()+"]"))
		case "gate":
			fields = fmt.Sprintf("type: gate, label: g, on: {approve: %s, reject: %s%s%s}%s", node(), node(),
				maybe("replan: "+node()), maybe("skip: "+node()), maybe("ask: [{name: channel, choices: [beta, stable]"+maybe("default: beta")+"}]"))
			if len(unfrozen) > 0 && r.IntN(4) > 0 {
				fields += ", freezes: [" + unfrozen[0] + "]"
				unfrozen = unfrozen[1:]
			}
		case "each":
			fields = fmt.Sprintf("type: each, items: x, on: {item: n0, done: %s}", pick(r, "n0", "park"))
		case "parallel":
			fields = fmt.Sprintf("type: parallel, branches: [a%[1]d, b%[1]d, c%[1]d], next: %s%s%s", i, target(), maybe("max: 2"), maybe("fail_fast: true"))
			fields += maybe(fmt.Sprintf("enough: %d", 1+r.IntN(3)))
			for _, branch := range "abc" {
				nodes = append(nodes, fmt.Sprintf("  %c%d: {type: command, cmd: c%s%s%s}", branch, i, retry(),
					maybe("when: "+test()), pick(r, "", "", ", schema: {type: object, required: [never]}")))
			}
		case "if":
			fields = fmt.Sprintf("type: if, test: %s, then: %s, else: %s%s", test(), target(), target(), maybe("max_visits: 2"))
		case "routed":
			fields = fmt.Sprintf("type: command, cmd: c, route: is, outcomes: {ok: %s, bad: %s}", node(), target())
		case "stop":
			fields = "type: stop" + maybe("human: ["+node()+"]")
		}
		if kind == "writer" || kind == "command" {
			fields += retry()
		}
		nodes = append(nodes, fmt.Sprintf("  n%d: {%s%s}", i, fields, maybe("on_enter: {cmd: c}")))
	}
	supervisor := pick(r, "", fmt.Sprintf("supervisor: {agent: claude, on_unhandled_failure: true, max_calls: 3%s%s}\n",
		maybe("halt_nodes: ["+node()+"]"), maybe("on_suspect_visits: true, suspect_visits: 1")))
	return fmt.Sprintf("name: random\nentry: n0\nagents: {outside: {external: true}}\nquestions: {file: \"Q-{n}.md\"}\n"+
		"defaults: {max_visits: 4%s}\nartifacts: {%s}\nnodes:\n%s\n%s",
		maybe("on_error: "+target()), strings.Join(artifacts, ", "), strings.Join(nodes, "\n"), supervisor)
}
