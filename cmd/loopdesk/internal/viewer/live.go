package viewer

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

const (
	window = 256 << 10              // the most of a log that is read at once; a reader further behind skips ahead
	pace   = 100 * time.Millisecond // between two rounds of a stream
)

// send writes a server-sent event. Its data is JSON, so no text can end it or begin another.
func send(w io.Writer, event string, value any) {
	fmt.Fprintf(w, "event: %s\ndata: ", event)
	_ = json.NewEncoder(w).Encode(value) // The request's context ends when the browser has left.
	fmt.Fprintln(w)
}

// follow gives round each change of the run, until it is done or fails, or the browser leaves.
func follow(w http.ResponseWriter, req *http.Request, r run, round func(engine.Snapshot) (done bool, err error)) {
	w.Header().Set("Content-Type", "text/event-stream")
	for s, err := range r.Follow(req.Context()) {
		done := false
		if err == nil {
			done, err = round(s)
		}
		if err != nil {
			send(w, "problem", err.Error())
		}
		if done || err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		time.Sleep(pace)
	}
}

// serveEvents sends the run whenever its journal or its driver has changed.
func serveEvents(w http.ResponseWriter, req *http.Request, r run) {
	var sent engine.Snapshot
	follow(w, req, r, func(s engine.Snapshot) (bool, error) {
		if sent.State == nil || s.Seq != sent.Seq || s.Driven != sent.Driven {
			send(w, "run", describe(req.Context(), r, s))
			sent = s
		}
		return false, nil
	})
}

// serveLive sends the output of one visit until it ends: the one that the query names, or the node's latest.
func serveLive(w http.ResponseWriter, req *http.Request, r run) {
	node := req.PathValue("node")
	v := r.now.Latest(node)
	known := v != nil || r.now.Loop.Node(node) != nil
	if query := req.URL.Query(); query.Has("visit") {
		v = r.visit(query.Get("visit"))
		known = v != nil && v.Node == node
	}
	if !known {
		http.Error(w, "the run has no such node or visit", http.StatusNotFound)
		return
	}
	var log tail
	follow(w, req, r, func(s engine.Snapshot) (bool, error) {
		if v == nil {
			v = s.Latest(node)
		}
		ended := s.Finished()
		if v != nil {
			ended = ended || !s.Visit(v.Index).EndedAt.IsZero()
			if err := log.send(w, r, v, ended); err != nil {
				return false, err
			}
		}
		if ended {
			send(w, "end", nil)
		}
		return ended, nil
	})
}
