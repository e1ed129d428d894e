package loop

import (
	"slices"
	"strings"
	"testing"
)

// applyFix returns text with the first fix of the first finding with that code. It fails if there is none.
func applyFix(t *testing.T, text, code string) string {
	t.Helper()
	_, found := Parse("/a.loop.yaml", []byte(text), Options{})
	i := slices.IndexFunc(found, func(d Diagnostic) bool { return d.Code == code && d.Fixes != nil })
	if i < 0 {
		t.Fatalf("no fix for %s in:\n%s\n%v", code, text, found)
	}
	offset := func(p Pos) int {
		lines := strings.SplitAfter(text, "\n")
		return len(strings.Join(lines[:p.Line-1], "")) + len(string([]rune(lines[p.Line-1])[:p.Col-1]))
	}
	edit := found[i].Fixes[0].Edits[0]
	return text[:offset(edit.Span.Start)] + edit.Text + text[offset(edit.Span.End):]
}

const commandLoop = "name: a\nentry: a\nnodes:\n  a:\n    type: command\n    cmd: "

func TestTextThatYAMLDropsIsRestoredByAFix(t *testing.T) {
	for _, c := range []struct{ written, code, want string }{
		{"! grep -q 'TODO' a # comment", codeTag, "! grep -q 'TODO' a"},
		{"!grep a", codeTag, "!grep a"},
		{"&x ! grep a", codeTag, "! grep a"},
		{"\n      ! grep\n      a", codeTag, "! grep a"},
		{"! [ -f a ]", codeTag, "! [ -f a ]"},
		{"! [ -f a ] && ls", codeTag, "! [ -f a ] && ls"},
		{`! grep "a: b" c`, codeTag, `! grep "a: b" c`},
		{`! "$CC" -v`, codeTag, `! "$CC" -v`},
		{`! "grep a"`, codeTag, "! grep a"},
		{"!include", codeTag, "!include"},
		{"!!binary bHM=", codeTag, "!!binary bHM="},
		{"!sh |\n      ls", codeTag, "ls\n"},
		{"! |\n      ls", codeTag, "ls\n"},
		{"gh issue view #12 --web", codeCommentInValue, "gh issue view #12 --web"},
	} {
		l, found := Parse("/a.loop.yaml", []byte(applyFix(t, commandLoop+c.written+"\n", c.code)), Options{})
		if found != nil || l.Node("a").Text.Parts[0].Text != c.want {
			t.Errorf("%q is not fixed to %q: %v", c.written, c.want, found)
		}
	}
}

func TestTagsAreFoundWhereverTheyStand(t *testing.T) {
	for top, want := range map[string]string{
		"templates: {t: {nodes: {b: {type: command, cmd: ! ls}}}}\ninstances: [{template: t}]": codeTag,
		"x-a:\n  - ! ls":        codeTag,
		"x-a: !omap\n  b: c":    codeTag,
		"x-a:\n  ! b: c":        codeTag,
		"x-a: !!str 5":          "",
		"x-a: ['! ls', a ! b]":  "",
		"x-a: |\n  ! ls":        "",
		"x-a: &a\nx-b: ls # !b": "",
	} {
		_, found := parseNodes(top, "a: {type: stop}", Options{})
		wantFinding(t, top, found, want)
	}
}

func TestAStoredLoopWithATagLoadsAsItDid(t *testing.T) {
	l, found := Parse("/a.loop.yaml", []byte(commandLoop+"! grep a\n"), Options{Stored: true})
	if found != nil || l.Node("a").Text.Parts[0].Text != "grep a" {
		t.Errorf("got %v", found)
	}
}

func TestItemsThatYAMLJoinsAreReported(t *testing.T) {
	for items, want := range map[string]string{
		"one, two":                       codeJoinedItems,
		"\n      one\n      two":         codeJoinedItems,
		"\n      -one\n      -two":       codeJoinedItems,
		"\n      - one\n        - two":   codeJoinedItems,
		"[one\n      two]":               codeJoinedItems,
		`'["one", "two"'`:                "a run would stop",
		"\n      - one long\n        it": "",
		"|\n      one, a\n      two":     "",
		`'["one, a"]'`:                   "",
		"['one, a']":                     "",
		"'{{input}}, a'":                 "",
	} {
		_, found := parseNodes("", "z: {type: stop}; a:\n    type: each\n    on: {item: z, done: z}\n    items: "+items, Options{})
		wantFinding(t, items, found, want)
	}
}

func TestAByteOrderMarkInAListIsNoPartOfAnItem(t *testing.T) {
	const text = "name: a\nentry: a\nnodes:\n  z: {type: stop}\n  a:\n    type: each\n    on: {item: z, done: z}\n    items:\n      - \uFEFFone\n\uFEFF      - two\n"
	l, found := Parse("/a.loop.yaml", []byte(applyFix(t, text, codeSyntax)), Options{})
	if found != nil {
		t.Fatal(found)
	}
	if items := l.Node("a").Items; len(items) != 2 || items[0].Parts[0].Text != "one" || items[1].Parts[0].Text != "two" {
		t.Errorf("the items are %+v", items)
	}
}
