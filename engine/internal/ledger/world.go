package ledger

import (
	"context"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/tasklist"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// matchWindow is how much of the end of an output a pattern sees, so that memory stays flat.
const matchWindow = 16 << 20

// world answers the machine from the run folder, for the length of one move.
type world struct {
	ctx       context.Context
	ledger    *Ledger
	loop      *loop.Loop
	answering bool            // the move has begun to write answers
	assumed   []machine.Event // checks see these as recorded
}

func (w *world) Hash(file string) (string, error)  { return w.ledger.Folder.Hash(file) }
func (w *world) Keep(file string) (string, error)  { return w.ledger.Folder.Keep(file) }
func (w *world) Stamp(file string) (string, error) { return w.ledger.Folder.Stamp(file) }

func (w *world) Questions() ([]machine.Asked, error) {
	files, err := document.QuestionFiles(string(w.ledger.Folder), w.loop.Questions.File)
	asked := make([]machine.Asked, len(files))
	for i, f := range files {
		asked[i] = machine.Asked{ID: f.ID, File: f.File}
	}
	return asked, err
}

func (w *world) Items(n *loop.Node) ([]string, error) {
	return render.OnDisk(w.ledger.Folder, w.loop, w.ledger.State, nil).WithContext(w.ctx).Items(n)
}

func (w *world) Tasks(n *loop.Node) (string, []tasklist.Task, error) {
	return render.OnDisk(w.ledger.Folder, w.loop, w.ledger.State, nil).WithContext(w.ctx).Tasks(n)
}

func (w *world) Holds(n *loop.Node, e *loop.Expression) (bool, error) {
	return render.OnDisk(w.ledger.Folder, w.loop, w.ledger.State, nil).WithContext(w.ctx).Holds(n, e)
}

func (w *world) Stdout(v *machine.Visit) (string, error) {
	text, err := store.Tail(w.ledger.Folder.VisitPath(v.Index, v.Node, "stdout"), matchWindow)
	return document.Text(text), err
}

func (w *world) Matches(v *machine.Visit, e loop.Edge) (bool, error) {
	stream := "stdout"
	if e.Kind == loop.OnStderr {
		stream = "stderr"
	}
	text, err := store.Tail(w.ledger.Folder.VisitPath(v.Index, v.Node, stream), matchWindow)
	if err != nil {
		return false, err
	}
	return e.Takes(document.Text(text))
}
