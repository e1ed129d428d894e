package document

import (
	"slices"
	"strings"
	"testing"
)

func TestAccentsMatchHoweverTheyAreComposed(t *testing.T) {
	path := save(t, t.TempDir(), "a.md", "---\nstatus: ok\ncle\u0301: x\n---\n# Re\u0301sume\u0301\n")
	if status, problems := Status(path, []string{"clé"}, []string{"Résumé"}); status != "ok" {
		t.Errorf("got %q, %q", status, problems)
	}
}

func TestAnOptionMayFollowANoBreakSpace(t *testing.T) {
	got := ParseQuestion([]byte("Which?\nA.\u00a0Old\nB. New\n")).Options
	if want := []Option{{"A", "Old"}, {"B", "New"}}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAFenceIsNamedAndItsKeysAreNotCalledMissing(t *testing.T) {
	for _, name := range []string{"a.json", "a.yaml"} {
		_, problems := Status(save(t, t.TempDir(), name, "```\n{\"status\": \"ok\", \"title\": 1}\n```\n"), []string{"title"}, nil)
		if got := strings.Join(problems, "\n"); !strings.Contains(got, "Markdown code fence") || strings.Contains(got, "title") {
			t.Errorf("%s: %s", name, got)
		}
	}
}
