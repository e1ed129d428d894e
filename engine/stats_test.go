package engine_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func TestStatsCountEachRunForItsOwnLoopFile(t *testing.T) {
	const parent = `name: parent
entry: items
nodes:
  items: { type: subloop, loop: child.loop.yaml, items: [x, y], next: again }
  again: { type: command, cmd: "test -e seen || { touch seen; false; }", on: { exit_0: end, exit_non_zero: again } }
  end: { type: stop }
`
	dir := t.TempDir()
	runs, child := filepath.Join(dir, "runs"), filepath.Join(dir, "child.loop.yaml")
	must(t, os.WriteFile(child, []byte("name: child\nentry: work\nnodes: {work: {type: command, cmd: 'true'}}"), 0o600))
	l := compile(t, dir, parent)
	for range 2 {
		run, err := engine.Start(t.Context(), l, engine.StartOptions{WorkDir: dir, RunsDir: runs})
		must(t, err)
		_, err = run.Drive(t.Context(), engine.DriveOptions{})
		must(t, err)
	}
	must(t, os.Mkdir(filepath.Join(runs, "damaged"), 0o700))
	must(t, os.WriteFile(filepath.Join(runs, "damaged", "events.ndjson"), []byte("no record\nnor this\n"), 0o600))

	stats, err := engine.Stats(runs, l.Path)
	must(t, err)
	again := stats.Nodes["again"]
	if stats.Runs != 2 || stats.Unreadable != 1 || again.Visits != 3 || again.Failures != 1 || stats.Nodes["items"].MedianTime <= 0 || stats.Nodes["work"].Visits != 0 {
		t.Errorf("the parent has %+v", stats)
	}
	link := filepath.Join(dir, "link.loop.yaml")
	must(t, os.Symlink(child, link))
	stats, err = engine.Stats(runs, link)
	must(t, err)
	if stats.Runs != 4 || len(stats.Nodes) != 1 || stats.Nodes["work"].Visits != 4 {
		t.Errorf("the child has %+v", stats)
	}
	stats, err = engine.Stats(filepath.Join(dir, "none"), child)
	if err != nil || stats.Runs != 0 {
		t.Errorf("a missing folder gives %+v, %v", stats, err)
	}
}
