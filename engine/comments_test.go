package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

// atReview returns a run that waits at its gate, in a repository that began with old.txt.
func atReview(t *testing.T) (*play, engine.Snapshot, engine.Review) {
	t.Helper()
	dir := t.TempDir()
	git(t, dir, "init", "-q")
	must(t, os.WriteFile(filepath.Join(dir, "old.txt"), []byte("a\r\nb\r\n"), 0o600))
	p := inRepository(t, dir, engine.StartOptions{})
	s := p.reaches("one touch two ask gate")
	must(t, os.Remove(filepath.Join(dir, "old.txt")))
	review, err := p.Review(t.Context(), s)
	must(t, err)
	return p, s, review
}

func TestAnApprovalIsOfWhatWasShown(t *testing.T) {
	p, s, review := atReview(t)
	for _, file := range []string{"one.txt", "新 file"} {
		must(t, os.WriteFile(filepath.Join(p.dir, file), []byte("slipped in\n"), 0o600))
	}
	_, err := p.Decide(t.Context(), engine.Decision{Gate: "ask", Choice: "approve", SeenTree: review.Tree})
	refused(t, err, "one.txt, 新 file changed since you looked")
	_, err = p.Decide(t.Context(), engine.Decision{Gate: "ask", Approve: true, SeenTree: "--output=x"})
	refused(t, err, "not the id of a tree")

	review, err = p.Review(t.Context(), s)
	must(t, err)
	_, err = p.Decide(t.Context(), engine.Decision{Gate: "ask", Approve: true, SeenTree: review.Tree})
	must(t, err)
}

func TestCommentsQuoteWhatWasShown(t *testing.T) {
	p, _, review := atReview(t)
	must(t, os.WriteFile(filepath.Join(p.dir, "one.txt"), []byte("slipped in\n"), 0o600))
	_, err := p.Decide(t.Context(), engine.Decision{Gate: "ask", SeenTree: review.Tree, Comments: []engine.Comment{
		{Path: "one.txt", Line: 1, EndLine: 1, Text: "Say more.\nMuch more.", Quote: "made up"},
		{Path: "old.txt", Line: 1, EndLine: 2, Removed: true, Text: "Keep these."},
		{Path: filepath.Join(p.dir, "old.txt"), Text: "Why is it gone?"},
	}})
	must(t, err)
	const want = `Comment on one.txt:1:
> line
Say more.
Much more.

Comment on old.txt:1-2 (removed; numbered as before the change):
> a
> b
Keep these.

Comment on old.txt:
Why is it gone?`
	s := p.reaches("one touch two ask two ask gate")
	if got := s.Latest("two").Note; got != want {
		t.Errorf("the note is\n%s\nwant\n%s", got, want)
	}
	if last, _ := s.Gates["ask"].Last(); len(last.Comments) != 3 || last.Choice != "reject" || last.Note != "" {
		t.Errorf("the judgement is %+v", last)
	}
}

func TestACommentOnNothingIsRefused(t *testing.T) {
	p, _, _ := atReview(t)
	outside := filepath.Join(t.TempDir(), "outside")
	must(t, os.WriteFile(outside, []byte("not the project's\n"), 0o600))
	must(t, os.Symlink(outside, filepath.Join(p.dir, "link")))
	up, err := filepath.Rel(p.dir, outside)
	must(t, err)
	for want, c := range map[string]engine.Comment{
		"missing.go:1: there is no such file": {Path: "missing.go", Line: 1},
		"old.txt:1: there is no such file":    {Path: "old.txt", Line: 1},
		"two.txt:1: there is no such file":    {Path: "two.txt", Line: 1, Removed: true},
		"one.txt: there is no such file":      {Path: "one.txt", Document: true},
		"one.txt:1-2: the file ends at line":  {Path: "one.txt", Line: 1, EndLine: 2},
		"one.txt:2-1: lines count from 1":     {Path: "one.txt", Line: 2, EndLine: 1},
		"by-command:1: the file is empty":     {Path: "by-command", Line: 1},
		"not a regular file":                  {Path: ".git", Line: 1},
		"escapes":                             {Path: "link", Line: 1},
		outside + ":1: there is no such file": {Path: outside, Line: 1},
		up + ":1: there is no such file":      {Path: up, Line: 1},
	} {
		c.Text = "Why?"
		_, err := p.Decide(t.Context(), engine.Decision{Gate: "ask", Note: "No", Comments: []engine.Comment{c}})
		refused(t, err, want)
	}
	_, err = p.Decide(t.Context(), engine.Decision{Gate: "ask", Comments: []engine.Comment{{Path: "one.txt", Text: " "}}})
	refused(t, err, "it has no text")
}

func TestAQuoteIsBoundedAndNeedsNoGit(t *testing.T) {
	p := inRepository(t, t.TempDir(), engine.StartOptions{})
	s := p.reaches("one touch two ask gate")
	text := "\x00\xff" + strings.Repeat("é", 1<<20) + strings.Repeat("\nmore", 999)
	must(t, os.WriteFile(filepath.Join(p.dir, "big"), []byte(text), 0o600))
	c, err := p.CheckComment(t.Context(), s, engine.Comment{Path: "./big", Line: 1, EndLine: 1000, Text: "Too long"})
	must(t, err)
	want := "\uFFFD\uFFFD" + strings.Repeat("é", 298) + "…" + strings.Repeat("\nmore", 39) + "\n… and on to line 1000"
	if c.Path != "big" || c.Quote != want {
		t.Errorf("the comment on %s quotes %.1000q", c.Path, c.Quote)
	}
}
