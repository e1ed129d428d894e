package engine_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// chain returns a loop of that many command nodes of /bin/true.
func chain(tb testing.TB, nodes int) *loop.Loop {
	var text strings.Builder
	text.WriteString("name: chain\nentry: n0\nnodes:\n")
	for i := range nodes {
		fmt.Fprintf(&text, "  n%d: {type: command, cmd: /bin/true, next: n%d}\n", i, i+1)
	}
	fmt.Fprintf(&text, "  n%d: {type: stop}\n", nodes)
	l, diagnostics := loop.Parse(filepath.Join(tb.TempDir(), "chain.loop.yaml"), []byte(text.String()), loop.Options{})
	if l == nil {
		tb.Fatal(diagnostics)
	}
	return l
}

func BenchmarkThousandCommands(b *testing.B) {
	l := chain(b, 1000)
	for b.Loop() {
		r, err := engine.Start(b.Context(), l, engine.StartOptions{WorkDir: b.TempDir()})
		if err != nil {
			b.Fatal(err)
		}
		if s, err := r.Drive(b.Context(), engine.DriveOptions{}); err != nil || s.End.Status != engine.StatusOK {
			b.Fatal(s.End, err)
		}
	}
}
