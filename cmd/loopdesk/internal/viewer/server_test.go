package viewer

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

const (
	markup = `<script>window.ran = 1</script><img src=x onerror="window.ran = 1">`
	runID  = `<b>a & "b" #1?`
	api    = "api/runs/%3Cb%3Ea%20&%20%22b%22%20%231%3F"
	cycle  = `
name: "<i>repair</i>"
entry: write
nodes:
  write: { type: prompt, agent: claude, prompt: "Do {{input}}", next: test }
  test: { type: command, cmd: "test -e tried || { touch tried; exit 1; }", on: { exit_0: review, exit_non_zero: write } }
  review: { type: prompt, agent: claude, prompt: "Review {{input}}", next: done }
  done: { type: stop }
`
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// scene is a viewer of a run that went round its cycle once, and stays in review until finish is called.
type scene struct {
	*Server
	run    *engine.Run
	log    io.Writer // of review
	finish func()
}

func newScene(t *testing.T) scene {
	t.Helper()
	l, diagnostics := loop.Parse("repair.loop.yaml", []byte(cycle), loop.Options{})
	if l == nil {
		t.Fatal(diagnostics)
	}
	r, err := engine.Start(t.Context(), l, engine.StartOptions{Input: markup, WorkDir: t.TempDir(), ID: runID})
	must(t, err)
	held, release := context.WithCancel(t.Context())
	logs, done := make(chan io.Writer), make(chan struct{})
	agent := func(ctx context.Context, req engine.Request) (engine.Reply, error) {
		if req.Node == "review" {
			logs <- req.Log
			<-held.Done()
		}
		return engine.Reply{Text: req.Node + " is done", Usage: engine.Usage{InputTokens: 1200, OutputTokens: 34, CostUSD: 0.25}}, ctx.Err()
	}
	go func() {
		defer close(done)
		_, _ = r.Drive(t.Context(), engine.DriveOptions{Agents: map[string]engine.Agent{"claude": agent}})
	}()
	s := scene{run: r, finish: func() { release(); <-done }}
	t.Cleanup(s.finish)
	select {
	case s.log = <-logs:
	case <-done:
		t.Fatal("the run ended before review")
	}
	s.Server, err = Start(filepath.Dir(r.Dir()), 0)
	must(t, err)
	t.Cleanup(s.Close)
	return s
}

func (s scene) print(t *testing.T, text string) {
	t.Helper()
	_, err := io.WriteString(s.log, text)
	must(t, err)
}

func (s scene) ask(t *testing.T, method, host, path string) (int, string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, s.URL("")+path, nil)
	must(t, err)
	req.Host = host
	response, err := http.DefaultClient.Do(req)
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	if got := response.Header.Get("Content-Security-Policy"); got != policy {
		t.Errorf("%s has the policy %q", path, got)
	}
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(body)
}

func TestRequests(t *testing.T) {
	s := newScene(t)
	for _, c := range []struct {
		method, host, path string
		status             int
		holds              string
	}{
		{"GET", "localhost:9", "", 200, "<title>Loopdesk"},
		{"GET", "[::1]:9", "api/runs", 200, `"state":"running"`},
		{"GET", "", api, 200, `{"from":"test","to":"write","label":"exit_non_zero","taken":1}`},
		{"GET", "", api + "/visits/1/prompt", 200, "Do " + markup},
		{"GET", "", api + "/live/write", 200, `"visit":3`},
		{"GET", "", api + "/live/write?visit=1", 200, `"visit":1`},
		{"GET", "", api + "/live/write?visit=2", 404, ""},
		{"GET", "", api + "/live/nowhere", 404, ""},
		{"GET", "", api + "/visits/99/log", 404, ""},
		{"GET", "", api + "/visits/99/output", 404, "no such visit"},
		{"GET", "", api + "/visits/1/output?from=6", 200, `"text":"is done`},
		{"GET", "", api + "/visits/1/output?from=-6", 200, `"text":"write is done`},
		{"GET", "", api + "/visits/1/transcript?from=99", 200, `"rows":[]`},
		{"GET", "", api + "/visits/1/changes", 200, "no checkpoint"},
		{"GET", "", api + "/visits/1/events.ndjson", 404, ""},
		{"GET", "localhost.example", "api/runs", 403, "only as localhost"},
		{"POST", "", api, 405, "only reads"},
	} {
		if status, body := s.ask(t, c.method, c.host, c.path); status != c.status || !strings.Contains(body, c.holds) {
			t.Errorf("%+v: got %d %s", c, status, body)
		}
	}
}

