package examples_test

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/loopdesk/loopdesk/engine/rehearse"
	"github.com/loopdesk/loopdesk/examples"
)

func TestEveryShippedLoopPassesItsTests(t *testing.T) {
	paths := []string{filepath.Join("presets", "tasks-jobs"+rehearse.Suffix)}
	for _, p := range examples.Presets() {
		paths = append(paths, filepath.Join("presets", p.Name+rehearse.Suffix))
	}
	isLoop := regexp.MustCompile(`\.loop\.(yaml|json)$`).MatchString
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if isLoop(path) {
			paths = append(paths, rehearse.TestPath(path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		t.Run(path, func(t *testing.T) {
			report := rehearse.RunFile(path)
			found := report.Faults
			for _, c := range report.Cases {
				found = append(found, c.Failures...)
			}
			for _, d := range found {
				t.Error(d.Format(nil))
			}
			for _, step := range report.Untaken {
				if step.To != "" {
					t.Errorf("no case takes %s.%s to %s", step.From, step.Edge, step.To)
				}
			}
		})
	}
}
