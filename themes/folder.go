package themes

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	maxBytes   = 64 << 10
	choiceFile = "chosen"
)

// Folder is a directory that holds a user's themes, each as NAME.yaml, and the name of the chosen one.
// It need not exist. The empty Folder holds nothing.
type Folder string

// UserFolder is loopdesk/themes in the user's config folder, or empty for a user who has none.
func UserFolder() Folder {
	config, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return Folder(filepath.Join(config, "loopdesk", "themes"))
}

func (f Folder) userThemes() []string {
	entries, _ := os.ReadDir(string(f)) // A missing folder has no themes.
	var names []string
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".yaml"); ok && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, name)
		}
	}
	return names
}

func (f Folder) file(name string) string { return filepath.Join(string(f), name+".yaml") }

// Names lists the built-in themes and the folder's.
func (f Folder) Names() []string {
	return slices.Compact(slices.Sorted(slices.Values(append(Names(), f.userThemes()...))))
}

// Load reads the folder's theme of that name, or else the built-in one.
func (f Folder) Load(name string) (*Theme, error) {
	base := Default
	if slices.Contains(Names(), name) {
		base = name
	}
	if !slices.Contains(f.userThemes(), name) {
		if base != name {
			return nil, unknownThemeError(name, f.Names())
		}
		return Load(name)
	}
	path := f.file(name)
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxBytes) {
		return nil, fmt.Errorf("%s: a theme must be a file of at most %d KiB", path, maxBytes>>10)
	}
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	user, err := parse(path, source)
	if err != nil {
		return nil, err
	}
	baseFile, err := parseBuiltIn(cmp.Or(user.base, base))
	if err != nil {
		return nil, err
	}
	return user.withBase(baseFile).theme(name), nil
}

// Stamp returns a string that changes whenever a theme in the folder is added, removed or written, also through a symbolic link.
func (f Folder) Stamp() string {
	var stamp strings.Builder
	for _, name := range f.userThemes() {
		if info, err := os.Stat(f.file(name)); err == nil {
			fmt.Fprintln(&stamp, name, info.Size(), info.ModTime())
		}
	}
	return stamp.String()
}

// Chosen returns the name last passed to Choose, or Default if there is no such theme.
func (f Folder) Chosen() string {
	text, _ := fs.ReadFile(os.DirFS(string(f)), choiceFile) // A missing file means that no theme was chosen.
	if name := strings.TrimSuffix(string(text), "\n"); slices.Contains(f.Names(), name) {
		return name
	}
	return Default
}

// Choose saves the name of the theme to use from now on.
func (f Folder) Choose(name string) error {
	if f == "" {
		return errors.New("there is no config folder: set HOME")
	}
	if err := os.MkdirAll(string(f), 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(string(f), choiceFile), []byte(name+"\n"), 0o644)
}
