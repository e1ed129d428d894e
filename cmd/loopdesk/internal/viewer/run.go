package viewer

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

// run is the run that a request names, as it was when the request came.
type run struct {
	*engine.Run
	id  string
	now engine.Snapshot
}

func (f *folder) withRun(serve func(http.ResponseWriter, *http.Request, run)) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		r := run{id: req.PathValue("id")}
		if !f.holds(r.id) {
			http.Error(w, fmt.Sprintf("there is no run %q in this folder", r.id), http.StatusNotFound)
			return
		}
		var err error
		r.Run, err = f.open(r.id)
		if err == nil {
			r.now, err = r.Snapshot()
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		serve(w, req, r)
	}
}

// withVisit answers with what read makes of the visit that the request names, as JSON.
func withVisit[T any](read func(*http.Request, run, *engine.Visit) (T, error)) func(http.ResponseWriter, *http.Request, run) {
	return func(w http.ResponseWriter, req *http.Request, r run) {
		v := r.visit(req.PathValue("index"))
		if v == nil {
			http.Error(w, "the run has no such visit", http.StatusNotFound)
			return
		}
		value, err := read(req, r, v)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		writeJSON(w, req, value)
	}
}

func serveRun(w http.ResponseWriter, req *http.Request, r run) {
	writeJSON(w, req, describe(req.Context(), r, r.now))
}

// isOver reports whether nothing more will be written to a visit's files.
func (r run) isOver(v *engine.Visit) bool { return !v.EndedAt.IsZero() || r.now.Finished() }

// visit returns the visit with that index, or nil.
func (r run) visit(index string) *engine.Visit {
	n, err := strconv.Atoi(index)
	if err != nil {
		return nil
	}
	return r.now.Visit(n)
}

// open opens a plain file of the run and returns its size. No link leads it out of the run's folder.
func (r run) open(path string) (*os.File, int64, error) {
	root, err := os.OpenRoot(r.Dir())
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = root.Close() }()
	name, err := filepath.Rel(r.Dir(), path)
	if err != nil {
		return nil, 0, err
	}
	// Opening a named pipe would otherwise wait for a writer.
	file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a plain file", name)
	}
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, info.Size(), nil
}

// serveFile sends a visit's prompt or log as plain text, whole or by range.
func serveFile(w http.ResponseWriter, req *http.Request, r run) {
	v := r.visit(req.PathValue("index"))
	path := map[string]func(*engine.Visit) string{"prompt": r.PromptPath, "log": r.LogPath}[req.PathValue("file")]
	if v == nil || path == nil {
		http.NotFound(w, req)
		return
	}
	file, _, err := r.open(path(v))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		http.NotFound(w, req)
	case err != nil:
		http.Error(w, err.Error(), http.StatusForbidden)
	default:
		defer func() { _ = file.Close() }()
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		http.ServeContent(w, req, "", time.Time{}, file)
	}
}
