package editor

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func regexpQuery(t *testing.T, expression string) Query {
	t.Helper()
	q, err := NewRegexpQuery(expression, false)
	must(t, err)
	return q
}

func TestReplacingARegularExpression(t *testing.T) {
	for _, c := range []struct{ text, pattern, with, want string }{
		{"Step-1 step-22", `step-(\d+)`, "$1x${0}", "1xStep-1 22xstep-22"},
		{"日=本\r\n", `(?P<key>.)=(.)`, `$2\n${key}\t$$1 $ \\n \d`, "本\r\n日\t$1 $ \\n \\d\r\n"},
		{"a\r\n\r\nb\r\n", `^`, "> ", "> a\r\n> \r\n> b\r\n"},
		{"a\r\nb", `$`, ";", "a;\r\nb;"},
		{"a日", `x*`, "-", "-a-日-"},
		{"ab a", `a(b)?`, "[$1]", "[b] []"},
	} {
		q := regexpQuery(t, c.pattern)
		must(t, q.CheckReplacement(c.with))
		all, single := New(c.text, Plain), New(c.text, Plain)
		count := all.ReplaceAll(q, c.with)
		for range count {
			if !single.Replace(q, c.with) && (!single.Find(q, false) || !single.Replace(q, c.with)) {
				t.Errorf("%s: no match is left in %q", c.pattern, single.Text())
			}
			single.Find(q, false)
		}
		if all.Text() != c.want || single.Text() != c.want {
			t.Errorf("%s gives %q at once and %q one by one, want %q", c.pattern, all.Text(), single.Text(), c.want)
		}
		all.Undo()
		if all.Text() != c.text {
			t.Errorf("%s is undone to %q", c.pattern, all.Text())
		}
	}
}

func TestFindMovesOnFromAnEmptyMatch(t *testing.T) {
	b, q := New("a\n\nb\n", Plain), regexpQuery(t, "^")
	var lines []int
	for _, backward := range []bool{false, false, false, true, true} {
		b.Find(q, backward)
		lines = append(lines, b.Cursor().Line)
	}
	if !slices.Equal(lines, []int{1, 2, 0, 2, 1}) {
		t.Errorf("visited the lines %v", lines)
	}
}

func TestBadPatternsAndGroupsAreExplained(t *testing.T) {
	for pattern, want := range map[string]string{"(a": "missing closing ): (a", "a(?=b)": "(?=…) is not supported", "(?<!a)b": "(?<!…) is not"} {
		if _, err := NewRegexpQuery(pattern, false); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v", pattern, err)
		}
	}
	for _, with := range []string{"$2", "$HOME", "${99999999999999999999}"} {
		b, q := New("a", Plain), regexpQuery(t, "(a)")
		b.ReplaceAll(q, with)
		if q.CheckReplacement(with) == nil || b.Text() != with {
			t.Errorf("%s is accepted, or gives %q", with, b.Text())
		}
	}
	must(t, NewQuery("a", false).CheckReplacement("$2"))
}
