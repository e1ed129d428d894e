package check

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

//go:embed runner.cjs
var runner string

// request is what the runner reads from stdin.
type request struct {
	Module  string            `json:"module"`
	Export  string            `json:"export"`
	Role    Role              `json:"role"`
	File    string            `json:"file"`
	Context Context           `json:"context"`
	Sources map[string]string `json:"sources"` // JavaScript to load in place of those files
	Reply   string            `json:"reply"`   // a file, since a hook may print anything
}

// reply is what the runner writes: a verdict, or why there is none.
type reply struct {
	Verdict
	Failure string `json:"failure"`
}

// hook calls an export in a Node process of its own, so that nothing a hook does outlives its call.
func (c Call) hook(ctx context.Context) (Verdict, error) {
	sources, err := c.sources()
	if err != nil {
		return Verdict{}, err
	}
	dir, err := os.MkdirTemp("", "loopdesk-check-")
	if err != nil {
		return Verdict{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	asked := request{Module: c.Module, Export: c.Export, Role: c.Role, File: c.File, Context: c.Context, Sources: sources, Reply: filepath.Join(dir, "reply")}
	stdin, err := json.Marshal(asked)
	if err != nil {
		return Verdict{}, err
	}
	out, err := c.spawn(ctx, []string{"node", "-e", runner}, nil, stdin)
	if errors.Is(err, exec.ErrNotFound) {
		return Verdict{}, c.refuse("needs Node.js 20.6 or later, and there is no node on PATH; install it, or use a cmd check")
	} else if err != nil {
		return Verdict{}, err
	}
	var got reply
	if data, err := os.ReadFile(asked.Reply); err != nil || json.Unmarshal(data, &got) != nil {
		const shown = 10
		last := out.stderr.lines()
		last = append([]string{fmt.Sprintf("exited %d before it returned; a hook must return its result", out.exit)}, last[max(len(last)-shown, 0):]...)
		return Verdict{}, c.refuse(strings.Join(last, "\n"))
	}
	if got.Failure != "" {
		return Verdict{}, c.refuse(got.Failure)
	}
	return got.Verdict, nil
}

// sources returns the modules that Node 20 would not load as ES modules by itself, as JavaScript.
func (c Call) sources() (map[string]string, error) {
	loaders := map[string]api.Loader{".mts": api.LoaderTS, ".ts": api.LoaderTS, ".js": api.LoaderJS}
	sources := map[string]string{}
	for _, path := range c.Modules {
		loader, ok := loaders[filepath.Ext(path)]
		if !ok {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		made := api.Transform(string(text), api.TransformOptions{
			Loader: loader, Sourcefile: path, Sourcemap: api.SourceMapInline, Format: api.FormatESModule,
			Engines: []api.Engine{{Name: api.EngineNode, Version: "20.6"}}, Supported: map[string]bool{"import-attributes": true},
		})
		if len(made.Errors) > 0 {
			return nil, c.refuse(fmt.Sprintf("cannot be loaded: %s: %s", path, made.Errors[0].Text))
		}
		sources[path] = string(made.Code)
	}
	return sources, nil
}
