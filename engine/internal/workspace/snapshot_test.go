package workspace

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// repoAfter returns a repository with one commit of the files a, in/f and out/f, in which a script has then run.
func repoAfter(t *testing.T, script string) Repo {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("HOME", t.TempDir())
	t.Setenv(worktreesVariable, t.TempDir())
	cmd := exec.Command("sh", "-ec", `git init -q; git config user.name a; git config user.email a@example.com
		mkdir in out; echo 1 >a; echo 1 >in/f; echo 1 >out/f; git add .; git commit -qm first; `+script)
	cmd.Dir, cmd.Env = dir, WithoutLocalEnv(os.Environ())
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	repo, err := Find(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return repo
}

func TestASnapshotHoldsOrNamesEveryPath(t *testing.T) {
	const brokenFilter = "echo '*.x filter=x' >.git/info/attributes; git config filter.x.required true; git config filter.x.clean false; "
	for name, c := range map[string]struct{ script, changes, leftOut, stale string }{
		"nested repositories":       {"git init -q sub; touch sub/f new; git clone -q . clone", "A new", "clone sub", ""},
		"a large untracked file":    {"head -c 6000000 /dev/zero | tee big >a", "M a", "big", ""},
		"a sparse checkout":         {"git sparse-checkout set --cone in; mkdir out; touch out/new", "A out/new", "", ""},
		"a sparse index":            {"git sparse-checkout init --cone --sparse-index; echo 2 >a; mkdir out; touch out/new", "M a A out/new", "", ""},
		"overlooked files":          {"git update-index --assume-unchanged a; git update-index --skip-worktree in/f; echo 2 | tee a >in/f", "M a M in/f", "", ""},
		"a name that git skips":     {"touch git~1 new", "A new", "git~1", ""},
		"files and folders swapped": {"rm -r a in; mkdir a; touch a/f; ln -s out in", "D a A a/f A in D in/f", "", ""},
		"a filter that fails":       {"echo 1 >t.x; git add t.x; git commit -qm t; " + brokenFilter + "echo 22 | tee t.x u.x new >a", "M a A new", "u.x", "t.x"},
		"a merge conflict":          {"git checkout -qb b; echo b >a; git commit -qam b; git checkout -q -; echo c >a; git commit -qam c; git merge b || true", "M a", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			repo := repoAfter(t, c.script)
			s, err := repo.Snapshot(t.Context(), "")
			if err != nil {
				t.Fatal(err)
			}
			diff, err := repo.git(t.Context(), nil, "diff-tree", "-r", "--name-status", "HEAD", s.Tree)
			got := [3]string{strings.Join(strings.Fields(diff), " "), strings.Join(s.LeftOut, " "), strings.Join(s.Stale, " ")}
			if want := [3]string{c.changes, c.leftOut, c.stale}; got != want || err != nil {
				t.Errorf("got %q (%v), want %q", got, err, want)
			}
		})
	}
}

func TestTheLargestUntrackedFilesGoWhenThereIsTooMuch(t *testing.T) {
	repo := Repo{Top: t.TempDir()}
	var paths []string
	for i := range MaxUntrackedTotal/MaxUntrackedFile + 1 {
		paths = append(paths, strconv.Itoa(i))
		file := filepath.Join(repo.Top, paths[i])
		if err := errors.Join(os.WriteFile(file, nil, 0o600), os.Truncate(file, int64(MaxUntrackedFile-i))); err != nil {
			t.Fatal(err)
		}
	}
	if kept, leftOut := repo.chooseUntracked(paths); len(kept) != len(paths)-1 || !slices.Equal(leftOut, []string{"0"}) {
		t.Errorf("kept %q, and left out %q", kept, leftOut)
	}
}

// Git runs the hooks in its configuration from version 2.54 on. With an older one, only the hook files are tested.
func TestWorktreesAreMadeAtOnceAndRunNoHook(t *testing.T) {
	repo := repoAfter(t, `touch new; for event in post-checkout post-index-change reference-transaction; do
		echo "touch '$PWD/ran'" >.git/hooks/$event; chmod +x .git/hooks/$event
		git config "hook.my=$event.command" "touch '$PWD/ran' #"; git config "hook.my=$event.event" $event
	done`)
	files, err := repo.Tree(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	var makers sync.WaitGroup
	for i := range 6 {
		makers.Go(func() {
			tree, err := repo.AddWorktree(t.Context(), WorktreeSpec{Name: strconv.Itoa(i), Commit: "HEAD", Files: files})
			if err != nil {
				t.Error(err)
				return
			}
			if made, err := Find(t.Context(), tree.Dir); made.Top != tree.Dir {
				t.Errorf("git finds %s at %s: %v", tree.Dir, made.Top, err)
			}
			if _, err := os.Stat(filepath.Join(tree.Dir, "new")); err != nil {
				t.Error(err)
			}
		})
	}
	makers.Wait()
	if _, err := os.Stat(filepath.Join(repo.Top, "ran")); err == nil {
		t.Error("a hook ran")
	}
}
