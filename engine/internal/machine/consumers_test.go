package machine_test

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// ignoredEvents has a row for each file that reads the events of records. The row lists
// the fields of Event that the file leaves alone on purpose.
var ignoredEvents = map[string]string{
	// The state must reflect every event.
	"machine/apply.go": "",
	// A checkpoint is taken around a visit, at the start, and at a human move. A decision comes with a Moved.
	"machine/checkpoint.go": `Listed Child PutBack Session Parked Asked Decided Dropped Refrozen Warned Noted Ended Concluded Resumed Adopted
		Checkpoint NoCheckpoints Forked Located Relocated Debug Waits Woken Held HandedOver Consulted Spent Advised Dismissed Said Delivered Requested Replied Withdrawn`,
	// A fork needs the events that begin a visit, name the run, or give the hash of a document or of the workspace.
	"ledger/past.go": `Child PutBack Session Moved Parked Dropped Warned Noted Ended Concluded Resumed Adopted
		NoCheckpoints Forked Located Debug Waits Woken Held HandedOver Consulted Spent Advised Dismissed Said Delivered Requested Replied Withdrawn`,
	// Observers get the events that docs/observers.md lists. The supervisor announces a consultation itself.
	"observe/event.go": `Listed PutBack Session Decided Dropped Refrozen Warned Noted Concluded Adopted
		Checkpoint NoCheckpoints Forked Located Relocated Debug Waits Woken Held HandedOver Consulted Spent Dismissed Delivered Withdrawn`,
}

// notConsumers are the files that only look into events that they have just built, or treat all kinds but one alike.
var notConsumers = []string{"engine/run_names.go", "ledger/views.go", "machine/advice.go", "machine/end.go", "machine/gate.go"}

func TestEachConsumerHandlesOrIgnoresEachEvent(t *testing.T) {
	read := eventFieldsRead(t)
	for file := range read {
		if _, listed := ignoredEvents[file]; !listed && !slices.Contains(notConsumers, file) {
			t.Errorf("%s reads events; add it to ignoredEvents or to notConsumers", file)
		}
	}
	for file, list := range ignoredEvents {
		ignored := strings.Fields(list)
		for field := range reflect.TypeFor[machine.Event]().Fields() {
			switch handled, listed := slices.Contains(read[file], field.Name), slices.Contains(ignored, field.Name); {
			case handled && listed:
				t.Errorf("%s handles Event.%s; take it out of ignoredEvents", file, field.Name)
			case !handled && !listed:
				t.Errorf("%s does not handle Event.%s; handle it, or add it to ignoredEvents", file, field.Name)
			}
		}
	}
}

// listedPackage is what go list tells of a package.
type listedPackage struct {
	ImportPath, Dir, Export string
	GoFiles, Imports        []string
}

// eventFieldsRead returns the fields of Event that each file of the engine selects, by the file's folder and name.
func eventFieldsRead(t *testing.T) map[string][]string {
	t.Helper()
	out, err := exec.Command("go", "list", "-export", "-deps", "-json=ImportPath,Dir,Export,GoFiles,Imports", "../../...").Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string]listedPackage{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages[p.ImportPath] = p
	}
	fset, own := token.NewFileSet(), reflect.TypeFor[machine.Event]().PkgPath()
	compiled := importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(packages[path].Export) })
	read := map[string][]string{}
	for path, p := range packages {
		if path != own && !slices.Contains(p.Imports, own) {
			continue
		}
		for expr, selection := range selections(t, fset, compiled, p) {
			if selection.Kind() == types.FieldVal && strings.TrimPrefix(types.Unalias(selection.Recv()).String(), "*") == own+".Event" {
				file := filepath.Base(p.Dir) + "/" + filepath.Base(fset.File(expr.Pos()).Name())
				read[file] = append(read[file], expr.Sel.Name)
			}
		}
	}
	return read
}

// selections type-checks a package and returns its expressions of the form x.y.
func selections(t *testing.T, fset *token.FileSet, compiled types.Importer, p listedPackage) map[*ast.SelectorExpr]*types.Selection {
	t.Helper()
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(fset, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	info := &types.Info{Selections: map[*ast.SelectorExpr]*types.Selection{}}
	if _, err := (&types.Config{Importer: compiled}).Check(p.ImportPath, fset, files, info); err != nil {
		t.Fatal(err)
	}
	return info.Selections
}
