// Package newfiles creates files with their folders, and never replaces one.
package newfiles

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/engine/newfile"
)

// Create writes texts, which are given by path. A file that is there with the same text is left. Any other file in the
// way is an error before anything is written.
func Create(texts map[string]string) error {
	var missing []string
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		info, err := os.Stat(path)
		if err != nil {
			missing = append(missing, path)
			continue
		}
		if !info.Mode().IsRegular() { // Reading a pipe would wait for ever.
			return errExists(path)
		}
		if old, err := os.ReadFile(path); err != nil || string(old) != texts[path] {
			return errExists(path)
		}
	}
	for _, path := range missing {
		if err := newfile.Write(path, texts[path]); errors.Is(err, fs.ErrExist) {
			return errExists(path)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// CheckFree returns an error if there is a file at path.
func CheckFree(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return errExists(path)
	}
	return nil
}

func errExists(path string) error {
	return fmt.Errorf("%s exists: choose another name", filepath.Base(path))
}
