package drafting

import "testing"

func TestMergeKeepsBothSidesOrRefuses(t *testing.T) {
	const base = "a\nb\nc\nd\n"
	for _, c := range []struct{ name, users, agents, want string }{
		{"lines apart", "A\nb\nc\nd\n", "a\nb\nc\nD\n", "A\nb\nc\nD\n"},
		{"both add at the end", base + "mine\n", base + "theirs\n", base + "mine\ntheirs\n"},
		{"the same change", "a\nB\nc\nd\n", "a\nB\nc\nd\n", "a\nB\nc\nd\n"},
		{"the same line", "a\nmine\nc\nd\n", "a\ntheirs\nc\nd\n", ""},
		{"a line that the agent removed", "a\nmine\nc\nd\n", "a\nd\n", ""},
		{"a line added among those that the agent removed", "a\nb\nmine\nc\nd\n", "a\nd\n", ""},
		{"a last line without a newline", base + "mine", base + "theirs\n", base + "mine\ntheirs\n"},
	} {
		if got, ok := merge(base, c.users, c.agents); ok != (c.want != "") || ok && got != c.want {
			t.Errorf("%s: got %q, %t; want %q", c.name, got, ok, c.want)
		}
	}
}