func TestNothingOutsideTheFolder(t *testing.T) {
	s := newScene(t)
	s.finish()
	runs := filepath.Dir(s.run.Dir())
	outside := filepath.Join(runs, "..", "outside")
	must(t, os.CopyFS(outside, os.DirFS(s.run.Dir())))
	must(t, os.Symlink(outside, filepath.Join(runs, "linked")))
	must(t, os.Mkdir(filepath.Join(runs, "hollow"), 0o700))
	must(t, os.Symlink(filepath.Join(outside, "events.ndjson"), filepath.Join(runs, "hollow", "events.ndjson")))
	log, prompt := s.run.Path("1-write.log"), s.run.Path("1-write.prompt")
	must(t, os.Remove(log))
	must(t, os.Symlink(filepath.Join(outside, "1-write.log"), log))
	must(t, os.Remove(prompt))
	must(t, syscall.Mkfifo(prompt, 0o600))

	for _, path := range []string{
		"api/runs/..%2Foutside", "api/runs/%2E%2E", "api/runs/linked", "api/runs/hollow", "api/runs/a%00", "page/..%2Fserver.go",
		api + "/visits/1/log", api + "/visits/1/prompt",
	} {
		if status, body := s.ask(t, "GET", "", path); status < 400 || status >= 500 {
			t.Errorf("%s: got %d %s", path, status, body)
		}
	}
	transcript := s.run.Path("1-write.transcript")
	must(t, os.RemoveAll(transcript))
	must(t, os.Symlink(filepath.Join(outside, "events.ndjson"), transcript))
	for _, part := range []string{"input", "output", "transcript"} {
		if status, body := s.ask(t, "GET", "", api+"/visits/1/"+part); status < 400 {
			t.Errorf("a linked %s gave %d %s", part, status, body)
		}
	}
	if _, body := s.ask(t, "GET", "", api+"/live/write?visit=1"); !strings.HasPrefix(body, "event: problem") {
		t.Errorf("a linked log gave %s", body)
	}
	if _, body := s.ask(t, "GET", "", "api/runs"); strings.Count(body, `"id"`) != 1 {
		t.Errorf("the list is %s", body)
	}
}

func TestLiveOutput(t *testing.T) {
	s := newScene(t)
	const size = 1 << 30
	must(t, os.Truncate(s.run.Path("5-review.log"), size))
	s.print(t, "one\n\nevent: end\n\x1b]0;title\a\xe2\x82")
	response, err := http.Get(s.URL("") + api + "/live/review")
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	lines := bufio.NewScanner(response.Body)
	expect := func(event string, value any) {
		t.Helper()
		data, err := json.Marshal(value)
		must(t, err)
		for _, want := range []string{"event: " + event, "data: " + string(data), ""} {
			if !lines.Scan() || lines.Text() != want {
				t.Fatalf("got %q, want %q", lines.Text(), want)
			}
		}
	}
	expect("start", start{Visit: 5, Offset: size + 28 - window})
	expect("output", "one\n\nevent: end\n")
	s.print(t, "\xac")
	expect("output", "€")
	s.print(t, "a\x1b[3")
	expect("output", "a")
	s.print(t, "1mb")
	expect("output", "\x1b[31mb")
	s.finish()
	expect("output", "review is done")
	expect("end", nil)
}

func TestTakenPort(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer func() { _ = taken.Close() }()
	s, err := Start(filepath.Join(t.TempDir(), "none"), taken.Addr().(*net.TCPAddr).AddrPort().Port())
	must(t, err)
	defer s.Close()
	if _, body := (scene{Server: s}).ask(t, "GET", "", "api/runs"); body != "[]\n" {
		t.Errorf("a folder that does not exist lists %q", body)
	}
}
