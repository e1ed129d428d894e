package render

import (
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/tasklist"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Tasks returns the path of a node's task list, as the loop gives it, and the open tasks of that file.
func (s Scope) Tasks(n *loop.Node) (file string, tasks []tasklist.Task, err error) {
	s.Visit = machine.NextVisit(s.State, n)
	file, err = n.Tasks.Render(s.Value)
	if err != nil {
		return "", nil, err
	}
	tasks, err = tasklist.ReadFile(tasklist.Path(s.State.WorkDir, file))
	return file, tasks, err
}
