package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"sync"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/view"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// DefaultRunsDir is where runs live, below the working directory, unless another folder is named.
const DefaultRunsDir = store.DefaultRunsDir

// Run is a handle on a run folder. It holds nothing open, and is safe for use by several goroutines.
type Run struct {
	folder store.Folder
	path   string // as the caller spelled it

	// commands makes this handle's commands wait for each other. A follower can see a move and
	// answer it before the command lock is released, and would otherwise be refused.
	commands sync.Mutex

	waitingMu sync.Mutex
	waiting   map[string]*Run // the handles of the children that have waited, by id, so that only their new records are read

	mu     sync.Mutex
	reader *ledger.Ledger
	state  *State // a copy of the reader's, made once for each change
}

// Snapshot is a run at one moment. It never changes.
type Snapshot struct {
	*State
	Loop   *loop.Loop // the run's own copy
	Driven bool       // some process drives the run

	answered bool // the phase is AtChildren, but a child can go on
}

// Interrupted reports whether the run has work to do but no driver, so that Drive would resume it.
func (s Snapshot) Interrupted() bool {
	if s.Phase() == Ended {
		return s.End.Resumable
	}
	return !s.Driven && (!s.Phase().Waits() || s.answered)
}

// Finished reports whether the run has ended for good, and has run its finally node if it has one.
func (s Snapshot) Finished() bool { return s.Phase() == Ended && !s.End.Resumable }

// Open opens a run by its folder, its run.json or its id in runsDir. If no run has that id, ref may also be LastRun
// or the beginning of one id. An empty runsDir is DefaultRunsDir.
func Open(ref, runsDir string) (*Run, error) {
	path, err := resolve(ref, cmp.Or(runsDir, DefaultRunsDir))
	if err != nil {
		return nil, err
	}
	r, err := newRun(path)
	if err != nil {
		return nil, err
	}
	return r, r.reader.Sync()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func newRun(path string) (*Run, error) {
	dir, err := filepath.Abs(render.Beside(path, ""))
	if err != nil {
		return nil, err
	}
	folder := store.Folder(dir)
	return &Run{folder: folder, path: path, reader: ledger.New(folder, path), waiting: map[string]*Run{}}, nil
}

// Dir returns the run's folder, as an absolute path.
func (r *Run) Dir() string { return string(r.folder) }

// Path returns a file of the run folder, spelled from the way that the run was named when it was opened.
func (r *Run) Path(file string) string { return render.Beside(r.path, file) }

// LogPath returns the file with a visit's output as a person reads it.
func (r *Run) LogPath(v *Visit) string { return r.folder.VisitPath(v.Index, v.Node, "log") }

// PromptPath returns the file with a visit's exact prompt or command.
func (r *Run) PromptPath(v *Visit) string { return r.folder.VisitPath(v.Index, v.Node, "prompt") }

// Snapshot reads the run as it is now.
func (r *Run) Snapshot() (Snapshot, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	// A driver that leaves between the two reads must not look like one that died.
	driven := r.folder.Driven()
	if err := r.reader.Sync(); err != nil {
		return Snapshot{}, err
	}
	compiled, err := r.reader.Loop()
	if err != nil {
		return Snapshot{}, err
	}
	if r.state == nil || r.state.Seq != r.reader.State.Seq {
		r.state = machine.Clone(r.reader.State)
	}
	state := r.state
	if !driven && len(state.Requests) > 0 { // The driver was killed, and its agents' requests are void.
		state = machine.Clone(state)
		state.Requests = nil
	}
	return Snapshot{State: state, Loop: compiled, Driven: r.driven(state, driven), answered: r.childAnswered(state)}, nil
}

// ledger returns a ledger for one caller, up to date with the journal.
func (r *Run) ledger() (*ledger.Ledger, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.reader.Sync(); err != nil {
		return nil, err
	}
	if _, err := r.reader.Loop(); err != nil {
		return nil, err
	}
	l := r.reader.Clone()
	return l, l.FollowProject(context.Background())
}

// Message returns the standard message of a visit that writes a document.
func (r *Run) Message(s Snapshot, v *Visit) string { return render.Message(s.Loop, s.State, v, r.path) }

// MarshalJSON returns the snapshot in the shape of run.json.
func (s Snapshot) MarshalJSON() ([]byte, error) { return json.Marshal(view.NewRun(s.Loop, s.State)) }

// useAsReader makes l the handle's reader if l has read further, so that its records are not read again.
func (r *Run) useAsReader(l *ledger.Ledger) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if l.State.Seq > r.reader.State.Seq {
		r.reader = l
	}
}
