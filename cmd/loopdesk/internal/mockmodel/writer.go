package mockmodel

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// An object is a JSON object of a reply.
type object = map[string]any

// A writer sends JSON bodies and server-sent events. Write errors are
// ignored: they only mean that the client has gone.
type writer struct {
	http.ResponseWriter
	req *http.Request
}

func (w *writer) json(status int, v any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	fmt.Fprint(w, toJSON(v))
}

// event sends one server-sent event; a name is also set as data's "type".
func (w *writer) event(name string, data object) {
	w.Header().Set("Content-Type", "text/event-stream")
	if name != "" {
		data["type"] = name
		fmt.Fprintf(w, "event: %s\n", name)
	}
	fmt.Fprintf(w, "data: %s\n\n", toJSON(data))
	_ = http.NewResponseController(w.ResponseWriter).Flush()
}

// words hands the reply's text to send word by word, obeying slow and cut.
// It aborts the handler on a cut, or if the client leaves during a pause.
func (w *writer) words(r reply, send func(word string)) {
	for _, word := range strings.SplitAfter(r.text, " ") {
		select {
		case <-time.After(r.delay):
		case <-w.req.Context().Done():
			panic(http.ErrAbortHandler)
		}
		send(word)
		if r.cut {
			panic(http.ErrAbortHandler)
		}
	}
}

func toJSON(v any) string {
	b, err := json.Marshal(v)
	if err != nil {
		panic(err) // only plain maps, slices and scalars are passed
	}
	return string(b)
}
