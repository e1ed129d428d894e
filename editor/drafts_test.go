package editor

import (
	"os"
	"path/filepath"
	"testing"
)

func TestDraftsAreFoundOnceTheirEditorHasEnded(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	first, second := NewDrafts(), NewDrafts()
	must(t, first.Keep([]Draft{{Path: "/saved", Text: "x"}, {Path: "/a", Text: "old"}}))
	must(t, first.Keep([]Draft{{Path: "/a", Text: "new\r\n\xff"}}))
	if found := second.Find("/a"); found != nil {
		t.Fatalf("found %v of an editor that still runs", found)
	}
	must(t, first.lock.Close()) // This is what happens when the process is killed.
	found := second.Find("/a")
	if len(found) != 1 || found[0].Text != "new\r\n\xff" || second.Find("/saved") != nil {
		t.Fatalf("found %v", found)
	}
	must(t, found[0].Discard())
	if left, _ := os.ReadDir(second.dir); len(left) != 0 {
		t.Errorf("%v is left", left)
	}
}

func TestCommentFollowsTheFile(t *testing.T) {
	for name, want := range map[string]string{"a.yaml": " # a", "a.mjs": " // a", "a.json": " a", "a.md": " a"} {
		path := filepath.Join(t.TempDir(), name)
		must(t, os.WriteFile(path, []byte(" a"), 0o600))
		b, err := Open(path)
		must(t, err)
		b.Comment()
		commented := b.Text()
		b.Comment()
		if commented != want || b.Text() != " a" {
			t.Errorf("%s: commented %q, and back %q", name, commented, b.Text())
		}
	}
}
