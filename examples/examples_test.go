package examples_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/examples"
)

func TestEveryExampleLoadsCleanly(t *testing.T) {
	loaded := 0
	err := fs.WalkDir(examples.FS, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".loop.yaml") {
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
