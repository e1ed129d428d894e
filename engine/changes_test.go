package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func TestChangesHoldCommitsAndNewFilesAndAreNeverCut(t *testing.T) {
	dir := t.TempDir()
	git(t, dir, "init", "-q")
	must(t, os.WriteFile(filepath.Join(dir, "old"), []byte("before\n"), 0o600))
	git(t, dir, "add", ".")
	git(t, dir, "commit", "-qm", "old")
	must(t, os.WriteFile(filepath.Join(dir, "mine"), []byte("uncommitted\n"), 0o600))
	p := newPlay(t, "name: none\nentry: done\nnodes: { done: { type: stop } }", engine.Reply{})
	var err error
	p.Run, err = engine.Start(t.Context(), compile(t, dir, `
name: changes
entry: work
defaults: { agent: claude, on_error: park }
nodes:
  work: { type: command, cmd: "echo after > old; git -c user.name=a -c user.email=a@example.com -c commit.gpgsign=false commit -qam new; echo untracked > new", next: read }
  read: { type: prompt, prompt: "{{changes.path}}\n{{changes}}", next: grow }
  grow: { type: command, cmd: "seq 1000000 > numbers; git add numbers; cp numbers large", next: again }
  again: { type: prompt, prompt: "{{changes.path}}", next: done }
  done: { type: stop }
`), engine.StartOptions{WorkDir: dir})
	must(t, err)
	p.reaches("work read grow again done ok")
	p.heard("-before\n+after", 1, 0)
	p.heard("+untracked", 1, 0)
	p.heard("uncommitted", 0, 0)
	path, diff, _ := strings.Cut(p.prompts[0], "\n")
	if saved, _ := os.ReadFile(path); string(saved) != diff+"\n" || !strings.HasPrefix(path, p.Dir()) {
		t.Errorf("%s holds %.200q", path, saved)
	}
	if saved, _ := os.ReadFile(p.prompts[1]); !strings.Contains(string(saved), "\n+1000000\n") || !strings.HasSuffix(string(saved), "\"large\"\n") {
		t.Errorf("the second diff has %d bytes, and lacks a file", len(saved))
	}
}

func TestChangesOutsideGitAreAnErrorUnlessOptional(t *testing.T) {
	p := newPlay(t, `
name: changes
entry: may
defaults: { agent: claude, on_error: park }
nodes:
  may: { type: prompt, prompt: "<{{changes?}}{{changes.path?}}>", next: must }
  must: { type: prompt, prompt: "{{changes}}", next: done }
  done: { type: stop }
`, engine.Reply{})
	s, err := p.Drive(t.Context(), p.opts)
	must(t, err)
	p.heard("<>", 1)
	if s.End == nil || !strings.Contains(s.End.Reason, "not in a git repository") {
		t.Errorf("the run ended with %+v", s.End)
	}
}
