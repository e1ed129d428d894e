package protocol

import (
	"context"
	"fmt"
	"io"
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
func New(ctx context.Context, config, ref, runsDir string, inputs map[string]string, stderr io.Writer) (Started, error) {
	opts, err := placed(ref, runsDir)
	if err != nil {
		return Started{}, err
	}
	l, err := load(config)
	if err != nil {
		return Started{}, err
	}
	opts.Inputs = maps.Clone(inputs)
	if l.IterwardShapes {
		opts.Inputs, err = declaredInputs(l, inputs, stderr)
		if err != nil {
			return Started{}, listed(err)
		}
	} else if l.UsesInput() {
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
	if err != nil && l.IterwardShapes {
		return Started{}, listed(err)
	} else if err != nil {
		return Started{}, grouped(err)
	}
	s, err := r.Snapshot()
	if err != nil {
		return Started{}, err
	}
	return Started{OK: true, Status: status(s), Warnings: list(s.Warnings)}, nil
}

// declaredInputs returns the inputs that Iterward would keep: those that the loop declares and that are not blank.
// It warns of an undeclared one, which may be a typing mistake.
func declaredInputs(l *loop.Loop, given map[string]string, stderr io.Writer) (map[string]string, error) {
	kept := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i := slices.IndexFunc(l.Inputs, func(in loop.Input) bool { return in.Name == name })
		switch {
		case name == "_" || name == "$":
			return nil, UsageError(fmt.Sprintf("%q cannot be the name of an input", name))
		case i < 0:
			fmt.Fprintf(stderr, "loopdesk: the loop has no input %q, so its value is not used\n", name)
		case strings.TrimSpace(given[name]) != "":
			kept[name] = given[name]
		case l.Inputs[i].Required:
			return nil, refuse(fmt.Sprintf("the input %q is blank; give it a value", name))
		}
	}
	return kept, nil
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
