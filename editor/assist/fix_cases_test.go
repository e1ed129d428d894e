package assist

import "strings"

// fixCase is a mistake, the fix that is chosen for it, and a part of the text that results.
type fixCase struct{ code, text, title, want string }

// Parts of the cases. A text that begins with the node a goes after fixHead.
const (
	fixHead = "name: n # keep\nentry: a\nnodes:\n  done: { type: stop }\n  "
	fixJSON = `{
  "name": "n",
  "artifacts": {"plan": {"file": "p.md", "guard": "./hooks.mts#check"}},
  "steps": {"a": {"agent": "me", "writes": "plan", "outcomes": ["ok"]}},
  "stops": {"done": {}},
  "machine": {"start": "a", "a.ok": "done"}
}
`
	lsNode       = "a: { type: command, cmd: ls, on: { default: done } }\n"
	listNode     = "a: { type: each, items: [x], on: { item: b, done: done } }\n  "
	twoNodes     = listNode + "b: # first\n    type: command\n    cmd: ls # why\n    on: { default: c }\n  c: { type: command, cmd: ls, on: { default: a } }\n"
	parallelNode = "a: { type: parallel, branches: [b, c], on: { default: done } }\n  c: { type: command, cmd: ls }\n  "
	gateNode     = "a: { type: gate, on: { approve: done, reject: done }"
	routed       = "a: { type: command, cmd: ls, route: v, schema: { properties: { v: { enum: [x, y] } } }, outcomes: "
	stage        = "templates:\n  t:\n    params: [p]\n    nodes:\n      \"{{p}}\": { type: stop }\n"
)

func commandNode(text string) string {
	return "a:\n    type: command\n    cmd: " + text + "\n    on: { default: done }\n"
}

func promptNode(fields string) string {
	return "a: { type: prompt, " + fields + ", on: { default: done } }\n"
}

func ifNode(condition string) string {
	return "a: { type: if, test: " + condition + ", then: b, else: done }\n  b: { type: command, cmd: ls, on: { default: done } }\n"
}

// inJSON returns fixJSON with one part replaced.
func inJSON(old, text string) string { return strings.Replace(fixJSON, old, text, 1) }

