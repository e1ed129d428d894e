package drive

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/live"
)

func TestWhichCommandsAreAlike(t *testing.T) {
	rule := func(command string) string {
		_, rule := like(live.Request{Action: live.Execute, Text: command}, "/project", "/runs/1")
		return rule
	}
	for _, c := range []struct {
		first, then string
		alike       bool
	}{
		{"make lint", "make lint", true},
		{"git commit -m 'a; b'", "git commit -m 'a; b'", true},
		{"go test ./a", "go test ./b ./c/...", true},
		{"go test -run X ./a", "go test -run X ./b", true},
		{"make lint", "make deploy", false},
		{"rm a", "rm b", false},
		{"git status", "git push", false},
		{"go test ./a", "go test ../b", false},
		{"go test ./a", "go test /b", false},
		{"go test ./a", "go test ~/b", false},
		{"go test ./a", "go test ./a -exec rm", false},
		{"go test ./a", "go test ./a '-exec=rm'", false},
		{"go test -exec env ./a", "go test -exec rm ./a", false},
		{"go test ./a", "./go test ./a", false},
	} {
		if rule(c.first) == "" || (rule(c.first) == rule(c.then)) != c.alike {
			t.Errorf("%q and %q: want alike to be %t", c.first, c.then, c.alike)
		}
	}
	for _, compound := range []string{"", "ls; rm a", "ls && rm a", "ls | sh", "ls\nrm a", "ls &", "ls >a", "ls $(rm a)", "ls `rm a`", `ls "$A"`, "A=1 ls", "(ls)", "ls '"} {
		if rule(compound) != "" {
			t.Errorf("%q can be allowed always", compound)
		}
	}
}

func TestWhichEditsAreAlike(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	if err := errors.Join(os.Symlink(outside, dir+"/link"), os.Symlink(outside+"/none", dir+"/dangling")); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{
		"a.go": true, dir + "/new/b.go": true,
		"../a.go": false, outside + "/a.go": false, "link/a.go": false, "link/../a.go": false, "dangling": false,
		".git/hooks/pre-commit": false, "sub/.env": false, "runs/1/plan.md": false, "~/a": false,
	} {
		words, _ := like(live.Request{Action: live.EditFiles, Paths: []string{"ok.go", path}}, dir, filepath.Join(dir, "runs/1"))
		if (words != "") != want {
			t.Errorf("%s: got %q", path, words)
		}
	}
}
