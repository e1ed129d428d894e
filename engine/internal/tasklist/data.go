package tasklist

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func (v *value) flags() []*value    { return v.get("passes", "done", "complete", "completed") }
func (v *value) statuses() []*value { return v.get("status") }

func isTrue(flag *value) bool {
	return slices.Contains([]string{"true", "yes", "1"}, strings.ToLower(flag.text))
}

func saysDone(status *value) bool {
	return slices.Contains(strings.Fields("done complete completed finished closed resolved passed passing merged"), plainWord(status.text))
}

func saysDropped(status *value) bool {
	return slices.Contains(strings.Fields("cancelled canceled skipped deferred wontfix wontdo"), plainWord(status.text))
}

// findList returns the one list of tasks in a file.
func findList(root *value) (*value, error) {
	if root.isList() {
		return root, nil
	}
	var named, nested, titled []*value
	var tags []string
	isTaskList := func(v *value) bool {
		return v.isList() && slices.Contains(strings.Fields("tasks userstories stories todos todo"), plainWord(v.key))
	}
	for _, c := range root.children {
		if isTaskList(c) {
			named = append(named, c)
		} else if c.isList() && slices.ContainsFunc(c.children, func(v *value) bool { return v.textOf("title", "description") != "" }) {
			titled = append(titled, c)
		}
		// Task Master keeps a list under each of its tags.
		if i := slices.IndexFunc(c.children, isTaskList); i >= 0 {
			nested, tags = append(nested, c.children[i]), append(tags, c.key)
		}
	}
	for _, lists := range [][]*value{named, nested, titled} {
		filled := slices.DeleteFunc(slices.Clone(lists), func(v *value) bool { return len(v.children) == 0 })
		if len(filled) > 1 {
			name := func(v *value) string {
				if i := slices.Index(nested, v); i >= 0 {
					return tags[i] + "." + v.key
				}
				return v.key
			}
			return nil, fmt.Errorf("it has several lists of tasks, such as %q on line %d and %q on line %d; keep one in the file", name(filled[0]), filled[0].line, name(filled[1]), filled[1].line)
		} else if len(filled) == 1 {
			return filled[0], nil
		}
	}
	if empty := slices.Concat(named, nested); len(empty) > 0 {
		return empty[0], nil
	}
	return nil, errors.New(`it has no list of tasks; make it a list, or put the list under "tasks" or "userStories"`)
}

// dataEntries reads the tasks of a JSON or YAML file.
func dataEntries(root *value) ([]entry, error) {
	list, err := findList(root)
	if err != nil {
		return nil, err
	}
	if len(list.children) > maxTasks {
		return nil, tooManyTasks()
	}
	style := styleOf(list)
	var entries []entry
	ids, needed := map[string]int{}, map[string]bool{}
	for _, v := range list.children {
		for _, n := range needsOf(v) {
			needed[n.name] = true
		}
	}
	for _, v := range list.children {
		e := entry{Task: Task{Text: cmp.Or(v.text, v.json), Title: firstLine(cmp.Or(v.text, v.json))}, line: v.line}
		if v.isObject() {
			e = objectEntry(v, style)
		}
		if line, repeated := ids[e.ID]; repeated && needed[e.ID] {
			return nil, fmt.Errorf("the tasks on lines %d and %d both have the id %q, which another task needs; give each an id of its own", line, v.line, e.ID)
		}
		entries, ids[e.ID] = append(entries, e), v.line
	}
	return entries, nil
}

// doneStyle is how a list says that a task is done.
type doneStyle struct {
	key, json string // what is added to an entry that has no such key
	status    string // the JSON of the status of a task that is done
}

func styleOf(list *value) doneStyle {
	style := doneStyle{key: "done", json: "true", status: `"done"`}
	if plainWord(list.key) == "userstories" {
		style.key = "passes"
	}
	var flags, statuses []*value
	for _, v := range list.children {
		flags, statuses = append(flags, v.flags()...), append(statuses, v.statuses()...)
	}
	if i := slices.IndexFunc(statuses, saysDone); i >= 0 {
		style.status = strconv.Quote(statuses[i].text)
	}
	if len(flags) > 0 {
		style.key = flags[0].key
	} else if len(statuses) > 0 {
		style.key, style.json = statuses[0].key, style.status
	}
	return style
}

func objectEntry(v *value, style doneStyle) entry {
	flags, statuses := v.flags(), v.statuses()
	e := entry{line: v.line, needs: needsOf(v)}
	e.done = slices.ContainsFunc(flags, isTrue) || slices.ContainsFunc(statuses, saysDone) || slices.ContainsFunc(statuses, saysDropped)
	var rest strings.Builder
	for _, c := range v.children {
		switch {
		case slices.Contains(flags, c) && c.set != nil:
			e.tick = append(e.tick, c.set("true"))
		case slices.Contains(statuses, c) && c.set != nil:
			e.tick = append(e.tick, c.set(style.status))
		case !slices.Contains(flags, c) && !slices.Contains(statuses, c):
			rest.WriteString(c.key + ": " + c.json + " ")
		}
	}
	if len(e.tick) == 0 && v.add != nil {
		e.tick = []edit{v.add(style.key, style.json)}
	}
	slices.SortFunc(e.tick, func(a, b edit) int { return cmp.Compare(a.from, b.from) })
	title := cmp.Or(v.textOf("title", "description", "name", "task", "subject", "summary", "content", "text"), rest.String())
	e.Task = Task{ID: v.textOf("id"), Title: firstLine(title), Text: v.json, Sum: hash(rest.String())}
	return e
}

func needsOf(v *value) []need {
	var needs []need
	for _, field := range v.get("needs", "dependson", "dependencies") {
		names := strings.Split(field.text, ",")
		for _, c := range field.children {
			names = append(names, cmp.Or(c.text, c.textOf("id"), c.json))
		}
		for _, name := range names {
			if name := strings.TrimSpace(name); name != "" {
				needs = append(needs, need{name: name})
			}
		}
	}
	return needs
}
