package lsp

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// document is a file that the editor has open.
type document struct {
	documentID
	text string
	// recognized is true for a loop or a test file. It stays true, so that the help goes on while a key is retyped.
	recognized bool
	// owner is the path of a loop on the disk that named this file when it was opened, if there was one.
	owner string
}

func (s *server) didOpen(params syncParams) {
	path, text := pathOf(params.TextDocument.URI), params.TextDocument.Text
	d := document{documentID: params.TextDocument.documentID, text: text, recognized: recognizes(path, text)}
	if path != "" {
		if !d.recognized {
			d.owner = s.snapshot().firstToName(path, loopsNear(path))
		}
		s.update(func() { s.open[path] = d })
	}
}

func (s *server) didChange(params syncParams) {
	path := pathOf(params.TextDocument.URI)
	d, isOpen := s.open[path]
	if isOpen && len(params.ContentChanges) > 0 {
		d.Version, d.text = params.TextDocument.Version, params.ContentChanges[len(params.ContentChanges)-1].Text
		d.recognized = d.recognized || recognizes(path, d.text)
		s.update(func() { s.open[path] = d })
	}
}

func (s *server) didClose(params syncParams) {
	s.update(func() { delete(s.open, pathOf(params.TextDocument.URI)) })
}

// update changes the open documents, and wakes the checker.
func (s *server) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

func recognizes(path, text string) bool {
	return assist.Recognizes(path, strings.TrimPrefix(text, byteOrderMark))
}

// loopsNear lists the files that are named like loops in the folder of path and in the two folders above it.
func loopsNear(path string) (loops []string) {
	for range 3 {
		path = filepath.Dir(path)
		entries, _ := os.ReadDir(path) // A folder that cannot be read has no loops to offer.
		for _, entry := range entries {
			if name := filepath.Join(path, entry.Name()); assist.Recognizes(name, "") {
				loops = append(loops, name)
			}
		}
	}
	return loops
}

// snapshot is the files as they are for one request or one check: the editor's texts, and the disk for the rest.
type snapshot struct {
	open  map[string]document
	texts map[string]string // of the open documents, as package assist takes them
	split map[string]*lines
}

func (s *server) snapshot() snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	files := snapshot{maps.Clone(s.open), map[string]string{}, map[string]*lines{}}
	for path, d := range s.open {
		files.texts[path] = strings.TrimPrefix(d.text, byteOrderMark)
	}
	return files
}

// text returns the text of a file, or "" if it cannot be read.
func (f snapshot) text(path string) string {
	if text, isOpen := f.texts[path]; isOpen {
		return text
	}
	// Opening a pipe would wait for ever.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	buffer, err := editor.Open(path)
	if err != nil {
		return ""
	}
	return buffer.Text()
}

func (f snapshot) lines(path string) *lines {
	if f.split[path] == nil {
		d, isOpen := f.open[path]
		if !isOpen {
			d.text = f.text(path)
		}
		f.split[path] = splitLines(d.text)
	}
	return f.split[path]
}

// id names a file to the editor. An open file keeps the editor's own spelling of its URI.
func (f snapshot) id(path string) documentID {
	if d, isOpen := f.open[path]; isOpen {
		return d.documentID
	}
	return documentID{URI: uriOf(path)}
}

func (f snapshot) location(span loop.Span) location {
	return location{f.id(span.File).URI, f.lines(span.File).textRange(span)}
}

func (f snapshot) read(path string) *assist.Document { return assist.New(path, f.text(path), f.texts) }

// loops lists the loops and test files to check: those that are open, and the owners of other open files.
func (f snapshot) loops() (paths []string) {
	for path, d := range f.open {
		if d.recognized {
			paths = append(paths, path)
		} else if d.owner != "" {
			paths = append(paths, d.owner)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// namedBy lists a loop or a test file, the files that it names, and those that the loops among them name in turn.
func (f snapshot) namedBy(path string) []string {
	paths := []string{path}
	for i := 0; i < len(paths); i++ {
		if i > 0 && !assist.Recognizes(paths[i], f.text(paths[i])) {
			continue
		}
		for _, named := range f.read(paths[i]).Files() {
			if !slices.Contains(paths, named) {
				paths = append(paths, named)
			}
		}
	}
	return paths
}

// firstToName returns the first of the loops that names the file at path, or "".
func (f snapshot) firstToName(path string, loops []string) string {
	for _, candidate := range loops {
		if slices.Contains(f.read(candidate).Files(), path) {
			return candidate
		}
	}
	return ""
}

// cursor is a place in a file that a request asks about.
type cursor struct {
	snapshot
	path string
	pos  loop.Pos
}

// cursorAt returns the place of a request, and whether it is in an open loop or test file.
func (s *server) cursorAt(params positionParams) (c cursor, recognized bool) {
	c = cursor{snapshot: s.snapshot(), path: pathOf(params.TextDocument.URI)}
	c.pos = c.lines(c.path).pos(params.Position)
	return c, c.open[c.path].recognized
}
