// Package newfile writes a file that does not exist yet, such as a drafted loop or an extracted prompt.
package newfile

import (
	"errors"
	"os"
	"path/filepath"
)

// Write creates a file with its folders. It never replaces a file: that gives an error that matches fs.ErrExist.
// If the text cannot be written whole, no file is left.
func Write(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	// The text may be about to leave a loop file, so it must be on the disk before that is saved.
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
