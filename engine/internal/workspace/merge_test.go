package workspace

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// mergeTest is a worktree of repoAfter's repository on its way through a Merge.
type mergeTest struct {
	*testing.T
	merge Merge
	now   Candidate
	files string
	calls int
}

// newMergeTest runs one script before the worktree is made, and another in the worktree.
func newMergeTest(t *testing.T, before, work string) *mergeTest {
	repo := repoAfter(t, "git branch -M main; "+before)
	m := &mergeTest{T: t, files: t.TempDir()}
	base, err := repo.Head(t.Context())
	m.must(err)
	tree, err := repo.AddWorktree(t.Context(), WorktreeSpec{Name: "child", Commit: base})
	m.must(err)
	m.now.Base = base
	m.merge = Merge{From: tree, Into: repo, Branch: "main", Subject: "task", Env: os.Environ(), Stdout: io.Discard, Stderr: io.Discard}
	m.sh(tree.Dir, work)
	return m
}

func (m *mergeTest) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

// sh returns a script's output with commas between its lines.
func (m *mergeTest) sh(dir, script string) string {
	m.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = dir, WithoutLocalEnv(os.Environ())
	out, err := cmd.CombinedOutput()
	if err != nil {
		m.Fatalf("%s: %v: %s", script, err, out)
	}
	return strings.ReplaceAll(strings.TrimSuffix(string(out), "\n"), "\n", ",")
}

func (m *mergeTest) user(script string) string {
	m.Helper()
	return m.sh(m.merge.Into.Top, script)
}

func (m *mergeTest) want(script, want string) {
	m.Helper()
	if got := m.user(script); got != want {
		m.Errorf("%s: got %q, want %q", script, got, want)
	}
}

// nextCall returns the Merge with the files of a new call.
func (m *mergeTest) nextCall() Merge {
	m.calls++
	m.merge.Files = filepath.Join(m.files, strconv.Itoa(m.calls))
	return m.merge
}

// twice makes a call and repeats it, as a resume does if the driver was killed before it could record the result.
func (m *mergeTest) twice(call func(Merge) (Candidate, error)) {
	m.Helper()
	_, err := call(m.nextCall())
	m.must(err)
	m.now, err = call(m.merge)
	m.must(err)
}

func (m *mergeTest) replay() {
	m.Helper()
	m.twice(func(merge Merge) (Candidate, error) { return merge.Replay(m.Context(), m.now) })
}

func (m *mergeTest) mend(script string) {
	m.Helper()
	before, err := NoteLeftovers(m.Context(), m.merge.From.Dir, m.nextCall().Files)
	m.must(err)
	m.sh(m.merge.From.Dir, script)
	m.twice(func(merge Merge) (Candidate, error) { return merge.ReplayMended(m.Context(), m.now, before) })
}

func (m *mergeTest) land() {
	m.Helper()
	m.twice(func(merge Merge) (Candidate, error) {
		m.must(merge.Land(m.Context(), m.now))
		return m.now, errors.Join(merge.ApplyEditInPlace(m.now), merge.Remove(m.Context(), m.now))
	})
	m.want("git worktree list | grep -c .; git branch --list 'loopdesk/*'; git log --merges; git stash list", "1")
}

// tickFirstBox makes the Merge tick the box of "one" in the file todo.
func (m *mergeTest) tickFirstBox() {
	m.merge.Edit = &Edit{Path: filepath.Join(m.merge.Into.Top, "todo"), Apply: func(path string) (bool, error) {
		old, err := os.ReadFile(path)
		m.must(err)
		ticked := strings.Replace(string(old), "[ ] one", "[x] one", 1)
		return ticked != string(old), os.WriteFile(path, []byte(ticked), 0o600)
	}}
}

const (
	subjects   = "git log --format=%s; "
	userCommit = "echo user >u; git add u; git commit -qm user; "
)

