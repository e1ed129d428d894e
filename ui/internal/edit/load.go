package edit

import (
	"context"
	"path/filepath"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

// Load opens a loop file and shows it. It waits for the disk, so once the window is on the screen, use LoadThen.
func (w *Workspace) Load(path string) error { return w.showLoaded(readForLoad(path)) }

// LoadThen is like Load, but reads in the background, and then calls then on the drawing goroutine.
func (w *Workspace) LoadThen(path string, then func(error)) {
	w.pump.Go(func(context.Context) {
		files := readForLoad(path)
		w.pump.Post(func() { then(w.showLoaded(files)) })
	})
}

// loadedFile is the result of reading a file.
type loadedFile struct {
	path   string
	buffer *editor.Buffer
	err    error
}

// readForLoad reads the file at path. If that is a test file, and the loop that it tests is in the same folder, the
// loop comes first in the result.
func readForLoad(path string) []loadedFile {
	read := func(path string) loadedFile {
		buffer, err := editor.Open(path)
		return loadedFile{path, buffer, err}
	}
	asked := read(path)
	if asked.err == nil && assist.IsTestFile(path) {
		dir := filepath.Dir(path)
		for _, name := range Loops(dir) {
			if beside := filepath.Join(dir, name); rehearse.TestPath(beside) == path {
				return []loadedFile{read(beside), asked}
			}
		}
	}
	return []loadedFile{asked}
}

// showLoaded shows each file in turn. A file that is already open keeps its text.
func (w *Workspace) showLoaded(files []loadedFile) (err error) {
	for _, loaded := range files {
		f, isLoop := w.file(loaded.path), !assist.IsTestFile(loaded.path)
		if f == nil && loaded.err != nil {
			err = loaded.err
			continue
		}
		if f == nil {
			f = w.add(loaded.buffer, isLoop)
		}
		f.isLoop = isLoop
		w.show(f)
	}
	return err
}
