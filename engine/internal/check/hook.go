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
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/view"
)

//go:embed runner.cjs
var runner string

// request is what the runner reads from stdin.
type request struct {
	Module   string            `json:"module"`
	Export   string            `json:"export"`
	Role     Role              `json:"role"`
	File     string            `json:"file"`
	Context  Context           `json:"context"`
	Sources  map[string]string `json:"sources"`  // JavaScript to load in place of those files
	Reply    string            `json:"reply"`    // the file for the reply, because a hook may print anything to stdout
	Dir      string            `json:"dir"`      // the folder of serveCompiles
	Iterward bool              `json:"iterward"` // read the result as Iterward does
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
	stop, err := serveCompiles(dir)
	if err != nil {
		return Verdict{}, err
	}
	defer stop()
	req := request{
		Module: c.Module, Export: c.Export, Role: c.Role, File: c.File, Context: c.Context,
		Sources: sources, Reply: filepath.Join(dir, "reply"), Dir: dir,
	}
	if c.Context.Run != nil && c.Context.Run.IterwardShapes {
		req.Iterward, req.Context = true, c.Context.forIterward()
	}
	stdin, err := json.Marshal(req)
	if err != nil {
		return Verdict{}, err
	}
	out, err := c.runProcess(ctx, []string{"node", "-e", runner}, nil, stdin)
	var got reply
	data, unread := os.ReadFile(req.Reply)
	replied := unread == nil && json.Unmarshal(data, &got) == nil
	switch {
	case replied && ctx.Err() == nil: // The reply stands even if work that the hook did not await then ran out of time.
	case errors.Is(err, exec.ErrNotFound):
		return Verdict{}, c.refuse("needs Node.js 20.6 or later, and there is no node on PATH; install it, or use a cmd check")
	case err != nil:
		return Verdict{}, err
	default:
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
	sources := map[string]string{}
	for _, path := range c.Modules {
		if !slices.Contains([]string{".mts", ".ts", ".js"}, filepath.Ext(path)) {
			continue
		}
		source, err := compile(path)
		if err != nil {
			return nil, c.refuse("cannot be loaded: " + err.Error())
		}
		sources[path] = source
	}
	return sources, nil
}

// forIterward returns the context with the paths that an Iterward hook counts on: the run
// is named by its run.json, and both it and each dispatch's document can be opened from the root.
func (c Context) forIterward() Context {
	c.RunPath = view.PathFrom(c.Root, render.Beside(c.RunPath, "run.json"), filepath.Join(c.RunDir, "run.json"))
	c.Run = new(c.Run.SeenFrom(c.Root, c.RunDir))
	return c
}