func TestWorkOfAnyShapeLandsInOneLine(t *testing.T) {
	for name, c := range map[string]struct{ work, log string }{
		"uncommitted":         {"echo 2 >a", "task,user,first"},
		"commits and a rest":  {"echo 3 >a; git commit -qam one; touch b; git add b; git commit -qm two; echo 2 >a", "task,two,one,user,first"},
		"on another branch":   {"git switch -qc other; echo 2 >a; git commit -qam one", "one,user,first"},
		"on a detached HEAD":  {"git switch -qd; echo 2 >a", "task,user,first"},
		"with a merge commit": {"git switch -qc side; echo 2 >a; git commit -qam one; git switch -q -; git merge -q --no-ff --no-edit side", "one,user,first"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMergeTest(t, "", c.work)
			m.user(userCommit + "echo staged >in/f; git add in/f; echo edited >out/f; touch new")
			m.replay()
			m.land()
			m.want(subjects+"cat a in/f out/f; git status --porcelain", c.log+",2,staged,edited,M  in/f, M out/f,?? new")
		})
	}
}

func TestACommitAfterTheReplayKeepsTheMend(t *testing.T) {
	m := newMergeTest(t, "", "echo child >a")
	m.user("echo user >a; git commit -qam rival")
	m.replay()
	m.mend("echo both >a")
	m.user(userCommit)
	if err := m.nextCall().Land(t.Context(), m.now); !errors.Is(err, ErrMoved) {
		t.Fatalf("got %v, want %v", err, ErrMoved)
	}
	m.replay()
	m.land()
	m.want(subjects+"cat a", "task,user,rival,first,both")
}

func TestAConflictStaysUntilItIsMended(t *testing.T) {
	for name, c := range map[string]struct{ work, rival, mend, want string }{
		"lines":             {"echo child >a", "echo user >a", "echo both >a", "both"},
		"a mender's commit": {"echo child >a", "echo user >a", "echo both >a; git commit -qam mend", "both"},
		"a deleted file":    {"echo child >a", "rm a", "git add a", "child"},
		"a binary file":     {`printf 'child\0' >a`, `printf 'user\0' >a`, "echo both >a", "both"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMergeTest(t, "", c.work)
			m.user(c.rival + "; git commit -qam rival")
			m.replay()
			m.mend("true")
			if !slices.Equal(m.now.Conflicts, []string{"a"}) {
				t.Fatalf("the conflicts are %q", m.now.Conflicts)
			}
			m.mend(c.mend)
			m.land()
			m.want(subjects+"cat a", "task,rival,first,"+c.want)
		})
	}
}

func TestWhatACheckLeavesIsNoPartOfTheMend(t *testing.T) {
	m := newMergeTest(t, "", "echo 2 >a")
	m.replay()
	m.sh(m.merge.From.Dir, "touch report; echo generated >in/f")
	m.mend("touch glue")
	m.land()
	m.want("git show --format= --name-only", "a,glue")
}

func TestLandingOverwritesNothingOfTheUsers(t *testing.T) {
	for name, c := range map[string]struct{ user, says, cure string }{
		"an edit":             {"echo mine >a", "changes to a;", "git checkout -q a"},
		"a staged edit":       {"echo mine >a; git add a", "changes to a;", "git reset -q --hard"},
		"an edit of a victim": {"echo mine >in/f", "changes to in/f;", "git checkout -q in/f"},
		"an untracked file":   {"echo mine >new", "changes to new;", "rm new"},
		"an ignored file":     {"echo new >.git/info/exclude; echo mine >new", "changes to new;", "rm new"},
		"a file for a folder": {"echo mine >dir", "changes to dir;", "rm dir"},
		"a folder for a file": {"mkdir new; echo mine >new/f", "changes to new/f;", "rm -r new"},
		"another branch":      {"git switch -qc other", "other is checked out", "git switch -q main"},
	} {
		t.Run(name, func(t *testing.T) {
			const everything = "git rev-parse HEAD main; git status --porcelain --ignored; grep -r . * | sort"
			m := newMergeTest(t, "", "echo 2 >a; rm in/f; mkdir dir; echo 2 >dir/f; echo 2 >new")
			m.replay()
			before := m.user(c.user + "; " + everything)
			if err := m.nextCall().Land(t.Context(), m.now); err == nil || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want %q", err, c.says)
			}
			m.want(everything, before)
			m.user(c.cure)
			m.land()
			m.want("cat a dir/f new; git status --porcelain", "2,2,2")
		})
	}
}

