package protocol

import (
	"os"
	"strings"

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
func Describe(diagnostics []loop.Diagnostic) string {
	const largestSource = 8 << 20
	var text strings.Builder
	sources := map[string][]byte{}
	for _, d := range diagnostics {
		file := d.Span.File
		if _, read := sources[file]; !read {
			// Without its source a diagnostic still says its place.
			sources[file] = nil
			if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && info.Size() <= largestSource {
				sources[file], _ = os.ReadFile(file)
			}
		}
		text.WriteString(strings.TrimRight(d.Format(sources[file]), "\n") + "\n")
	}
	return text.String()
}
