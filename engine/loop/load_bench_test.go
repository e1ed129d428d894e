package loop

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

// BenchmarkCheck checks a loop and formats its diagnostics, at two sizes. The larger should take ten times as long.
func BenchmarkCheck(b *testing.B) {
	const chain = "nodes:\n<  n#: {type: command, cmd: ls, next: n+}\n>  n$: {type: stop}\n"
	// The text in angle brackets is repeated, with # for its number and + for the next. $ is the number after the last.
	for _, c := range []struct{ name, text string }{
		{"valid", chain},
		{"unknown-names", "nodes:\n<  n#: {type: command, cmd: ls, next: m+}\n>"},
		{"unknown-names-on-one-line", "nodes: {<n#: {type: command, cmd: ls, next: m+}, >}"},
		{"unknown-fields", "<f#: x\n>" + chain},
		{"unknown-placeholders", "nodes:\n  n0: {type: commit, message: '<{{nodes.m#.stdout}} >'}"},
		{"artifacts", "artifacts:\n<  a#: {file: 'a#.{attempt}.md'}\n>" + chain},
		{"requirements", "require:\n<  - {reach: n+, after: n#.next, since: n0}\n>" + chain},
		{"lists", "nodes:\n<  n#: {type: each, items: x, on: {item: r#, done: n+}}\n  r#: {type: revert, to: n#, next: n#}\n>  n$: {type: stop}"},
		{"braces-in-a-check", "preflight: {cmd: '<echo ${a} ${b} ${c} ${d} >'}\n" + chain},
	} {
		for _, size := range []int{400, 4000} {
			text := repeatParts("name: a\nentry: n0\n"+c.text, size)
			b.Run(fmt.Sprint(c.name, "/", size), func(b *testing.B) {
				for b.Loop() {
					_, found := Parse("/a.loop.yaml", text, Options{})
					FormatAll(found, func(string) []byte { return text })
				}
			})
		}
	}
}

func repeatParts(text string, times int) []byte {
	var out []byte
	for rest := strings.ReplaceAll(text, "n$", fmt.Sprint("n", times)); rest != ""; {
		before, after, _ := strings.Cut(rest, "<")
		part, next, _ := strings.Cut(after, ">")
		out, rest = append(out, before...), next
		for i := range times {
			out = append(out, strings.NewReplacer("#", strconv.Itoa(i), "+", strconv.Itoa(i+1)).Replace(part)...)
		}
	}
	return out
}
