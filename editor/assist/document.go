// Package assist is the language help for loop files of both dialects: completion, help, definitions, references,
// renaming, fixes and snippets. It works on text with syntax errors, and changes nothing itself: it returns edits.
package assist

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Document is one version of a loop file or of a loop test file. Its methods only read it.
type Document struct {
	source
	json     bool
	loneCR   bool // a carriage return without a line feed ends a line here, but not in an editor.Buffer
	table    *loop.Field
	keywords *loop.Field // of an inline schema
	root     *outline.Value
	places   []place
	names    []mention
	open     map[string]string
	tested   *testedLoop // for a test file, the loop that it plays; nil if that cannot be read
}

// New reads text as the loop file or test file at an absolute path. Open holds, by path,
// the text of files that are being edited; others are read from the disk when needed.
func New(path, text string, open map[string]string) *Document {
	d := &Document{source: newSource(path, text), json: editor.LanguageOf(path) == editor.JSON, open: open}
	d.loneCR = strings.Count(text, "\r") != strings.Count(text, "\r\n")
	d.table, d.keywords, d.root = loop.Fields(d.json), schemaKeywords(), outline.Read(d.text)
	d.places = make([]place, 0, min(2*len(d.lines), maxPlaces))
	if IsTestFile(path) {
		d.readAsTest()
		return d
	}
	d.walk(place{value: d.root, field: d.table})
	d.index()
	return d
}

// source is a text whose lines end in line feeds.
type source struct {
	path, text string
	lines      []int // where each starts
}

func newSource(path, text string) source {
	s := source{path, strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), []int{0}}
	for i := range len(s.text) {
		if s.text[i] == '\n' {
			s.lines = append(s.lines, i+1)
		}
	}
	return s
}

func (s source) pos(at int) loop.Pos {
	line, _ := slices.BinarySearch(s.lines, at+1)
	return loop.Pos{Line: line, Col: utf8.RuneCountInString(s.text[s.lines[line-1]:at]) + 1}
}

func (s source) offset(pos loop.Pos) int {
	at := s.lines[max(min(pos.Line, len(s.lines)), 1)-1]
	for col := 1; col < pos.Col && at < len(s.text) && s.text[at] != '\n'; col++ {
		_, size := utf8.DecodeRuneInString(s.text[at:])
		at += size
	}
	return at
}

func (s source) span(start, end int) loop.Span {
	return loop.Span{File: s.path, Start: s.pos(start), End: s.pos(end)}
}

// splitLine returns the parts of a line before and after an offset.
func (s source) splitLine(at int) (before, after string) {
	after, _, _ = strings.Cut(s.text[at:], "\n")
	return s.text[s.lines[s.pos(at).Line-1]:at], after
}

func (s source) indentAt(at int) string {
	before, _ := s.splitLine(at)
	return before[:len(before)-len(strings.TrimLeft(before, " \t"))]
}

// Files returns the paths of the prompt files, schema files, loop files and hook modules that the loop names, whether they exist or not.
func (d *Document) Files() (paths []string) {
	for i := range d.places {
		if p := &d.places[i]; p.namesFile() || p.isHook() {
			for _, name := range d.expansions(p) {
				if p.isHook() {
					name, _ = splitHook(name)
				}
				paths = append(paths, d.resolve(name))
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// resolve returns the path of a file that the loop names.
func (d *Document) resolve(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(d.path), name)
}

// readFile reads a file that the loop names.
func (d *Document) readFile(name string) (source, error) {
	name = d.resolve(name)
	if text, ok := d.open[name]; ok {
		return newSource(name, text), nil
	}
	// Opening a pipe would wait for ever.
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return source{}, &os.PathError{Op: "open", Path: name, Err: os.ErrInvalid}
	}
	buffer, err := editor.Open(name)
	if err != nil {
		return source{}, err
	}
	return newSource(name, buffer.Text()), nil
}

func nameRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-' }

func isName(text string) bool { return text != "" && strings.TrimFunc(text, nameRune) == "" }
