package draft

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/newfile"
)

// Create writes the files that the draft adds: all of them, or none. It overwrites no file, so the files that the
// draft changes are left to the caller. It refuses a draft that has errors.
func (d *Draft) Create() error {
	if d.Loop == nil {
		return errors.New("the draft has errors, so it is not written")
	}
	var created []string
	for _, f := range d.Files {
		if f.Exists {
			continue
		}
		// The project may have changed while the agent worked.
		err := checkFolders(filepath.Dir(d.Loop.Path), f.Path)
		if err == nil {
			err = newfile.Write(f.Path, f.Text)
		}
		if errors.Is(err, fs.ErrExist) {
			err = fmt.Errorf("%s exists, and a draft overwrites no file", f.Path)
		}
		if err != nil {
			for _, path := range created {
				_ = os.Remove(path) // The first error is the one to report.
			}
			return err
		}
		created = append(created, f.Path)
	}
	return nil
}

// checkFolders refuses a path below dir that leads through a symbolic link or a file.
func checkFolders(dir, path string) error {
	for folder := filepath.Dir(path); folder != dir && strings.HasPrefix(folder, dir); folder = filepath.Dir(folder) {
		if info, err := os.Lstat(folder); err == nil && !info.IsDir() {
			return fmt.Errorf("%s is a link or a file, and not a folder", folder)
		}
	}
	return nil
}
