package editor

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// A limit on the size of a file fails a write halfway, as a full disk does.
// It holds for a whole process, so the test runs itself in another.
func TestASaveThatFailsHalfwayKeepsTheFileAndTheBuffer(t *testing.T) {
	const child = "EDITOR_TEST_CHILD"
	if os.Getenv(child) == "" {
		t.Setenv(child, "1")
		if out, err := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	path := filepath.Join(t.TempDir(), "file")
	b := New("old", Plain)
	must(t, b.SaveAs(path))
	b.Type('x')
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 2, Max: limit.Max}))
	err := b.Save()
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	text, _ := os.ReadFile(path)
	files, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, syscall.EFBIG) || string(text) != "old" || len(files) != 1 || b.Text() != "xold" || !b.Dirty() {
		t.Fatalf("the save gave %v, and left %q among %v and the buffer %q", err, text, files, b.Text())
	}
	must(t, b.Save())
	if text, _ := os.ReadFile(path); string(text) != "xold" {
		t.Errorf("the second save left %q", text)
	}
}
