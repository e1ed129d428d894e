package main

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var update = flag.Bool("update", false, "add new names to "+promisedFile)

const (
	promisedFile = "testdata/promised.txt"
	module       = "github.com/loopdesk/loopdesk/"
)

// promises is a set of lines, one for each Go name, command and flag that a program or a script can use.
type promises map[string]bool

func TestNothingPromisedIsGone(t *testing.T) {
	now := promises{}
	now.addCommand(newRoot())
	for _, pkg := range publicPackages(t) {
		now.addPackage(pkg)
	}
	text, err := os.ReadFile(promisedFile)
	if err != nil {
		t.Fatal(err)
	}
	all := slices.Sorted(maps.Keys(now))
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if !now[line] {
			t.Errorf("this was promised, and is gone or changed: %s", line)
		}
		delete(now, line)
	}
	if len(now) > 0 && !*update {
		t.Errorf("these are new; hide them, or promise them with -update:\n%s", strings.Join(slices.Sorted(maps.Keys(now)), "\n"))
	}
	if *update && !t.Failed() {
		if err := os.WriteFile(promisedFile, []byte(strings.Join(all, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func (p promises) addCommand(cmd *cobra.Command) {
	p[cmd.CommandPath()] = true
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		p[cmd.CommandPath()+" --"+f.Name] = true
		if f.Shorthand != "" {
			p[cmd.CommandPath()+" -"+f.Shorthand] = true
		}
	})
	for _, sub := range cmd.Commands() {
		p.addCommand(sub)
	}
}

func publicPackages(t *testing.T) (public []*types.Package) {
	t.Helper()
	out, err := exec.Command("go", "list", "-export", "-f", "{{.ImportPath}}={{.Export}}", module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	compiled := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		compiled[path] = file
	}
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for path := range compiled {
		if strings.Contains(path, "/internal/") || strings.Contains(path, "/cmd/") {
			continue
		}
		pkg, err := from.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		public = append(public, pkg)
	}
	return public
}

func (p promises) addPackage(pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		p.add(pkg.Name(), pkg.Scope().Lookup(name))
	}
}

// add promises an exported name, and the members of each of this module's types that it leads to, internal ones too.
func (p promises) add(owner string, object types.Object) {
	if !object.Exported() {
		return
	}
	if line := fmt.Sprintf("%s.%s %s", owner, object.Name(), spelled(object.Type())); !p[line] {
		p[line] = true
		p.reach(object.Type())
	}
}

func (p promises) reach(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case interface{ Elem() types.Type }:
		p.reach(t.Elem())
	case *types.Signature:
		for _, v := range slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()) {
			p.reach(v.Type())
		}
	case *types.Named:
		if pkg := t.Obj().Pkg(); pkg == nil || !strings.HasPrefix(pkg.Path(), module) {
			return
		}
		for method := range t.Methods() {
			p.add(spelled(t), method)
		}
		if s, ok := t.Underlying().(*types.Struct); ok {
			for field := range s.Fields() {
				p.add(spelled(t), field)
			}
		}
	}
}

// spelled is a type without the names of parameters, which no caller depends on.
func spelled(t types.Type) string {
	if s, ok := t.(*types.Signature); ok {
		t = types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}

func unnamed(tuple *types.Tuple) *types.Tuple {
	var all []*types.Var
	for v := range tuple.Variables() {
		all = append(all, types.NewParam(token.NoPos, nil, "", v.Type()))
	}
	return types.NewTuple(all...)
}
