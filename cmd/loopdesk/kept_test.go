package main

import (
	"fmt"
	"hash/crc32"
	"os"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

const (
	approveKept = "loopdesk gate review --run ./run --decision approved"
	keptWork    = "build:a build:b left:- right:- "
	keptPath    = "plan review tasks build tasks build tasks both left right done"
)

// keptRuns says how each folder in testdata/kept/format-1 stands, and how it goes on.
var keptRuns = map[string]struct {
	phase engine.Phase
	path  string
	moves []string // each is followed by a resume
	calls string   // that they lead to, each with its session or item
}{
	"finished":      {phase: engine.Ended, path: keptPath},
	"finished-fork": {phase: engine.Ended, path: keptPath},
	"gate":          {engine.AtGate, "plan review", []string{approveKept}, keptWork},
	"fork":          {engine.AtGate, "plan review", []string{approveKept}, keptWork},
	"questions":     {engine.Asking, "plan", []string{"loopdesk answer --run ./run --id Q-1 --answer Left", approveKept}, "plan:t1 " + keptWork},
	"parked":        {engine.Parked, "plan", []string{"loopdesk transition --run ./run --to plan --note Again", approveKept}, "plan:t1 " + keptWork},
	"paused":        {engine.Paused, "plan review tasks", []string{"loopdesk resume ./run --break="}, keptWork},
	"mid-list":      {engine.Running, "plan review tasks build tasks build", []string{"true"}, "build:b left:- right:- "},
	"mid-parallel":  {engine.Running, strings.TrimSuffix(keptPath, " done"), []string{"true"}, "right:- "},
	"json-dispatch": {engine.External, "plan", []string{"echo Plan. >run/plan.md; loopdesk result --run ./run --id 1", approveKept}, ""},
	"json-gate":     {engine.AtGate, "plan review", []string{approveKept}, ""},
	"json-finished": {phase: engine.Ended, path: "plan review done"},
}

// The folders were written by an earlier version. If this test fails, mend the code, never the folders.
func TestKeptFoldersOfFormat1OpenAndGoOn(t *testing.T) {
	for name, want := range keptRuns {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := keptDesk(t, "testdata/kept/format-1/"+name)
			if phase, path := d.standing(); phase != want.phase || path != want.path {
				t.Fatalf("it is %s after %q, want %s after %q", phase, path, want.phase, want.path)
			}
			d.exits(0, "loopdesk show --run ./run && loopdesk logs ./run")
			if want.moves == nil {
				return
			}
			if strings.HasPrefix(name, "json") {
				needNode(t)
			}
			d.relocate()
			for i, move := range want.moves {
				code := exitWaits
				if i == len(want.moves)-1 {
					code = 0
				}
				d.exits(0, move)
				d.exits(code, "loopdesk resume ./run")
			}
			if got := d.read("calls"); got != want.calls {
				t.Errorf("the calls were %q, want %q", got, want.calls)
			}
		})
	}
}

// keptDesk has the kept runs' project, and a copy of one of them as run.
func keptDesk(t *testing.T, folder string) desk {
	d := newDesk(t)
	d.must(os.CopyFS(d.dir, os.DirFS("testdata/kept/project")))
	d.must(os.CopyFS(d.path("run"), os.DirFS(folder)))
	d.write("calls", "")
	return d
}

func (d desk) snapshot() engine.Snapshot {
	d.Helper()
	r, err := engine.Open(d.path("run"), "")
	d.must(err)
	s, err := r.Snapshot()
	d.must(err)
	return s
}

func (d desk) standing() (engine.Phase, string) {
	d.Helper()
	s := d.snapshot()
	var path []string
	for _, v := range s.Visits {
		path = append(path, v.Node)
	}
	return s.Phase(), strings.Join(path, " ")
}

// relocate has the run and its children work at the desk in place of /srv/example, and seals each record again.
func (d desk) relocate() {
	for _, run := range append(d.children(), "run") {
		var journal strings.Builder
		for line := range strings.Lines(d.read(run + "/events.ndjson")) {
			body := strings.ReplaceAll(line[:strings.LastIndex(line, `,"crc":`)], "/srv/example", d.dir)
			fmt.Fprintf(&journal, "%s,\"crc\":\"%08x\"}\n", body, crc32.ChecksumIEEE([]byte(body)))
		}
		d.write(run+"/events.ndjson", journal.String())
	}
}
