package finder

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/loopdesk/loopdesk/ui/internal/newfiles"
)

func TestListLeavesOutWhatARepositoryIgnores(t *testing.T) {
	dir, files := t.TempDir(), map[string]string{}
	for _, name := range []string{"a.md", "gone.md", "sub/é b.md", "build/out", ".loopdesk/runs/1/run.json"} {
		files[filepath.Join(dir, name)] = ""
	}
	files[filepath.Join(dir, ".gitignore")] = "build/\n"
	if err := newfiles.Create(files); err != nil {
		t.Fatal(err)
	}
	expect := func(dir string, want ...string) {
		t.Helper()
		names, complete := List(t.Context(), dir)
		slices.Sort(names)
		if !complete || !slices.Equal(names, want) {
			t.Errorf("got %q, %t; want %q", names, complete, want)
		}
	}
	expect(dir, ".gitignore", "a.md", "build/out", "gone.md", "sub/é b.md")
	for _, args := range [][]string{{"init", "-q"}, {"add", "gone.md"}} {
		if out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir}, args...)...).CombinedOutput(); err != nil {
			t.Fatal(err, string(out))
		}
	}
	if err := os.Remove(filepath.Join(dir, "gone.md")); err != nil {
		t.Fatal(err)
	}
	expect(dir, ".gitignore", "a.md", "sub/é b.md")
	expect(filepath.Join(dir, "sub"), "é b.md")
	expect(filepath.Join(dir, "build"), "out")
}

func manyNames() (names []string) {
	for i := range 100_000 {
		names = append(names, fmt.Sprintf("services/service-%d/internal/handlers/request_handler_%d_test.go", i%300, i))
	}
	return names
}

func TestTheBestNameIsFoundAmongManyThatMatch(t *testing.T) {
	const deep = "vendor/a/very/long/path/that/sorts/after/all/of/the/other/names/in/the/index/Rest.go"
	ix := NewIndex([]string{"ship.loop.yaml"}, append(manyNames()[:2000], deep, "docs/Überblick.md", "ship.loop.yaml"))
	for query, want := range map[string]string{"": "ship.loop.yaml", "rest": deep, "über": "docs/Überblick.md", "ship yaml": "ship.loop.yaml"} {
		if found := ix.Find(query); found[0] != want || slices.Contains(found[1:], want) {
			t.Errorf("%q finds %q first, want %q once", query, found[0], want)
		}
	}
	if found := ix.Find("zzz"); found != nil {
		t.Errorf("found %q", found)
	}
}

func BenchmarkTargetFindAmong100000Files(b *testing.B) {
	ix := NewIndex(nil, manyNames())
	for _, query := range []string{"s", "handler_99999", "srvinthndlrtestgo", "nothing"} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				ix.Find(query)
			}
		})
	}
}
