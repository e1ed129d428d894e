package dashboard

import "testing"

func TestALineIsCutAtTheMargin(t *testing.T) {
	for line, want := range map[string]string{
		"":                           "",
		"0123456789":                 "0123456789",
		"0123456789a":                "012345678…",
		"\x1b[2m0123456789\x1b[0m":   "\x1b[2m0123456789\x1b[0m",
		"\x1b[2m01234\x1b[0m56789ab": "\x1b[2m01234\x1b[0m5678…",
		"日本語の説明":                     "日本語の…",
		"a\tbcd":                     "a\tb…",
	} {
		if got := cut(line, 10); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
