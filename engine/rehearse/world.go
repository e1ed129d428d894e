package rehearse

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/tasklist"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// world is a run folder in memory. Its checks give the verdicts of the result that is being played.
type world struct {
	files     map[string]file
	outputs   map[int]Result // by visit
	questions int
	asked     []machine.Asked // by the result being played; the machine knows the earlier ones
	playing   Result
	decided   map[string]bool // by node, the conditions that the next move asks about
	tasks     []tasklist.Task // the list that the next move asks for; nil if none is given
}

type file struct {
	text, status string
	writes       int
}

func (w *world) clone() *world {
	return &world{files: maps.Clone(w.files), outputs: maps.Clone(w.outputs), questions: w.questions, decided: map[string]bool{}}
}

func (w *world) write(name, text, status string) {
	w.files[name] = file{text, status, w.files[name].writes + 1}
}

func (w *world) ask(pattern, text string) {
	prefix, suffix, _ := strings.Cut(pattern, "{n}")
	w.questions++
	name := prefix + strconv.Itoa(w.questions) + suffix
	w.write(name, text, "")
	w.asked = append(w.asked, machine.Asked{ID: strings.TrimSuffix(name, filepath.Ext(suffix)), File: name})
}

func (w *world) Hash(name string) (string, error) {
	if f, ok := w.files[name]; ok {
		return fmt.Sprintf("%x", sha256.Sum256([]byte(f.text))), nil
	}
	return "", nil
}

func (w *world) Keep(name string) (string, error) { return w.Hash(name) }

func (w *world) Stamp(name string) (string, error) {
	if f, ok := w.files[name]; ok {
		return strconv.Itoa(f.writes), nil
	}
	return "", nil
}

func (w *world) Guard(_ *loop.Artifact, name string, _ machine.GuardEvent) (string, []string, error) {
	return w.files[name].status, w.playing.Problems, nil
}

func (w *world) Enter(*loop.Node, string, bool) ([]string, error) {
	return w.playing.EntryProblems, nil
}

func (w *world) Questions() ([]machine.Asked, error) { return w.asked, nil }

func (w *world) Answer(q machine.Question, a machine.Answer) error {
	w.write(q.File, w.files[q.File].text+"\n"+a.Text, "")
	return nil
}

func (w *world) Matches(v *machine.Visit, e loop.Edge) (bool, error) {
	if e.Kind == loop.OnStderr {
		return e.Takes(w.outputs[v.Index].Stderr)
	}
	return e.Takes(w.outputs[v.Index].Stdout)
}

func (w *world) Output(v *machine.Visit, stream string) (string, error) {
	if stream == "stderr" {
		return w.outputs[v.Index].Stderr, nil
	}
	return w.outputs[v.Index].Stdout, nil
}

func (w *world) Document(name string) (string, error) {
	if f, ok := w.files[name]; ok {
		return f.text, nil
	}
	return "", fs.ErrNotExist
}

func (w *world) Stdout(v *machine.Visit) (string, error) { return w.Output(v, "stdout") }

// worldWithItems is a world that can also render the items of an each node, and evaluate conditions.
type worldWithItems struct {
	*world
	scope render.Scope
}

func (l worldWithItems) Items(n *loop.Node) ([]string, error) { return l.scope.Items(n) }

func (l worldWithItems) Assuming([]machine.Event) machine.World { return l }
