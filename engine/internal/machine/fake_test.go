package machine_test

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/tasklist"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// fakeWorld is a run folder in memory. A file's text is its status and its hash.
type fakeWorld struct {
	text      map[string]string
	writes    map[string]int
	questions int
	barred    map[string]bool // the nodes whose entry checks refuse
}

func newWorld() *fakeWorld {
	return &fakeWorld{text: map[string]string{}, writes: map[string]int{}, barred: map[string]bool{}}
}

func (w *fakeWorld) write(file, status string) {
	w.text[file] = status
	w.writes[file]++
}

func (w *fakeWorld) ask() {
	w.questions++
	w.write(fmt.Sprintf("Q-%d.md", w.questions), "open")
}

func (w *fakeWorld) Stamp(file string) (string, error) {
	if w.writes[file] == 0 {
		return "", nil
	}
	return strconv.Itoa(w.writes[file]), nil
}

func (w *fakeWorld) Hash(file string) (string, error) { return w.Stamp(file) }
func (w *fakeWorld) Keep(file string) (string, error) { return w.Stamp(file) }

func (w *fakeWorld) Guard(_ *loop.Artifact, file string, _ machine.GuardEvent) (string, []string, error) {
	if slices.Contains([]string{"", "malformed"}, w.text[file]) {
		return "", []string{file + " § frontmatter: no status"}, nil
	}
	return w.text[file], nil, nil
}

func (w *fakeWorld) Enter(n *loop.Node, _ string, _ bool) ([]string, error) {
	if w.barred[n.ID] {
		return []string{"not now"}, nil
	}
	return nil, nil
}

func (w *fakeWorld) Assuming([]machine.Event) machine.World { return w }

func (w *fakeWorld) Questions() ([]machine.Asked, error) {
	var asked []machine.Asked
	for n := 1; n <= w.questions; n++ {
		asked = append(asked, machine.Asked{ID: fmt.Sprintf("Q-%d", n), File: fmt.Sprintf("Q-%d.md", n)})
	}
	return asked, nil
}

func (w *fakeWorld) Answer(q machine.Question, _ machine.Answer) error {
	w.write(q.File, "answered")
	return nil
}

func (w *fakeWorld) Items(*loop.Node) ([]string, error) { return []string{"a", "b"}, nil }

func (w *fakeWorld) Stdout(v *machine.Visit) (string, error) {
	return []string{`{"is": "ok"}`, `{"is": "bad"}`, "prose"}[v.Index%3], nil
}

func (w *fakeWorld) Matches(v *machine.Visit, _ loop.Edge) (bool, error) { return v.Index%2 == 0, nil }

func (w *fakeWorld) Holds(_ *loop.Node, e *loop.Expression) (bool, error) {
	return e.Text == "true", nil
}

func (w *fakeWorld) Tasks(*loop.Node) (string, []tasklist.Task, error) {
	return "TODO.md", nil, nil
}
