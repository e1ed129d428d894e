package rehearse

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/testfile"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/examples"
)

// Report is the result of running a test file.
type Report struct {
	Source  []byte            // the test file's content, for Diagnostic.Format
	Faults  []loop.Diagnostic // what is wrong with the file or its loop; if anything is, no case ran
	Loop    *loop.Loop
	Cases   []Case
	Untaken []loop.Step // the edges that no case took
}

// Case is the result of one test case. It passed if it has no failures.
type Case struct {
	Name     string
	Failures []loop.Diagnostic // in the test file, with notes in the loop
}

// Failed returns how many cases failed.
func (r Report) Failed() int {
	failed := 0
	for _, c := range r.Cases {
		if len(c.Failures) > 0 {
			failed++
		}
	}
	return failed
}

// RunFile plays every case of a test file.
func RunFile(path string) Report { return RunUnsaved(path, nil) }

// RunUnsaved is like RunFile, but uses the texts in unsaved instead of the files at those absolute paths.
func RunUnsaved(path string, unsaved map[string]string) Report {
	path, err := filepath.Abs(path)
	var r Report
	if text, ok := unsaved[path]; ok {
		r.Source = []byte(text)
	} else if err == nil {
		r.Source, err = readTestFile(path)
	}
	if err != nil {
		top := loop.Span{File: path, Start: loop.Pos{Line: 1, Col: 1}, End: loop.Pos{Line: 1, Col: 1}}
		return Report{Faults: []loop.Diagnostic{newError(top, "cannot read the test file: "+err.Error(), "check the path, and that you may read the file")}}
	}
	var file *testfile.File
	file, r.Faults = testfile.Parse(path, r.Source)
	if file == nil {
		return r
	}
	r.Loop, r.Faults = loopOf(path, file, unsaved)
	if r.Loop == nil {
		return r
	}
	taken := map[loop.Step]bool{}
	for _, c := range file.Cases {
		r.Cases = append(r.Cases, Case{c.Name.Value, runCase(r.Loop, c, taken)})
	}
	for _, n := range r.Loop.Nodes {
		for _, e := range n.Edges {
			if step := (loop.Step{From: n.ID, Edge: e.Label, To: e.To}); !taken[step] {
				r.Untaken, taken[step] = append(r.Untaken, step), true
			}
		}
	}
	return r
}

func readTestFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, errors.Unwrap(err)
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer func() { _ = f.Close() }() // It was only read.
	return io.ReadAll(io.LimitReader(f, testfile.MaxSize+1))
}

func newError(at loop.Span, message, suggestion string) loop.Diagnostic {
	return loop.Diagnostic{Severity: loop.Error, Code: testfile.Code, Span: at, Message: message, Suggestion: suggestion}
}

// loopOf compiles the loop or preset that a test file names.
func loopOf(path string, file *testfile.File, unsaved map[string]string) (*loop.Loop, []loop.Diagnostic) {
	var l *loop.Loop
	var found []loop.Diagnostic
	named := file.Loop
	switch {
	case file.Preset.Value != "":
		named = file.Preset
		main, files, err := PresetFiles(path, named.Value, file.Params)
		if err != nil {
			return nil, []loop.Diagnostic{newError(named.Span, err.Error(), "name a preset, and give its values under params")}
		}
		l, found = loop.Parse(main, []byte(files[main]), loop.Options{Unsaved: files})
	case filepath.IsAbs(named.Value):
		l, found = loadLoop(filepath.Clean(named.Value), unsaved)
	default:
		l, found = loadLoop(filepath.Join(filepath.Dir(path), named.Value), unsaved)
	}
	if l != nil {
		return l, nil
	}
	found = slices.DeleteFunc(found, func(d loop.Diagnostic) bool { return d.Severity != loop.Error })
	return nil, append([]loop.Diagnostic{newError(named.Span, named.Value+" does not load, so no case ran", "")}, found...)
}

func loadLoop(path string, unsaved map[string]string) (*loop.Loop, []loop.Diagnostic) {
	if text, ok := unsaved[path]; ok {
		return loop.Parse(path, []byte(text), loop.Options{Unsaved: unsaved})
	}
	return loop.LoadWith(path, loop.Options{Unsaved: unsaved})
}

// PresetFiles returns, by path, the texts of the preset that the test file at testPath names. The loop is at main.
// None of these files is on disk.
func PresetFiles(testPath, name string, params map[string]string) (main string, files map[string]string, err error) {
	main = filepath.Join(filepath.Dir(testPath), name+".preset.yaml")
	var names []string
	for _, p := range examples.Presets() {
		names = append(names, p.Name)
		if p.Name == name {
			files, err = p.Files(main, params)
			return main, files, err
		}
	}
	return "", nil, fmt.Errorf("there is no preset %q; there are %s", name, strings.Join(names, ", "))
}
