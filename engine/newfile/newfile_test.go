package newfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteMakesFoldersAndReplacesNoFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "prompts", "plan.md")
	if err := Write(path, "first"); err != nil {
		t.Fatal(err)
	}
	if err := Write(path, "second"); !errors.Is(err, fs.ErrExist) {
		t.Errorf("the second write gave %v", err)
	}
	if text, err := os.ReadFile(path); string(text) != "first" {
		t.Errorf("the file holds %q (%v)", text, err)
	}
}
