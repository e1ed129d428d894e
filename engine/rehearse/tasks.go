package rehearse

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/tasklist"
	"github.com/loopdesk/loopdesk/engine/internal/testfile"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// taskList is the tasks field of an each or a subloop, at which a walk stands until it is given the list.
type taskList struct {
	node *loop.Node
	file string // as the loop names it
}

// unlistedError interrupts the move that asks for a task list which has not been given.
type unlistedError struct{ at *taskList }

func (e unlistedError) Error() string { return "the tasks of " + e.at.node.ID + " are not given" }

// Tasks returns the list that was given. If none was, it returns an unlistedError.
func (l worldWithItems) Tasks(n *loop.Node) (string, []tasklist.Task, error) {
	scope := l.scope
	scope.Visit = machine.NextVisit(scope.State, n)
	file, err := n.Tasks.Render(scope.Value)
	if err == nil && l.tasks == nil {
		err = unlistedError{&taskList{n, file}}
	}
	return file, l.tasks, err
}

func isList(r Result) bool { return r.Tasks != nil || r.TasksText != "" || r.TasksFile != "" }

// read returns the open tasks that a result gives. They are not nil unless there is an error.
func (t *taskList) read(r Result) ([]tasklist.Task, error) {
	var tasks []tasklist.Task
	var err error
	switch {
	case r.TasksFile != "":
		tasks, err = tasklist.ReadFile(r.TasksFile)
	case r.TasksText != "":
		tasks, err = tasklist.Read(t.file, []byte(r.TasksText))
	case r.Tasks == nil:
		err = fmt.Errorf("%s reads its tasks first, so its result is a list, such as { tasks: [a, b] }", t.node.ID)
	}
	for i, text := range r.Tasks {
		title, _, _ := strings.Cut(text, "\n")
		tasks = append(tasks, tasklist.Task{ID: strconv.Itoa(i + 1), Title: title, Text: text})
	}
	return append([]tasklist.Task{}, tasks...), err
}

// choices offers the real file, if it can be read as a list, and tasks that a person types.
// The choice holds the file's text, so a saved test does not depend on the file.
func (t *taskList) choices() []Choice {
	typed := Choice{Label: "other tasks, one on each line", Result: Result{Tasks: []string{defaultTask}}, Needs: "tasks", Asks: true}
	text, tasks, err := t.readFile()
	if err != nil {
		typed.Label = "the tasks, one on each line"
		return []Choice{typed}
	}
	return []Choice{{Label: fmt.Sprintf("the open tasks of %s (%d)", t.file, len(tasks)), Result: Result{TasksText: text}}, typed}
}

func (t *taskList) readFile() (string, []tasklist.Task, error) {
	data, err := readTestFile(t.file)
	if err != nil {
		return "", nil, err
	}
	text := cmp.Or(string(data), "\n")
	tasks, err := t.read(Result{TasksText: text})
	return text, tasks, err
}

// describe lists the open tasks of the real file, or says why it cannot.
func (t *taskList) describe() string {
	_, tasks, err := t.readFile()
	if err != nil {
		return fmt.Sprintf("The task list %s cannot be read: %v", t.file, err)
	}
	text := "The open tasks of " + t.file + ":\n"
	for _, task := range tasks {
		text += "\n" + task.Title
	}
	return text
}

// printedList returns, as a result, what the command before a node was scripted to print. It stands in for
// a task list that the script does not give.
func (t *caseRun) printedList(f *frame) []testfile.Line {
	v := f.state.Visit(len(f.state.Visits))
	if v == nil || v.Kind != loop.Command || f.world.outputs[v.Index].Stdout == "" {
		return nil
	}
	return []testfile.Line{{Result: Result{TasksText: f.world.outputs[v.Index].Stdout}, Span: t.Name.Span}}
}

// withFixturePath returns a line's result with the path of its tasks_file taken from the test file's folder.
func withFixturePath(line testfile.Line) Result {
	if line.TasksFile != "" && !filepath.IsAbs(line.TasksFile) {
		line.TasksFile = filepath.Join(filepath.Dir(line.Span.File), line.TasksFile)
	}
	return line.Result
}
