package main

import (
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

// releaseCommit is the first release, which reads only format 1 of the journal.
const releaseCommit = "f8c376f"

// buildRelease builds the first release from the repository's history, and returns the program's path.
func buildRelease(t *testing.T) string {
	t.Helper()
	if exec.Command("git", "cat-file", "-e", releaseCommit+"^{commit}").Run() != nil {
		t.Skip("the history of this copy does not hold the release, " + releaseCommit)
	}
	dir := t.TempDir()
	for _, args := range [][]string{
		{"git", "-C", "../..", "archive", "--output", filepath.Join(dir, "release.tar"), releaseCommit},
		{"tar", "-C", dir, "-xf", filepath.Join(dir, "release.tar")},
		{"go", "-C", dir, "build", "-buildvcs=false", "-o", "released", "./cmd/loopdesk"},
	} {
		if out, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", args, err, out)
		}
	}
	return filepath.Join(dir, "released")
}

// releaseDesk has the release as the tool "released", and a run that today's code has taken to its gate.
func releaseDesk(t *testing.T, release string) desk {
	d := newDesk(t)
	d.must(os.Symlink(release, d.path(".tools/released")))
	d.must(os.CopyFS(d.dir, os.DirFS("testdata/kept/project")))
	d.exits(exitWaits, "STATUS=unsure loopdesk run a.loop.yaml --runs-dir . --run-id run")
	d.exits(exitWaits, "loopdesk answer --run ./run --id Q-1 --answer Left && loopdesk resume ./run")
	return d
}

// stampRecord marks one record of the run as format 2, and seals it again. A negative index counts from the end.
func (d desk) stampRecord(index int) {
	lines := slices.Collect(strings.Lines(d.read("run/events.ndjson")))
	index = (index + len(lines)) % len(lines)
	body := `{"format":2,` + lines[index][1:strings.LastIndex(lines[index], `,"crc":`)]
	lines[index] = fmt.Sprintf("%s,\"crc\":\"%08x\"}\n", body, crc32.ChecksumIEEE([]byte(body)))
	d.write("run/events.ndjson", strings.Join(lines, ""))
}

func TestTheReleaseAndTodaysCodeShareRuns(t *testing.T) {
	t.Parallel()
	release := buildRelease(t)
	const approve = " gate review --run ./run --decision approved"

	for _, finisher := range []string{"released", "loopdesk"} {
		t.Run("both open a plain run that "+finisher+" finishes", func(t *testing.T) {
			d := releaseDesk(t, release)
			d.exits(0, finisher+approve+" && "+finisher+" resume ./run", "ok after")
			d.exits(0, "released show --run ./run && released runs --runs-dir .", "ok")
			if phase, path := d.standing(); phase != engine.Ended || path != "plan "+keptPath {
				t.Errorf("it is %s after %q", phase, path)
			}
		})
	}

	for place, index := range map[string]int{"in the middle": 2, "at the end": -1} {
		t.Run("the release refuses a record of format 2 "+place, func(t *testing.T) {
			const refusal = "is in format 2, and this loopdesk reads up to format 1; use a newer loopdesk"
			d := releaseDesk(t, release)
			d.stampRecord(index)
			runFiles := func() map[string]string { return d.files("run") }
			before := runFiles()
			for _, call := range []string{" show --run ./run", " resume ./run", approve} {
				d.exits(exitRefused, "released"+call, refusal)
			}
			d.exits(0, "released runs --runs-dir . --json", refusal)
			if !maps.Equal(before, runFiles()) {
				t.Error("the folder was changed")
			}
			d.exits(0, "loopdesk"+approve+" && loopdesk resume ./run", "ok after")
		})
	}
}
