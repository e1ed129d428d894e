package agent

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// copyNamedFiles copies the files of the run folder that the prompt names into a new temporary folder, and has the
// prompt name the copies. The document that the call writes keeps its path. The caller removes c.copiesDir, if it is set.
func copyNamedFiles(c *Call) error {
	var names []string
	for _, text := range strings.Split(c.Prompt, c.RunDir+"/")[1:] {
		if name := leadingFileName(c.RunDir, text); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == c.Document })
	if len(names) == 0 {
		return nil
	}
	var err error
	c.copiesDir, err = os.MkdirTemp("", "loopdesk-read-")
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := copyFile(filepath.Join(c.RunDir, name), filepath.Join(c.copiesDir, name)); err != nil {
			return err
		}
	}
	parts := strings.Split(c.Prompt, c.RunDir+"/")
	for i := 1; i < len(parts); i++ {
		dir := c.RunDir
		if slices.Contains(names, leadingFileName(c.RunDir, parts[i])) {
			dir = c.copiesDir
		}
		parts[i] = dir + "/" + parts[i]
	}
	c.Prompt = strings.Join(parts, "")
	return nil
}

// leadingFileName returns the name of the regular file in dir with which text begins, or "" if there is none.
func leadingFileName(dir, text string) string {
	const longest, nameEnds = 512, " \t\r\n\"'`,;:)]}>*!?."
	text = text[:min(len(text), longest)] + "\n"
	for end := strings.IndexByte(text, '\n'); end > 0; end = strings.LastIndexAny(text[:end], nameEnds) {
		name := text[:end]
		// A full stop ends the name only where it ends the sentence.
		if text[end] == '.' && !strings.ContainsRune(nameEnds, rune(text[end+1])) || !filepath.IsLocal(name) {
			continue
		}
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
			return name
		}
	}
	return ""
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err := cmp.Or(err, os.MkdirAll(filepath.Dir(to), 0o700)); err != nil {
		return errors.Join(err, source.Close())
	}
	target, err := store.Open(to, os.O_TRUNC)
	if err != nil {
		return errors.Join(err, source.Close())
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, source.Close(), target.Close())
}
