package lsp

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkDiagnosticsOf2000Lines measures the background work that follows one change of a loop.
func BenchmarkDiagnosticsOf2000Lines(b *testing.B) {
	var text strings.Builder
	text.WriteString("name: long\nentry: n0\ndefaults: { on_error: park }\nnodes:\n")
	for i := range 500 {
		fmt.Fprintf(&text, "  n%d:\n    type: command\n    cmd: make\n    next: n%d\n", i, i+1)
	}
	s, path := quietServer(), filepath.Join(b.TempDir(), ship)
	s.open[path] = document{text: text.String(), recognized: true}
	for b.Loop() {
		files, results := s.snapshot(), map[string]checkResult{}
		s.refresh(files, results)
		if found := files.reports(results)[path].Diagnostics; len(found) != 1 {
			b.Fatalf("the diagnostics are %+v, want one for the last edge", found)
		}
	}
}
