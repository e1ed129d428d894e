package launch

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestFormCountsTheOpenTasks(t *testing.T) {
	const source = `name: garden
entry: todo
inputs: { optional: [{ name: list, default: TODO.md }] }
nodes:
  todo: { type: each, tasks: "{{inputs.list}}", on: { item: todo, done: done } }
  done: { type: stop }
`
	dir := t.TempDir()
	path := filepath.Join(dir, "garden.loop.yaml")
	if err := errors.Join(os.WriteFile(path, []byte(source), 0o600), os.WriteFile(filepath.Join(dir, "TODO.md"), []byte("- [ ] a\n- [x] b\n- [ ] c\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	l, problems := loop.Load(path)
	if l == nil {
		t.Fatal(problems)
	}
	if got, want := readForm(l, dir).Title, "Start a run of garden · 2 open tasks in TODO.md"; got != want {
		t.Errorf("got %q; want %q", got, want)
	}
}
