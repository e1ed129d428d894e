// Package render makes the text of a visit: the values of placeholders, the
// standard message and the prompt that an agent gets.
package render

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Files reads what a run has produced.
type Files interface {
	// Output returns a visit's "stdout" or "stderr".
	Output(v *machine.Visit, stream string) (string, error)
	// Document returns the text of a file in the run folder, or fs.ErrNotExist.
	Document(file string) (string, error)
}

// Scope holds everything that the placeholders of one visit can read.
type Scope struct {
	Loop   *loop.Loop
	State  *machine.State
	Visit  *machine.Visit
	Folder store.Folder
	Files  Files

	diffFile func() (string, error) // returns the path of the diff since the run began; nil where git must not run
}

// ErrAbsent means that a value does not exist yet. An optional placeholder, which ends in ?, is then empty.
var ErrAbsent = errors.New("has no value yet")

// Value returns the value of a placeholder.
func (s Scope) Value(ref *loop.Ref) (string, error) {
	value, err := s.lookup(ref)
	switch {
	case errors.Is(err, ErrAbsent) && ref.Optional:
		return "", nil
	case errors.Is(err, ErrAbsent):
		return "", fmt.Errorf("%s:%d:%d: {{%s}} %w; write {{%s?}} if it may be missing",
			ref.Span.File, ref.Span.Start.Line, ref.Span.Start.Col, ref.Name(), err, ref.Name())
	case err != nil:
		return "", fmt.Errorf("%s:%d:%d: {{%s}}: %w", ref.Span.File, ref.Span.Start.Line, ref.Span.Start.Col, ref.Name(), err)
	}
	return value, nil
}

func (s Scope) lookup(ref *loop.Ref) (string, error) {
	rest := ref.Path[1:]
	switch ref.Path[0] {
	case "input":
		return s.State.Input, nil
	case "inputs":
		value := s.State.Inputs[rest[0]]
		if i := slices.IndexFunc(s.Loop.Inputs, func(in loop.Input) bool { return in.Name == rest[0] }); value == "" && i >= 0 {
			value = s.Loop.Inputs[i].Default // An adopted loop may have added this input.
		}
		return value, nil
	case "status":
		if s.State.End == nil {
			return "", fmt.Errorf("%w: the run has not ended", ErrAbsent)
		}
		return string(s.State.End.Status), nil
	case "run_id":
		return s.State.ID, nil
	case "run_dir":
		return string(s.Folder), nil
	case "loop_dir":
		return filepath.Dir(s.Loop.Path), nil
	case "visit":
		return strconv.Itoa(s.Visit.Number), nil
	case "note":
		return s.note(), nil
	case "fixes":
		return strings.Join(s.Visit.Fixes, "\n"), nil
	case "answers":
		return s.answers(), nil
	case "document":
		return s.Folder.Path(s.Visit.Document), nil
	case "dispatch":
		return s.message(s.note()), nil
	case "changes":
		return s.changes(len(rest) > 0)
	case "env":
		if value, ok := os.LookupEnv(strings.Join(rest, ".")); ok {
			return value, nil
		}
		return "", fmt.Errorf("%w: the variable is not set", ErrAbsent)
	case "artifacts":
		return s.artifact(rest)
	case "nodes":
		if ref.ThisItem {
			if err := s.checkThisItem(rest[0]); err != nil {
				return "", err
			}
		}
		return s.node(rest)
	}
	return "", errors.New("there is no such placeholder here")
}

func (s Scope) artifact(path []string) (string, error) {
	a := s.Loop.Artifact(path[0])
	attempt := s.State.Attempts(a.Name)
	if len(path) > 1 {
		return s.Folder.Path(a.FileAt(max(attempt, 1))), nil
	}
	// Go back through the attempts, because the latest may be this visit or may have written nothing.
	for attempt = max(attempt, 1); attempt > 0; attempt-- {
		text, err := s.Files.Document(a.FileAt(attempt))
		if !errors.Is(err, fs.ErrNotExist) {
			return text, err
		}
	}
	return "", fmt.Errorf("%w: %s has not been written", ErrAbsent, a.File)
}

func (s Scope) node(path []string) (string, error) {
	id, field := path[0], path[1]
	if value, found, err := s.childItem(id, path[1:]); found {
		return value, err
	}
	v := s.State.Finished(id)
	if v == nil {
		return "", fmt.Errorf("%w: %s has not run", ErrAbsent, id)
	}
	if v.Kind == loop.Subloop && (field == "item" || field == "index") {
		return "", fmt.Errorf("%w: only the children of %s have an item", ErrAbsent, id)
	}
	switch field {
	case "item", "index", "count":
		return listValue(v, path[1:])
	case "json":
		if v.Kind == loop.Gate {
			return s.gateValue(id, path[2:])
		}
		text, err := s.output(v, "stdout")
		if err != nil {
			return "", err
		}
		return pickJSON(text, path[2:], "the output of "+id)
	case "exit_code":
		if v.Exit == nil {
			return "0", nil
		}
		return strconv.Itoa(*v.Exit), nil
	case "stdout_path", "stderr_path", "log_path":
		if hasNoOutput(v) {
			return os.DevNull, nil
		}
		return s.Folder.VisitPath(v.Index, v.Node, strings.TrimSuffix(field, "_path")), nil
	}
	text, err := s.output(v, field)
	return strings.TrimRight(text, "\n"), err
}

// output returns a visit's "stdout" or "stderr". That of a subloop is its JSON.
func (s Scope) output(v *machine.Visit, stream string) (string, error) {
	if v.Kind == loop.Subloop {
		return machine.SubloopJSON(s.State, v)
	}
	return s.Files.Output(v, stream)
}

// Env returns a map of templates as NAME=VALUE entries.
func (s Scope) Env(vars map[string]*loop.Template) ([]string, error) {
	var env []string
	for name, t := range vars {
		value, err := t.Render(s.Value)
		if err != nil {
			return nil, err
		}
		env = append(env, name+"="+value)
	}
	return env, nil
}

// Dir returns the directory that the visit's node runs in.
func (s Scope) Dir() (string, error) {
	if c := s.State.Child(s.Visit.Child); c != nil {
		return c.WorkDir, nil
	}
	cwd := s.Loop.Node(s.Visit.Node).Cwd
	if cwd == nil {
		return s.State.WorkDir, nil
	}
	dir, err := cwd.Render(s.Value)
	if filepath.IsAbs(dir) {
		return dir, err
	}
	return filepath.Join(s.State.WorkDir, dir), err
}
