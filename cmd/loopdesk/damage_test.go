package main

import (
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func TestARunWithATornLastRecordOpensAsItWasBefore(t *testing.T) {
	d := keptDesk(t, "testdata/kept/format-1/gate")
	d.relocate()
	whole := len(d.read("run/events.ndjson"))
	d.exits(0, approveKept)
	journal := d.read("run/events.ndjson")
	for cut := whole; cut < len(journal); cut++ {
		d.write("run/events.ndjson", journal[:cut])
		if phase, path := d.standing(); phase != engine.AtGate || path != "plan review" {
			t.Fatalf("cut at %d, it is %s after %q", cut, phase, path)
		}
	}
	d.exits(exitWaits, "loopdesk resume ./run")
	d.exits(0, approveKept+" && loopdesk resume ./run", "ok after")
}

func TestEveryCommandRefusesADamagedRunAndLeavesItAlone(t *testing.T) {
	for want, damage := range map[string]*strings.Replacer{
		"events.ndjson:2: the journal is damaged: its checksum does not match": strings.NewReplacer(`{"seq":2,"at":"2`, `{"seq":2,"at":"3`),
		"is in format 9, and this loopdesk reads up to":                        strings.NewReplacer(`"format":1`, `"format":9`),
	} {
		d := keptDesk(t, "testdata/kept/format-1/gate")
		d.write("run/events.ndjson", damage.Replace(d.read("run/events.ndjson")))
		before := d.files("run")
		for _, call := range []string{"resume ./run", "abort ./run", "pause ./run", "adopt ./run", "fork ./run --from plan",
			"next --run ./run", "show --run ./run", "gate review --run ./run --decision approved"} {
			d.exits(exitRefused, "loopdesk "+call, want)
		}
		if !maps.Equal(before, d.files("run")) {
			t.Errorf("%s: the folder was changed", want)
		}
	}
}

// The views are written after the record, so a kill can fall between the two.
func TestResumeMendsViewsThatAKillLeftBehind(t *testing.T) {
	d := keptDesk(t, "testdata/kept/format-1/finished")
	d.write("run/summary.json", "{}")
	d.exits(0, "touch run/events.ndjson; loopdesk resume ./run && cat run/summary.json", `"exit_status": "ok"`)
}

func (d desk) files(dir string) map[string]string {
	all := map[string]string{}
	d.must(fs.WalkDir(os.DirFS(d.dir), dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[path] = d.read(path)
		}
		return err
	}))
	return all
}
