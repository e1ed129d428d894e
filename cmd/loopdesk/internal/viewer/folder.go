package viewer

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
)

// folder is the runs folder. Nothing outside it is served.
type folder string

// holds reports whether id names a run that lies in the folder itself, and not behind a link.
func (f folder) holds(id string) bool {
	if id == ".." || id == "." || strings.ContainsRune(id, filepath.Separator) {
		return false
	}
	dir, err := os.Lstat(filepath.Join(string(f), id))
	if err != nil || !dir.IsDir() {
		return false
	}
	journal, err := os.Lstat(filepath.Join(string(f), id, "events.ndjson"))
	return err == nil && journal.Mode().IsRegular()
}

func (f folder) list(w http.ResponseWriter, _ *http.Request) {
	listings, err := engine.List(string(f))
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
	writeJSON(w, runs)
}
