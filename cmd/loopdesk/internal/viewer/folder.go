package viewer

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

// folder is the runs folder. Nothing outside it is served.
type folder struct {
	dir string

	mu     sync.Mutex
	recent map[string]*engine.Run // by id
}

// handleLife is how long a run's handle is used again. A page asks several times a second, and a handle
// reads only what the journal has gained. A run that was replaced by another of its id is seen after this time.
const handleLife = 3 * time.Second

// holds reports whether id names a run that lies in the folder itself, and not behind a link.
func (f *folder) holds(id string) bool {
	if id == ".." || id == "." || strings.ContainsRune(id, filepath.Separator) {
		return false
	}
	dir, err := os.Lstat(filepath.Join(f.dir, id))
	if err != nil || !dir.IsDir() {
		return false
	}
	journal, err := os.Lstat(filepath.Join(f.dir, id, "events.ndjson"))
	return err == nil && journal.Mode().IsRegular()
}

// open returns a handle on a run that the folder holds.
func (f *folder) open(id string) (*engine.Run, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if r := f.recent[id]; r != nil {
		return r, nil
	}
	// Open would look for a bare id in the working directory first.
	dir, err := filepath.Abs(filepath.Join(f.dir, id))
	if err != nil {
		return nil, err
	}
	r, err := engine.Open(filepath.Join(dir, "run.json"), "")
	if err != nil {
		return nil, err
	}
	f.recent[id] = r
	time.AfterFunc(handleLife, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.recent, id)
	})
	return r, nil
}

func (f *folder) list(w http.ResponseWriter, req *http.Request) {
	listings, err := engine.List(f.dir)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	runs := []summary{}
	for _, l := range listings {
		switch id := filepath.Base(l.Dir); {
		case !f.holds(id):
		case l.Err != nil:
			runs = append(runs, summary{ID: id, State: "unreadable", Tone: toneBad, Reason: l.Err.Error()})
		default:
			runs = append(runs, summarize(id, l.Snapshot))
		}
	}
	writeJSON(w, req, runs)
}
