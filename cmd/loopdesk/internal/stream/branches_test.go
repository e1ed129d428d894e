package stream

import (
	"context"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

const reviews = `name: reviews
entry: deps
defaults: { agent: claude }
nodes:
  deps: { type: each, items: [lodash], on: { item: both, done: end } }
  both: { type: parallel, branches: [slow, quick], next: deps }
  slow: { type: prompt, prompt: a }
  quick: { type: prompt, prompt: b }
  end: { type: stop }
`

func TestBranchesAreLabelledAndEndInTheirOwnTime(t *testing.T) {
	l, problems := loop.Parse("reviews.loop.yaml", []byte(reviews), loop.Options{})
	if l == nil {
		t.Fatal(problems)
	}
	r, err := engine.Start(t.Context(), l, engine.StartOptions{WorkDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	held, release := context.WithCancel(t.Context())
	wrote, done := make(chan struct{}), make(chan engine.Snapshot, 1)
	agent := func(_ context.Context, req engine.Request) (engine.Reply, error) {
		_, _ = io.WriteString(req.Log, "one\nhalf")
		if req.Node == "slow" {
			close(wrote)
			<-held.Done()
		}
		<-wrote
		_, err := io.WriteString(req.Log, " whole\n")
		return engine.Reply{Usage: engine.Usage{InputTokens: 1}}, err
	}
	go func() {
		s, _ := r.Drive(t.Context(), engine.DriveOptions{Agents: map[string]engine.Agent{"claude": agent}})
		done <- s
	}()
	var out strings.Builder
	p := FromStart(&out, r, "")
	for s, err := range r.Follow(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		p.Print(t.Context(), s)
		if strings.Contains(out.String(), "✓ quick") {
			break
		}
	}
	release()
	p.Print(t.Context(), <-done)
	want := regexp.MustCompile(`(?s)\n≡ deps 1/1 lodash\n▶ both .*  quick │ half whole\n  ✓ quick .*\n  slow │ half whole\n  ✓ slow .*\n✓ both `)
	if got := out.String(); !want.MatchString(got) || strings.Count(got, "│") != 4 {
		t.Errorf("it printed:\n%s", got)
	}
}
