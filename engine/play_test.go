package engine_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func compile(tb testing.TB, dir, text string) *loop.Loop {
	tb.Helper()
	l, diagnostics := loop.Parse(filepath.Join(dir, "a.loop.yaml"), []byte(text), loop.Options{})
	for _, d := range diagnostics {
		if d.Severity == loop.Error {
			tb.Fatal(d.Format([]byte(text)))
		}
	}
	return l
}

// play is a run whose agent claude is a function.
type play struct {
	*engine.Run
	t       *testing.T
	dir     string
	opts    engine.DriveOptions
	prompts []string
}

// newPlay starts a run. Its agent gives those replies in order, and then the last one again.
func newPlay(t *testing.T, text string, replies ...engine.Reply) *play {
	t.Helper()
	p := &play{t: t, dir: t.TempDir()}
	var err error
	p.Run, err = engine.Start(t.Context(), compile(t, p.dir, text), engine.StartOptions{WorkDir: p.dir})
	must(t, err)
	p.opts.Agents = map[string]engine.Agent{"claude": func(_ context.Context, r engine.Request) (engine.Reply, error) {
		p.prompts = append(p.prompts, r.Prompt)
		return replies[min(len(p.prompts), len(replies))-1], nil
	}}
	return p
}

// reaches drives the run and wants that path, followed by its status or else its phase.
func (p *play) reaches(want string) engine.Snapshot {
	p.t.Helper()
	s, err := p.Drive(p.t.Context(), p.opts)
	must(p.t, err)
	var got []string
	for _, v := range s.Visits {
		got = append(got, v.Node)
	}
	got = append(got, string(s.Phase()))
	if s.End != nil {
		got[len(got)-1] = string(s.End.Status)
	}
	if strings.Join(got, " ") != want {
		p.t.Fatalf("got %q (%+v %+v), want %q", strings.Join(got, " "), s.End, s.Park, want)
	}
	return s
}

func (p *play) files(pattern string) []string {
	found, _ := filepath.Glob(filepath.Join(p.Dir(), pattern))
	return found
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a refusal with %q", err, want)
	}
}
