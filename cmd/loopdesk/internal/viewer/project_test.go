package viewer

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// project is a folder to make runs in, with a viewer of them.
type project struct {
	*Server
	t    *testing.T
	dir  string
	opts engine.DriveOptions
}

func newProject(t *testing.T) *project {
	t.Helper()
	p := &project{t: t, dir: t.TempDir()}
	var err error
	p.Server, err = Start(filepath.Join(p.dir, engine.DefaultRunsDir), 0)
	must(t, err)
	t.Cleanup(p.Close)
	return p
}

func (p *project) write(name, text string) {
	p.t.Helper()
	path := filepath.Join(p.dir, name)
	must(p.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(p.t, os.WriteFile(path, []byte(text), 0o700))
}

// commitAll makes the project a git repository.
func (p *project) commitAll() {
	p.t.Helper()
	p.t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	cmd := exec.Command("sh", "-c", "git init -q && git config user.name t && git config user.email t@example.com && git add -A && git commit -qm first")
	cmd.Dir = p.dir
	if out, err := cmd.CombinedOutput(); err != nil {
		p.t.Fatal(err, string(out))
	}
}

// agentDoes puts a stand-in in the place of claude.
func (p *project) agentDoes(answer func(engine.Request) engine.Reply) {
	agent := func(_ context.Context, req engine.Request) (engine.Reply, error) { return answer(req), nil }
	p.opts.Agents = map[string]engine.Agent{"claude": agent}
}

// agentSays has the stand-in give these replies, and then the last one again and again.
func (p *project) agentSays(replies ...engine.Reply) {
	p.agentDoes(func(engine.Request) engine.Reply {
		reply := replies[0]
		if len(replies) > 1 {
			replies = replies[1:]
		}
		return reply
	})
}

func (p *project) start(text string, opts engine.StartOptions) *engine.Run {
	p.t.Helper()
	p.write("a.loop.yaml", text)
	l, diagnostics := loop.Parse(filepath.Join(p.dir, "a.loop.yaml"), []byte(text), loop.Options{})
	if l == nil {
		p.t.Fatal(diagnostics)
	}
	opts.WorkDir = p.dir
	r, err := engine.Start(p.t.Context(), l, opts)
	must(p.t, err)
	return r
}

// drive takes a run to its end, or to where it waits.
func (p *project) drive(r *engine.Run) engine.Snapshot {
	p.t.Helper()
	s, err := r.Drive(p.t.Context(), p.opts)
	must(p.t, err)
	return s
}

func (p *project) run(id, text string) *engine.Run {
	p.t.Helper()
	r := p.start(text, engine.StartOptions{ID: id})
	p.drive(r)
	return r
}

// driveInBackground drives a run until the test ends, or until interrupt is called, which acts as Ctrl-C does.
func (p *project) driveInBackground(r *engine.Run) (interrupt func()) {
	ctx, cancel := context.WithCancel(p.t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, _ = r.Drive(ctx, p.opts)
	}()
	interrupt = func() { cancel(); <-done }
	p.t.Cleanup(interrupt)
	return interrupt
}

func (p *project) view(id string) *browser {
	p.t.Helper()
	b := newBrowser(p.t)
	b.open(p.URL(id))
	return b
}

// viewRun runs a loop as far as it goes, and returns a browser that shows the run.
func viewRun(t *testing.T, text string) *browser {
	t.Helper()
	p := newProject(t)
	p.run(runID, text)
	return p.view(runID)
}
