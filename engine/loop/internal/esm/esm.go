// Package esm finds the exports of a JavaScript or TypeScript module without running it.
package esm

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"
)

// Module describes the exports of a module.
type Module struct {
	Exports []string
	// Open is true if Exports may be incomplete, because the module is
	// CommonJS or re-exports everything from a package.
	Open bool
}

// Fault is an error in a module or in a file that it imports. Columns count runes, from 1.
type Fault struct {
	File              string
	Line, Col, EndCol int
	Message           string
}

// Scan reads the module at an absolute path, and all that it imports statically
// by a relative one, through read. The module is nil if there are faults.
func Scan(path string, read func(path string) ([]byte, error)) (*Module, []Fault) {
	result := api.Build(api.BuildOptions{
		// The plugin resolves the entry, since esbuild would take a * in its path for a pattern.
		EntryPoints: []string{"entry"}, AbsWorkingDir: filepath.Dir(path), Outfile: "exports.mjs", AbsPaths: api.LogAbsPath,
		Bundle: true, Metafile: true, PreserveSymlinks: true, TsconfigRaw: "{}",
		Format: api.FormatESModule, Platform: api.PlatformNode, LogLevel: api.LogLevelSilent,
		Plugins: []api.Plugin{localFiles(path, read)},
	})
	var faults []Fault
	for _, e := range result.Errors {
		faults = append(faults, fault(path, e))
	}
	if faults != nil {
		return nil, faults
	}
	var meta struct {
		Inputs  map[string]struct{ Format string }
		Outputs map[string]struct {
			EntryPoint string
			Exports    []string
		}
	}
	if err := json.Unmarshal([]byte(result.Metafile), &meta); err != nil {
		return nil, []Fault{fault(path, api.Message{Text: err.Error()})}
	}
	out := meta.Outputs["exports.mjs"]
	slices.Sort(out.Exports)
	reExportsAll := regexp.MustCompile(`(?m)^(export \* from |__reExport\()`).Match(result.OutputFiles[0].Contents)
	return &Module{Exports: out.Exports, Open: reExportsAll || meta.Inputs[out.EntryPoint].Format == "cjs"}, nil
}

func localFiles(entry string, read func(string) ([]byte, error)) api.Plugin {
	var reading sync.Mutex // esbuild loads files in parallel
	return api.Plugin{Name: "local files", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			relative := strings.HasPrefix(args.Path, "./") || strings.HasPrefix(args.Path, "../")
			switch {
			case args.Kind == api.ResolveEntryPoint:
				return api.OnResolveResult{Path: entry}, nil
			case relative && args.Kind == api.ResolveJSImportStatement:
				// Unlike esbuild, Node does not try other file extensions.
				return api.OnResolveResult{Path: filepath.Join(args.ResolveDir, args.Path)}, nil
			case relative && args.Kind == api.ResolveJSRequireCall:
				return api.OnResolveResult{}, nil
			}
			return api.OnResolveResult{Path: args.Path, External: true}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			reading.Lock()
			defer reading.Unlock()
			data, err := read(args.Path)
			if errors.Is(err, fs.ErrNotExist) {
				err = fmt.Errorf("it imports %s, and no file has exactly that name", filepath.Base(args.Path))
			}
			return api.OnLoadResult{Contents: new(string(data)), ResolveDir: filepath.Dir(args.Path), Loader: api.LoaderDefault}, err
		})
	}}
}

func fault(entry string, e api.Message) Fault {
	f := Fault{File: entry, Line: 1, Col: 1, EndCol: 1, Message: e.Text}
	if at := e.Location; at != nil {
		column := func(bytes int) int { return utf8.RuneCountInString(at.LineText[:min(bytes, len(at.LineText))]) + 1 }
		f.File, f.Line = at.File, at.Line
		f.Col, f.EndCol = column(at.Column), column(at.Column+at.Length)
	}
	return f
}
