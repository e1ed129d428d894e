// The race detector maps more memory than any cap would allow.
//go:build !race

package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// memoryCap bounds what the rest of a line of shell may allocate, in KiB. A child that passes it dies and refuses nothing.
const memoryCap = "ulimit -d 786432; "

const loopHead = "name: a\nentry: a\n"

// aliasBomb is a few hundred bytes that stand for ten to the twelfth values.
func aliasBomb() string {
	return "x-0: &a0 [a]\n" + numbered(12, "x-%[2]d: &a%[2]d ["+strings.Repeat("*a%[1]d,", 10)+"]\n")
}

func TestALoopPastALimitIsRefusedUnderAMemoryCap(t *testing.T) {
	const stop = "nodes: { a: { type: stop } }\n"
	for _, c := range []struct{ name, file, text, want string }{
		{"size", "a.loop.yaml", strings.Repeat("#", 8<<20+1), "8 MiB"},
		{"size in JSON", "a.loop.json", strings.Repeat(" ", 8<<20+1), "8 MiB"},
		{"endless prompt file", "a.loop.yaml", loopHead + "nodes: { a: { type: prompt, agent: claude, prompt_file: /dev/zero, terminal: true } }", "/dev/zero"},
		{"nodes", "a.loop.yaml", loopHead + "nodes:\n" + numbered(20_001, "  n%[1]d: { type: stop }\n"), "20,000"},
		{"nodes from templates", "a.loop.yaml", loopHead + "templates:\n  t:\n    params: [p]\n    nodes:\n" + numbered(3000, "      n%[1]d-{{p}}: { type: stop }\n") +
			"instances:\n" + numbered(3000, "- { template: t, vars: { p: v%[1]d } }\n"), "20,000"},
		{"text from templates", "a.loop.yaml", loopHead + "templates: { t: { params: [p], nodes: { a: { type: command, cmd: '" + strings.Repeat("{{p}}", 50_000) + "' } } } }\n" +
			"instances: [{ template: t, vars: { p: " + strings.Repeat("x", 200_000) + " } }]\n", "64 MiB"},
		{"text from aliases", "a.loop.yaml", loopHead + "x-n: &n { type: command, terminal: true, cmd: '" + strings.Repeat("echo {{input}};", 30_000) + "' }\nnodes:\n  a: *n\n" +
			numbered(10_000, "  n%[1]d: *n\n"), "64 MiB"},
		{"alias bomb", "a.loop.yaml", loopHead + aliasBomb() + stop, "a million values"},
		{"merge bomb", "a.loop.yaml", loopHead + "x-0: &a0 { k: v }\n" + numbered(12, "x-%[2]d: &a%[2]d { k%[2]d: { <<: ["+strings.Repeat("*a%[1]d,", 10)+"] } }\n") + stop, "a million values"},
		{"alias in itself", "a.loop.yaml", loopHead + "x-a: &a [*a]\n" + stop, "its own anchor"},
		{"values", "a.loop.yaml", loopHead + stop + "x-a: [" + strings.Repeat("a,", 4_000_000) + "]\n", "a million values"},
		{"values in JSON", "a.loop.json", `{"name": [` + strings.Repeat("1,", 4_000_000) + "1]}", "a million values"},
		{"nesting", "a.loop.yaml", "x-a: " + strings.Repeat("[", 1<<19), "max depth"},
		{"nesting in blocks", "a.loop.yaml", strings.Repeat("- ", 1<<19), "max depth"},
		{"nesting in JSON", "a.loop.json", strings.Repeat("[", 1<<20), "max depth"},
		{"nesting in a command", "a.loop.yaml", loopHead + "nodes: { a: { type: command, terminal: true, cmd: 'echo {{input}} " + strings.Repeat("$(", 1<<20) + "' } }", "too deeply"},
		{"a chain in a command", "a.loop.yaml", loopHead + "nodes: { a: { type: command, terminal: true, cmd: 'echo {{input}}" + strings.Repeat("&&a", 1<<18) + "' } }", "too deeply"},
		{"nesting in a pattern", "a.loop.yaml", loopHead + "nodes: { b: { type: stop }, a: { type: command, cmd: x, next: b, on: { stdout_matches: { next: b, pattern: '" +
			strings.Repeat("(", 1<<20) + strings.Repeat(")", 1<<20) + "' } } } }", "64 KiB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := newDesk(t)
			d.write(c.file, c.text)
			d.exits(exitRefused, memoryCap+"loopdesk check "+c.file, c.want)
		})
	}
}

func TestARunPastALimitStopsUnderAMemoryCap(t *testing.T) {
	const (
		// A command stands in for a prompt too: one renderer serves both.
		reads  = "nodes:\n  a: { type: command, cmd: cat big, next: b }\n  b: { type: command, terminal: true, cmd: 'echo %s' }\n"
		writes = "artifacts: { doc: { file: doc.yaml } }\nlimits: { opens: 1 }\nnodes:\n  b: { type: stop }\n" +
			"  a: { type: command, writes: doc, cmd: 'mv big \"$LOOP_DOCUMENT\"', outcomes: { ok: b } }\n"
		matches = "nodes:\n  b: { type: stop }\n  a: { type: command, cmd: cat big, next: b, on: { stdout_matches: { pattern: '%s', next: b } } }\n"
	)
	for _, c := range []struct {
		name, loop, big string
		size            int64 // of big, if it is to be filled up with zeros
		exit            int
		want            string
	}{
		{"a value", fmt.Sprintf(reads, "{{nodes.a.stdout}}"), "", 16<<20 + 1, exitEndedBadly, "16 MiB"},
		{"a value many times", fmt.Sprintf(reads, strings.Repeat("{{nodes.a.stdout}} ", 1000)), strings.Repeat("x", 8<<20), 0, exitEndedBadly, "16 MiB"},
		{"nested JSON", fmt.Sprintf(reads, "{{nodes.a.json.x}}"), strings.Repeat("[", 8<<20), 0, exitEndedBadly, "JSON"},
		{"a document", writes, "", 4 << 30, exitWaits, "64 MiB"},
		{"an alias bomb in a document", writes, aliasBomb() + "status: *a12\n", 0, exitWaits, "not a single value"},
		{"nesting in a document", writes, strings.Repeat("[", 1<<19), 0, exitWaits, "max depth"},
		{"values in a document", writes, "a: [" + strings.Repeat("a,", 8<<20) + "]\n", 0, exitWaits, "a million values"},
		{"a runaway pattern", fmt.Sprintf(matches, "^(a+)+$"), strings.Repeat("a", 100) + "!", 0, exitEndedBadly, "nested repetition"},
		{"a pattern that eats memory", fmt.Sprintf(matches, "^((((a|b))))*c"), strings.Repeat("a", 15<<20), 0, exitEndedBadly, "too much memory"},
		{"but not a plain pattern on a long output", fmt.Sprintf(matches, `^(.|\n)*b`), strings.Repeat("a", 200_000) + "b", 0, 0, "ok after"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := newDesk(t)
			d.write("a.loop.yaml", loopHead+c.loop)
			d.write("big", c.big)
			if c.size > 0 {
				d.must(os.Truncate(d.path("big"), c.size))
			}
			d.exits(c.exit, memoryCap+"loopdesk run a.loop.yaml", c.want)
		})
	}
}
