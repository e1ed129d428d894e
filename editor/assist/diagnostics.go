package assist

import "github.com/loopdesk/loopdesk/engine/loop"

// Check returns the diagnostics of text as the file at an absolute path, and as much of its loop as can be
// understood, as loop.Sketch does. Unsaved holds, by path, the texts that are read instead of the files on disk.
// For a test file there is no loop, and the diagnostics come from playing its cases.
//
// The IDE, the quick fixes and the language server all take their diagnostics from here, so that they agree.
func Check(path, text string, unsaved map[string]string) (*loop.Loop, []loop.Diagnostic) {
	if IsTestFile(path) {
		return nil, checkTest(path, text, unsaved)
	}
	return loop.Sketch(path, []byte(text), loop.Options{Unsaved: unsaved})
}

// problems returns the diagnostics that the document would have with that text.
func (d *Document) problems(text string) []loop.Diagnostic {
	_, found := Check(d.path, text, d.open)
	return found
}
