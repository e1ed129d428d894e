package call

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/agent"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

func TestAnInProcessAgentGetsThePreambleOnce(t *testing.T) {
	out, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = out.Close() }()
	var got string
	p := &Plan{visit: &machine.Visit{}, inProcess: func(_ context.Context, r Request) (Reply, error) {
		got = r.Prompt
		return Reply{}, nil
	}}
	for session, want := range map[string]string{"": "Rules.\n\nhi", "s": "hi"} {
		c := agent.Call{Preamble: "Rules.", Prompt: "hi", Session: machine.Session{ID: session}, Stdout: out, Log: io.Discard}
		if _, err := p.runInProcess(t.Context(), c); err != nil || got != want {
			t.Errorf("in the session %q the prompt is %q with the error %v, want %q", session, got, err, want)
		}
	}
}
