package engine

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestAWatcherReportsOnlyChangesAndReadsAFinishedRunOnce(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	file := filepath.Join(dir, "a.loop.yaml")
	check(os.WriteFile(file, []byte("name: a\nentry: a\nnodes:\n  a: { type: command, cmd: 'true', terminal: true }\n"), 0o600))
	l, problems := loop.Load(file)
	if l == nil {
		t.Fatal(problems)
	}
	s := &runsWatcher{dir: filepath.Join(dir, DefaultRunsDir), unwatch: func() {}}
	expect := func(when string, news bool, runs int) {
		t.Helper()
		scanned := s.scan(t.Context())
		if got := s.refresh(false) || scanned; got != news || len(s.listings()) != runs {
			t.Fatalf("%s: news is %v, with %+v", when, got, s.listings())
		}
	}
	expect("with no folder", false, 0)
	check(os.MkdirAll(filepath.Join(s.dir, "x"), 0o700))
	expect("while a run is being made", false, 0)
	r, err := Start(t.Context(), l, StartOptions{WorkDir: dir, ID: "x"})
	check(err)
	expect("after a start", true, 1)
	expect("at rest", false, 1)
	before := s.listings()[0].Snapshot
	_, err = r.Drive(t.Context(), DriveOptions{})
	check(err)
	expect("after the end", true, 1)
	if before.Finished() || !s.listings()[0].Snapshot.Finished() {
		t.Error("the end belongs in the later listing, and only there")
	}
	check(os.WriteFile(r.folder.JournalPath(), []byte("nonsense\n"), 0o600))
	expect("once finished", false, 1)
	check(os.RemoveAll(r.Dir()))
	expect("after a delete", true, 0)
}
