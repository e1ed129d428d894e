package engine_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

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

func TestTheNoticeOfAGateOutlastsABusyServer(t *testing.T) {
	t.Parallel()
	var tries atomic.Int32
	var delivered atomic.Value
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch tries.Add(1) {
		case 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		case 2:
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		default:
			body, _ := io.ReadAll(r.Body)
			delivered.Store(string(body))
		}
	}))
	defer server.Close()
	s := newPlay(t, observed+"  - { type: webhook, events: [gate_waiting], url: '"+server.URL+"' }\n").reaches("try ask gate")
	body, _ := delivered.Load().(string)
	if !strings.HasSuffix(body, `"content":"observed `+s.ID+`: ask waits for a decision","allowed_mentions":{"parse":[]}}`) || len(s.Warnings) > 0 {
		t.Errorf("got %q, with warnings %q", body, s.Warnings)
	}
}

func TestAFailureIsOneWarningWhoeverMeetsIt(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer server.Close()
	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", server.URL+"/s3cret")
	t.Setenv("HOOK", server.URL+"/s3cret")
	t.Setenv("TOKEN", "s3cret\n")
	p := newPlay(t, observed+`
  - { type: webhook, url: "{{env.HOOK}}" }
  - { type: webhook, url: "{{env.HOOK}}", headers: { X-Key: "{{env.TOKEN}}" }, events: [gate_waiting] }
  - { type: otel, events: [run_end] }
  - { type: command, cmd: sleep 60, timeout_ms: 50, events: [run_end] }
`)
	if s := p.reaches("try ask gate"); len(s.Warnings) != 2 {
		t.Errorf("at the gate, got %q", s.Warnings)
	}
	s, err := p.Decide(t.Context(), engine.Decision{Gate: "ask", Approve: true})
	must(t, err)
	want := []string{
		"the command observer (hook 4) failed: its command took longer than 50ms; raise its timeout_ms (first on run_end)",
		"the otel observer (hook 3) failed: the server answered 401 Unauthorized",
		"the webhook observer (hook 1) failed: the server answered 401 Unauthorized (first on run_start)",
		"the webhook observer (hook 2) failed: one of its headers holds a character that HTTP does not allow, such as a line break (first on gate_waiting)",
	}
	if got := slices.Sorted(slices.Values(s.Warnings)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if requests.Load() != 12 {
		t.Errorf("got %d requests, want one for each of 11 events and one for the span", requests.Load())
	}
	if ended := s.Visits[len(s.Visits)-1].EndedAt; !s.UpdatedAt.Equal(ended) {
		t.Errorf("the warnings moved the run's end from %s to %s", ended, s.UpdatedAt)
	}
}

func TestAMoveBeforeTheFirstDriverDoesNotHideTheStart(t *testing.T) {
	url, got := receiver(t, func(_ *http.Request, body []byte) string { return string(body) })
	p := newPlay(t, observed+"  - { type: webhook, events: [run_start], url: '"+url+"' }\n")
	_, err := p.Break(t.Context(), "try")
	must(t, err)
	_, err = p.Drive(t.Context(), p.opts)
	must(t, err)
	if strings.Count(got(), ": started") != 2 { // in text and in content
		t.Errorf("the webhook got %s", got())
	}
}

func TestTracesCanBeTurnedOff(t *testing.T) {
	for name, value := range map[string]string{"OTEL_SDK_DISABLED": "true", "OTEL_TRACES_EXPORTER": "none", "OTEL_TRACES_SAMPLER": "always_off"} {
		t.Run(name, func(t *testing.T) {
			url, got := receiver(t, func(*http.Request, []byte) string { return "a request" })
			t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", url)
			t.Setenv(name, value)
			if s := newPlay(t, observed+"  - { type: otel }\n").reaches("try ask gate"); got() != "" || len(s.Warnings) > 0 {
				t.Errorf("got %q, with warnings %q", got(), s.Warnings)
			}
		})
	}
}

func TestAResumedRunIsOneTraceWithNoSpanTwice(t *testing.T) {
	spans := make(chan *tracepb.Span, 100)
	url, _ := receiver(t, func(_ *http.Request, body []byte) string {
		var data tracepb.TracesData
		if proto.Unmarshal(body, &data) == nil && data.ResourceSpans[0].ScopeSpans[0].Scope.Name == "my-tracer" {
			for _, s := range data.ResourceSpans[0].ScopeSpans[0].Spans {
				spans <- s
			}
		}
		return ""
	})
	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", url)
	p := newPlay(t, `
name: traced
entry: work
hooks: [{ type: otel, tracer_name: my-tracer }]
nodes:
  work: { type: prompt, agent: claude, prompt: Go., terminal: true }
`, engine.Reply{})
	for range 2 {
		ctx, interrupt := context.WithCancel(t.Context())
		var end engine.Event
		_, err := p.Drive(ctx, engine.DriveOptions{
			Observers: []engine.Observer{func(_ context.Context, e engine.Event) error { end = e; return nil }},
			Agents: map[string]engine.Agent{"claude": func(ctx context.Context, _ engine.Request) (engine.Reply, error) {
				interrupt()
				<-ctx.Done()
				return engine.Reply{}, ctx.Err()
			}},
		})
		interrupt()
		if err == nil || end.Text != "traced "+end.RunID+": interrupted" || end.ExitStatus != "aborted" {
			t.Errorf("got %v and %+v", err, end)
		}
	}
	p.reaches("work ok")
	close(spans)
	var names []string
	var root *tracepb.Span
	byID := map[string]*tracepb.Span{}
	for s := range spans {
		names, byID[string(s.SpanId)], root = append(names, s.Name), s, s
	}
	if want := []string{"traced (stopped)", "traced (stopped)", "work", "traced"}; !slices.Equal(names, want) || len(byID) != len(want) {
		t.Fatalf("got %q with %d ids, want %q", names, len(byID), want)
	}
	for _, s := range byID {
		if !slices.Equal(s.TraceId, root.TraceId) || (s == root) == slices.Equal(s.ParentSpanId, root.SpanId) {
			t.Errorf("%v is out of place under %v", s, root)
		}
	}
}
