package engine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func TestAReviewAfterARejectionStillShowsAllTheWork(t *testing.T) {
	dir := t.TempDir()
	git(t, dir, "init", "-q")
	p := inRepository(t, dir, engine.StartOptions{})
	p.reaches("one touch two ask gate")
	_, err := p.Decide(t.Context(), engine.Decision{Gate: "ask", Note: "More"})
	must(t, err)
	s := p.reaches("one touch two ask two ask gate")
	review, err := p.Review(t.Context(), s)
	must(t, err)

	var got []string
	for _, b := range review.Baselines {
		patch, err := p.Patch(t.Context(), s, b.Tree, review.Tree)
		must(t, err)
		got = append(got, fmt.Sprintf("%s: %d files, %d lines", b.Name, strings.Count(patch, "diff --git"), strings.Count(patch, "\n+line")))
	}
	if want := "the start: 3 files, 3 lines; my last review: 1 files, 1 lines"; strings.Join(got, "; ") != want {
		t.Errorf("the baselines give %q, want %q", got, want)
	}
	if review.Round != 2 || review.Answer.Index != 5 || len(review.Checks) != 1 || !review.Checks[0].Stale {
		t.Errorf("the review is %+v, want round 2, the answer of visit 5, and one stale check", review)
	}
	if text, err := p.FileAt(t.Context(), s, review.Tree, "two.txt"); text != "line\nline\n" {
		t.Errorf("two.txt is %q, %v", text, err)
	}
	for _, path := range []string{"missing", "../two.txt", "*.txt", filepath.Join(dir, "two.txt")} {
		if _, err := p.FileAt(t.Context(), s, review.Tree, path); !os.IsNotExist(err) {
			t.Errorf("%s: %v, want no such file", path, err)
		}
	}
}

func TestAReviewOutsideGitSaysWhyItHasNoChanges(t *testing.T) {
	p := inRepository(t, t.TempDir(), engine.StartOptions{})
	review, err := p.Review(t.Context(), p.reaches("one touch two ask gate"))
	if err != nil || review.Tree != "" || !strings.Contains(review.NoChanges, "not in a git repository") {
		t.Errorf("the review is %+v, %v", review, err)
	}
}
