package diffview

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// patchOf returns git's patch between the states that two scripts leave.
func patchOf(t *testing.T, first, second string) []*File {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", "git init -q; "+first+"; git add .; old=$(git write-tree); "+second+
		"; git add .; git update-index --add --cacheinfo 160000,$old,sub; git diff-tree -r --find-renames --patch $old $(git write-tree)")
	cmd.Dir = t.TempDir()
	patch, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	files, err := Parse(string(patch))
	if err != nil {
		t.Fatalf("%v in\n%s", err, patch)
	}
	return files
}

func TestParseTellsEveryKindOfChange(t *testing.T) {
	files := patchOf(t,
		`seq 9 > 'old name'; echo a > gone; echo b > 'mode b'; echo c > type; echo '-- d' > 'a "b'; printf '\0a' > 'bin 字'`,
		`mv 'old name' '新 name'; rm gone type; chmod +x 'mode b'; ln -s x type; echo '++ e' > 'a "b'; printf '\0b' > 'bin 字'; : > 'empty one'`)
	var got strings.Builder
	for _, f := range files {
		fmt.Fprintf(&got, "%s +%d -%d (%s)\n", f.Path, f.Added, f.Removed, f.Summary())
	}
	const want = `a "b +1 -1 ()
bin 字 +0 -0 (binary)
empty one +0 -0 (new file, empty)
gone +0 -1 (deleted file)
mode b +0 -0 (mode 100644 → 100755)
sub +1 -0 (new submodule)
type +1 -1 (changed from file to symbolic link)
新 name +0 -0 (renamed from old name)
`
	if got.String() != want {
		t.Errorf("the files are\n%s", &got)
	}
}

func TestTheIDOfABinaryFileFollowsItsBytes(t *testing.T) {
	id := func(bytes string) string { return patchOf(t, ":", `printf '\0`+bytes+`' > a`)[0].ID }
	if first, again, other := id("a"), id("a"), id("b"); first != again || first == other {
		t.Errorf("the IDs are %s, %s and %s", first, again, other)
	}
}

func TestAPatchThatIsCutOffIsAnError(t *testing.T) {
	if _, err := Parse("--- a\n+++ a\n@@ -1,3 +1,3 @@\n-a\n"); err == nil {
		t.Error("there is no error")
	}
}
