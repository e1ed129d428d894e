package dashboard

import (
	"context"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestBranchesShareTheRows(t *testing.T) {
	l, problems := loop.Parse("a.loop.yaml", []byte(`name: a
entry: deps
defaults: { agent: claude }
nodes:
  deps: { type: each, items: [lodash], on: { item: both, done: end } }
  both: { type: parallel, branches: [one, two], next: deps }
  one: { type: prompt, prompt: a }
  two: { type: prompt, prompt: b }
  end: { type: stop }
`), loop.Options{})
	if l == nil {
		t.Fatal(problems)
	}
	r, err := engine.Start(t.Context(), l, engine.StartOptions{WorkDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	var driver sync.WaitGroup
	defer driver.Wait()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	wrote := make(chan error, 2)
	agent := func(ctx context.Context, req engine.Request) (engine.Reply, error) {
		_, err := io.WriteString(req.Log, strings.Repeat("line\n", 100)+"last of "+req.Node+"\n")
		wrote <- err
		<-ctx.Done()
		return engine.Reply{Text: req.Node}, ctx.Err()
	}
	driver.Go(func() { _, _ = r.Drive(ctx, engine.DriveOptions{Agents: map[string]engine.Agent{"claude": agent}}) })
	for range 2 {
		if err := <-wrote; err != nil {
			t.Fatal(err)
		}
	}
	for s, err := range r.Follow(ctx) {
		if err != nil {
			t.Fatal(err)
		}
		got := strings.Join((&Dashboard{Run: r, Tail: 40}).block(s), "\n")
		for _, want := range []string{"≡ deps 1/1 lodash", "\n ▶ both", "\n   ▶ one", "last of one", "\n   ▶ two", "last of two"} {
			if !strings.Contains(got, want) {
				t.Errorf("no %q in:\n%s", want, got)
			}
		}
		break
	}
}
