// Package viewer shows a folder of runs in a browser. It only reads.
package viewer

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

// DefaultPort is the port that the viewer prefers.
const DefaultPort = 4310

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

//go:embed page
var page embed.FS

// Server is a viewer that listens on loopback.
type Server struct {
	http    *http.Server
	address string
}

// Start serves the runs in runsDir on that port, or on a free one if it cannot be had.
func Start(runsDir string, port uint16) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(port)))
	if err != nil {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return nil, fmt.Errorf("the viewer cannot listen: %w", err)
	}
	runs := &folder{dir: runsDir, recent: map[string]*engine.Run{}}
	server := &http.Server{
		Handler:           guard(runs.routes()),
		ReadHeaderTimeout: 10 * time.Second,
		ErrorLog:          log.New(io.Discard, "", 0), // The terminal belongs to the dashboard.
	}
	go func() { _ = server.Serve(listener) }()
	return &Server{http: server, address: listener.Addr().String()}, nil
}

// URL returns the page of the run with that id, or of the newest run if id is empty.
func (s *Server) URL(id string) string {
	if id == "" {
		return "http://" + s.address + "/"
	}
	return "http://" + s.address + "/?run=" + url.QueryEscape(id)
}

// Close stops serving at once; it waits for no browser.
func (s *Server) Close() { _ = s.http.Close() }

func (f *folder) routes() http.Handler {
	mux := http.NewServeMux()
	asset := func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, page, "page/"+cmp.Or(r.PathValue("file"), "index.html"))
	}
	mux.HandleFunc("/{$}", asset)
	mux.HandleFunc("/page/{file}", asset)
	mux.HandleFunc("/api/runs", f.list)
	mux.HandleFunc("/api/runs/{id}", f.withRun(serveRun))
	mux.HandleFunc("/api/runs/{id}/events", f.withRun(serveEvents))
	mux.HandleFunc("/api/runs/{id}/changes", f.withRun(serveRunChanges))
	mux.HandleFunc("/api/runs/{id}/live/{node}", f.withRun(serveLive))
	mux.HandleFunc("/api/runs/{id}/visits/{index}/{file}", f.withRun(serveFile))
	mux.HandleFunc("/api/runs/{id}/visits/{index}/input", f.withRun(withVisit(readInput)))
	mux.HandleFunc("/api/runs/{id}/visits/{index}/output", f.withRun(withVisit(readOutput)))
	mux.HandleFunc("/api/runs/{id}/visits/{index}/transcript", f.withRun(withVisit(readTranscript)))
	mux.HandleFunc("/api/runs/{id}/visits/{index}/changes", f.withRun(withVisit(readVisitChanges)))
	return mux
}

// writeJSON sends a value, or only the status 304 if the request says that it has that very value.
func writeJSON(w http.ResponseWriter, req *http.Request, value any) {
	body, err := json.Marshal(value)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	hash := fnv.New64a()
	hash.Write(body)
	tag := fmt.Sprintf(`"%x"`, hash.Sum64())
	w.Header().Set("ETag", tag)
	if req.Header.Get("If-None-Match") == tag {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(append(body, '\n')) // The browser has left.
}

// guard lets through only reads that name this machine, so that a site cannot get in by pointing its own name here.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", policy)
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "no-referrer")
		h.Set("Cache-Control", "no-store")
		host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
		switch {
		case !slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, host):
			http.Error(w, "the viewer answers only as localhost or 127.0.0.1", http.StatusForbidden)
		case r.Method != http.MethodGet:
			h.Set("Allow", http.MethodGet)
			http.Error(w, "the viewer only reads; use GET", http.StatusMethodNotAllowed)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
