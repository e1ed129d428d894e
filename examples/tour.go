package examples

import (
	"io/fs"
	"os"
)

// Tour copies the tour to a new temporary folder, and returns its path.
func Tour() (string, error) {
	files, _ := fs.Sub(FS, "tour") // Only a malformed name fails.
	dir, err := os.MkdirTemp("", "loopdesk-tour-")
	if err != nil {
		return "", err
	}
	return dir, os.CopyFS(dir, files)
}
