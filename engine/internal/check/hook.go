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
	Reply   string            `json:"reply"`   // the file for the reply, because a hook may print anything to stdout
}

// reply is what the runner writes: a verdict, or why there is none.
type reply struct {
	Verdict
	Failure string `json:"failure"`
}

// runHook calls an export in a separate Node process, so that nothing a hook starts outlives the call.
func (c Call) runHook(ctx context.Context) (Verdict, error) {
	sources, err := c.compiledSources()
	if err != nil {
		return Verdict{}, err
	}
	dir, err := os.MkdirTemp("", "loopdesk-check-")
	if err != nil {
		return Verdict{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	req := request{Module: c.Module, Export: c.Export, Role: c.Role, File: c.File, Context: c.Context, Sources: sources, Reply: filepath.Join(dir, "reply")}
	stdin, err := json.Marshal(req)
	if err != nil {
		return Verdict{}, err
	}
	out, err := c.runProcess(ctx, []string{"node", "-e", runner}, nil, stdin)
	if errors.Is(err, exec.ErrNotFound) {
		return Verdict{}, c.refuse("needs Node.js 20.6 or later, and there is no node on PATH; install it, or use a cmd check")
	} else if err != nil {
		return Verdict{}, err
	}
	var got reply
	if data, err := os.ReadFile(req.Reply); err != nil || json.Unmarshal(data, &got) != nil {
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

// compiledSources compiles to JavaScript the modules that Node 20 would not load as ES modules by itself.
func (c Call) compiledSources() (map[string]string, error) {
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
		compiled := api.Transform(string(text), api.TransformOptions{
			Loader: loader, Sourcefile: path, Sourcemap: api.SourceMapInline, Format: api.FormatESModule,
			Engines: []api.Engine{{Name: api.EngineNode, Version: "20.6"}}, Supported: map[string]bool{"import-attributes": true},
		})
		if len(compiled.Errors) > 0 {
			return nil, c.refuse(fmt.Sprintf("cannot be loaded: %s: %s", path, compiled.Errors[0].Text))
		}
		sources[path] = string(compiled.Code)
	}
	return sources, nil
}
