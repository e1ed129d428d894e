package examples_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/examples"
)

func TestEveryExampleLoadsCleanly(t *testing.T) {
	loaded := 0
	err := fs.WalkDir(examples.FS, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.Contains(path, ".loop.") {
			return err
		}
		loaded++
		_, found := loop.Load(path)
		for _, d := range found {
			t.Error(d.Format(nil))
		}
		return nil
	})
	if err != nil || loaded == 0 {
		t.Fatalf("loaded %d examples: %v", loaded, err)
	}
}

// Loopdesk reads an unquoted {{n}} anywhere, but the editors and linters that people open an example in do not.
func TestEveryExampleIsPlainYAML(t *testing.T) {
	files, read := os.DirFS("."), 0
	err := fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".yaml") {
			return err
		}
		read++
		text, err := fs.ReadFile(files, path)
		if err := yaml.Unmarshal(text, &map[string]any{}); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		return err
	})
	if err != nil || read == 0 {
		t.Fatalf("read %d examples: %v", read, err)
	}
}
