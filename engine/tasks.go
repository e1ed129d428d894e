package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/tasklist"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Task is an open task of a task list.
type Task struct {
	ID    string   `json:"id"`
	Title string   `json:"title"`
	Text  string   `json:"text"`
	Needs []string `json:"needs"` // the ids of the open tasks that must be done first
}

// ReadTasks returns the open tasks of a file, or a *Refusal if it is not a task list.
func ReadTasks(path string) ([]Task, error) {
	open, err := tasklist.ReadFile(path)
	if err != nil {
		return nil, machine.Refuse(err.Error())
	}
	tasks := make([]Task, len(open))
	for i, t := range open {
		tasks[i] = Task{ID: t.ID, Title: t.Title, Text: t.Text, Needs: append([]string{}, t.Needs...)}
	}
	return tasks, nil
}

// TaskCount says how many tasks of a list are open.
type TaskCount struct {
	File string // as the loop names it
	Open int
}

func (c TaskCount) String() string {
	if c.Open == 1 {
		return "1 open task in " + c.File
	}
	return fmt.Sprintf("%d open tasks in %s", c.Open, c.File)
}

// CountTasks reads those task lists of a loop that exist, and whose paths are known from the input, the inputs and the
// working directory in opts. It returns a *Refusal for one that is not understood, unless an earlier node may write it.
func CountTasks(l *loop.Loop, opts StartOptions) ([]TaskCount, error) {
	scope := render.Scope{Loop: l, State: &machine.State{}}
	scope.State.Input, scope.State.Inputs = opts.Input, opts.Inputs
	var counts []TaskCount
	for _, n := range l.Nodes {
		if n.Tasks == nil {
			continue
		}
		file, known := textAtStart(scope, n.Tasks)
		if !known || slices.ContainsFunc(counts, func(c TaskCount) bool { return c.File == file }) {
			continue
		}
		tasks, err := tasklist.ReadFile(tasklist.Path(opts.WorkDir, file))
		if err == nil {
			counts = append(counts, TaskCount{File: file, Open: len(tasks)})
		} else if !errors.Is(err, fs.ErrNotExist) && !namedBefore(scope, n, filepath.Base(file)) {
			return nil, machine.Refuse(fmt.Sprintf("the tasks of %s cannot be read: %v", n.ID, err))
		}
	}
	return counts, nil
}

// textAtStart renders the parts of a template that are known before a run starts, and reports whether those are all.
func textAtStart(scope render.Scope, t *loop.Template) (text string, known bool) {
	known = true
	for _, part := range t.Parts {
		switch {
		case part.Ref == nil:
			text += part.Text
		case slices.Contains([]string{"input", "inputs", "loop_dir"}, part.Ref.Path[0]):
			value, err := scope.Value(part.Ref)
			text, known = text+value, known && err == nil && value != ""
		default:
			known = false
		}
	}
	return text, known
}

// namedBefore reports whether a node that can run before the first visit of a list names a file, and so may write it.
func namedBefore(scope render.Scope, list *loop.Node, file string) bool {
	seen := map[string]bool{list.ID: true}
	for queue := []string{scope.Loop.Entry}; len(queue) > 0; queue = queue[1:] {
		n := scope.Loop.Node(queue[0])
		if n == nil || seen[n.ID] {
			continue
		}
		seen[n.ID] = true
		if n.Text != nil {
			if text, _ := textAtStart(scope, n.Text); strings.Contains(text, file) {
				return true
			}
		}
		queue = append(queue, n.Branches...)
		for _, e := range n.Edges {
			queue = append(queue, e.To)
		}
	}
	return false
}
