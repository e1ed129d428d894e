package draft

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

// maxFileSize is the most that is read of a file for the agent. It could not write a larger one out again.
const maxFileSize = 512 << 10

// project is what a draft starts from, and where it may put files.
type project struct {
	Request
	dir         string            // the folder of the drafted loop; every file of the draft is in it or below it
	original    map[string]string // the texts of the loop to change, of the files that it names and of their tests, by path
	oldFindings []loop.Diagnostic // of the loop to change
}

// openProject refuses a request whose draft could not be used, so that nobody pays for it.
func openProject(r Request) (*project, error) {
	p := &project{Request: r, dir: r.Dir, original: map[string]string{}}
	if strings.TrimSpace(r.Description) == "" {
		return nil, errors.New("the description is empty; say what the loop should do")
	}
	if r.From != "" {
		if err := p.readOriginal(); err != nil {
			return nil, err
		}
	}
	if r.Path == "" {
		return p, nil
	}
	p.dir = filepath.Dir(r.Path)
	if p.inPlace() {
		return p, nil
	}
	for _, path := range []string{r.Path, rehearse.TestPath(r.Path)} {
		if p.exists(path) {
			return nil, fmt.Errorf("%s exists, and a draft overwrites no file; choose another name", p.shown(path))
		}
	}
	if !slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(r.Path)) || strings.HasSuffix(r.Path, rehearse.Suffix) {
		return nil, fmt.Errorf("%s is no name for a loop file; end it with .loop.yaml", p.shown(r.Path))
	}
	return p, checkWritable(p.dir)
}

func (p *project) inPlace() bool { return p.From != "" && p.Path == p.From }

// shown returns a path as the user and the agent know it.
func (p *project) shown(path string) string {
	return strings.TrimPrefix(path, p.Dir+string(filepath.Separator))
}

func (p *project) readOriginal() error {
	text, err := p.read(p.From)
	if err != nil {
		return fmt.Errorf("the loop to change cannot be read: %w", err)
	}
	p.original[p.From] = text
	paths := []string{rehearse.TestPath(p.From)}
	var l *loop.Loop
	l, p.oldFindings = loop.Sketch(p.From, []byte(text), loop.Options{Unsaved: p.Unsaved})
	if l != nil {
		paths = append(paths, filesOf(l)...)
	}
	for _, path := range paths {
		if text, err := p.read(path); err == nil {
			p.original[path] = text
		}
	}
	return nil
}

// filesOf returns the files that a loop was compiled from, and the paths that the tests of its loops would have.
func filesOf(l *loop.Loop) []string {
	var paths []string
	for path := range l.Sources {
		paths = append(paths, path)
		if path == l.Path || loop.IsFileName(path) {
			paths = append(paths, rehearse.TestPath(path))
		}
	}
	slices.Sort(paths)
	return paths
}

func (p *project) exists(path string) bool {
	_, unsaved := p.Unsaved[path]
	_, err := os.Lstat(path)
	return unsaved || err == nil
}

// read returns a file's text as an editor shows it, without a byte order mark.
func (p *project) read(path string) (string, error) {
	if text, ok := p.Unsaved[path]; ok {
		return text, nil
	}
	if info, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("%s: %w", p.shown(path), errors.Unwrap(err))
	} else if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return "", fmt.Errorf("%s is not a regular file of at most 512 KiB", p.shown(path))
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, _, err := transform.String(unicode.BOMOverride(encoding.Nop.NewDecoder()), string(data))
	return text, err
}

// checkWritable refuses a folder in which no file can be made. The folder need not exist yet.
func checkWritable(dir string) error {
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return checkWritable(filepath.Dir(dir))
	case err == nil && !info.IsDir():
		err = errors.New("it is not a folder")
	case err == nil:
		err = unix.Access(dir, unix.W_OK)
	}
	if err != nil {
		return fmt.Errorf("no file can be written in %s: %w; choose another place", dir, err)
	}
	return nil
}

// pathFor returns where a file of the answer belongs, or why the agent may not write it.
func (p *project) pathFor(name string) (string, error) {
	name = strings.TrimPrefix(name, "./")
	path := filepath.Join(p.dir, name)
	// The user chose these names, so they need not be plain.
	if p.Path != "" && (path == p.Path || path == rehearse.TestPath(p.Path)) {
		return path, nil
	}
	if _, ok := p.original[path]; ok && p.inPlace() && filepath.IsLocal(name) {
		return path, nil
	}
	const part = `[\pL\pN_][\pL\pN_.-]{0,99}`
	if !regexp.MustCompile(`^` + part + `(/` + part + `){0,7}$`).MatchString(name) {
		return "", errors.New("its path must be relative to the loop's folder and stay inside it, and hold only letters, digits, _, - and dots that begin no name")
	}
	return path, checkFolders(p.dir, path)
}

// fileFor compares a text of the answer with the project. same reports that the project has that very file already.
func (p *project) fileFor(path, text string) (f File, same bool, err error) {
	f = File{Path: path, Text: text}
	if before, ok := p.original[path]; ok && p.inPlace() {
		f.Exists, f.Before = true, before
		if strings.Contains(before, "\r\n") {
			f.Text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		return f, sameText(before, text), nil
	}
	if !p.exists(path) {
		return f, false, nil
	}
	if before, err := p.read(path); err == nil && sameText(before, text) {
		return f, true, nil
	}
	return f, false, errors.New("a file of that name exists, and a draft overwrites none; give yours another name")
}

// sameText compares two texts but for their line endings, which an answer cannot carry.
func sameText(a, b string) bool {
	plain := func(text string) string { return strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n") }
	return plain(a) == plain(b)
}
