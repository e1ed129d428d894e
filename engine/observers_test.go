package engine_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

const observed = `
name: observed
entry: try
nodes:
  try: { type: command, cmd: "false", on: { default: ask } }
  ask: { type: gate, on: { approve: done, reject: try } }
  done: { type: stop }
hooks:
`

// receiver is a server that keeps what it is sent.
func receiver(t *testing.T, keep func(*http.Request, []byte) string) (url string, got func() string) {
	var mu sync.Mutex
	var all []string
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		kept := keep(r, body)
		mu.Lock()
		defer mu.Unlock()
		all = append(all, kept)
	}))
	t.Cleanup(server.Close)
	return server.URL, func() string {
		mu.Lock()
		defer mu.Unlock()
		return strings.Join(all, " ")
	}
}

// approves approves at the gate ask.
func (p *play) approves() {
	p.t.Helper()
	_, err := p.Decide(p.t.Context(), engine.Decision{Gate: "ask", Approve: true})
	must(p.t, err)
}

func TestObserversGetEveryEventWhoeverMakesTheMove(t *testing.T) {
	url, got := receiver(t, func(r *http.Request, body []byte) string {
		var e engine.Event
		if json.Unmarshal(body, &e) != nil || e.Text == "" || r.Header.Get("Authorization") != "Bearer s3cret" {
			return "bad"
		}
		return e.Event
	})
	t.Setenv("HOOK", url)
	t.Setenv("TOKEN", "s3cret")
	p := newPlay(t, observed+`
  - { type: webhook, url: "{{env.HOOK}}", headers: { Authorization: "Bearer {{env.TOKEN}}" } }
  - { type: command, cmd: 'echo $LOOP_EVENT $LOOP_NODE_ID $LOOP_EXIT_CODE $LOOP_NEXT $LOOP_EXIT_STATUS >>audit', events: [node_error, run_end] }
  - { type: console, events: [gate_waiting] }
  - { type: command, cmd: exit 7 }
  - { type: trace_file }
`)
	var stderr strings.Builder
	p.opts.Stderr = &stderr
	p.opts.Observers = []engine.Observer{func(context.Context, engine.Event) error { panic("oops") }}
	p.reaches("try ask gate")
	p.approves()

	if want := "run_start node_start node_error node_end node_start gate_waiting node_end human_move node_start node_end run_end"; got() != want {
		t.Errorf("the webhook got %s, want %s", got(), want)
	}
	if audit, _ := os.ReadFile(filepath.Join(p.dir, "audit")); string(audit) != "node_error try 1 ask\nrun_end ok\n" {
		t.Errorf("the command got %q", audit)
	}
	for _, want := range []string{"ask waits for a decision", "exited 7", "panic: oops"} {
		if !strings.Contains(stderr.String(), want) {
			t.Errorf("want %q in %q", want, &stderr)
		}
	}
	for _, file := range append(p.files("*"), p.files(".store/*")...) {
		data, _ := os.ReadFile(file)
		if strings.Contains(string(data), "s3cret") || filepath.Base(file) == "trace.json" && !strings.Contains(string(data), `"exit_status": "ok"`) {
			t.Errorf("%s holds %s", file, data)
		}
	}
}

func TestAHangingObserverStillGetsTheClosingEvent(t *testing.T) {
	t.Parallel()
	url, got := receiver(t, func(r *http.Request, body []byte) string {
		if strings.Contains(string(body), `"event":"node_`) {
			<-r.Context().Done()
		}
		return string(body)
	})
	newPlay(t, observed+"  - { type: webhook, timeout_ms: 600000, events: [node_start, node_end, gate_waiting], url: '"+url+"' }\n").reaches("try ask gate")
	if !strings.Contains(got(), "gate_waiting") {
		t.Errorf("the webhook got %s", got())
	}
}

func TestSpansAreExportedByOTLP(t *testing.T) {
	url, got := receiver(t, func(r *http.Request, body []byte) string { return r.URL.Path + string(body) })
	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", url+"/v1/traces")
	p := newPlay(t, observed+"  - { type: otel, tracer_name: my-tracer }\n")
	p.reaches("try ask gate")
	p.approves()
	// In protobuf, field 5 of a span, its name, is the byte * and then its length.
	for _, want := range []string{"/v1/traces", "my-tracer", "*\x03try", "*\x03ask", "*\x08observed"} {
		if !strings.Contains(got(), want) {
			t.Errorf("want %q in %q", want, got())
		}
	}
}
