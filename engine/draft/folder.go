package draft

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/loopdesk/loopdesk/engine/newfile"
)

// The names in the folder that keeps a draft.
const (
	descriptionFile = "description.txt"
	answerSuffix    = ".answer"
	filesFolder     = "files"
	scratchFolder   = "scratch" // stands in for the run folder, which is the one place where a reading agent may write
)

// newFolder makes the folder that keeps a draft, and saves the description before anything can fail.
// It is in the user's cache, so that a draft leaves no trace in the project, or else among the temporary files.
func newFolder(description string) (string, error) {
	cache, err := os.UserCacheDir()
	parent, prefix := filepath.Join(cache, "loopdesk", "drafts"), time.Now().Format("20060102-150405-")
	if err != nil || os.MkdirAll(parent, 0o700) != nil {
		parent, prefix = "", "loopdesk-draft-"
	}
	folder, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return "", err
	}
	return folder, errors.Join(
		os.WriteFile(filepath.Join(folder, descriptionFile), []byte(description+"\n"), 0o600),
		os.Mkdir(filepath.Join(folder, scratchFolder), 0o700))
}

// keepFiles copies the draft's files into its folder, under their paths from dir.
func keepFiles(d *Draft, dir string) error {
	for _, f := range d.Files {
		name, err := filepath.Rel(dir, f.Path)
		if err != nil {
			return err
		}
		if err := newfile.Write(filepath.Join(d.Folder, filesFolder, name), f.Text); err != nil {
			return err
		}
	}
	return nil
}
