package protocol

import (
	"os"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Checked is the reply of check.
type Checked struct {
	OK          bool              `json:"ok"`
	Diagnostics []loop.Diagnostic `json:"diagnostics"`
}

// Check loads loop files. It runs none of their code.
func Check(files ...string) Checked {
	checked := Checked{OK: true, Diagnostics: []loop.Diagnostic{}}
	for _, file := range files {
		l, diagnostics := loop.Load(file)
		checked.OK = checked.OK && l != nil
		checked.Diagnostics = append(checked.Diagnostics, diagnostics...)
	}
	return checked
}

// Describe returns diagnostics as text, each with its source line.
func Describe(diagnostics []loop.Diagnostic) string { return loop.FormatAll(diagnostics, readSource) }

// readSource returns a file's content, or nil. Without its source a diagnostic still says its place.
func readSource(path string) []byte {
	const largestSource = 8 << 20
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largestSource {
		return nil
	}
	source, _ := os.ReadFile(path)
	return source
}