func fixCases() []fixCase {
	return []fixCase{
		{"syntax", "a:\n\t\ttype: stop\n", "Indent with 2 spaces for each tab", "a:\n    type: stop"},
		{"syntax", "```yaml\n" + fixHead + lsNode + "```\n", "Remove the Markdown fences", "^name: n"},
		{"bad-name", "a:\n  \u00a0\u00a0type: stop\n", "Use ordinary spaces", "a:\n    type: stop"},
		{"syntax", commandNode(`"$CC" it's.c # why`), "Quote the value", `cmd: '"$CC" it''s.c' # why`},
		{"syntax", commandNode("[ -f x ] && ls"), "Quote the value", "cmd: '[ -f x ] && ls'"},
		{"syntax", inJSON(`"done"}`, `"done",}`), "Remove the comma", `"done"}`},
		{"syntax", inJSON(`"n",`, `"n", // why`), "Remove the comment", "\"n\",\n"},
		{"syntax", inJSON(`"n"`, `"n\d"`), "Double the backslash", `"n\\d"`},
		{"syntax", "a:\n    type: stop\n   status: ok\n", "Line it up with type", "stop\n    status"},
		{"syntax", "a:\n    type: stop\n     status: ok\n", "Line it up with type", "stop\n    status"},
		{"bad-value", "a: &a { type: command, cmd: ls, timeout: 30 }\n  b: *a\n", "Change to 30s", "timeout: 30s"},
		{"unreadable-file", promptNode("agent: claude, prompt_file: gone.md"), "Create the prompt file gone.md", "prompt_file: gone.md"},
		{"bad-encoding", commandNode("l\x07s"), "Remove the character", "cmd: ls\n"},
		{"colon-in-value", commandNode("echo a: b"), "Quote the value", "cmd: 'echo a: b'"},
		{"yaml-tag", commandNode("! grep x"), "Quote the value", "cmd: '! grep x'"},
		{"comment-in-value", commandNode("echo #12"), "Quote the value", "cmd: 'echo #12'"},
		{"duplicate-key", commandNode("ls\n    cmd: pwd"), "Remove the second cmd", "command\n    cmd: ls\n    on"},
		{"duplicate-key", commandNode("ls\n    cmd: pwd"), "Remove the first cmd", "command\n    cmd: pwd\n    on"},
		{"duplicate-key", inJSON(`"n",`, `"n", "name": "m",`), "Remove the first name", `  "name": "m",`},
		{"second-document", lsNode + "---\nlimits: { opens: 2 }\n", "Remove the ---", "}\nlimits"},

		{"unknown-field", lsNode + "limit: { opens: 3 }\n", "Change to limits", "limits:"},
		{"unknown-field", commandNode("ls\n    # about it\n    prompt: Go"), "Remove prompt", "# about it\n    on"},
		{"unknown-field", inJSON(`"n",`, `"n", "colour": 1,`), "Remove colour", "\"n\",\n"},
		{"unknown-field", lsNode + stage + "instances: [{ template: t, vars: { p: x, other: y } }]\n", "Add other to the params of t", "[p, other]"},
		{"missing-field", "a: { type: command, on: { default: done } }\n", "Add cmd to a", "cmd: done"},
		{"missing-field", "a: { type: gate, on: { approve: done } }\n", "Add reject to on", "reject: done"},
		{"missing-field", promptNode("prompt: Go"), "Make codex the default agent", "defaults:\n  agent: codex\n"},
		{"missing-field", lsNode + "agents: { me: { bin: me } }\n", "Pass the prompt as an argument", `new_session_args: ["{{prompt}}"]`},
		{"missing-field", lsNode + "agents: { me: { bin: me } }\n", "Pass the prompt on stdin", "prompt_via: stdin"},
		{"missing-field", lsNode + "agents: { me: {} }\n", "Add external: true", "{ external: true }"},
		{"missing-field", lsNode + "preflight: {}\n", "Add clean: true", "clean: true"},
		{"missing-field", ifNode("visit < 2, on_cap: done"), "Add max_visits: 5 to a", "max_visits: 5, on_cap"},
		{"missing-field", "a: { type: command, cmd: ls, outcomes: { x: done } }\n", "Add route", "route: done"},
		{"missing-field", lsNode + strings.Replace(stage, "{{p}}", "t-{{p}}", 1) + "instances:\n  - template: t\n", "Add p to vars", "  - template: t\n    vars:\n      p: done"},
		{"missing-field", "a: { type: subloop, loop: child.loop.yaml }\n", "Add who to with", "with: { who: done }"},
		{"missing-field", inJSON(`, "a.ok": "done"`, ""), "Add a.ok to machine", `"a.ok": "done"`},
		{"wrong-type", "a: { type: command, cmd: ls, cwd: , on: { default: done } }\n", "Remove the blank cwd on line 5", "ls, on"},
		{"wrong-type", commandNode("[ -f x ]"), "Quote the value", `cmd: "[ -f x ]"`},
		{"wrong-type", promptNode("agent: [claude], prompt: Go"), "Take the value out of its list", "agent: claude,"},
		{"wrong-type", commandNode("ls\n    retry: 3"), "Write it as { times: 3 }", "retry: { times: 3 }"},
		{"wrong-type", lsNode + "sessions: [main]\n", "Write the sessions as a map", "sessions: { main: {} }"},
		{"wrong-type", inJSON(`"n"`, "7"), "Quote the value", `"name": "7"`},
		{"wrong-type", inJSON(`["ok"]`, `"ok"`), "Put the value in a list", `["ok"]`},
		{"wrong-type", inJSON(`"n",`, `"n", "limits": {"opens": "2"},`), "Remove the quotes", `"opens": 2}`},
		{"bad-value", commandNode("ls\n    timeout: 45 # long"), "Change to 45m", "timeout: 45m # long"},
		{"bad-value", commandNode("ls\n    timeout: 2 days"), "Change to 48h", "timeout: 48h"},
		{"bad-value", lsNode + "limits: { cost_usd: $20 }\n", "Change to 20", "cost_usd: 20 "},
		{"bad-value", lsNode + "limits: { tokens: 500k }\n", "Change to 500000", "tokens: 500000 "},
		{"bad-value", lsNode + "checkpoints: no\n", "Change to false", "checkpoints: false"},
		{"bad-value", promptNode("agent: claude, prompt: Go, permissions: 'write'"), "Change to edit", "permissions: 'edit'"},
		{"bad-value", "a: { type: parallel, branches: [b], enough: 3 }\n  b: { type: command, cmd: ls }\n", "Change to 1", "enough: 1 "},
		{"bad-value", promptNode("agent: claude, prompt: Go") + "agents: { claude: { fallback: [claude, codex] } }\n", "Remove claude", "[codex]"},
		{"bad-pattern", "a: { type: command, cmd: ls, on: { stdout_matches: { pattern: \"f(\", next: done } } }\n", "Match the text literally", `"f\\("`},
		{"joined-items", "a: { type: each, items: \"x, y\", on: { item: done, done: done } }\n", "Split it into 2 items", "items: [x, y]"},
		{"joined-items", "a:\n    type: each\n    items:\n      - x\n        - y\n      - z\n    on: { item: done, done: done }\n", "Split it into 2 items", "      - x\n      - y\n      - z\n"},
		{"conflicting-fields", lsNode + "agents: { me: { external: true, bin: claude } }\n", "Remove bin", "{ external: true }"},
		{"conflicting-fields", lsNode + "agents: { me: { external: true, bin: claude } }\n", "Remove external", "{ bin: claude }"},
		{"conflicting-fields", promptNode("agent: claude, prompt: Go, prompt_file: p.md"), "Remove prompt", "claude, prompt_file"},
		{"bad-name", "a: { type: command, cmd: ls, on: { default: the end } }\n  the end: { type: stop }\n", "Rename to the-end", "the-end } }\n  the-end:"},
		{"bad-name", "a: { type: gate, on: { approve: done, reject: done, rejected: done } }\n", "Remove rejected", "reject: done }"},
		{"duplicate-name", lsNode + "inputs: { required: [x], optional: [{ name: x }] }\n", "Remove the second x", "{ required: [x] }"},
		{"duplicate-name", inJSON(`["ok"]`, `["ok", "ok"]`), "Remove the second ok", `["ok"]`},
		{"unknown-node", "a: { type: command, cmd: ls, on: { default: dnoe } }\n", "Change to done", "default: done"},
		{"unknown-node", "a: { type: command, cmd: ls, on: { default: later } }\n", "Create the stop node later", "  later:\n    type: stop"},
		{"unknown-agent", promptNode("agent: gpt, prompt: Go"), "Change to codex", "agent: codex"},
		{"unknown-agent", promptNode("agent: mine, prompt: Go"), "Declare the agent mine", "  mine:\n    bin: mine"},
		{"unknown-session", promptNode("agent: claude, prompt: Go, session: main"), "Declare the session main", "sessions:\n  main: {}"},
		{"unknown-artifact", gateNode + ", freezes: [plan] }\n", "Declare the artifact plan", "file: plan.md"},
		{"unknown-input", commandNode("echo {{inputs.who}}"), "Declare the required input who", "required: [who]"},
		{"unknown-input", "a: { type: subloop, loop: child.loop.yaml, with: { who: me, colour: red } }\n", "Remove colour", "{ who: me }"},
		{"unknown-template", lsNode + stage + "instances: [{ template: other, vars: { p: x } }]\n", "Change to t", "template: t,"},
		{"unknown-edge", lsNode + "require: [{ reach: done, after: a.exit_0 }]\n", "Change to default", "after: a.default"},
		{"unknown-edge", inJSON(`"a.ok"`, `"a.other": "done", "a.ok"`), "Remove a.other", `"a", "a.ok"`},
		{"unknown-export", lsNode + "preflight: ./hooks.mts#missing\n", "Change to check", "hooks.mts#check"},

		{"unknown-placeholder", commandNode("echo {{nodes.a?}}"), "Add .stdout", "{{nodes.a.stdout?}}"},
		{"unknown-placeholder", commandNode("echo {{run_id.x.y}}"), "End it after run_id", "{{run_id}}"},
		{"unknown-placeholder", promptNode("agent: claude, prompt: 'Write {{title}}'"), "Keep the braces as text", "'Write {{''{{''}}title}}'"},
		{"unknown-placeholder", gateNode + ", ask: [why], show: \"{{nodes.a.json.colour?}}\" }\n", "Let a ask for colour", "[why, colour]"},
		{"unknown-placeholder", gateNode + ", ask: [why], show: \"{{nodes.a.stdout?}}\" }\n", "Change to json.why", "a.json.why?"},
		{"early-read", commandNode("echo {{nodes.a.stdout}}"), "Allow it to be missing", "stdout?}}"},
		{"early-read", commandNode("|\n      echo {{ nodes.a.stdout }}"), "Allow it to be missing", "|\n      echo {{ nodes.a.stdout? }}"},
		{"early-read", ifNode("nodes.b.exit_code == 1"), "Change to (nodes.b.exit_code ?? 0)", "(nodes.b.exit_code ?? 0) == 1"},
		{"early-read", ifNode(`"nodes.b.stdout == 'x'"`), `Change to (nodes.b.stdout ?? "")`, `"(nodes.b.stdout ?? \"\") == 'x'"`},
		{"item-after-done", "a: { type: each, items: [x], on: { item: b, done: b } }\n  b: { type: command, cmd: \"echo {{nodes.a.item}}\" }\n", "Allow it to be missing", "item?}}"},
		{"stale-item", listNode + "b: { type: command, cmd: \"echo {{nodes.b.stdout?}}\", next: a }\n", "Read an earlier item's too", "b.any_item.stdout?"},
		{"stale-item", listNode + "b: { type: command, cmd: \"echo {{ nodes.b.stdout? }}\", next: a }\n", "Read only this item's", "{{ nodes.b.this_item.stdout? }}"},
		{"stale-item", commandNode("echo {{nodes.a.this_item.stdout?}}"), "Leave out this_item", "{{nodes.a.stdout?}}"},
		{"raw-placeholder", commandNode("echo {{{input}}}"), "Pass the value as text", "echo {{input}}\n"},
		{"foreign-template", promptNode(`agent: claude, prompt: "Do {{ input | default('x') }}"`), "Remove the filter", `"Do {{input?}}"`},
		{"foreign-template", promptNode(`agent: claude, prompt: "Do {% x %}"`), "Put it in backticks", "\"Do `{% x %}`\""},
		{"bad-expression", ifNode("visit = 1"), "Change to ==", "visit == 1"},
		{"bad-expression", ifNode("who == 'x'") + "inputs: { required: [who] }\n", "Change to inputs.who", "inputs.who == 'x'"},
		{"bad-expression", ifNode("input == banana"), "Put banana in quotes", `input == "banana"`},
		{"bad-schema", commandNode("ls\n    schema: '{ \"type\": \"object\" }'"), "Write the schema as a map", `schema: { "type": "object" }`},
		{"bad-schema", commandNode("ls\n    schema: { type: text }"), "Change to string", "type: string"},
		{"bad-schema", commandNode("ls\n    schema: { type: object, colour: red }"), "Remove colour", "{ type: object }"},
		{"not-in-schema", routed + "{ x: done, y: done, other: done } }\n", "Remove other", "y: done }"},
		{"unrouted-value", routed + "{ x: done } }\n", "Add the outcome y, which parks", "{ x: done, y: park }"},

		{"unknown-node", lsNode + "templates: { t: { params: [p], nodes: { b: { type: command, cmd: ls, next: \"{{p}}\" } } } }\ninstances: [{ template: t, vars: { p: dnoe } }]\n", "Change to done", "p: done"},
		{"unknown-edge", inJSON(`"a.ok"`, `"done.ok": "a", "a.ok"`), "Remove done.ok", `"a", "a.ok"`},
		{"bad-value", lsNode + "preflight: make lint\n", "Run it as a command", "preflight: { cmd: make lint }"},
		{"bad-value", "a: { type: command, cmd: ls, route: a..b, outcomes: { x: done } }\n", "Change to a.b", "route: a.b,"},
		{"bad-schema", commandNode("ls\n    schema: { type: [string, null] }"), "Quote the value", `[string, "null"]`},
		{"bad-schema", commandNode("ls\n    schema: { minimum: \"3\" }"), "Remove the quotes", "minimum: 3 "},
		{"bad-schema", commandNode("ls\n    schema: { required: v }"), "Put the value in a list", "required: [v]"},
		{"bad-schema", commandNode("ls\n    schema: { type: number, multipleOf: 0.1 }"), "Remove multipleOf", "{ type: number }"},
		{"not-in-schema", commandNode("echo {{nodes.a.json.f.x?}}\n    schema: { properties: { f: { type: array } } }"), "Read the first item", "json.f.0.x?"},
		{"bad-expression", ifNode("input"), `Change to input != ""`, `test: input != "",`},
		{"unknown-placeholder", lsNode + "artifacts: { p: { file: p.md, guard: { cmd: 'test -s {{document}}' } } }\n", `Change to "$LOOP_FILE"`, `'test -s "$LOOP_FILE"'`},
		{"unknown-placeholder", parallelNode + "b: { type: command, cmd: ls }\noutputs: { o: \"{{nodes.a.stdout}}\" }\n", "Read the branch c", "{{nodes.c.stdout}}"},
		{"unbounded-cycle", "a: { type: if, test: visit > 1, then: done, else: a }\n", "Lead it to park", "else: park"},

		{"bad-target", commandNode("ls\n    visits_per: a"), "Remove visits_per", "ls\n    on"},
		{"bad-target", routed + "{ x: done, y: { ask: a } } }\nquestions: { file: \"Q{n}\" }\n", "Lead it to park", "y: park }"},
		{"bad-target", "a: { type: command, cmd: ls, next: b }\n  b: { type: command, cmd: ls }\nfinally: b\n", "Remove the edge to b", "a: { type: command, cmd: ls }"},
		{"shadowed-edge", commandNode("ls\n    next: a"), "Remove the edge to a", "ls\n    on"},
		{"shadowed-edge", commandNode("ls\n    terminal: true"), "Remove terminal", "ls\n    on"},
		{"shadowed-edge", "a: { type: command, cmd: ls, terminal: true, on: { stdout_matches: [{ pattern: x, next: done }] } }\n", "Remove the edge to done", "terminal: true }"},
		{"bad-branch", parallelNode + "b: { type: command, cmd: ls, next: done }\n", "Remove next", "b: { type: command, cmd: ls }"},
		{"bad-branch", parallelNode + "b: { type: stop }\n", "Take b out of the branches", "[c]"},
		{"bad-branch", parallelNode + "b: { type: command, cmd: ls }\n  d: { type: command, cmd: ls, next: b }\n", "Change to a", "next: a"},
		{"shared-checkout", "a: { type: subloop, loop: child.loop.yaml, with: { who: me }, merge: {} }\n", "Give each child a worktree", "worktree: true, merge"},
		{"shared-checkout", "a: { type: subloop, loop: child.loop.yaml, with: { who: me }, merge: {} }\n", "Remove merge", "me } }"},
		{"cap-cycle", commandNode("ls\n    on_cap: a"), "Lead it to park", "on_cap: park"},
		{"ask-without-questions", inJSON(`"a.ok": "done"`, `"a.ok": {"ask": "a"}`), "Add questions", `"file": "Q-{n}.md"`},
		{"bad-file-name", lsNode + "artifacts: { p: { file: docs/p.md } }\n", "Change to p.md", "file: p.md"},
		{"bad-file-name", lsNode + "artifacts: { p: { file: \"p{n}.md\" } }\n", "Change to p{attempt}.md", `"p{attempt}.md"`},
		{"bad-file-name", lsNode + "questions: { file: Q.md }\n", "Change to Q-{n}.md", `"Q-{n}.md"`},
		{"file-collision", lsNode + "artifacts: { p: { file: run.json } }\n", "Change to p-run.json", "file: p-run.json"},
		{"bad-freeze", gateNode + ", freezes: [p] }\nartifacts: { p: { file: \"p-{attempt}.md\" } }\n", "Keep p in one file, p.md", `"p.md"`},
		{"bad-freeze", gateNode + ", freezes: [p, p] }\nartifacts: { p: { file: p.md } }\n", "Do not freeze p here", "[p]"},
		{"unsupported-setting", promptNode("agent: gemini, prompt: Go, system: Hi"), "Remove system", "Go, on"},
		{"unsupported-setting", promptNode("agent: codex, prompt: Go, tools: { deny: [Bash(rm *)] }"), "Change to Bash", "[Bash]"},
		{"unsupported-setting", promptNode("agent: opencode, prompt: Go, tools: { deny: [Edit] }"), "Add Write", "[Edit, Write]"},
		{"shared-session", promptNode("agent: claude, prompt: Go, session: s") + "  b: { type: prompt, agent: codex, prompt: Go, session: s }\nsessions: { s: }\n", "Give b the session s-codex", "s-codex: {}"},

		{"unreachable", lsNode + "  # lost\n  b:\n    type: stop\n", "Remove the node b", "default: done } }\n$"},
		{"unbounded-cycle", "a: { type: command, cmd: ls, visits_per: b, next: b }\n  b: { type: command, cmd: ls, visits_per: a, next: a }\n", "Remove visits_per from b", "ls, next: a"},
		{"cap-across-items", twoNodes, "Add visits_per: a to b", "# why\n    visits_per: a\n    on: { default: c }\n  c: { type: command, cmd: ls, on"},
		{"cap-across-items", twoNodes, "Add visits_per to all 2 nodes", "# why\n    visits_per: a\n    on: { default: c }\n  c: { type: command, cmd: ls, visits_per: a, on"},
		{"cap-across-items", listNode + "b: &b { type: command, cmd: ls, on: { exit_0: c, default: a } }\n  c: *b\n", "Add visits_per to all 2 nodes", "ls, visits_per: a, on"},
		{
			"cap-across-items", "a: { type: gate, on: { approve: u-each, reject: y-each } }\ntemplates:\n  t:\n    params: [p]\n    nodes:\n" +
				"      \"{{p}}-each\": { type: each, items: [x], on: { item: \"{{p}}-do\", done: done } }\n      \"{{p}}-do\": { type: command, cmd: ls, on: { default: \"{{p}}-each\" } }\n" +
				"instances: [{ template: t, vars: { p: u } }, { template: t, vars: { p: y } }]\n",
			"Add visits_per to all 2 nodes", `visits_per: "{{p}}-each"`,
		},
		{"unhandled-failure", "a: { type: command, cmd: ls, next: done }\n", "Park the run when a node fails", "on_error: park"},
		{"unhandled-failure", "a: { type: command, cmd: ls, next: done }\ndefaults:\n  timeout: 1m # why\n", "Park the run when a node fails", "# why\n  on_error: park"},
		{"unhandled-failure", "a: { type: command, cmd: ls, next: done }\n", "Park the run when a fails", "on: { exit_non_zero: park }, next"},
		{"unused-session", lsNode + "sessions: { main: }\n", "Remove the session main", "default: done } }\n$"},
		{"unused-artifact", lsNode + "artifacts:\n  p: { file: p.md }\n  q: { file: q.md }\n", "Remove the artifact p", "artifacts:\n  q:"},
		{"unused-template", lsNode + stage, "Remove the template t", "default: done } }\n$"},
	}
}
