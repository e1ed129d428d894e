package ui

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
)

func TestThePaletteHasASecondKeyWhichVSCodeIsShown(t *testing.T) {
	t.Setenv("TERM_PROGRAM", "vscode")
	sitDown(t, t.TempDir()).sees("^N Commands").presses("Ctrl-N").sees("type to search")
}

// A goroutine that the pump has not started would, on a panic, leave the terminal raw and lose unsaved text.
func TestOnlyThePumpStartsGoroutines(t *testing.T) {
	files := token.NewFileSet()
	must(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || path == "internal/screen/pump.go" {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.GoStmt:
				t.Errorf("%s: use Pump.Go", files.Position(node.Pos()))
			case *ast.SelectorExpr:
				if from, ok := node.X.(*ast.Ident); ok && from.Name == "time" && node.Sel.Name == "AfterFunc" {
					t.Errorf("%s: use Pump.PostAfter", files.Position(node.Pos()))
				}
			}
		}
		return nil
	}))
}

// crashing is a screen that panics when it is sent an interrupt.
type crashing struct{ *watched }

func (c crashing) PollEvent() tcell.Event {
	event := c.watched.PollEvent()
	if _, ok := event.(*tcell.EventInterrupt); ok {
		panic("boom")
	}
	return event
}

func TestACrashRescuesUnsavedText(t *testing.T) {
	dir := folder(t, map[string]string{"a.loop.yaml": gatedLoop})
	u := &user{t: t, screen: newWatched(80, 24)}
	ended := make(chan error)
	go func() { ended <- Run(context.Background(), Options{Path: dir, Screen: crashing{u.screen}}) }()
	u.sees("entry: ask").types("# my words").sees("# my words").send(tcell.NewEventInterrupt(nil))
	if err := <-ended; err == nil || !strings.Contains(err.Error(), "boom") {
		t.Fatalf("Run returned %v", err)
	}
	sitDown(t, dir).sees("Recover unsaved text").presses("Enter").sees("# my words")
}
