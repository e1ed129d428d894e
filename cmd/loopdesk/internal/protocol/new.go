package protocol

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Started is the reply of new.
type Started struct {
	OK       bool     `json:"ok"`
	Status   string   `json:"status"`
	Warnings []string `json:"warnings"`
}

// New starts a run of the loop file config, under the name by which engine.Open will find it.
// The value of {{input}} is the input called input.
func New(ctx context.Context, config, ref, runsDir string, inputs map[string]string) (Started, error) {
	opts, err := placed(ref, runsDir)
	if err != nil {
		return Started{}, err
	}
	l, err := load(config)
	if err != nil {
		return Started{}, err
	}
	opts.Inputs = maps.Clone(inputs)
	if l.UsesInput() {
		var given bool
		opts.Input, given = inputs["input"]
		if !given {
			return Started{}, UsageError(`the loop reads {{input}}, so it needs the input "input"`)
		}
		if !slices.ContainsFunc(l.Inputs, func(in loop.Input) bool { return in.Name == "input" }) {
			delete(opts.Inputs, "input")
		}
	}
	r, err := engine.Start(ctx, l, opts)
	if err != nil {
		return Started{}, grouped(err)
	}
	s, err := r.Snapshot()
	if err != nil {
		return Started{}, err
	}
	return Started{OK: true, Status: status(s), Warnings: list(s.Warnings)}, nil
}

func placed(ref, runsDir string) (engine.StartOptions, error) {
	isFile := filepath.Ext(ref) == ".json"
	switch {
	case ref == "":
		return engine.StartOptions{}, UsageError("the run has no name; give a path such as runs/first/run.json")
	case isFile && filepath.Base(ref) != "run.json":
		return engine.StartOptions{}, UsageError(fmt.Sprintf("a run file must be named run.json, in a folder of its own, such as %s",
			filepath.Join(strings.TrimSuffix(ref, ".json"), "run.json")))
	}
	if info, err := os.Stat(ref); isFile || strings.ContainsRune(ref, filepath.Separator) || err == nil && info.IsDir() {
		return engine.StartOptions{Dir: ref}, nil
	}
	return engine.StartOptions{RunsDir: runsDir, ID: ref}, nil
}

// load returns a loop, or its diagnostics as the error.
func load(config string) (*loop.Loop, error) {
	l, diagnostics := loop.Load(config)
	if l == nil {
		return nil, fmt.Errorf("%s cannot be used:\n%s", config, strings.TrimRight(Describe(diagnostics), "\n"))
	}
	return l, nil
}
