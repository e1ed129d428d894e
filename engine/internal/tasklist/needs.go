package tasklist

import (
	"fmt"
	"slices"
	"strings"
)

// need names a task that another one waits for.
type need struct {
	name string // an id or a title
	// inProse is set for a remark such as "depends on T012". It counts only if it names a task further up.
	inProse bool
}

// openTasks returns the tasks that are not done, in the order of the file, except that each follows those that it needs.
func openTasks(entries []entry) ([]Task, error) {
	needs, err := resolveNeeds(entries)
	if err != nil {
		return nil, err
	}
	var tasks []Task
	var path []int
	var add func(i int) error
	added, onPath := make([]bool, len(entries)), make([]bool, len(entries))
	add = func(i int) error {
		if onPath[i] {
			return cycleError(entries, append(path[slices.Index(path, i):], i))
		} else if added[i] || entries[i].done {
			return nil
		}
		task := entries[i].Task
		path, onPath[i] = append(path, i), true
		for _, j := range needs[i] {
			if err := add(j); err != nil {
				return err
			}
			if entries[j].Stage > task.Stage {
				return fmt.Errorf("line %d: %s needs %s, which starts after it, on line %d; move that task above it", entries[i].line, task.ID, entries[j].ID, entries[j].line)
			}
			task.Needs = append(task.Needs, entries[j].ID)
		}
		path, onPath[i], added[i] = path[:len(path)-1], false, true
		tasks = append(tasks, task)
		return nil
	}
	for i := range entries {
		if err := add(i); err != nil {
			return nil, err
		}
	}
	return tasks, nil
}

// resolveNeeds returns, for each open entry, the indexes of the open entries that it needs.
func resolveNeeds(entries []entry) ([][]int, error) {
	named := map[string]int{}
	for i, e := range entries {
		if !e.SharesTitle {
			named[e.Title] = i
		}
	}
	for i, e := range entries {
		named[e.ID] = i
	}
	needs := make([][]int, len(entries))
	for i, e := range entries {
		for _, n := range e.needs {
			j, known := named[n.name]
			if parent, _, isSubtask := strings.Cut(n.name, "."); !known && isSubtask {
				j, known = named[parent] // Task Master calls the second subtask of task 3 "3.2".
				n.inProse = n.inProse || known && j == i
			}
			switch {
			case e.done || n.inProse && (!known || j >= i):
			case !known:
				return nil, fmt.Errorf("line %d: %s needs %q, but no task has that id; correct it or take it out", e.line, e.ID, n.name)
			case !entries[j].done && !slices.Contains(needs[i], j):
				needs[i] = append(needs[i], j)
			}
		}
	}
	return needs, nil
}

func cycleError(entries []entry, cycle []int) error {
	var ids []string
	for _, i := range cycle {
		ids = append(ids, entries[i].ID)
	}
	return fmt.Errorf("line %d: tasks wait for each other in a cycle: %s; take out one of these needs", entries[cycle[0]].line, strings.Join(ids, " needs "))
}