func TestALandingThatWasCutOffIsMadeAgain(t *testing.T) {
	for name, left := range map[string]string{
		"nothing":      "true",
		"half a file":  "printf lo >new",
		"all files":    "git read-tree -m -u $FROM $TO",
		"the branch":   "git merge -q --ff-only $TO",
		"a stale lock": "touch -t 202001010000 .git/loopdesk-landing .git/index.lock .git/HEAD.lock",
	} {
		t.Run(name, func(t *testing.T) {
			m := newMergeTest(t, "", "echo 2 >a; echo long >new; rm in/f")
			m.replay()
			m.user("FROM=" + m.now.Base + " TO=" + m.now.Tip + `; echo mine >out/f; printf "$FROM $TO main" >.git/loopdesk-landing; ` + left)
			m.land()
			m.want(subjects+"cat a new out/f; git status --porcelain", "task,first,2,long,mine, M out/f")
		})
	}
}

func TestTheEditGoesWithTheWork(t *testing.T) {
	const (
		list    = `printf '[ ] one\n[ ] two\n' >todo; `
		tracked = list + "git add todo; git commit -qm list"
		tickTwo = `printf '[ ] one\n[x] two\n' >todo; `
	)
	for name, c := range map[string]struct{ before, work, meanwhile, want string }{
		"in the same commit":      {tracked, "", "", "task,a,todo,[x] one,[ ] two"},
		"beside another tick":     {tracked, "", tickTwo + "git commit -qam two", "task,a,todo,[x] one,[x] two"},
		"made by the work itself": {tracked, `printf '[x] one\n[ ] two\n' >todo`, tickTwo + "git commit -qam two", "task,a,todo,[x] one,[x] two"},
		"in an uncommitted line":  {"touch todo; git add todo; git commit -qm list; " + list, "", "", "task,a,[x] one,[ ] two, M todo"},
		"in an untracked file":    {list, "", "", "task,a,[x] one,[ ] two,?? todo"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMergeTest(t, c.before, "echo 2 >a; "+c.work)
			m.tickFirstBox()
			m.user(c.meanwhile)
			m.replay()
			m.land()
			m.want("git show --format=%s --name-only | grep .; cat todo; git status --porcelain", c.want)
		})
	}
}

func TestKeepLeavesTheWorkAsItWasDone(t *testing.T) {
	keep := func(m *mergeTest, want bool) {
		m.Helper()
		m.twice(func(merge Merge) (Candidate, error) {
			kept, err := merge.Keep(m.Context(), m.now)
			if kept != want {
				m.Errorf("kept is %v", kept)
			}
			return m.now, err
		})
		m.want("git worktree list | grep -c .", "1")
	}
	t.Run("after a conflict", func(t *testing.T) {
		m := newMergeTest(t, "", "echo child >a")
		m.user("echo user >a; git commit -qam rival")
		m.replay()
		keep(m, true)
		m.want("git show loopdesk/child:a; cat a", "child,user")
	})
	t.Run("that a hook refuses", func(t *testing.T) {
		m := newMergeTest(t, `printf '#!/bin/sh\nexit 1\n' >.git/hooks/pre-commit; chmod +x .git/hooks/pre-commit`, "echo child >new")
		if _, err := m.nextCall().Replay(t.Context(), m.now); err == nil {
			t.Error("the replay has passed the hook")
		}
		keep(m, true)
		m.want("git log --format=%s loopdesk/child; git show loopdesk/child:new", "Unfinished work: task,first,child")
	})
	t.Run("no work", func(t *testing.T) {
		m := newMergeTest(t, "", "")
		keep(m, false)
		m.want("git branch", "* main")
	})
	t.Run("a nested repository", func(t *testing.T) {
		m := newMergeTest(t, "", "git init -q sub; echo work >sub/f")
		if _, err := m.nextCall().Keep(t.Context(), m.now); err == nil || !exists(filepath.Join(m.merge.From.Dir, "sub/f")) {
			t.Errorf("the worktree was not left: %v", err)
		}
	})
}
