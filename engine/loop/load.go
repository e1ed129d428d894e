package loop

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// The limits that the manual documents.
const (
	maxFileSize = 8 << 20
	maxNodes    = 20_000
	maxRendered = 16 << 20
)

// Options adjust how Parse reads a loop.
type Options struct {
	// ReadFile reads a file that the loop names, such as a prompt file. Nil reads the disk.
	ReadFile func(absPath string) ([]byte, error)
	// Unsaved maps absolute paths to texts that are used instead of the files on disk.
	Unsaved map[string]string
	// Stored is for a run's own copy of its loop: there are no warnings and no
	// analysis of the whole graph, and files are read through ReadFile alone.
	Stored bool
	// Draft returns the loop even if the analysis of its graph finds errors. It is for drawing, not for running.
	// Sketch does the same for errors of any kind.
	Draft bool
	// Bindings replace external agents with launched ones, as in {"planner": "codex"}. The key * matches all others.
	// The key defaults.agent replaces the loop's default agent.
	Bindings map[string]string
}

// Load reads and compiles a loop file. The loop is nil if any diagnostic is an
// error, and a file that cannot be read is one.
func Load(path string) (*Loop, []Diagnostic) { return LoadWith(path, Options{}) }

// LoadWith is Load with options.
func LoadWith(path string, opts Options) (*Loop, []Diagnostic) {
	text, err := readFile(path)
	if err != nil {
		c := newCompiler(path, nil, Options{})
		c.fail(codeUnreadable, c.span(tree.Range{}), "cannot read the loop file: "+errorText(err), "check the path, and that you may read the file")
		return c.result()
	}
	return Parse(path, text, opts)
}

// Parse compiles text as the loop file at path. It reports every problem, in
// the order of the file. The loop is nil if any of them is an error.
func Parse(path string, text []byte, opts Options) (*Loop, []Diagnostic) {
	c := compileText(path, text, opts, lineage{})
	l, found := c.result()
	if l == nil && opts.Draft && c.compiled {
		l = c.sketch()
	}
	return l, found
}

// compileText runs every step that the text allows, and returns the compiler with its loop and its findings.
func compileText(path string, text []byte, opts Options, place lineage) *compiler {
	if len(text) > maxFileSize {
		c := newCompiler(path, nil, opts)
		c.fail(codeTooLarge, c.span(tree.Range{}), "the loop file is larger than the limit of 8 MiB", "move long prompts to files of their own with prompt_file")
		return c
	}
	c := newCompiler(path, text, opts)
	c.lineage = place
	read, compile := tree.YAML, c.compile
	if c.isJSON() {
		read, compile = tree.JSON, c.compileJSON
	}
	root, problems := read(c.src)
	for _, p := range problems {
		// A run that began with a tag in its loop goes on as it began.
		if p.Fault != tree.Tag || !opts.Stored || root == nil {
			c.reportTextProblem(c.file, p)
		}
	}
	if root != nil {
		compile(root)
	}
	if slices.ContainsFunc(c.found, func(d *Diagnostic) bool { return d.Severity == Error }) {
		return c
	}
	c.compiled = true
	c.checkChangesFolder()
	c.loop.assignLists()
	c.loop.findUndoingReverts()
	if !opts.Stored {
		c.checkGraph()
	}
	return c
}

// result returns the loop and its sorted diagnostics. A mistake in an anchor or in the defaults is found at each
// use, so duplicates are removed.
func (c *compiler) result() (*Loop, []Diagnostic) {
	order := func(a, b Diagnostic) int {
		return cmp.Or(
			cmp.Compare(a.Span.File, b.Span.File),
			cmp.Compare(a.Span.Start.Line, b.Span.Start.Line),
			cmp.Compare(a.Span.Start.Col, b.Span.Start.Col),
			cmp.Compare(a.Message, b.Message),
		)
	}
	var found []Diagnostic
	loop := c.loop
	for _, d := range c.found {
		if d.Severity == Error {
			loop = nil
		}
		if d.Severity == Error || !c.opts.Stored {
			found = append(found, *d)
		}
	}
	slices.SortStableFunc(found, order)
	return loop, slices.CompactFunc(found, func(a, b Diagnostic) bool { return order(a, b) == 0 })
}

// read returns a file that the loop names, and records it as a source.
func (c *compiler) read(path string) ([]byte, error) {
	if data, ok := c.loop.Sources[path]; ok {
		return data, nil
	}
	read := c.opts.ReadFile
	if text, ok := c.opts.Unsaved[path]; ok {
		read = func(string) ([]byte, error) { return []byte(text), nil }
	}
	if read == nil && c.opts.Stored {
		return nil, errors.New("the run has no copy of it")
	} else if read == nil {
		read = readFile
	}
	data, err := read(path)
	if err == nil {
		c.loop.Sources[path] = data
	}
	return data, err
}

// readWhole is like read, but returns an error for a file that is larger than the limit.
func (c *compiler) readWhole(path string) ([]byte, error) {
	data, err := c.read(path)
	if len(data) > maxRendered {
		return nil, errors.New("it is larger than the limit of 16 MiB")
	}
	return data, err
}

// readFile reads a file up to one byte past the largest limit, which is enough to tell that it is too large.
func readFile(path string) ([]byte, error) {
	// Opening a pipe would wait for ever, and validation runs at each keystroke.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", filepath.Base(path))
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(f, maxRendered+1))
	return data, errors.Join(err, f.Close())
}

// errorText returns an error's text without the path, which the diagnostic shows already.
func errorText(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err.Error()
	}
	return err.Error()
}

// Bind compiles the loop again with those Options.Bindings.
func (l *Loop) Bind(bindings map[string]string) (*Loop, []Diagnostic) {
	return Parse(l.Path, l.Sources[l.Path], Options{Bindings: bindings})
}

// IsFileName reports whether a path ends as that of a loop file does: in .loop.yaml, .loop.yml or .loop.json.
func IsFileName(path string) bool {
	return strings.HasSuffix(path, ".loop.yaml") || strings.HasSuffix(path, ".loop.yml") || strings.HasSuffix(path, ".loop.json")
}
